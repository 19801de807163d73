"""Comparing cards by kind. `gamefiles/compared_copies.py` plants these calls in a game's code."""

from collections.abc import Collection, Iterable
from typing import Any, Final, final

from .bits import bit_count
from .card_table import CardTable, table_of
from .cards import Cards, first
from .declared_cards import declared_here


@final
class Alike:
    """In a list without copies, each method does what Python would have done."""

    def __init__(self) -> None:
        self._declared: Final = declared_here()
        self._table: CardTable = table_of(self._declared.card_list)
        self._is_complete: bool = False

    def _current(self) -> CardTable:
        # This is made at the top of a file, before the file has declared its decks.
        if not self._is_complete:
            self._is_complete = self._declared.is_closed
            self._table = table_of(self._declared.card_list)
        return self._table

    def copies(self, cards: Cards) -> Cards:
        return cards | self._current().copies(cards)

    def same(self, one: object, other: object) -> bool:
        """Whether they have as many of each kind."""
        if one == other:
            return True
        table = self._current()
        if not table.has_copies or not self._are_cards(one) or not self._are_cards(other):
            return False
        ours, theirs = _as_cards(one), _as_cards(other)
        while ours:
            kind: Cards = table.copies(first(ours))
            if bit_count(ours & kind) != bit_count(theirs & kind):
                return False
            ours, theirs = ours & ~kind, theirs & ~kind
        return not theirs

    def is_card(self, card: object, listed: object) -> bool:
        """The same, but one card is also equal to all its copies, which is how a deck names it."""
        if self.same(card, listed):
            return True
        if not self._current().has_copies or not self._are_cards(card):
            return False
        one = _as_cards(card)
        return bit_count(one) == 1 and listed == self.copies(one)

    def is_within(self, card: Cards, overlap: Cards) -> bool:
        """For `hand & card == card`, whose left side may now have several copies."""
        return not card & ~self.copies(overlap)

    def is_among(self, card: object, collection: Any) -> bool:
        if not self._current().has_copies or not isinstance(collection, Iterable):
            return card in collection
        return self.count(card, collection) > 0

    def count(self, card: object, collection: Any) -> int:
        return len([each for each in collection if self.is_card(card, each)])

    def key(self, card: Any, collection: Any) -> Any:
        """What the collection has for this card, or else the card."""
        is_plain = isinstance(collection, Collection)
        if is_plain and self._current().has_copies and card not in collection:
            for each in collection:
                if self.is_card(card, each):
                    return each
        return card

    def merged(self, cards: Iterable[Any]) -> list[Any]:
        """With the earliest copy in place of each later one, so that they hash alike."""
        table = self._current()
        earliest: dict[object, Any] = {}
        found: list[Any] = []
        for card in cards:
            is_one = self._are_cards(card) and bit_count(_as_cards(card)) == 1
            found.append(earliest.setdefault(table.copies(card), card) if is_one else card)
        return found

    def keyed(self, pairs: list[Any]) -> dict[Any, Any]:
        keys = self.merged([pair[0] for pair in pairs])
        return {keys[index]: pairs[index][1] for index in range(len(pairs))}

    def _are_cards(self, thing: Any) -> bool:
        return hasattr(thing, "bit_count") and not thing & ~self._table.card_list.cards


def _as_cards(thing: Any) -> Cards:
    cards: Cards = thing
    return cards
