"""What a run's games add up to. Its size does not grow with their number."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..engine.players.batches import Run
from ..gamefiles.rulebook import Rulebook
from .experiments.chunks import MISJUDGEMENTS, Chunk, Column, Rows
from .measures import OWN, Games, Measure
from .shape import shape_of
from .statistics import Estimate, Sums, difference, estimate

Parts = dict[str, NDArray[np.float64]]

# The first games' values of these metrics are kept, for histograms and to pick typical games.
SHAPES = ("score", "margin", "steps", "deals")
MOST_KEPT = 10_000
FEWEST_REPLAYED_PAIRS = 10
# These rest on an onlooker's chances, which may be this far out on average.
FORECASTS = ("settled", "suspense")
MOST_MISJUDGED = 0.1
# So many times a 95% interval's reach, so that luck hardly ever takes a sound figure away.
SURELY = 1.5


def _is_general(name: str, measures: dict[str, Measure]) -> bool:
    return name in measures and measures[name].group != OWN


class Tally:
    def __init__(self, rulebook: Rulebook, run: Run, measures: dict[str, Measure]) -> None:
        self.run = run
        self.shape = shape_of(rulebook, run.rules)
        self.measures = measures
        self.games = 0
        self.chunks: list[Chunk] = []
        # By metric: its lowest and its highest value, each with the number of that game.
        self.lowest: dict[str, tuple[float, int]] = {}
        self.highest: dict[str, tuple[float, int]] = {}
        self._wins = 0.0
        self._misjudged = {name: Sums(2) for name in MISJUDGEMENTS}
        self._scores: list[NDArray[np.float64]] = []
        self._sums = {name: Sums(2) for name in self.measures}
        self._kept: dict[str, list[Column]] = {
            name: [] for name in SHAPES if _is_general(name, measures)
        }

    def add(self, chunk: Chunk, rows: Rows) -> Parts:
        """Chunks must come in order, so that rounding is the same however they were played."""
        games = Games(rows, self.run, self.shape)
        parts = {name: measure.parts(games) for name, measure in self.measures.items()}
        for name, part in parts.items():
            self._sums[name].add(part)
        for name, kept in self._kept.items():
            values = self.measures[name].top(games)
            if self.games < MOST_KEPT:
                kept.append(values[: MOST_KEPT - self.games].copy())
            low = float(values.min()), chunk.first_game + int(values.argmin())
            high = float(values.max()), chunk.first_game + int(values.argmax())
            self.lowest[name] = min(self.lowest.get(name, low), low, key=lambda pair: pair[0])
            self.highest[name] = max(self.highest.get(name, high), high, key=lambda pair: pair[0])
        for name, sums in self._misjudged.items():
            errors = games[name][~np.isnan(games[name])]
            sums.add(np.array([errors, np.ones(len(errors))]))
        self._wins += float(games.by_side("win").sum())
        if self.games < MOST_KEPT:
            self._scores.append(games.by_side("score")[:, : MOST_KEPT - self.games].copy())
        self.games += games.count
        self.chunks.append(chunk)
        vars(self).pop("metrics", None)
        return parts

    @property
    def deals(self) -> int:
        return self.games // self.run.games_per_deal

    @property
    def fair_share(self) -> float | None:
        """What each of equal rivals would win, given that some games may have no winner."""
        rivals = len(self.shape.sides)
        return None if self.shape.team else round(self._wins / self.games, 9) / rivals

    @property
    def score_scatter(self) -> float:
        """The standard deviation of one side's score from game to game."""
        return float(np.sqrt(np.concatenate(self._scores, axis=1).var(axis=1).mean()))

    @property
    def surprises_the_onlooker(self) -> bool:
        """Whether these bots play so unlike the onlooker's imagined games that its odds fail."""
        errors = filter(None, (estimate(sums, rate=False) for sums in self._misjudged.values()))
        return any(abs(error.mean) > max(MOST_MISJUDGED, SURELY * error.reach) for error in errors)

    def is_worse(self, change_of_score: float) -> bool:
        return change_of_score > 0 if self.shape.lowest_wins else change_of_score < 0

    def values(self, name: str) -> Column:
        return np.concatenate(self._kept[name])

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        """Those that applied to any game."""
        found = {name: _estimate(self._sums[name], m) for name, m in self.measures.items()}
        if self.surprises_the_onlooker:
            found |= {name: None for name in FORECASTS if _is_general(name, self.measures)}
        return {name: value for name, value in found.items() if value is not None}


def _estimate(sums: Sums, measure: Measure) -> Estimate | None:
    found = estimate(sums, measure.rate and not measure.edge)
    if found is None or measure.name != "deal-decides":
        return found
    if found.deals < FEWEST_REPLAYED_PAIRS:
        return None
    if found.mean < 0:
        # Chance can put this estimate below zero, where the truth cannot be.
        return replace(found, mean=0.0, low=0.0, high=min(max(found.reach, 3 / found.deals), 1.0))
    return found


class Pairing:
    """Two runs on the same deals."""

    def __init__(self, first: Tally, second: Tally) -> None:
        self.first, self.second = first, second
        # In two versions of a game, one name can stand for two kinds of thing.
        kinds = {(m.name, m.group, m.rate) for m in first.measures.values()}
        self._sums = {
            m.name: Sums(4) for m in second.measures.values() if (m.name, m.group, m.rate) in kinds
        }

    def add(self, first: Parts, second: Parts) -> None:
        for name, sums in self._sums.items():
            sums.add(np.concatenate([first[name], second[name]]))
        vars(self).pop("differences", None)

    @cached_property
    def differences(self) -> dict[str, Estimate]:
        """The second minus the first, in each metric that both have."""
        first, second = self.first.metrics, self.second.metrics
        found = {}
        for name, sums in self._sums.items():
            change = difference(sums, self.first.measures[name].rate)
            if change is not None and name in first and name in second:
                mean = second[name].mean - first[name].mean
                found[name] = replace(
                    change, mean=mean, low=mean - change.reach, high=mean + change.reach
                )
        return found
