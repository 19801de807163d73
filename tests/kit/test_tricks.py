"""Following suit, trumps and the order of ranks."""

import pytest

from deckwright import kit


def cards(text):
    return [kit.card_named(name) for name in text.split()]


def played(text, trumps=kit.NO_CARDS, top="", **settings):
    game = kit.Game(4)
    hands, trick = game.zone_each("hand"), kit.Trick(game, **settings)
    trick.set_trumps(trumps, cards(top))
    for hand, card in zip(hands, cards(text), strict=False):
        hand.held = card
        trick.play(card, hand)
    return trick


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        (played("5H AH KH AS"), 1),
        (played("5H AH 2S AD", kit.SPADES), 2),
        (played("5H 3S 2S AH", kit.SPADES), 1),
        (played("KH 10H QH AS", ranks="A 10 K Q J"), 1),
        (played("AH JD KH QH", kit.HEARTS, top="JH JD"), 1),
        (played("AD JD JH AH", kit.HEARTS, top="JH JD"), 2),
        (played("AS JOKER2 JOKER KS", kit.SPADES | kit.JOKERS), 2),
    ],
)
def test_who_takes_it(trick, winner):
    assert trick.winner == winner


def test_a_promoted_card_belongs_to_the_trumps_and_leaves_its_own_suit():
    left_jack = kit.card_named("JD")
    assert played("JD", kit.HEARTS, top="JH JD").led == kit.HEARTS | left_jack
    assert played("AD", kit.HEARTS, top="JH JD").led == kit.DIAMONDS & ~left_jack


def test_the_cards_that_would_take_the_lead():
    trick = played("5H QH", kit.SPADES)
    assert trick.beating(sum(cards("JH KH AD 2S"))) == sum(cards("KH 2S"))
