import pytest
from helpers import play, stack_deck

import deckwright

# Seat 0 takes six hearts in the first four tricks, and nobody else has a point.
OPENING = "2C 3C 4C AC  AD 2D 3D 4D  KD 2H 3H 5D  AH 4H 5H 6H"


def hearts(*more):
    hands = [
        "AC AD KD AH QH 5C 6C 7C 8C 9C 10C JC QC",
        "2C 2D 2H 4H KH 7H 2S 3S 4S 5S 6S 7S 8S",
        "3C 3D 3H 5H 8H 9H 10H 9S 10S JS QS KS AS",
        "4C 4D 5D 6H JH KC 6D 7D 8D 9D 10D JD QD",
    ]
    deck = stack_deck(hands, 13)
    game = deckwright.new_game("hearts", {"passing": "none"}, deck=deck, compiled=False)
    return play(game, *[f"play {card}" for card in [*OPENING.split(), *more]])


@pytest.mark.parametrize(
    ("trick", "card"),
    [
        pytest.param(["QH"], "KH", id="takes a heart"),
        pytest.param(["5C"], "2S", id="keeps its hearts from the shooter"),
    ],
)
def test_greedy_defends_against_the_moon(trick, card):
    assert deckwright.new_bot("greedy").choose(hearts(*trick)) == f"play {card}"


def test_greedy_ducks_again_once_the_points_are_split():
    game = hearts("5C", "7H", "10H", "KC", "6D", "6C", "2S", "9S", "7D", "7C")
    assert deckwright.new_bot("greedy").choose(game) == "play KH"


@pytest.mark.parametrize(
    ("bot", "length"),
    [
        ("greedy", "to-100"),
        ("search:300", "to-100"),
        ("search:300", "one-deal"),
        ("expert:300", "one-deal"),
    ],
)
def test_the_last_to_play_uses_the_only_stopper(bot, length):
    hands = ["AC KC QC JC 10C 9C 8C AD KD AS KS AH QH", "2C 2S 2H 5H 8H", "3C QS 3H 6H 9H 10H"]
    deck = stack_deck([*hands, "4C 3S 4H 7H KH"], 13)
    rules = {"passing": "none", "length": length}
    game = deckwright.new_game("hearts", rules, deck=deck, compiled=False)
    for card in ("2C 3C 4C AC", "AS 2S QS 3S", "AH 2H 3H 4H", "QH 5H 6H"):
        play(game, *[f"play {each}" for each in card.split()])
    assert game.view(3)["scores"] == [17, 0, 0, 0]
    assert deckwright.new_bot(bot, 1).choose(game) == "play KH"
