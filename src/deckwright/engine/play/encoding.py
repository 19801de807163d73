"""Moves as action numbers, and what a seat knows as a vector."""

import operator
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ...batch.observing import Observer, ShownVariable, SparseRows
from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook
from ...kit.errors import SetupError, quoted
from ...kit.game import Game
from ...kit.moves import LARGEST_NUMBER, WORD, Move
from ...kit.options import Value
from .notation import move_text
from .position import Position, zone_id

Vector = NDArray[np.float32]
Layout = dict[str, slice]

USUAL_HISTORY, LONGEST_HISTORY = 64, 1_000


def room_for(history: Any) -> int:
    """How many moves an observation holds, when a user asks for this `history`."""
    with suppress(TypeError):
        moves = USUAL_HISTORY if history is True else operator.index(history)
        if 0 <= moves <= LONGEST_HISTORY:
            return moves
    raise SetupError(
        f"history is True or a number of moves from 0 to {LONGEST_HISTORY:,}, not {quoted(history)}"
    )


def every_move(game: Game) -> list[Move]:
    """Each verb with each choice that it could take, in the order of their action numbers."""
    kit = game.kit
    # Policies for the standard deck were made when no move had a number past the first word.
    largest = WORD - 1 if kit.table.is_standard else LARGEST_NUMBER
    return [move for verb in kit.verbs for move in verb.every_move(kit.cards, game.seats, largest)]


def numbers_in(vector: Any) -> NDArray[Any]:
    """One of compiled code's vectors as a read-only array, which changes when that does."""
    return np.asarray(memoryview(vector))


def array_of(rows: SparseRows, shape: int | tuple[int, int], kind: DTypeLike) -> NDArray[Any]:
    array = np.zeros(shape, kind)
    filled = rows.filled
    array.ravel()[numbers_in(rows.places)[:filled]] = numbers_in(rows.values)[:filled]
    return array


class Encoding:
    """For the games under one set of rules. Its arrays are new ones, which the caller may keep."""

    def __init__(self, rulebook: Rulebook, rules: dict[str, Value], history: int = 0) -> None:
        self.rulebook, self.rules, self.history = rulebook, rules, room_for(history)
        sample = Position(rulebook, rules).deal(0, [])
        self.moves = every_move(sample.state)
        self.texts = [move_text(rulebook.verbs, move) for move in self.moves]
        self._blaming = blaming(rulebook.source)
        with self._blaming:
            variables = list(_variables(sample.outline(0), rulebook))
        zone_ids = [zone_id(zone) for zone in sample.state.kit.zones]
        self.observer = rulebook.own(Observer)(
            sample.state, self.moves, zone_ids, variables, self.history
        )
        self._rows = rulebook.own(SparseRows)()
        self._rows.parts = []
        self._write_observation(sample, 0)
        self.layout, self.length = _laid_out(self._rows.parts)
        self._rows.parts = []
        self._write_state(sample)
        self.state_layout, self.state_length = _laid_out(self._rows.parts)
        self._rows.parts = None

    def observation(self, position: Position, seat: int) -> Vector:
        self._write_observation(position, seat)
        return array_of(self._rows, self.length, np.float32)

    def mask(self, position: Position, seat: int) -> NDArray[np.int8]:
        self._rows.clear()
        if seat == position.to_move:
            self.observer.write_mask(self._rows, position.offers())
        return array_of(self._rows, len(self.moves), np.int8)

    def state(self, position: Position) -> Vector:
        self._write_state(position)
        return array_of(self._rows, self.state_length, np.float32)

    def _write_observation(self, position: Position, seat: int) -> None:
        outline, knowledge = position.outline(seat), position.knowledge(seat)
        unfinished = position.unfinished if position.sees_unfinished(seat) else []
        self._rows.clear()
        with self._blaming:
            self.observer.write_observation(
                self._rows, outline, knowledge, unfinished, position.state.kit.journal
            )

    def _write_state(self, position: Position) -> None:
        self._rows.clear()
        with self._blaming:
            self.observer.write_state(self._rows, position.state, position.unfinished)


def _variables(outline: Game, rulebook: Rulebook) -> Iterable[ShownVariable]:
    for shown in rulebook.displays:
        value = getattr(outline, shown.variable, None)
        members: list[object] = list(type(value)) if isinstance(value, Enum) else []
        if value is None or isinstance(value, int | float | Enum):
            yield rulebook.own(ShownVariable)(shown.variable, shown.kind, members)


def _laid_out(parts: list[tuple[str, str, int]]) -> tuple[Layout, int]:
    layout, length = {}, 0
    for owner, name, width in parts:
        layout[f"{owner}.{name}" if owner else name] = slice(length, length + width)
        length += width
    return layout, length
