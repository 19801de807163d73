import json
import tomllib

import pytest
from helpers import ROOT

from deckwright import RecordError, SetupError, load_record, new_game
from deckwright.kit.names import card_named, card_text, suit_named


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *((typed, "QS") for typed in ("SQ", "♠q", "queen of spades", "The Queen of Spades")),
        *((typed, "10H") for typed in ("H10", "ht", "ten of hearts", "10 of ♥")),
        ("♠7", "7S"),
        ("S9", "9S"),
        ("Jk2", "JOKER2"),
    ],
)
def test_a_card_is_read_suit_first_or_in_words(typed, card):
    assert card_text(card_named(typed)) == card


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("queen of spdes", "did you mean QS?"),
        ("quen of hearts", "did you mean QH?"),
        ("queens", "did you mean QC, QD, QH or QS?"),
        ("9x", "did you mean 9C, 9D, 9H or 9S?"),
        ("jokr", "did you mean JOKER?"),
        *((typed, "write one like 10H, QS or queen of spades") for typed in ("S11", "1H", "pass")),
    ],
)
def test_a_suggestion_never_picks_a_suit_of_its_own(typed, advice):
    with pytest.raises(SetupError) as caught:
        card_named(typed)
    assert str(caught.value).endswith(f"; {advice}")


def test_a_suit_is_suggested_only_if_it_was_nearly_typed():
    with pytest.raises(SetupError, match="did you mean spades"):
        suit_named("spdes")
    with pytest.raises(SetupError, match=r"'red' \(choose from"):
        suit_named("red")


@pytest.mark.parametrize("line", ["take the seven of diamonds, 3 of clubs ♠4", "D7 C3 S4"])
def test_a_whole_play_takes_cards_in_any_spelling(run, saved, stacked, line):
    run(stacked, f"{line}\n")
    assert saved().moves == ["take 7D", "pay 3C", "pay 4S"]


def test_a_move_may_be_typed_as_the_menu_words_it(run, saved, stacked):
    assert "End turn (pass)" in run(stacked, "end turn\n").stdout
    assert saved().moves[0] == "pass"


def test_a_persian_name_keeps_its_non_joiner(run, saved):
    name = "علی\u200cرضا"
    played = run(f"play seven-minutes --seats {name},greedy --save game.json")
    assert saved().seats[0].name == name
    assert f"{name}'s hand" in played.stdout


def test_a_record_in_a_windows_code_page_names_the_cause(tmp_path):
    record = new_game("seven-minutes", seats=["Zoë", "Al", "Bo"], compiled=False).record()
    (tmp_path / "game.json").write_text(json.dumps(record, ensure_ascii=False), encoding="cp1252")
    with pytest.raises(RecordError, match="not UTF-8 text"):
        load_record(tmp_path / "game.json")


def test_version(run):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert run("--version").stdout == f"deckwright {project['version']}\n"


def test_any_command_spells_out_what_its_streams_cannot_hold(run):
    told = run("playtest go-fish --games 20 --bots random", PYTHONIOENCODING="ascii")
    assert told.returncode == 0, told.stderr
    assert "Go Fish" in told.stdout
    assert "no game 'QS'" in run("check Q♠", PYTHONIOENCODING="cp1252").stderr
