"""A model's arithmetic, in whole numbers so that every build and machine agrees.

A compiled build swaps `judge` for its twin in C. The position's rows are summed into a hidden
layer, from which come three vectors: a shift, a readout and the makings of the value. A move's
rows are summed with the shift, and its logit is the positive part of that against the readout.
"""

from importlib import import_module
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

HIDDEN = 96
WIDTH = 32
# What 1.0 is in a row and in the dense layer, and the most that a hidden unit can be.
ROW_ONE = 512
DENSE_ONE = 1024
LARGEST_HIDDEN = 4095
# The weights, as 16-bit numbers: the dense layer, its bias, the value's readout, and the rows.
BIAS_AT = 3 * WIDTH * HIDDEN
READOUT_AT = BIAS_AT + 3 * WIDTH
ROWS_AT = READOUT_AT + WIDTH


def judge(
    weights: bytes, position_rows: int, rows: vec[i64], ends: vec[i64], moves: int, out: vec[i64]
) -> int:
    """Put each move's logit in `out`, and return the value, all times ROW_ONE squared."""
    # Imported thus, NumPy costs neither the compiler nor a game's start any time.
    np: Any = import_module("numpy")
    every, on = np.frombuffer(weights, "<i2"), np.asarray(rows)
    moves_at = ROWS_AT + position_rows * HIDDEN
    summed = every[ROWS_AT:moves_at].reshape(-1, HIDDEN)[on[: ends[0]]].sum(0, "i2")
    hidden = np.minimum(np.maximum(summed, 0), LARGEST_HIDDEN).astype("i4")
    dense = every[:BIAS_AT].reshape(-1, HIDDEN).dot(hidden) // DENSE_ONE + every[BIAS_AT:READOUT_AT]
    shift, readout, makings = dense.astype("i8").reshape(3, WIDTH)
    of_moves = every[moves_at:].reshape(-1, WIDTH)[on[ends[0] : ends[moves]]]
    sums = np.add.reduceat(of_moves, np.asarray(ends)[:moves] - ends[0], dtype="i2")
    logits = np.maximum(sums + shift, 0).dot(readout).tolist()
    for move in range(moves):
        out[move] = logits[move]
    value: int = np.maximum(makings, 0).dot(every[READOUT_AT:ROWS_AT]).item()
    return value
