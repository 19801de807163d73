"""The repairs, and the metrics and the forgetful bot that the findings rest on."""

import pytest
from helpers import DECK, cards_in, measured, play, refusal, stack_deck

import deckwright
from deckwright.bots.simple.forgetting import uncounted
from deckwright.kit import Rng, card_named

COLD = " ".join([card for card in DECK if card[-1] in "CS"][:24])


def twenty_below(hands, core="", ring=COLD, **rules):
    deck = stack_deck([*hands, "", "", ""][:4], 5, (core, 8), (ring, 24))
    return deckwright.new_game("twenty-below", rules, deck=deck)


def landing(cards, *builds, **rules):
    """The hands end with aces, 2s, 3s, 4s and 10s, less what seat 0 builds."""
    deck = stack_deck(["AC AD 2C 2D 2H", "3C 3D 3H 4C 4D"], 5, (f"10C 10D {cards}", 9))
    game = deckwright.new_game("seven-minutes", {"players": 2, "hand-size": 5} | rules, deck=deck)
    return play(game, "plan A 1", *builds, "pass", "plan 3 0", "pass")


@pytest.mark.parametrize(
    ("prize", "core", "move", "won"),
    [
        ("whole", "2D 9D 5H 6H QS KS AH 3D", "core 7H", "2D 9D 5H 6H QS KS AH 3D"),
        ("suit", "2D 9D 5H 6H QS KS AH 3D", "core 7H", "5H 6H AH"),
        ("suit", "2D 9D 5H 6H QS KS AH 3D", "core 7D", "2D 9D 3D"),
        ("suit", "2D 9D 5D 6D QS KS AD 3D", "core 7H", ""),
        ("best-card", "2D 9D 5H 6H QS KS AH 3D", "core 7H", "9D"),
    ],
)
def test_option_core_prize(prize, core, move, won):
    game = twenty_below(["", "", "", "7H 7D"], core, core_prize=prize)
    while move not in game.legal_moves():
        game.play("pass")
    assert cards_in(play(game, move), "pile:3") == set(won.split())
    assert game.result().outcome == "core-taken"


def test_option_payment_hand_first():
    game = twenty_below(["2C KH QH JH 10H"], ring="7D 5H 5S", payment="hand-first")
    assert game.legal_moves() == ["take 7D", "pass"]
    assert "no card in your hand starts a payment of exactly 5" in refusal(game, "take 5H")
    assert play(game, "take 7D").legal_moves() == ["pay 2C"]
    assert "starts with a card from your hand" in refusal(game, "pay 5S")
    assert cards_in(play(game, "pay 2C", "pay 5S"), "pile:0") == {"7D"}


def test_free_captures_and_warm_cards_left():
    game = twenty_below(["7C"], ring="7D 5H 5S")
    play(game, "take 5H 5S", "pass")
    # The 7 of diamonds lies there as the second of two turns begins.
    assert (measured(game)["warm-left"], measured(game)["free-captures"]) == (1 / 2, 1)
    paid = play(twenty_below(["7C"], ring="7D 5H 5S"), "take 5H 5S", "take 7D 7C")
    assert measured(paid)["free-captures"] == 1 / 2


@pytest.mark.parametrize(("built_ranks", "matches"), [("at-risk", 2), ("safe", 1)])
def test_option_built_ranks(built_ranks, matches):
    game = landing("2S 3S 6C 7C 8C 9C JC", "build 2 2", built_ranks=built_ranks)
    assert (measured(game)["matches"], measured(game)["sets"]) == (matches, 1)


@pytest.mark.parametrize(("needed", "outcome"), [(0, "life"), (1, "life"), (2, "lost")])
def test_option_life_sets(needed, outcome):
    game = landing("AH AS 2S 3S 4H 4S 10H", "build 2 2", life_sets=needed)
    assert game.result().outcome == outcome


@pytest.mark.parametrize("before", range(7))
@pytest.mark.parametrize("last", ["10H", "QC"])
def test_the_last_card_counts_after_one_two_or_six_matches(before, last):
    six = ["AH", "AS", "2S", "3S", "4H", "4S"][:before] + ["5C", "6C", "7C", "8C", "9C", "JC"][
        before:
    ]
    assert measured(landing(" ".join([*six, last])))["last-card"] == (before in (1, 2, 6))


def test_a_bot_that_does_not_count_imagines_cards_that_have_gone():
    position = play(twenty_below(["7C"], ring="7D 5H 5S"), "take 5H 5S")._position
    imagination, rng = position.imagination(0), Rng(1)

    def imagined_in_the_core(ignored):
        imagination.prepare(
            position.state, uncounted(position.knowledge(0), position.state, ignored)
        )
        cores = [imagination.imagine(rng).core.held for _ in range(60)]
        assert {core.bit_count() for core in cores} == {8}
        return {n for n in ("5H", "5S", "7D", "7C") if any(c & card_named(n) for c in cores)}

    assert imagined_in_the_core([]) == set()
    assert imagined_in_the_core(["pile", "discards"]) == {"5H", "5S"}
