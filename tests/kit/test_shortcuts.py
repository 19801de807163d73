"""The kit's branch-free arithmetic agrees with the plain way of saying the same."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from deckwright import kit
from deckwright.kit.cards import EVERY_CARD

any_cards = st.sets(st.sampled_from(list(kit.each(EVERY_CARD))), max_size=7)
many = settings(max_examples=200)


@many
@given(any_cards)
def test_suits_of(cards):
    suits = [kit.CLUBS, kit.DIAMONDS, kit.HEARTS, kit.SPADES]
    assert kit.suits_of(sum(cards)) == sum(suit for suit in suits if suit & sum(cards))


@many
@given(any_cards, st.booleans())
def test_highest(cards, aces_high):
    def height(card):
        return 14 if aces_high and card & kit.ACES else kit.rank_number(card)

    expected = max(sorted(cards - {kit.JOKER, kit.SECOND_JOKER}), key=height, default=kit.NO_CARDS)
    assert kit.highest(sum(cards), aces_high) == expected


@many
@given(any_cards, st.integers(-3, 5), st.integers(-1, 25))
def test_sums(cards, scale, total):
    def worth(card):
        return kit.rank_number(card) * scale

    values = kit.Values(worth)
    assert values.of(sum(cards)) == sum(map(worth, cards))
    useful = [card for card in cards if worth(card) > 0]
    subsets = [part for size in range(8) for part in combinations(useful, size)]
    making = [part for part in subsets if sum(map(worth, part)) == total]
    assert values.can_make(total, sum(cards)) == bool(making)
    assert values.parts_of(total, sum(cards)) == sum({card for part in making for card in part})


@many
@given(st.integers(-12, 12), st.integers(-99, 99))
def test_at_most(scale, limit):
    def worth(card):
        return (kit.rank_number(card) - 3) * scale

    deck = kit.each(kit.STANDARD_DECK | kit.JOKERS)
    assert kit.Values(worth).at_most(limit) == sum(card for card in deck if worth(card) <= limit)
