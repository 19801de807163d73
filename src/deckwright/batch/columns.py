"""What a batch of games measured: named columns of floats, a row for each game."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..kit.bits import bit_count
from ..kit.driver import winners
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.moves import Move, Offers


@final
class Columns:
    """`values` holds the rows one after another. A metric that does not apply is NaN."""

    def __init__(self, blank: Game, outcomes: list[str], metrics: list[str], rows: int) -> None:
        self.names: Final = [
            *[f"{what}.seat{seat}" for seat in range(blank.seats) for what in ("score", "win")],
            "steps",
            "choices",
            *[f"moves.{verb.name}" for verb in blank.kit.verbs],
            *[f"outcome.{outcome}" for outcome in outcomes],
            *metrics,
        ]
        self.values: Final = vec[float]([0.0] * (rows * len(self.names)))
        self._outcomes: Final = outcomes
        self._metrics: Final = metrics
        self._moves: Final = vec[i64]([0] * len(blank.kit.verbs))
        self._steps: int = 0
        self._choices: int = 0
        self._next: int = 0

    def add_step(self, move: Move, offered: Offers) -> None:
        self._steps += 1
        self._choices += 1 if offered.total > 1 else 0
        self._moves[move >> 6] += 1

    def add_game(self, game: Game, row: int) -> None:
        self._next = row * len(self.names)
        won = winners(game)
        sharers = 1 if game.kit.cooperative else bit_count(won)
        for seat in range(game.seats):
            self._put(game.score(seat))
            self._put(1.0 / float(sharers) if won >> seat & 1 else 0.0)
        self._put(float(self._steps))
        self._put(float(self._choices))
        self._steps = self._choices = 0
        for verb in range(len(self._moves)):
            self._put(float(self._moves[verb]))
            self._moves[verb] = 0
        if self._outcomes and game.kit.outcome not in self._outcomes:
            raise RulesError(f"the game ended as {game.kit.outcome!r}, which About does not list")
        for outcome in self._outcomes:
            self._put(1.0 if outcome == game.kit.outcome else 0.0)
        if self._metrics:
            measured = game.measure()
            for metric in self._metrics:
                self._put(measured.get(metric, math.nan))

    def _put(self, value: float) -> None:
        self.values[self._next] = value
        self._next += 1
