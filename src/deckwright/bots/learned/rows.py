"""A model's inputs: named blocks of rows, of which a position switches on a few."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.bits import highest_index
from ...kit.card_table import CardTable
from ...kit.cards import Cards, each

# What a block's rows stand for, which tells training what they have in common.
UNRELATED = 0
BY_CARD = 1
BY_AMOUNT = 2
BY_RANK = 3
BY_SUIT = 4

AMOUNTS = 40
NEGATIVE_AMOUNTS = 8


def amount(number: int) -> int:
    """One of AMOUNTS rows, in order: exact from -1 to 15, and coarser beyond."""
    if number < 0:
        return max(NEGATIVE_AMOUNTS - 1 - highest_index(-number), 0)
    if number < 16:
        return NEGATIVE_AMOUNTS + number
    octave = highest_index(number)
    return min(NEGATIVE_AMOUNTS + 8 + 2 * octave + (number >> octave - 1 & 1), AMOUNTS - 1)


@final
class Blocks:
    """Each block's name, kind and size."""

    def __init__(self) -> None:
        self.listed: Final[list[tuple[str, int, int]]] = []
        self.size: int = 0

    def add(self, name: str, kind: int, size: int) -> int:
        """Returns the block's first row."""
        self.listed.append((name, kind, size))
        self.size += size
        return self.size - size


@final
class Rows:
    """The rows that are on: the position's up to `ends[0]`, and then those of each move."""

    def __init__(self, table: CardTable, most_rows: int, most_moves: int) -> None:
        self._table: Final = table
        self.rows: Final = vec[i64]([0] * most_rows)
        self.ends: Final = vec[i64]([0] * (most_moves + 1))
        self.count: int = 0

    def add(self, row: int) -> None:
        self.rows[self.count] = row
        self.count += 1

    def add_cards(self, first_row: int, cards: Cards) -> None:
        """A kind's row is switched on once for each copy."""
        for card in each(cards):
            self.add(first_row + self._table.kind_index(card))

    def end(self, part: int) -> None:
        self.ends[part] = self.count
