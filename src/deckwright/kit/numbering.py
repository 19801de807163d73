"""A viewer's own numbers for the copies of a card, which tell nothing of the real game's."""

from typing import Final, final

from .bits import bit_count, lowest_index
from .card_array import CardArray, copied
from .card_table import CardTable
from .cards import NO_CARDS, Card, Cards, each, first


@final
class Numbering:
    """Which copy the viewer took each real card for, when it last saw it.

    Only the game's variables need this. The viewer chooses its copies without it.
    """

    def __init__(self, table: CardTable, in_game: Cards) -> None:
        self._table: Final = table
        self._in_game: Final = in_game
        size = table.size if table.has_copies else 0
        self._taken_for: CardArray = CardArray([NO_CARDS] * size)
        # The reverse: for each of the viewer's copies, the real card that it last was.
        self._real: CardArray = CardArray([NO_CARDS] * size)

    def copy(self) -> "Numbering":
        twin = Numbering(self._table, self._in_game)
        twin._taken_for, twin._real = copied(self._taken_for), copied(self._real)
        return twin

    def see(self, real: Card, copy: Card, alike: Cards) -> None:
        """`alike` are the copies that the viewer knew in the same set, as good as this one."""
        before, other = self._taken_for[lowest_index(real)], self._real[lowest_index(copy)]
        is_exchange = other != NO_CARDS and self.is_among(real, alike)
        if is_exchange and self._taken_for[lowest_index(other)] == copy:
            self._pair(other, before)
        self._pair(real, copy)

    def is_among(self, real: Card, copies: Cards) -> bool:
        return self._taken_for[lowest_index(real)] & copies != 0 and self._is_current(real)

    def of(self, cards: Cards) -> Cards:
        """The viewer's copies for a set of real cards: as many of each kind."""
        if cards < 0:
            return ~self.of(~cards)
        table = self._table
        found, rest = cards & ~(table.cards & self._in_game), cards & table.cards & self._in_game
        while rest:
            copies: Cards = table.copies(first(rest)) & self._in_game
            found |= self._of_one_kind(rest & copies, copies)
            rest &= ~copies
        return found

    def _of_one_kind(self, cards: Cards, copies: Cards) -> Cards:
        if cards == copies:
            return cards
        found: Cards = NO_CARDS
        for card in each(cards):
            found |= self._taken_for[lowest_index(card)]
        if not found and cards == first(cards):
            # A card that nobody has seen only stands for its kind, as a guess does.
            return first(copies)
        unseen: Cards = NO_CARDS
        for copy in each(copies):
            if not self._real[lowest_index(copy)]:
                unseen |= copy
        while bit_count(found) < bit_count(cards):
            found |= first(unseen & ~found or copies & ~found)
        return found

    def _is_current(self, real: Card) -> bool:
        return self._real[lowest_index(self._taken_for[lowest_index(real)])] == real

    def _pair(self, real: Card, copy: Card) -> None:
        self._taken_for[lowest_index(real)] = copy
        self._real[lowest_index(copy)] = real
