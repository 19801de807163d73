"""What compiled code asks of a list of cards. A game has it as `game.kit.table`."""

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from . import cards as standard
from .bits import bit_count, lowest_index
from .card_array import CardArray
from .card_list import CardList
from .cards import ACES, NO_CARDS, Card, Cards, each, first
from .declared_cards import declared_here

NO_GROUP = -1


@final
class CardTable:
    """Ranks and suits have indexes, in the list's order.

    The standard deck's order lets `cards.py` give the same answers with a few shifts.
    """

    def __init__(self, card_list: CardList) -> None:
        self.card_list: Final = card_list
        self.is_standard: Final[bool] = card_list.is_standard
        self.has_copies: Final[bool] = card_list.has_copies
        self.size: Final[int] = card_list.size
        self.kinds: Final[int] = len(card_list.kinds)
        self.ranks: Final[int] = len(card_list.ranks)
        self.suits: Final[int] = len(card_list.suits)
        self.cards: Final[Cards] = card_list.cards
        self.usual: Final[Cards] = card_list.usual
        self._kind: Final = vec[i64]([0] * self.size)
        self._rank: Final = vec[i64]([NO_GROUP] * self.size)
        self._suit: Final = vec[i64]([NO_GROUP] * self.size)
        self._numbers: Final = vec[i64]([rank.number or 0 for rank in card_list.ranks])
        self._kind_cards: Final = CardArray([kind.cards for kind in card_list.kinds])
        self._rank_cards: Final = CardArray([rank.cards for rank in card_list.ranks])
        self._suit_cards: Final = CardArray([suit.cards for suit in card_list.suits])
        self._has_order: Final[bool] = self.ranks > 0 and card_list.ranks[0].number is not None
        self._first_copies: Final[Cards] = sum([first(kind.cards) for kind in card_list.kinds])
        # The cards with a copy one place above them, and those with one 2, 4, 8... places above.
        self._has_next_copy: Final[Cards] = _with_a_copy_above(card_list, 1)
        far = [_with_a_copy_above(card_list, 2 << lap) for lap in range(7)]
        self._has_far_copy: Final = CardArray([cards for cards in far if cards])
        self._aces: Cards = NO_CARDS
        self.ranked: Cards = NO_CARDS
        self.suited: Cards = NO_CARDS
        for index in range(self.kinds):
            for card in each(self._kind_cards[index]):
                self._kind[lowest_index(card)] = index
        for index in range(self.ranks):
            self.ranked |= self._rank_cards[index]
            for card in each(self._rank_cards[index]):
                self._rank[lowest_index(card)] = index
        for index in range(self.suits):
            self.suited |= self._suit_cards[index]
            for card in each(self._suit_cards[index]):
                self._suit[lowest_index(card)] = index
        if self._has_order:
            self._aces = self.rank(1)

    # Copies

    def kind_index(self, card: Card) -> int:
        return self._kind[lowest_index(card)]

    def kind_cards(self, index: int) -> Cards:
        return self._kind_cards[index]

    def copies(self, cards: Cards) -> Cards:
        """These cards, and every other copy of them."""
        if not self.has_copies:
            return cards
        found: Cards = NO_CARDS
        rest = cards & self.cards
        while rest:
            found |= self._kind_cards[self._kind[lowest_index(rest)]]
            rest &= ~found
        return found

    def first_copies(self, cards: Cards) -> Cards:
        """The list's first copy of each kind among these, which need not be one of these."""
        if not self.has_copies:
            return cards
        # Each lap spreads the cards twice as far down their kinds.
        found = cards & self.cards
        found |= found >> 1 & self._has_next_copy
        for lap in range(len(self._has_far_copy)):
            found |= found >> (2 << lap) & self._has_far_copy[lap]
        return found & self._first_copies

    # Ranks and suits by index. These never refuse: a list may have none.

    def rank_index(self, card: Card) -> int:
        return self._rank[lowest_index(card)]

    def suit_index(self, card: Card) -> int:
        return self._suit[lowest_index(card)]

    def rank_cards(self, index: int) -> Cards:
        return self._rank_cards[index]

    def suit_cards(self, index: int) -> Cards:
        return self._suit_cards[index]

    def rank_bits(self, cards: Cards) -> Cards:
        """One bit for each rank that occurs among these cards."""
        if self.is_standard:
            return standard.rank_bits(cards)
        found: Cards = NO_CARDS
        for index in range(self.ranks):
            if cards & self._rank_cards[index]:
                found |= standard.card_at(index)
        return found

    def suit_bits(self, cards: Cards) -> Cards:
        found: Cards = NO_CARDS
        for index in range(self.suits):
            if cards & self._suit_cards[index]:
                found |= standard.card_at(index)
        return found

    def cards_of_ranks(self, bits: Cards) -> Cards:
        """The reverse of `rank_bits`."""
        found: Cards = NO_CARDS
        if self.is_standard:
            return bits * ACES
        for bit in each(bits):
            found |= self._rank_cards[lowest_index(bit)]
        return found

    # The kit's functions of the same names, for this list.

    def within(self, cards: Cards) -> Cards:
        if cards < 0:
            return cards & self.usual
        return cards & self.cards

    def count(self, cards: Cards) -> int:
        return bit_count(self.within(cards))

    def first(self, cards: Cards) -> Card:
        return first(cards & self.cards)

    def each(self, cards: Cards) -> Iterator[Card]:
        return each(self.within(cards))

    def rank(self, number: int) -> Cards:
        if not self._has_order:
            self.card_list.require_order("rank")
        for index in range(self.ranks):
            if self._numbers[index] == number:
                return self._rank_cards[index]
        return NO_CARDS

    def rank_number(self, card: Card) -> int:
        if self.is_standard:
            return standard.rank_number(card)
        if not self._has_order:
            self.card_list.require_order("rank_number")
        least = self.ranks
        for one in each(card & self.ranked):
            least = min(least, self._rank[lowest_index(one)])
        if least == self.ranks:
            return 0
        return self._numbers[least]

    def ranks_of(self, cards: Cards) -> Cards:
        if self.is_standard:
            return standard.ranks_of(cards)
        if not self.ranks:
            self.card_list.require("rank", "ranks_of")
        found: Cards = NO_CARDS
        rest = cards & self.ranked
        while rest:
            found |= self._rank_cards[self._rank[lowest_index(rest)]]
            rest &= ~found
        return found

    def suits_of(self, cards: Cards) -> Cards:
        if self.is_standard:
            return standard.suits_of(cards)
        if not self.suits:
            self.card_list.require("suit", "suits_of")
        found: Cards = NO_CARDS
        rest = cards & self.suited
        while rest:
            found |= self._suit_cards[self._suit[lowest_index(rest)]]
            rest &= ~found
        return found

    def paired(self, cards: Cards) -> Cards:
        return self.of_a_kind(cards, 2)

    def of_a_kind(self, cards: Cards, least: int) -> Cards:
        if self.is_standard:
            return standard.of_a_kind(cards, least)
        if not self.ranks:
            self.card_list.require("rank", "finding cards of one rank")
        found: Cards = NO_CARDS
        rest = cards & self.ranked
        while rest:
            alike: Cards = rest & self._rank_cards[self._rank[lowest_index(rest)]]
            if bit_count(alike) >= least:
                found |= alike
            rest ^= alike
        return found

    def highest(self, cards: Cards, aces_high: bool = False) -> Card:
        if self.is_standard:
            return standard.highest(cards, aces_high)
        if not self._has_order:
            self.card_list.require_order("highest")
        if aces_high and cards & self._aces:
            return first(cards & self._aces)
        for index in range(self.ranks - 1, -1, -1):
            if cards & self._rank_cards[index]:
                return first(cards & self._rank_cards[index])
        return NO_CARDS

    def lowest(self, cards: Cards, aces_high: bool = False) -> Card:
        if self.is_standard:
            return standard.lowest(cards, aces_high)
        if not self._has_order:
            self.card_list.require_order("lowest")
        if aces_high and cards & self.ranked & ~self._aces:
            cards &= ~self._aces
        for index in range(self.ranks):
            if cards & self._rank_cards[index]:
                return first(cards & self._rank_cards[index])
        return NO_CARDS

    def card_name(self, card: Card) -> str:
        return self.card_list.name(card)

    def card_named(self, typed: str) -> Cards:
        return self.card_list.named(typed)

    def cards_text(self, cards: Cards) -> str:
        return self.card_list.line(cards)

    def rank_name(self, cards: Cards) -> str:
        return self.card_list.rank_name(cards)

    def suit_name(self, cards: Cards) -> str:
        return self.card_list.suit_name(cards)


def table_here(needed_by: str = "") -> CardTable:
    """That of the code that is running. If something will rely on it, no deck may follow."""
    declared = declared_here()
    return table_of(declared.close(needed_by) if needed_by else declared.card_list)


def _with_a_copy_above(card_list: CardList, places: int) -> Cards:
    return sum([kind.cards >> places & kind.cards for kind in card_list.kinds])


def table_of(card_list: CardList) -> CardTable:
    if CardTable not in card_list.tables:
        card_list.tables[CardTable] = CardTable(card_list)
    table: CardTable = card_list.tables[CardTable]
    return table
