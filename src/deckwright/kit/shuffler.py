"""Where a game's shuffles come from: a record's script first, then a random stream."""

from typing import Final, final

from .card_array import CardArray
from .card_table import CardTable
from .cards import NO_CARDS, Card, Cards, first
from .errors import RecordError
from .rng import Rng


@final
class Shuffler:
    """Orders are lists of cards, top card first.

    A record cannot tell copies apart, so every shuffle leaves those of a kind in card order.
    """

    def __init__(self, table: CardTable) -> None:
        self._table: Final = table
        self.rng: Final = Rng(0)
        self.script: list[list[Card]] = []
        self.made: list[list[Card]] = []

    def copy_from(self, other: "Shuffler") -> None:
        self.rng.state, self.script, self.made = other.rng.state, other.script, other.made.copy()

    def shuffle(self, cards: CardArray, size: int, remember: bool) -> None:
        """Reorder the first `size` of `cards`, the last of which is the top card."""
        rng = self.rng
        for place in range(1, size):
            other = rng.below(place + 1)
            card = cards[place]
            cards[place] = cards[other]
            cards[other] = card
        if self._table.has_copies:
            self._order_copies(cards, size, _together(cards, size))
        if remember or len(self.made) < len(self.script):
            self._follow_script(cards, size)

    def _order_copies(self, cards: CardArray, size: int, left: Cards) -> None:
        """Make each card the first of its kind that is `left`, or none if all have been used."""
        table = self._table
        for place in range(size - 1, -1, -1):
            card: Card = first(left & table.kind_cards(table.kind_index(cards[place])))
            cards[place] = card
            left ^= card

    def _follow_script(self, cards: CardArray, size: int) -> None:
        if len(self.made) >= len(self.script):
            self.made.append([cards[size - 1 - depth] for depth in range(size)])
            return
        order = self.script[len(self.made)]
        shuffled = _together(cards, size)
        if len(order) == size:
            for depth in range(size):
                cards[size - 1 - depth] = order[depth]
            if self._table.has_copies:
                self._order_copies(cards, size, shuffled)
        if len(order) != size or _together(cards, size) != shuffled:
            raise RecordError("a recorded shuffle does not hold the cards that were shuffled")
        self.made.append(order)


def _together(cards: CardArray, size: int) -> Cards:
    found: Cards = NO_CARDS
    for place in range(size):
        found |= cards[place]
    return found
