"""A version covers every file that a game or a bot reads from its folder, and no other."""

import pickle
import shutil
import sys

import numpy as np
import pytest
from versioned import (
    UNNAMED,
    bot_file,
    game_file,
    is_compiled,
    mean_score,
    run_of,
    score,
    who_starts,
)

import deckwright
from deckwright.engine.loading.loader import compiling_is_wanted
from deckwright.engine.players.bot_names import known_bot_name
from deckwright.gamefiles import data_files
from deckwright.gamefiles.sources import find_game
from deckwright.gamefiles.watching import call_on_same_files
from deckwright.jobs.supervisor import Supervisor

READS = {
    "pathlib": ('int((HERE / "bonus.txt").read_text())', "bonus.txt", "{}"),
    "open": ('int(open(os.path.join(HERE, "data", "b.txt")).read())', "data/b.txt", "{}"),
    "json": ('json.loads((HERE / "bonus.json").read_bytes())["n"]', "bonus.json", '{{"n": {}}}'),
    "a name that is worked out": (UNNAMED, "game.bonus", "{}"),
    "a helper": ("helper.BONUS", "helper.py", "BONUS = {}"),
    "a package": ("helper.BONUS", "helper/__init__.py", "BONUS = {}"),
    "a listing": ('sum(int(p.read_text()) for p in HERE.glob("*.n"))', "a.n", "{}"),
}


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    """Inside the game's folder, as it is for a game in the user's home."""
    monkeypatch.setenv("DECKWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("DECKWRIGHT_COMPILE", "0")


@pytest.fixture
def worker():
    supervisor = Supervisor(1)
    yield supervisor
    supervisor.close()


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("way", READS)
def test_an_edit_to_a_file_that_is_read_makes_a_new_version(tmp_path, way, late):
    expression, name, contents = READS[way]
    game = game_file(tmp_path, expression, late)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    versions = []
    for bonus in (10, 50, 10):
        (tmp_path / name).write_text(contents.format(bonus))
        assert score(game) == bonus
        versions.append(find_game(game).version)
    assert versions[0] == versions[2] != versions[1]
    assert "helper" not in sys.modules


def test_other_files_change_nothing(tmp_path):
    game = game_file(tmp_path, 'print(1, file=open(HERE / "log.txt", "a")) or 3', late=True)
    assert score(game) == 3
    before = find_game(game)
    for name in ("notes.txt", "other.py", "deckwright-runs/one/run.json"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("1")
    assert score(game) == 3
    assert find_game(game) == before
    assert list(before.files.data) == []


def test_a_build_is_named_by_the_code_alone(tmp_path):
    game = game_file(tmp_path, 'helper.BONUS + int((HERE / "bonus.txt").read_text())')
    names = []
    for helper, bonus in ((1, 1), (1, 2), (2, 2)):
        (tmp_path / "helper.py").write_text(f"BONUS = {helper}")
        (tmp_path / "bonus.txt").write_text(str(bonus))
        names.append(find_game(game).code_version)
    assert names[0] == names[1] != names[2]


def test_a_file_that_appears_makes_a_new_version(tmp_path):
    listing = 'sum(int(p.read_text()) for p in HERE.glob("*.n"))'
    game = game_file(tmp_path, f'{listing} + 100 * (HERE / "flag.txt").exists()')
    for name, expected in (("a.n", 1), ("b.n", 2), ("flag.txt", 102)):
        (tmp_path / name).write_text("1")
        assert score(game) == expected


def test_a_module_from_a_folder_on_the_path_is_run_again(tmp_path, monkeypatch):
    (tmp_path / "lib").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "lib")
    game = game_file(tmp_path, '__import__("numbers_of_mine").BONUS')
    for bonus in (1, 22):
        (tmp_path / "lib" / "numbers_of_mine.py").write_text(f"BONUS = {bonus}")
        assert score(game) == bonus


@pytest.mark.parametrize("when", ["import", "__init__", "choose"])
def test_a_bot_plays_its_new_weights(tmp_path, worker, when):
    game, bot = game_file(tmp_path, "0"), bot_file(tmp_path, when)
    versions = set()
    for weight in (1, 4):
        np.save(tmp_path / "bot.npy", [weight])
        run = run_of(game, bot)
        assert call_on_same_files(worker.call, mean_score, run) == weight
        assert deckwright.new_bot(str(bot)).choose(deckwright.new_game(game)) == f"say {weight}"
        assert run.bots[0].version == known_bot_name(str(bot)).version
        versions.add(run.bots[0].version)
    assert len(versions) == 2
    assert known_bot_name("random").version == ""


def test_a_late_file_is_in_the_version_before_any_answer_rests_on_it(tmp_path, worker):
    game = game_file(tmp_path, UNNAMED, late=True)
    versions = []
    for bonus in (10, 50):
        (tmp_path / "game.bonus").write_text(str(bonus))
        shutil.rmtree(tmp_path / "cache", ignore_errors=True)
        run = run_of(game)
        assert call_on_same_files(worker.call, mean_score, run) == bonus
        versions.append(run.source.version)
    assert versions[0] != versions[1]


@pytest.mark.parametrize("late", [False, True])
def test_a_worker_plays_the_version_that_it_is_sent(tmp_path, worker, late):
    game = game_file(tmp_path / "home", 'helper.BONUS + int((HERE / "b.txt").read_text())', late)
    runs = []
    for bonus in (1, 2, 3):
        (game.parent / "helper.py").write_text(f"BONUS = {10 * bonus}")
        (game.parent / "b.txt").write_text(str(bonus))
        runs.append(run_of(game))

    def played():
        return [call_on_same_files(worker.call, mean_score, run) for run in runs]

    assert played() == [11, 22, 33]
    shutil.rmtree(game.parent)
    assert played() == [11, 22, 33]


# With a cache of its own, the compiled case has to build the whole kit.
@pytest.mark.parametrize(
    "compiled", [False, pytest.param(compiling_is_wanted(), marks=pytest.mark.slow)]
)
def test_a_worker_has_the_list_of_the_version_that_it_is_sent(tmp_path, worker, compiled):
    game = game_file(tmp_path / "home", "kit.count(DECK.cards)")
    text = game.read_text().replace("BONUS = ", "DECK = kit.Deck('cards.csv')\nBONUS = ", 1)
    game.write_text(text.replace("seats=1", "seats=1, cards=DECK.cards"))
    runs = []
    for count in (3, 5):
        (game.parent / "cards.csv").write_text(f"name,count\nOwl,{count}\n")
        runs.append(run_of(game, compiled=compiled))
    shutil.rmtree(game.parent)
    assert [call_on_same_files(worker.call, mean_score, run) for run in runs] == [3, 5]
    assert [call_on_same_files(worker.call, is_compiled, run) for run in runs] == [compiled] * 2


def test_a_worker_has_the_look_of_the_version_that_it_is_sent(tmp_path, worker):
    home = game_file(tmp_path / "home", "0").parent
    (home / "game.py").rename(home / "rules.py")
    (home / "look").mkdir()
    (home / "look" / "__init__.py").write_text(
        "from pathlib import Path\nfrom deckwright import kit\n"
        'LOOK = kit.Look(who_starts=Path(__file__).with_name("who.txt").read_text())'
    )
    sources = []
    for words in ("You", "Me"):
        (home / "look" / "who.txt").write_text(words)
        sources.append(find_game(home))
    shutil.rmtree(home)
    assert [worker.call(who_starts, source) for source in sources] == ["You", "Me"]


def test_a_worker_refuses_a_file_that_it_cannot_have(tmp_path, monkeypatch, worker):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bonus.txt").write_text("1")
    by_working_folder = run_of(game_file(tmp_path, 'int(open("bonus.txt").read())'))
    monkeypatch.setattr(data_files, "LARGEST_CARRIED", 0)
    too_large = run_of(game_file(tmp_path, 'int((HERE / "bonus.txt").read_text())'))
    (tmp_path / "bonus.txt").write_text("2")
    with pytest.raises(deckwright.RulesError, match=r"line \d+: .* not the bonus.txt of the"):
        call_on_same_files(worker.call, mean_score, by_working_folder)
    with pytest.raises(deckwright.DeckwrightError, match="too large to send"):
        call_on_same_files(worker.call, mean_score, too_large)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rules_page_reads_as_it_was_saved_and_is_no_part_of_the_version(tmp_path, encoding):
    game, page = game_file(tmp_path, "0"), "# Café\n\nIt’s “Zoë’s” turn — pay €5.\n"
    before = find_game(game).version
    game.with_suffix(".md").write_text(page, encoding, newline="\r\n")
    assert (find_game(game).rules_page(), find_game(game).version) == (page, before)
    game.with_suffix(".md").write_bytes(b"PK\x03\x04\x14\x00")
    with pytest.raises(deckwright.SetupError, match=r"game\.md: it is not plain text"):
        find_game(game).rules_page()


def test_a_source_that_comes_back_from_a_worker_is_the_same(tmp_path):
    source = find_game(game_file(tmp_path, "0"))
    assert pickle.loads(pickle.dumps(source)) == source


def test_a_record_tells_an_edited_data_file_from_an_edited_record(tmp_path):
    game = game_file(tmp_path, 'int((HERE / "bonus.txt").read_text())')
    (tmp_path / "bonus.txt").write_text("1")
    played = deckwright.new_game(game)
    played.play("say 0")
    played.save(tmp_path / "record.json")
    assert deckwright.load_record(tmp_path / "record.json").record() == played.record()
    (tmp_path / "bonus.txt").write_text("2")
    with pytest.raises(deckwright.RecordError, match="rules have changed"):
        deckwright.load_record(tmp_path / "record.json")
