"""How a card goes with a hand, as rows: the sets and runs that it makes or may come to make."""

from typing import Final, final

from ...kit.bits import bit_count
from ...kit.card_array import CardArray
from ...kit.card_table import CardTable
from ...kit.cards import NO_CARDS, Cards, first
from ...kit.game import Game
from ...kit.zones import STACK
from .rows import BY_AMOUNT, Blocks, Rows

FITS = ("alike", "run", "near", "ways to three", "adds to a zone")
AMOUNTS_OF_A_FIT = 5


@final
class CardFit:
    """`steps` and `families` are by kind: its place in a run, and what stands for its suit."""

    def __init__(self, table: CardTable, steps: list[int], families: list[Cards]) -> None:
        self._table: Final = table
        kinds = range(table.kinds)
        self._suit: Final = CardArray([families[kind] for kind in kinds])
        self._rank: Final = CardArray([alike(table, first(table.kind_cards(k))) for k in kinds])
        # Four for each kind: those of its suit from two steps below it to two above.
        self._near: Final = CardArray(
            [
                within(table, steps, steps[kind] + apart, steps[kind] + apart) & families[kind]
                for kind in kinds
                for apart in (-2, -1, 1, 2)
            ]
        )

    def describe(
        self, game: Game, kind: int, hand: Cards, unseen: Cards, row: int, rows: Rows
    ) -> None:
        """The hand is without the card itself."""
        lowest, low = self._near[4 * kind], self._near[4 * kind + 1]
        high, highest = self._near[4 * kind + 2], self._near[4 * kind + 3]
        rank = self._rank[kind]
        run = 0
        ways: Cards = rank if hand & rank else NO_CARDS
        if hand & low:
            run += 2 if hand & lowest else 1
            ways |= lowest | high
        if hand & high:
            run += 2 if hand & highest else 1
            ways |= highest | low
        ways |= low if hand & lowest else NO_CARDS
        ways |= high if hand & highest else NO_CARDS
        _add(rows, row, 0, bit_count(hand & rank))
        _add(rows, row, 1, run)
        _add(rows, row, 2, bit_count(hand & (lowest | low | high | highest)))
        _add(rows, row, 3, bit_count(ways & unseen))
        for zone in game.kit.zones:
            if zone.open and zone.shape != STACK and zone.size > 1:
                is_run = zone.held & (low | high) and not zone.held & ~self._suit[kind]
                if is_run or not zone.held & ~rank:
                    _add(rows, row, 4, 1)
                    return


def add_fit(blocks: Blocks, name: str) -> int:
    """Returns the first of the rows that `describe` needs."""
    first_row = blocks.size
    for fit in FITS:
        blocks.add(f"{name}: {fit}", BY_AMOUNT, AMOUNTS_OF_A_FIT)
    return first_row


def _add(rows: Rows, first_row: int, fit: int, amount: int) -> None:
    rows.add(first_row + fit * AMOUNTS_OF_A_FIT + min(amount, AMOUNTS_OF_A_FIT - 1))


def within(table: CardTable, heights: list[int], low: int, high: int) -> Cards:
    cards: Cards = NO_CARDS
    for kind in range(table.kinds):
        if low <= heights[kind] <= high:
            cards |= table.kind_cards(kind)
    return cards


def alike(table: CardTable, card: Cards) -> Cards:
    """Those of its rank, or its copies in a list that has no ranks."""
    return table.ranks_of(card) if table.ranks else table.copies(card)
