"""The examples with cards of their own follow their rules pages."""

from helpers import ROOT, cards_in, play

import deckwright
from deckwright.engine.loading.loader import load


def stacked(name, top, **rules):
    """`top` is dealt first, and the rest of the deck follows in the list's order."""
    card_list = load(ROOT / "examples" / name, compiled=False).card_list
    rest = card_list.texts(card_list.cards)
    for card in top:
        rest.remove(card)
    return deckwright.new_game(
        ROOT / "examples" / name, rules=rules, deck=[*top, *rest], seed=1, compiled=False
    )


def dealt(*hands):
    return [card for lap in zip(*(hand.split() for hand in hands), strict=True) for card in lap]


def told(game, seat=None):
    return " ".join(line["text"] for line in game.view(seat)["log"])


def test_stowaway():
    hands = dealt("Gull Crab Mouse", "Cat Owl Mouse")
    game = stacked("stowaway", ["Owl", *hands, "Cat", "Gull"], players=2)
    play(game, "send Gull", "call Owl")
    assert "Owl" in told(game)
    play(game, "send Mouse", "send Crab")
    assert cards_in(game, "searched:0", 0) == {"Gull", "Mouse"}
    assert "accuse Owl" not in game.legal_moves()
    play(game, "send Cat", "visit 0", "accuse Cat")
    assert "accuse Cat" not in game.legal_moves()
    play(game, "accuse Owl")
    assert "Seat 2 caught the stowaway, for 6." in told(game)


def test_allotment():
    # The hands change places after each pick.
    first = "Melon Carrot Sunflower Cress Beehive Radish Lavender"
    second = "Kale Tomato Water-Butt Watering-Can Radish Scarecrow Rhubarb"
    game = stacked("allotment", dealt(first, second), players=2)
    picks = dealt(
        "Melon Tomato Sunflower Watering-Can Beehive Radish",
        "Kale Carrot Water-Butt Cress Scarecrow Radish",
    )
    play(game, *(f"plant {card}" for card in picks))
    said = told(game)
    assert "every plot 3 water" in said
    assert "Melon wilted in Seat 1's plot" in said
    assert "Seat 1 harvested 13." in said
    assert "Seat 2 harvested 14." in said
    assert (cards_in(game, "plot:0"), cards_in(game, "plot:1")) == (set(), {"Water-Butt"})


def test_weathervane():
    suits = ("Gusts", "Clouds", "Suns", "Snows")
    hands = [" ".join(f"{rank}-of-{suit}" for rank in range(1, 10)) for suit in suits]
    game = stacked("weathervane", dealt(*hands))
    play(game, "play 3-of-Gusts", "play 2-of-Clouds", "play 2-of-Suns", "play 9-of-Snows")
    assert game.to_move == 0
    assert "The vane turned to Suns." in told(game)
    play(game, "play 9-of-Gusts", "play 6-of-Clouds", "play 1-of-Suns", "play 8-of-Snows")
    assert game.to_move == 2
    assert game.view(None)["scores"] == [3, 0, -2, 0]
