"""A model as training holds it: in floats, with what related rows have in common set apart.

A card's row is the sum of its own part, its rank's, its suit's and those of its other columns. An
amount's row adds a slope and a part that it shares with its neighbours. So what is learnt of one
carries over to the others.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..bots.learned.network import BIAS_AT, DENSE_ONE, HIDDEN, READOUT_AT, ROW_ONE, ROWS_AT, WIDTH
from ..bots.learned.position_features import USUAL_CHOICES
from ..bots.learned.rows import AMOUNTS, BY_AMOUNT, BY_CARD, NEGATIVE_AMOUNTS
from ..engine.players.card_columns import groups_of, numbers_of
from ..engine.players.policy_format import Block
from ..kit.card_list import CardList
from ..kit.card_rows import Cell
from ..kit.cards import Cards
from .gradient import Floats, Layers

NEIGHBOURS = 3
STEEPEST = 4.0
LARGEST_WEIGHT = 2**15 - 1

# By kind of card: the name of each part that it shares with others, and its share of that.
CardParts = tuple[tuple[tuple[str, float], ...], ...]


def card_parts(card_list: CardList) -> CardParts:
    groups: dict[str, dict[Cell, Cards]] = {
        "rank": {rank.text: rank.cards for rank in card_list.ranks},
        "suit": {suit.text: suit.cards for suit in card_list.suits},
    }
    cells = [
        (f"{column} {cell}", cards)
        for column, by_cell in (*groups.items(), *groups_of(card_list).items())
        for cell, cards in by_cell.items()
    ]
    slopes = {
        column: (np.array(numbers) - np.mean(numbers)) / np.std(numbers)
        for column, numbers in numbers_of(card_list).items()
    }
    return tuple(
        (
            *((name, 1.0) for name, cards in cells if cards & kind.cards),
            *((column, float(shares[at])) for column, shares in slopes.items()),
        )
        for at, kind in enumerate(card_list.kinds)
    )


class Parameters:
    """Converts between one flat vector of parameters, a model's layers and its stored weights."""

    def __init__(
        self, position_blocks: Sequence[Block], move_blocks: Sequence[Block], of_cards: CardParts
    ) -> None:
        self._of_position = _sharing(position_blocks, of_cards)
        self._of_moves = _sharing(move_blocks, of_cards)
        self._backwards = self._of_position.T.tocsr(), self._of_moves.T.tocsr()
        self._moves_at = ROWS_AT + HIDDEN * self._of_position.shape[1]
        self.size = self._moves_at + WIDTH * self._of_moves.shape[1]

    def fresh(self, seed: int) -> Floats:
        """Every move starts out about as likely as the next."""
        vector = np.random.default_rng(seed).standard_normal(self.size, np.float32)
        own = self._split(vector)
        own.dense *= HIDDEN**-0.5
        own.dense[WIDTH : 2 * WIDTH] *= 0.1
        own.bias *= 0.1
        own.readout *= 0.05
        own.of_position *= 0.03
        own.of_moves *= 0.05
        return vector

    def of_weights(self, weights: NDArray[np.int16]) -> Floats:
        vector = np.zeros(self.size, np.float32)
        own, at = self._split(vector), 0
        layers = self.layers(vector).listed()
        for part, layer, one in zip(own.listed(), layers, _ONES, strict=True):
            part[: len(layer)] = weights[at : (at := at + layer.size)].reshape(layer.shape) / one
        return vector

    def layers(self, vector: Floats) -> Layers:
        own = self._split(vector)
        own.of_position = self._of_position @ own.of_position
        own.of_moves = self._of_moves @ own.of_moves
        return own

    def flattened(self, gradient: Layers) -> Floats:
        gradient.of_position = self._backwards[0] @ gradient.of_position
        gradient.of_moves = self._backwards[1] @ gradient.of_moves
        return np.concatenate([part.ravel() for part in gradient.listed()])

    def _split(self, vector: Floats) -> Layers:
        dense, bias, readout, of_position, of_moves = np.split(
            vector, [BIAS_AT, READOUT_AT, ROWS_AT, self._moves_at]
        )
        return Layers(
            dense.reshape(-1, HIDDEN),
            bias,
            readout,
            of_position.reshape(-1, HIDDEN),
            of_moves.reshape(-1, WIDTH),
        )


_ONES = (DENSE_ONE, ROW_ONE, ROW_ONE, ROW_ONE, ROW_ONE)


def weights_of(layers: Layers) -> NDArray[np.int16]:
    parts = [part.ravel() * one for part, one in zip(layers.listed(), _ONES, strict=True)]
    scaled: Floats = np.concatenate(parts).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
    return np.rint(scaled, out=scaled).astype("<i2")


def _sharing(blocks: Sequence[Block], of_cards: CardParts) -> "csr_array[np.float32]":
    """A line for each row. The first columns are the rows' own parts, and the rest are shared."""
    kinds = [(name, kind, size, at) for name, kind, size in blocks for at in range(size)]
    shared: dict[tuple[str, str], int] = {}
    rows, columns, shares = list(range(len(kinds))), list(range(len(kinds))), [1.0] * len(kinds)
    for row, (name, kind, size, at) in enumerate(kinds):
        for part, share in _shared_parts(kind, size, at, of_cards):
            rows.append(row)
            columns.append(len(kinds) + shared.setdefault((name, part), len(shared)))
            shares.append(share)
    shape = len(kinds), len(kinds) + len(shared)
    return csr_array((np.array(shares, np.float32), (rows, columns)), shape=shape)


def _shared_parts(
    kind: int, size: int, at: int, of_cards: CardParts
) -> Iterator[tuple[str, float]]:
    if kind == BY_CARD and at < len(of_cards):
        yield from of_cards[at]
    elif kind == BY_AMOUNT:
        number = at - NEGATIVE_AMOUNTS if size == AMOUNTS else at
        yield "slope", min(number / STEEPEST, STEEPEST)
        yield f"near {at // NEIGHBOURS}", 1.0
        if size > USUAL_CHOICES:
            yield "long slope", STEEPEST * at / size
            yield f"around {at // NEIGHBOURS**2}", 1.0
