"""Looking through a game's rule sets for those nearest some targets."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...engine.play.seeds import stream
from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ...kit.errors import SetupError
from ...kit.options import Number, Value, settle_rules
from ..experiments.progress import progress
from ..experiments.simulator import Simulator
from ..figures.tallies import play_runs
from ..figures.tally import Tally
from ..statistics import Estimate
from ..variants import Change, as_options, grid, grid_size
from .study import Study
from .targets import Target

# Suggestions come in rounds of a fixed size, so that they do not depend on the workers.
ROUND = 8
# Between rule sets that fit about as well, the one that changes fewer options is better.
COST_OF_A_CHANGE = 0.005
UNPLAYABLE = 1e6


@dataclass(frozen=True)
class TriedRules:
    """`change` holds only what differs from the starting rules."""

    change: Change
    metrics: dict[str, Estimate]
    loss: float
    always_ends: bool


class RuleSearch:
    def __init__(
        self,
        study: Study,
        bots: list[BotName],
        targets: list[Target],
        values: dict[str, list[Value]],
    ) -> None:
        self._study, self._bots, self._targets, self._values = study, bots, targets, values
        self.start = settle_rules(study.rulebook.options, study.chosen)

    def is_exhaustive(self, trials: int) -> bool:
        return grid_size(self._values) <= trials

    def screen(self, simulator: Simulator, trials: int, deals: int) -> list[TriedRules]:
        """Every playable rule set that was tried, the best first."""
        tried: dict[str, TriedRules] = {}
        games = min(trials, grid_size(self._values)) * deals
        with progress("Searching", games, simulator.show_progress) as advance:

            def losses(points: list[Change]) -> list[float]:
                changes = [self._change(point) for point in points]
                new = {repr(c): c for c in changes if repr(c) not in tried and self._playable(c)}
                advance((len(points) - len(new)) * deals)
                found, _ = self.measure(simulator, list(new.values()), deals, "search", advance)
                tried.update(zip(new, found, strict=True))
                return [tried[repr(c)].loss if repr(c) in tried else UNPLAYABLE for c in changes]

            if self.is_exhaustive(trials):
                points = grid(self._values)
                for first in range(0, len(points), 4 * ROUND):
                    losses(points[first : first + 4 * ROUND])
            else:
                self._follow_optuna(trials, losses)
        if not tried:
            raise SetupError("none of the rule sets that were tried can be played")
        return sorted(tried.values(), key=lambda candidate: candidate.loss)

    def measure(
        self,
        simulator: Simulator,
        changes: list[Change],
        deals: int,
        stage: str,
        advance: Callable[[int], None] | None = None,
    ) -> tuple[list[TriedRules], list[Tally]]:
        """Each `stage` has deals of its own."""
        if not changes:
            return [], []
        runs = [replace(self.run(c), seed=stream(self._study.seed, stage)) for c in changes]
        costly = any(target.measure.sampled for target in self._targets)
        tallies = play_runs(simulator, stage, runs, deals, drama=costly, advance=advance).tallies
        candidates = [self._judge(c, t) for c, t in zip(changes, tallies, strict=True)]
        return candidates, tallies

    def simplest(
        self, simulator: Simulator, best: TriedRules, deals: int, stage: str
    ) -> TriedRules:
        """Without each change that the targets can do without, tried on the same deals."""
        for name in list(best.change):
            fewer = {other: value for other, value in best.change.items() if other != name}
            if self._playable(fewer):
                (rival,), _ = self.measure(simulator, [fewer], deals, stage, lambda _: None)
                if rival.loss <= best.loss or self._meets_as_well(rival, best):
                    best = rival
        return best

    def _meets_as_well(self, rival: TriedRules, best: TriedRules) -> bool:
        if best.always_ends and not rival.always_ends:
            return False
        for target in self._targets:
            theirs, ours = (each.metrics.get(target.measure.name) for each in (rival, best))
            if target.surely_holds(theirs):
                continue
            if target.surely_holds(ours) or not target.holds(theirs):
                return False
        return True

    def run(self, change: Change) -> Run:
        return self._study.run(self._bots, change)

    def _playable(self, change: Change) -> bool:
        try:
            self.run(change)
        except SetupError:
            return False
        return True

    def _change(self, point: Change) -> Change:
        rules = self.start | as_options(self._study.rulebook, point)
        return {name: value for name, value in rules.items() if value != self.start[name]}

    def _judge(self, change: Change, tally: Tally) -> TriedRules:
        metrics = tally.metrics
        found = [(target, metrics.get(target.measure.name)) for target in self._targets]
        # Missing a target at all is worse than any number of changes.
        missed = sum(not target.holds(estimate) for target, estimate in found)
        # Rules under which a game can go on for ever count as one more miss.
        missed += tally.endless_games > 0
        miss = sum(math.log1p(target.miss(estimate)) for target, estimate in found)
        loss = miss + 0.25 * missed + COST_OF_A_CHANGE * len(change)
        return TriedRules(change, metrics, loss, not tally.endless_games)

    def _follow_optuna(self, trials: int, losses: Callable[[list[Change]], list[float]]) -> None:
        import optuna
        from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        numbers = {o.name for o in self._study.rulebook.options if isinstance(o, Number)}
        values = {name: sorted(v) if name in numbers else v for name, v in self._values.items()}
        # Optuna picks places in these lists. Only those of numbers have an order.
        space: dict[str, BaseDistribution] = {
            name: IntDistribution(0, len(listed) - 1)
            if name in numbers
            else CategoricalDistribution(range(len(listed)))
            for name, listed in values.items()
        }
        seed = stream(self._study.seed, "optuna") % 2**32
        search = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
        search.enqueue_trial(
            {n: v.index(self.start[n]) if self.start.get(n) in v else 0 for n, v in values.items()}
        )
        for first in range(0, trials, ROUND):
            asked = [search.ask(space) for _ in range(min(ROUND, trials - first))]
            points = [{n: values[n][place] for n, place in t.params.items()} for t in asked]
            for trial, loss in zip(asked, losses(points), strict=True):
                search.tell(trial, loss)
