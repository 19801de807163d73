"""What cards are worth, and which sums they can make."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bits import bit_count, lowest_index
from .card_array import CardArray
from .card_table import table_here
from .cards import JOKER, NO_CARDS, SECOND_JOKER, Card, Cards, each

# Sums up to this are worked out in the bits of one machine integer.
LARGEST_SUM = 61


def _second_joker(worth: Callable[[Card], int]) -> int:
    """A game without it need not have thought of it."""
    try:
        return worth(SECOND_JOKER)
    except Exception:
        return worth(JOKER)


@final
class Values:
    """A whole number for every card, such as `Values(lambda card: min(rank_number(card), 10))`.

    If it is given for only some `cards`, such as one deck of several, it ignores the others.
    """

    def __init__(self, worth: Callable[[Card], int], cards: Cards = NO_CARDS) -> None:
        table = table_here("" if cards else "a kit.Values of every card")
        self._cards: Final[Cards] = cards or table.cards
        self._usual: Final[Cards] = cards or table.usual
        self._worth: Final = vec[i64]([0] * table.size)
        self._exactly: Final = CardArray([0] * (LARGEST_SUM + 1))
        self._up_to: Final = CardArray([0] * (LARGEST_SUM + 1))
        # Small values are summed by binary digit, with no loop over the cards.
        self._ones: Cards = NO_CARDS
        self._twos: Cards = NO_CARDS
        self._fours: Cards = NO_CARDS
        self._eights: Cards = NO_CARDS
        self._others: Cards = NO_CARDS
        self._worthless: Cards = NO_CARDS
        for card in each(self._cards):
            is_spare = table.is_standard and card == SECOND_JOKER
            value = _second_joker(worth) if is_spare else worth(card)
            self._worth[lowest_index(card)] = value
            if 0 <= value < 16:
                self._ones |= card * (value & 1)
                self._twos |= card * (value >> 1 & 1)
                self._fours |= card * (value >> 2 & 1)
                self._eights |= card * (value >> 3)
            else:
                self._others |= card
            if value <= 0:
                self._worthless |= card
            elif value <= LARGEST_SUM:
                self._exactly[value] |= card
        for value in range(1, LARGEST_SUM + 1):
            self._up_to[value] = self._up_to[value - 1] | self._exactly[value]

    def of(self, cards: Cards) -> int:
        """The worth of a card, or of several together."""
        cards = self._within(cards)
        if bit_count(cards) == 1:
            return self._worth[lowest_index(cards)]
        total = bit_count(cards & self._ones) + 2 * bit_count(cards & self._twos)
        total += 4 * bit_count(cards & self._fours) + 8 * bit_count(cards & self._eights)
        for card in each(cards & self._others):
            total += self._worth[lowest_index(card)]
        return total

    def at_most(self, value: int) -> Cards:
        """Every card that is worth no more than this."""
        if 0 <= value <= LARGEST_SUM:
            return self._up_to[value] | self._worthless
        found: Cards = NO_CARDS
        for card in each(self._cards):
            found |= card if self._worth[lowest_index(card)] <= value else NO_CARDS
        return found

    def highest(self, cards: Cards) -> Card:
        """The first of the most valuable among these cards, or NO_CARDS."""
        return self._extreme(cards, 1)

    def lowest(self, cards: Cards) -> Card:
        """The first of the least valuable among these cards, or NO_CARDS."""
        return self._extreme(cards, -1)

    def can_make(self, total: int, cards: Cards) -> bool:
        """Whether some of these cards, each worth more than nothing, add up to exactly `total`."""
        if total <= 0:
            return total == 0
        if total > LARGEST_SUM:
            return self._can_make_large(total, cards)
        if cards & self._exactly[total]:
            return True
        still_owed = 1 << total
        for card in each(cards & self._up_to[total]):
            still_owed |= still_owed >> self._worth[lowest_index(card)]
        return still_owed & 1 == 1

    def parts_of(self, total: int, cards: Cards) -> Cards:
        """Those of these cards that can be one of several that add up to exactly `total`."""
        if total <= 0:
            return NO_CARDS
        if total > LARGEST_SUM:
            smaller = cards & self.at_most(total - 1) & ~self._worthless
            found = cards & self.at_most(total) & ~self.at_most(total - 1)
        else:
            smaller = cards & self._up_to[total - 1]
            found = cards & self._exactly[total]
        for card in each(smaller):
            if self.can_make(total - self._worth[lowest_index(card)], smaller & ~card):
                found |= card
        return found

    def _within(self, cards: Cards) -> Cards:
        if cards < 0:
            return cards & self._usual
        return cards & self._cards

    def _can_make_large(self, total: int, cards: Cards) -> bool:
        still_owed = {total}
        for card in each(self._within(cards) & ~self._worthless):
            worth = self._worth[lowest_index(card)]
            still_owed |= {owed - worth for owed in still_owed if owed >= worth}
        return 0 in still_owed

    def _extreme(self, cards: Cards, sign: int) -> Card:
        best: Card = NO_CARDS
        best_value = 0
        for card in each(self._within(cards)):
            value = sign * self._worth[lowest_index(card)]
            if not best or value > best_value:
                best, best_value = card, value
        return best
