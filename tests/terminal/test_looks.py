import ast
import shutil

import pytest
from helpers import ROOT

from deckwright.engine.loading.loader import load
from deckwright.gamefiles.sources import find_game
from deckwright.games import BUILT_IN

ONES = "1\n" * 3000


@pytest.fixture
def copied(tmp_path):
    def copied(game):
        return shutil.copytree(find_game(game).path, tmp_path / "my.copy")

    return copied


@pytest.mark.parametrize("game", ["twenty-below", "seven-minutes"])
def test_a_copied_folder_looks_the_same_in_every_frame(terminal, copied, tmp_path, game):
    copied(game)
    drawn = []
    for name in (game, "my.copy"):
        seats = "you,random,random,random"
        playing = terminal(f"play {name} --seed 4 --seats {seats} --pace 0 --save game.json")
        playing.type("help\n")
        playing.type("\n")
        playing.play_out()
        (tmp_path / "game.json").unlink()
        drawn.append(playing.frames)
    assert drawn[0] == drawn[1]
    own = "ring cards still frozen" if game == "twenty-below" else "Minute 4 of 7. Parachute."
    assert own in "".join(drawn[1])


def test_a_folder_is_read_saved_resumed_and_replayed_after_it_has_moved(run, copied, tmp_path):
    folder = copied("seven-minutes")
    assert run("rules my.copy").stdout == run("rules seven-minutes").stdout
    run("play my.copy/ --seed 4 --seats you,random", "1\n")
    (save,) = (tmp_path / "data" / "saves").iterdir()
    assert save.name.startswith("my.copy-")
    assert "Landed with" in run(f"play --resume {save}", ONES).stdout
    folder.rename(tmp_path / "moved")
    assert "Landed with" in run(f"replay {save} --game moved").stdout


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("class Mine(Layout):\n def table(self, view, canvas):\n  view['x']", "line 4: KeyError"),
        ("def table(view, canvas, usual):\n view['x']", "line 3: KeyError"),
        ("def table(view, canvas): pass", "table needs a third parameter, called usual"),
        ("", "it defines none of table, "),
    ],
)
def test_a_fault_in_a_layout_is_reported_at_its_file(run, copied, code, message):
    path = copied("go-fish") / "look" / "terminal.py"
    path.write_text(f"from deckwright.terminal.skin import Layout\n{code}\n")
    done = run("play my.copy")
    assert done.returncode == 2
    assert done.stderr.startswith(f"Error: {path}")
    assert message in done.stderr


def test_a_subclass_of_layout_draws_with_what_the_skin_module_offers(run, copied):
    (copied("go-fish") / "look" / "terminal.py").write_text(
        "from deckwright.terminal.skin import FAINT, Layout, Zone, score_text, spoken\n"
        "class Mine(Layout):\n"
        " def table(self, view, canvas): return score_text({'value': 4321, 'known': 'part'})\n"
    )
    assert "4321+?" in run("play my.copy").stdout


def test_the_terminal_names_no_game_verb_or_option():
    books = [load(game, compiled=False) for game in BUILT_IN]
    names = {*BUILT_IN, *(each.name for book in books for each in (*book.verbs, *book.options))}
    names |= {"trick", "deck", "discards"}
    # These are also keys of the view, and a command.
    names -= {"size", "play", "deal", "score"}
    for path in (ROOT / "src" / "deckwright" / "terminal").glob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        assert not texts & names, path.name
