"""Records: every stored format opens, and a bad one gets one clear message."""

import json
import runpy

import numpy as np
import pytest
from helpers import DECK, FIXTURES, ROOT, play_at_random

import deckwright
from deckwright import RecordError, Seat
from deckwright.engine.records import record_format
from deckwright.games import BUILT_IN

STORED = sorted((FIXTURES / "records").glob("*/*.json"))
SAMPLE = FIXTURES / "records" / "format-1" / "twenty-below.json"


@pytest.fixture
def record():
    return json.loads(SAMPLE.read_text())


def opened(record):
    return deckwright.load_record(record, compiled=False)


def complaint(record):
    with pytest.raises(RecordError) as caught:
        opened(record)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 500
    return str(caught.value)


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_stored_record_replays_to_its_end(path):
    game, stored = opened(path), json.loads(path.read_text())
    assert (game.to_move, game.moves) == (None, stored["moves"])
    assert stored["rules"].items() <= game.rules.items()


def test_each_game_has_a_stored_record_in_the_current_format():
    version = runpy.run_path(ROOT / "tools" / "write_playthroughs.py")["VERSION"]
    stored = {path.stem for path in STORED if path.parent.name == f"format-{version}"}
    assert stored == set(BUILT_IN), "run tools/write_playthroughs.py"


def test_a_record_holds_every_option_and_the_seats_with_their_bots(tmp_path):
    seats = (Seat("Zoë"), Seat("Bo", "search:50", 2**53 - 1))
    game = deckwright.new_game("seven-minutes", {"players": 2}, seats=seats, compiled=False)
    play_at_random(game, 1, most=3).save(tmp_path / "new folder" / "game.json")
    again = opened(tmp_path / "new folder" / "game.json")
    assert (again.seats, again.view(0)) == (seats, game.view(0))
    assert list(game.record()["rules"]) == [each.name for each in game._position.rulebook.options]
    assert [path.name for path in (tmp_path / "new folder").iterdir()] == ["game.json"]


def test_an_option_added_later_takes_its_default(record):
    del record["rules"]["captures"]
    assert opened(record).rules["captures"] == "many"


def test_a_game_that_cannot_be_saved_says_so_and_leaves_nothing(record, tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(RecordError, match="cannot be saved"):
        opened(record).save(tmp_path / "folder")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
        lambda text: text.lower().replace('"take ', '" Take  ').encode(),
    ],
    ids=["BOM", "UTF-16", "CRLF", "reformatted", "case and spaces"],
)
def test_a_record_opens_as_editors_save_it(resave, tmp_path):
    (tmp_path / "game.json").write_bytes(resave(SAMPLE.read_text()))
    assert opened(tmp_path / "game.json").result() == opened(SAMPLE).result()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"take 7D\n", "not a Deckwright record"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a Deckwright record"),
        (b'{"name": "something else"}', "not a Deckwright record"),
        (b"[" * 500_000, "not a Deckwright record"),
        (b'{"a":' * 100_000, "not a Deckwright record"),
        (b'{"version": ' + b"9" * 100_000 + b"}", "not a Deckwright record"),
        (b" " * 16_000_001, "the limit is 16 MB"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_a_file_that_is_no_record(data, message, tmp_path):
    (tmp_path / "game.json").write_bytes(data)
    assert message in complaint(tmp_path / "game.json")


def test_a_missing_file_or_a_folder(tmp_path):
    assert "cannot be read" in complaint(tmp_path / "missing.json")
    assert "cannot be read" in complaint(tmp_path)


def test_a_record_cut_short_anywhere(tmp_path):
    data = SAMPLE.read_bytes().rstrip()
    for length in range(1, len(data), 23):
        (tmp_path / "game.json").write_bytes(data[:length])
        assert "cut short" in complaint(tmp_path / "game.json")


def swap_core_cards(record):
    record["deck"][20], record["deck"][21] = record["deck"][21], record["deck"][20]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda record: record.update(version=3), "newer Deckwright"),
        (lambda record: record["game"].update(version=2), "upgrade"),
        (lambda record: record["game"].update(name="twenty-above"), "did you mean twenty-below"),
        (lambda record: record.update(moves=["pass"] * 10_001), "10,000 moves"),
        (lambda record: record["moves"].pop(), "edited"),
        (lambda record: record["moves"].append("pass"), "the game is over"),
        (lambda record: record["moves"].insert(1, "core 2H"), "move 2, 'core 2H'"),
        (lambda record: record["deck"].pop(), "lacks"),
        (swap_core_cards, "edited"),
        (lambda record: record["rules"].update({"hand-scores": False}), "edited"),
        (lambda record: record["rules"].update({"jokers": 2}), "no option 'jokers'"),
        (lambda record: record["seats"].pop(), "4 seats, not 3"),
        (lambda record: record.update(shuffle_seed="f" * 16), "shuffle_seed"),
    ],
)
def test_an_edited_or_newer_record(record, edit, message):
    edit(record)
    assert message in complaint(record)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda record: record.pop("deck"), "it is damaged: the field deck is missing"),
        (lambda record: record["seats"][1].pop("name"), "in its seats[1], the field name is"),
        (lambda record: record["moves"].append(7), "in its moves[57], expected str, got int"),
        (lambda record: record["seats"][0].update(stand_in=True), "seats[0].stand_in"),
        (lambda record: record.update({"\ud800": 1}, deck=7), "it is damaged"),
    ],
)
def test_a_damaged_field_is_named(record, edit, message):
    edit(record)
    assert message in complaint(record)


def test_format_1s_rating_shows_that_a_stand_ins_seat_was_a_persons(record):
    for seat in record["seats"][:2]:
        seat.update(bot="search", seed=5)
    record["feedback"] = [{"seat": 1, "rating": 4, "comment": ""}]
    assert [seat.bot for seat in opened(record).seats] == ["search", None, None, None]
    seats = record_format.checked(record)["seats"]
    assert list(map(record_format.played_throughout, seats)) == [True, False, True, True]
    assert record["seats"][1]["bot"] == "search"


def test_an_edited_option_is_noticed_before_it_has_had_any_effect():
    record = deckwright.new_game("twenty-below", seed=1, compiled=False).record()
    record["rules"]["hand-scores"] = False
    assert "edited" in complaint(record)


def test_any_field_of_the_wrong_kind_is_refused_without_a_crash(record):
    places = [(record, field) for field in record]
    places += [(record["game"], "name"), (record["game"], "version"), (record["rules"], "setup")]
    places += [(record[field], 0) for field in ("seats", "deck", "moves")]
    for holder, key in places:
        good = holder[key]
        for wrong in (None, -1.5, "\0.py", "~nobody-at-all/x.py", "\ud800", [[0]], {"a": 1}):
            holder[key] = wrong
            assert complaint(record), (key, wrong)
        holder[key] = good


@pytest.mark.parametrize("listed", [np.array, iter])
def test_a_deck_and_seats_may_be_any_iterable_with_numpys_numbers(listed):
    def recorded(listed, number):
        seats = [Seat(name, "greedy", number(7)) for name in "ABC"]
        game = deckwright.new_game(
            "seven-minutes", deck=listed(DECK), seats=listed(seats), compiled=False
        )
        return json.dumps(game.record())

    assert recorded(listed, np.int64) == recorded(list, int)
