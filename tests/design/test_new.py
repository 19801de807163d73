"""`deckwright new`, and the life of a designer's file. The compiler's tests compile the starter."""

import subprocess
import sys
from functools import partial

import helpers
import pytest
from helpers import DECK, cards_in, play, play_at_random, run_command, stack_deck

import deckwright
from deckwright.starter import TEMPLATE, write_starter

edited_starter = partial(helpers.edited_starter, template=TEMPLATE)


def new_game(path, **arguments):
    return deckwright.new_game(path, compiled=False, **arguments)


def test_a_new_game_is_titled_after_its_file_and_passes_check_and_ruff(tmp_path):
    done = run_command("new", "ideas/high tide", cwd=tmp_path)
    assert done.returncode == 0
    assert "deckwright check 'ideas/high tide.py'" in done.stdout
    checked = run_command("check", "ideas/high tide.py", "--games", "10", cwd=tmp_path)
    assert (checked.returncode, checked.stdout[:24]) == (0, "High Tide: nothing found")
    lint = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "ideas"]
    assert subprocess.run(lint, cwd=tmp_path).returncode == 0


def test_nothing_is_ever_overwritten(tmp_path):
    (tmp_path / "mine.py").write_text("precious")
    done = run_command("new", "mine.py", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "mine.py").read_text()) == (2, "precious")
    assert "already exists" in done.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "is a folder"), ("file/game.py", "cannot write"), ("x" * 300, "cannot write")],
    ids=["a folder", "inside a file", "too long"],
)
def test_a_place_that_cannot_be_written_says_why(tmp_path, name, message):
    (tmp_path / "file").touch()
    with pytest.raises(deckwright.SetupError, match=message):
        write_starter(tmp_path / name)


@pytest.mark.parametrize("name", ["class", "2-up.PY", 'Zoë "\\N{x}"', "___", "random"])
def test_any_name_makes_a_game_that_plays(tmp_path, name):
    assert play_at_random(new_game(write_starter(tmp_path / name)), 1).result().winners


@pytest.mark.parametrize(("carry_over", "won"), [(True, {"5S", "6S"}), (False, {"6S"})])
def test_the_starter_plays_by_the_rules_at_its_top(tmp_path, carry_over, won):
    deck = stack_deck(["KC QC", "KD QD", "KH 2H"], 8, ("5S 6S", 2))
    game = new_game(edited_starter(tmp_path), rules={"carry-over": carry_over}, deck=deck)
    assert play(game, "bid KC").view(1)["log"][-1]["text"] == "5♠ was put up as a prize."
    play(game, "bid KD", "bid KH", "bid QC", "bid QD", "bid 2H")
    assert cards_in(game, "winnings:2") == won


def test_an_edit_takes_effect_in_the_next_game_and_not_in_one_under_way(tmp_path):
    before = new_game(edited_starter(tmp_path), deck=DECK)
    after = new_game(edited_starter(tmp_path, ("HAND_SIZE = 8", "HAND_SIZE = 3")), deck=DECK)
    assert [len(play_at_random(game, 1).moves) for game in (before, after)] == [24, 9]


@pytest.mark.parametrize(
    "edit",
    [
        ("took {cards}", "scooped up {cards}"),
        ("HAND_SIZE = 8", 'HAND_SIZE = 8\nLATER = Switch("later", "Added later?", default=False)'),
    ],
    ids=["new wording", "a new option"],
)
def test_a_record_from_before_an_edit_opens_if_it_is_still_the_same_game(tmp_path, edit):
    game = play_at_random(new_game(edited_starter(tmp_path), seed=1), 1)
    edited_starter(tmp_path, edit)
    assert deckwright.load_record(game.record(), compiled=False).result() == game.result()


@pytest.mark.parametrize(
    "edit",
    [
        ("HAND_SIZE = 8", "HAND_SIZE = 7"),
        ("return WORTH", "return 1 + WORTH"),
        ("bids & ~paired(bids)", "bids & ~highest(bids)"),
        ('move("bid"', 'move("offer"'),
        ('"carry-over"', '"roll-over"'),
    ],
    ids=lambda edit: edit[1],
)
def test_a_record_from_before_an_edit_otherwise_says_that_the_rules_have_changed(tmp_path, edit):
    game = play_at_random(new_game(edited_starter(tmp_path), rules={"players": 5}, seed=1), 1)
    edited_starter(tmp_path, edit)
    with pytest.raises(deckwright.RecordError, match="rules have changed"):
        deckwright.load_record(game.record(), compiled=False)


def test_a_record_finds_a_file_that_has_moved(tmp_path):
    game = play_at_random(new_game(edited_starter(tmp_path), seed=1), 1)
    moved = edited_starter(tmp_path).rename(tmp_path / "moved.py")
    with pytest.raises(deckwright.RecordError, match="cannot read"):
        deckwright.load_record(game.record(), compiled=False)
    assert deckwright.load_record(game.record(), game=moved, compiled=False).moves == game.moves


def test_a_move_that_raises_names_the_designers_line_and_changes_nothing(tmp_path):
    path = edited_starter(tmp_path, ("self.end()", "self.edn()"))
    line = 1 + [text.strip() for text in path.read_text().splitlines()].index("self.edn()")
    game = play_at_random(new_game(path, seed=1), 1, most=23)
    before = game.view(2)
    with pytest.raises(deckwright.RulesError, match=f"line {line}: AttributeError"):
        game.play(game.legal_moves()[0])
    assert game.view(2) == before
