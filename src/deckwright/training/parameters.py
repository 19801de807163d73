"""A model as training holds it: in floats, with what related rows have in common set apart.

A card's row is the sum of its own part, its rank's and its suit's. An amount's row adds a slope
and a part that it shares with its neighbours. So what is learnt of one carries over to the others.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..bots.learned.network import BIAS_AT, DENSE_ONE, HIDDEN, READOUT_AT, ROW_ONE, ROWS_AT, WIDTH
from ..bots.learned.rows import AMOUNTS, BY_AMOUNT, BY_CARD, NEGATIVE_AMOUNTS
from ..engine.players.policy_format import Block
from .gradient import Floats, Layers

NEIGHBOURS = 3
STEEPEST = 4.0
LARGEST_WEIGHT = 2**15 - 1


class Parameters:
    """Converts between one flat vector of parameters, a model's layers and its stored weights."""

    def __init__(self, position_blocks: Sequence[Block], move_blocks: Sequence[Block]) -> None:
        self._of_position = _sharing(position_blocks)
        self._of_moves = _sharing(move_blocks)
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


def _sharing(blocks: Sequence[Block]) -> "csr_array[np.float32]":
    """A line for each row. The first columns are the rows' own parts, and the rest are shared."""
    kinds = [(name, kind, size, at) for name, kind, size in blocks for at in range(size)]
    shared: dict[tuple[str, str], int] = {}
    rows, columns, shares = list(range(len(kinds))), list(range(len(kinds))), [1.0] * len(kinds)
    for row, (name, kind, size, at) in enumerate(kinds):
        for part, share in _shared_parts(kind, size, at):
            rows.append(row)
            columns.append(len(kinds) + shared.setdefault((name, part), len(shared)))
            shares.append(share)
    shape = len(kinds), len(kinds) + len(shared)
    return csr_array((np.array(shares, np.float32), (rows, columns)), shape=shape)


def _shared_parts(kind: int, size: int, at: int) -> Iterator[tuple[str, float]]:
    if kind == BY_CARD and at < 52:
        yield f"rank {at % 13}", 1.0
        yield f"suit {at // 13}", 1.0
    elif kind == BY_AMOUNT:
        number = at - NEGATIVE_AMOUNTS if size == AMOUNTS else at
        yield "slope", min(number / STEEPEST, STEEPEST)
        yield f"near {at // NEIGHBOURS}", 1.0
