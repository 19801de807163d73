"""What a run's games add up to. Its size does not grow with their number."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...batch.columns import ENDLESS
from ...engine.players.batches import Run
from ..experiments.chunks import Column, Rows
from ..experiments.plain import MISJUDGEMENTS
from ..setup import GameSetup
from ..statistics import FEWEST_TO_SHOW, UNMEASURED, Estimate, Sums, difference, estimate, spread_of
from .measures import OWN, Games, Measure
from .metrics import NEVER_ENDS

Parts = dict[str, Column]

# The first games' values of these metrics are kept, for histograms and to pick typical games.
KEPT_METRICS = ("score", "margin", "steps", "deals")
MOST_KEPT = 10_000
# These rest on an onlooker's chances, which may be this far out on average.
FORECASTS = ("settled", "suspense")
MOST_MISJUDGED = 0.1
# So many times a 95% interval's reach, so that luck hardly ever takes a sound figure away.
SURELY = 1.5


class Tally:
    """Games that never ended are counted, and left out of every other figure."""

    def __init__(self, run: Run, setup: GameSetup, measures: dict[str, Measure]) -> None:
        self.run, self.setup, self.measures = run, setup, measures
        self.games = self.endless_games = 0
        self.first_endless_game: int | None = None
        # For each lot of rows that was added, a way to read it again.
        self.sources: list[Callable[[], Rows]] = []
        # By metric: its lowest and its highest value, each with the number of that game.
        self.lowest: dict[str, tuple[float, int]] = {}
        self.highest: dict[str, tuple[float, int]] = {}
        self._wins = 0.0
        self._endless = Sums(2)
        self._misjudged = {name: Sums(2) for name in MISJUDGEMENTS}
        self._payoffs: list[Column] = []
        self._sums = {name: Sums(2) for name in self.measures}
        self._kept: dict[str, list[Column]] = {
            name: [] for name in KEPT_METRICS if self.is_general(name)
        }

    def is_general(self, name: str) -> bool:
        """Whether this metric is the lab's, and no metric of the game's own has its name."""
        return name in self.measures and self.measures[name].group != OWN

    def add(self, rows: Rows) -> Parts:
        """Rows must come in order, so that rounding is the same however they were played."""
        games = Games(rows, self.run, self.setup)
        parts = {name: measure.parts(games) for name, measure in self.measures.items()}
        for name, part in parts.items():
            self._sums[name].add(part)
        for name in self._kept:
            self._keep(name, self.measures[name].top(games))
        for name, sums in self._misjudged.items():
            errors = games[name][~np.isnan(games[name])]
            sums.add(np.array([errors, np.ones(len(errors))]))
        is_endless = games[ENDLESS] == 1
        self._endless.add(NEVER_ENDS.parts(games))
        if is_endless.any() and self.first_endless_game is None:
            self.first_endless_game = self.games + int(is_endless.argmax())
        self._wins += float(np.nansum(games.by_side("win")))
        if (room := MOST_KEPT - self.games + self.endless_games) > 0:
            self._payoffs.append(games.by_side(self.setup.payoff)[:, ~is_endless][:, :room].copy())
        self.games += games.count
        self.endless_games += int(is_endless.sum())
        vars(self).pop("metrics", None)
        return parts

    def _keep(self, name: str, values: Column) -> None:
        if self.games < MOST_KEPT:
            self._kept[name].append(values[: MOST_KEPT - self.games].copy())
        if np.isnan(values).all():
            return
        low = float(np.nanmin(values)), self.games + int(np.nanargmin(values))
        high = float(np.nanmax(values)), self.games + int(np.nanargmax(values))
        self.lowest[name] = min(self.lowest.get(name, low), low, key=lambda pair: pair[0])
        self.highest[name] = max(self.highest.get(name, high), high, key=lambda pair: pair[0])

    @property
    def deals(self) -> int:
        return self.games // self.run.games_per_deal

    @property
    def endless(self) -> Estimate:
        """The share of games that never ended."""
        return estimate(self._endless, rate=True) or UNMEASURED

    @property
    def has_figures(self) -> bool:
        """Whether games on two deals or more came to an end."""
        return self.games - self.endless_games > self.run.games_per_deal

    @property
    def fair_share(self) -> float | None:
        """What each of equal rivals would win, given that some games may have no winner."""
        if self.setup.team:
            return None
        return round(self._wins / (self.games - self.endless_games), 9) / len(self.setup.sides)

    @property
    def spread(self) -> float:
        """Of what the game is played for."""
        payoffs = np.concatenate(self._payoffs, axis=1)
        return spread_of(payoffs.mean(axis=0, keepdims=True) if self.setup.team else payoffs)

    @property
    def surprises_the_onlooker(self) -> bool:
        """Whether these bots play so unlike the onlooker's imagined games that its odds fail."""
        errors = (estimate(sums, rate=False, signed=True) for sums in self._misjudged.values())
        return any(
            abs(error.mean) > max(MOST_MISJUDGED, SURELY * error.reach) for error in errors if error
        )

    def is_worse(self, change_of_score: float) -> bool:
        return change_of_score > 0 if self.setup.lowest_wins else change_of_score < 0

    def values(self, name: str) -> Column:
        """By the number of the game. It is NaN for one that never ended."""
        return np.concatenate(self._kept[name])

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        """Those that applied to any game."""
        found = {name: _estimate(self._sums[name], m) for name, m in self.measures.items()}
        if self.surprises_the_onlooker:
            found |= {name: None for name in FORECASTS if self.is_general(name)}
        return {name: value for name, value in found.items() if value is not None}


def _estimate(sums: Sums, measure: Measure) -> Estimate | None:
    found = estimate(sums, measure.rate, signed=measure.edge)
    if found is None or measure.name != "deal-decides":
        return found
    if found.deals < FEWEST_TO_SHOW:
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
