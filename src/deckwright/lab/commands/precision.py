"""`--precision`: a pilot run on other deals tells how many games a wanted precision takes."""

import math
from dataclasses import dataclass, replace

from ...engine.play.seeds import stream
from ...engine.players.batches import Run
from ...kit.errors import SetupError, quoted, unknown
from ...kit.options import tidy_name
from ..experiments.playing import is_slow
from ..experiments.simulator import Simulator
from ..figures.measures import RESULTS, Measure
from ..figures.metrics import measures_of
from ..figures.tallies import Tallies, play_runs
from ..reports.words import at_most
from ..statistics import FEWEST_DEALS, t_quantile
from .study import MOST_GAMES, Study, deals_for

SLOW_PILOT, QUICK_PILOT = 60, 2_000


def read_number(typed: object, what: str) -> float:
    """`0.02` or `2%`."""
    text = str(typed).strip()
    try:
        number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise SetupError(f"{what} takes a number such as 0.02 or 2%, not {quoted(typed)}")
    return number


def find_measure(typed: str, measures: dict[str, Measure]) -> Measure:
    by_name = {tidy_name(name): measure for name, measure in measures.items()}
    if tidy_name(typed) not in by_name:
        raise SetupError(unknown("metric", str(typed).strip(), measures))
    return by_name[tidy_name(typed)]


@dataclass(frozen=True)
class Precision:
    """How far the intervals of these metrics may reach to either side."""

    metrics: list[str]
    reach: float
    text: str
    rate: bool


class Size:
    """How many deals a study plays: as given, or as its precision needs."""

    def __init__(
        self,
        study: Study,
        runs: list[Run],
        games: int | None,
        precision: float | str | None,
        usual: int,
    ) -> None:
        if games is not None and precision is not None:
            raise SetupError("give --games or --precision, not both")
        self._runs = runs
        self._pilot = study.usual(SLOW_PILOT if any(map(is_slow, runs)) else QUICK_PILOT, runs[0])
        usual = min(study.usual(usual, run) for run in runs)
        self._deals = deals_for(usual if games is None else games, runs[0])
        self._precision = None if precision is None else _read(precision, study, runs)

    @property
    def words(self) -> list[str]:
        """The arguments that ask for these games."""
        rotate = ["--rotate"] if self._runs[0].rotate else []
        if self._precision:
            return ["--precision", self._precision.text, *rotate]
        return ["--games", str(self._deals * self._runs[0].games_per_deal), *rotate]

    def deals(self, simulator: Simulator, pairs: list[tuple[int, int]]) -> int:
        if self._precision is None:
            return self._deals
        runs = [replace(run, seed=stream(run.seed, "pilot")) for run in self._runs]
        tried = max(self._pilot, FEWEST_DEALS)
        widest = self._widest(play_runs(simulator, "Pilot", runs, tried, pairs, drama=False))
        if widest is None:
            raise SetupError(f"{self._precision.metrics[0]} applied to no game of the pilot run")
        # The pilot's own spread is uncertain, so plan for the high side of it.
        caution = 1 + t_quantile(0.9, tried) * math.sqrt(2 / tried)
        ratio = widest / self._precision.reach
        needed = tried * ratio * ratio * caution
        if needed > MOST_GAMES:
            raise SetupError(f"that precision would take more than {MOST_GAMES:,} games")
        return max(math.ceil(needed), FEWEST_DEALS)

    def method(self, played: Tallies) -> list[str]:
        if self._precision is None:
            return []
        rate, reached = self._precision.rate, self._widest(played) or 0.0
        return [
            "A pilot run on other deals chose the number of games, to measure "
            f"{', '.join(self._precision.metrics)} to within {at_most(self._precision.reach, rate)}"
            f". The widest of those ranges came to {at_most(reached, rate)} either way."
        ]

    def _widest(self, played: Tallies) -> float | None:
        assert self._precision is not None
        found = [pairing.differences for pairing in played.pairings] or [played.tallies[0].metrics]
        names = self._precision.metrics
        return max((each[n].reach for each in found for n in names if n in each), default=None)


def _read(typed: float | str, study: Study, runs: list[Run]) -> Precision:
    run = next(run for run in runs if run.source == study.rulebook.source)
    name, _, number = str(typed).rpartition("=")
    reach, measures = read_number(number, "--precision"), measures_of(study.rulebook, run)
    rates = [measure for measure in measures.values() if measure.rate and measure.group == RESULTS]
    chosen = [find_measure(name, measures)] if name else rates
    if chosen[0].sampled:
        raise SetupError(f"{chosen[0].name} is measured on a sample, so it takes no --precision")
    if reach <= 0 or (chosen[0].rate and reach >= 1):
        raise SetupError(
            f"--precision is above 0, and below 1 for a rate (0.02 or 2%), not {quoted(number)}"
        )
    text = f"{chosen[0].name}={reach:g}" if name else f"{reach:g}"
    return Precision([measure.name for measure in chosen], reach, text, chosen[0].rate)
