"""Which way a model's weights should move: the policy gradient, for the network of the bots."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..bots.learned.network import LARGEST_HIDDEN, ROW_ONE, WIDTH
from .compiled.self_play import Experience

Floats = NDArray[np.float32]

VALUE_WEIGHT = 0.5
# Pulls the units' sums towards 0. Without it most go dark for good, and some overflow 16 bits.
ACTIVITY_PENALTY = 0.001


@dataclass
class Layers:
    """In the order of a model's weights."""

    dense: Floats
    bias: Floats
    readout: Floats
    of_position: Floats
    of_moves: Floats

    def listed(self) -> list[Floats]:
        return [self.dense, self.bias, self.readout, self.of_position, self.of_moves]


def gradient(
    layers: Layers,
    experience: Experience,
    spread: float,
    entropy_bonus: float,
    rare_move_bonus: float,
) -> Layers:
    """Downhill, for advantages counted in `spread`s and an entropy bonus of `entropy_bonus`.

    Entropy lets go of a move that does badly at first, such as a bold bid, and it would never be
    tried again. So the log of every move's chance is rewarded too, by `rare_move_bonus`.
    """
    position = _matrix(experience.position_rows, experience.position_ends, len(layers.of_position))
    moves = _matrix(experience.move_rows, experience.move_ends, len(layers.of_moves))
    counts = np.asarray(experience.counts)
    firsts = np.cumsum(counts) - counts
    owner = np.repeat(np.arange(len(counts)), counts)
    by_decision = _matrix(np.arange(len(owner)), np.append(firsts, len(owner)), len(owner))
    advantages = np.asarray(experience.advantages, np.float32)

    sums = position @ layers.of_position
    hidden = np.clip(sums, 0, LARGEST_HIDDEN / ROW_ONE)
    dense = hidden @ layers.dense.T + layers.bias
    readouts = dense[:, WIDTH : 2 * WIDTH].take(owner, 0)
    units = moves @ layers.of_moves
    units += dense[:, :WIDTH].take(owner, 0)
    np.maximum(units, 0, out=units)
    makings = np.maximum(dense[:, 2 * WIDTH :], 0)
    logits = np.einsum("ij,ij->i", units, readouts)
    logits -= np.maximum.reduceat(logits, firsts)[owner]
    logs = logits - np.log(by_decision @ np.exp(logits))[owner]
    chances = np.exp(np.maximum(logs, -30))

    pull = advantages / np.float32(spread)
    surprise = logs - (by_decision @ (chances * logs))[owner]
    d_logits = chances * (pull[owner] + np.float32(entropy_bonus) * surprise)
    d_logits += np.float32(rare_move_bonus) * (chances * counts[owner].astype(np.float32) - 1)
    d_logits[firsts + np.asarray(experience.chosen)] -= pull
    d_logits = d_logits[:, None] / len(counts)
    # The value's target is the value that was played with, plus the advantage.
    d_value: Floats = pull * np.float32(-VALUE_WEIGHT / len(counts))
    d_units = readouts
    d_units *= units > 0
    d_units *= d_logits
    units *= d_logits
    d_makings = d_value[:, None] * layers.readout * (makings > 0)
    d_dense = np.hstack([by_decision @ d_units, by_decision @ units, d_makings])
    penalty = np.float32(ACTIVITY_PENALTY / len(counts))
    d_dense += dense * penalty
    d_hidden = d_dense @ layers.dense
    d_hidden *= (hidden > 0) & (hidden < LARGEST_HIDDEN / ROW_ONE)
    d_hidden += sums * penalty
    return Layers(
        d_dense.T @ hidden,
        d_dense.sum(0),
        d_value @ makings,
        position.T @ d_hidden,
        moves.T @ d_units,
    )


def _matrix(columns: object, ends: object, width: int) -> "csr_array[np.float32]":
    indices, pointers = np.asarray(columns, np.int32), np.asarray(ends, np.int32)
    ones = np.ones(len(indices), np.float32)
    return csr_array((ones, indices, pointers), shape=(len(pointers) - 1, width))
