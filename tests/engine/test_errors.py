"""Bad input to the API gets one clear message, and sloppy input is understood."""

import pytest
from helpers import DECK, play, refusal

import deckwright
from deckwright import SetupError, UnreadableMove


def new_game(name="twenty-below", **arguments):
    return deckwright.new_game(name, compiled=False, **arguments)


def crew():
    return new_game("seven-minutes", deck=DECK, seats=["Ada", "Grace Hopper", "Grace"])


@pytest.mark.parametrize(
    ("attempt", "nearest"),
    [
        (lambda: new_game("twenty-bellow"), "twenty-below"),
        (lambda: new_game("seven"), "seven-minutes"),
        (lambda: new_game(rules={"warm-paymnet": "keep"}), "warm-payment"),
        (lambda: new_game(rules={"warm-payment": "discrad"}), "discard"),
        (lambda: new_game(rules={"hand-scores": "flase"}), "false"),
        (lambda: new_game("seven-minutes", rules={"players": 9}), "6"),
        (lambda: new_game(deck=["100H", *DECK]), "10H"),
        (lambda: deckwright.new_bot("serach"), "search"),
        (lambda: deckwright.new_bot("neverbuild"), "never-build"),
        (lambda: new_game().play("tkae 7D"), "take"),
        (lambda: new_game().play("take 77D"), "7D"),
        (lambda: crew().play("plan A Adda"), "Ada"),
    ],
)
def test_an_unknown_name_gets_the_nearest_valid_one(attempt, nearest):
    with pytest.raises(deckwright.DeckwrightError, match=rf"did you mean {nearest}\?"):
        attempt()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"deck": DECK[1:]}, "lacks AC"),
        ({"deck": [*DECK, "7H"]}, "repeats 7H"),
        ({"deck": [*DECK[:-1], "7H"]}, "repeats 7H and lacks KS"),
        ({"deck": [*DECK, "JOKER"]}, "should not hold JOKER"),
        ({"deck": DECK, "rules": {"setup": "joker"}}, "lacks JOKER"),
        ({"deck": []}, "and 47 more"),
        ({"deck": " ".join(DECK)}, "a list of cards"),
        ({"deck": list(range(52))}, "a list of cards"),
        ({"rules": ["setup=joker"]}, "a mapping"),
        ({"rules": {"setup": "joker", "Setup": "short-ring"}}, "given twice"),
        ({"rules": {"setup": None}}, "no setup value"),
        ({"name": "seven-minutes", "rules": {"players": 2.5}}, "whole number"),
        ({"name": "seven-minutes", "rules": {"players": True}}, "whole number"),
        ({"name": "seven-minutes", "rules": {"players": 6, "hand-size": 8}}, "= 55 cards"),
        ({"seed": "seven"}, "whole number"),
        ({"seed": 10**5000}, "128 bits"),
        ({"seats": ["Ada"]}, "4 seats, not 1"),
        ({"seats": ["Ada", "ADA", "Bo", "Cy"]}, "both called"),
        ({"seats": ["Ada", "\x1b[2J", "Bo", "Cy"]}, "printable"),
        ({"seats": ["Ada", "2", "Bo", "Cy"]}, "seat's number"),
        ({"name": "no-such-file.py"}, "cannot read"),
        ({"name": __file__}, "not a game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_table_that_cannot_be_laid_says_why(arguments, message):
    with pytest.raises(SetupError, match=message):
        new_game(**arguments)


@pytest.mark.parametrize(
    "name", ["search:0", "search:-5", "search:lots", "search:", "search:99999999999", "random:5"]
)
def test_a_bad_number_of_simulations_is_refused(name):
    with pytest.raises(SetupError, match="simulations"):
        deckwright.new_bot(name)


def test_another_games_strategy_is_refused_when_it_is_asked_to_move():
    with pytest.raises(SetupError, match="no bot 'never-build'"):
        deckwright.new_bot("never-build").choose(new_game())


@pytest.mark.parametrize("seat", [-1, 4, 12, 13, "0", True])
def test_there_is_no_view_from_a_seat_that_does_not_exist(seat):
    with pytest.raises(SetupError, match="from 0 to 3"):
        new_game().view(seat)


@pytest.mark.parametrize(
    "line",
    ["", "  ", None, 7, "plan", "plan Z", "plan A 9", "plan A -1", "size 251", "x" * 10**6],
    ids=lambda line: repr(line)[:12],
)
def test_unreadable_text_is_told_apart_from_an_illegal_move(line):
    assert len(refusal(crew(), line)) < 200
    with pytest.raises(UnreadableMove):
        crew().play(line)


def test_typed_text_comes_back_without_control_characters():
    assert refusal(crew(), "\x1b[2J\x07").isprintable()


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("Plan a", ["plan A"]),
        ("\ufeffplan aces\r\n", ["plan A"]),
        ("plan T", ["plan 10"]),
        ("plan A ask 1", ["plan A", "ask 1"]),
        ("plan A, grace hopper", ["plan A", "ask 1"]),
        ("plan A ask Grace", ["plan A", "ask 2"]),
    ],
)
def test_input_is_forgiving_and_output_canonical(line, moves):
    assert play(crew(), line).moves == moves


def test_names_of_games_and_options_are_read_forgivingly():
    game = new_game(" Twenty_Below ", rules={"Warm_Payment": " DISCARD", "hand-scores": "No"})
    assert (game.rules["warm-payment"], game.rules["hand-scores"]) == ("discard", False)


def test_a_name_stays_text_in_the_log():
    game = new_game(deck=DECK, seats=["{cards} \\1", "b", "c", "d"])
    assert game.view(0)["log"][0]["text"] == "{cards} \\1 thawed 3♥."
