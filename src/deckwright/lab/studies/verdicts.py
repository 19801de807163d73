"""What it means that a bot with a fixed habit, or a simple strategy, does as it does."""

from dataclasses import dataclass

from ..reports.parts import Finding
from ..statistics import Estimate
from ..tally import Tally
from .contests import Contests

# A smaller loss is taken not to matter: in wins, and as a part of the scatter of scores. The two
# agree, since wins scatter by about a half.
NEGLIGIBLE_WINS, NEGLIGIBLE_SCORE = 0.05, 0.1


@dataclass(frozen=True)
class Trial:
    """One way of playing: its `changes` from free play by metric, and those that are `sure`."""

    tally: Tally
    changes: dict[str, Estimate]
    sure: set[str]


class Judge:
    """`free` says how free players do, and `negligible` is the loss that would not matter."""

    def __init__(self, contests: Contests, free: str, negligible: float) -> None:
        self._contests, self._free, self._negligible = contests, free, negligible

    def move(self, verb: str, never: Trial, always: Trial) -> Finding:
        does = self._contests.does
        figures = (
            f"Never making it {does(never.tally)}, always making it {does(always.tally)}, "
            f"and choosing freely {self._free}."
        )
        if self._loses(never) and self._loses(always):
            headline = f"“{verb}” is a real choice: both never and always making it do worse."
            return Finding("real-choice", verb, "good", headline, figures)
        if self._loses(never) or self._loses(always):
            habit, trial = ("never", never) if self._loses(always) else ("always", always)
            detail = f"{figures} The rule “{habit} {verb}” {self._cost(trial)}."
            if self._keeps_up(trial):
                headline = f"“{verb}” is {habit} worth making."
                return Finding(f"{habit}-worth-it", verb, "warning", headline, detail)
            headline = f"“{verb}” may {habit} be worth making."
            detail += " More games would settle it."
            return Finding(f"maybe-{habit}-worth-it", verb, "warning", headline, detail)
        habit, best = max(("never", never), ("always", always), key=lambda h: self._gain(h[1]).mean)
        if self._contests.metric in best.sure:
            headline = (
                f"“{verb}” matters: {habit} making it does better than this bot's own choice."
            )
            return Finding("habit-does-better", verb, "warning", headline, figures)
        detail = f"{figures} “Never” {self._cost(never)}, and “always” {self._cost(always)}."
        if self._keeps_up(never) and self._keeps_up(always):
            headline = f"“{verb}” hardly matters either way."
            return Finding("no-effect", verb, "warning", headline, detail)
        headline = f"These games cannot tell whether “{verb}” matters."
        return Finding("unsure", verb, "note", headline, f"{detail} More games would narrow that.")

    def strategies(self, trials: dict[str, Trial], thinker: str) -> Finding:
        """Flags the best simple strategy that thinking does not beat, and lists any others."""
        contests = self._contests

        def rank(name: str) -> tuple[bool, bool, float]:
            trial = trials[name]
            return self._loses(trial), not self._keeps_up(trial), -contests.worth(trial.tally)

        name, *others = sorted(trials, key=rank)
        best = trials[name]
        figures = f"{contests.does(best.tally)}, where {thinker} {self._free}."
        if self._loses(best):
            headline = f"Thinking pays: {thinker} beats every simple strategy tried."
            return Finding("thinking-pays", name, "good", headline, f"The best, {name}, {figures}")
        kind, does = ("", "does") if self._keeps_up(best) else ("maybe-", "may do")
        return Finding(
            f"{kind}simple-strategy",
            name,
            "warning",
            f"A simple strategy {does} as well as {thinker}: {name}.",
            f"It {figures} Following it blindly {self._cost(best)}.",
            [
                f"Nor was {other} beaten: it {contests.does(trials[other].tally)}"
                for other in others
                if not self._loses(trials[other])
            ],
        )

    def _gain(self, trial: Trial) -> Estimate:
        return self._contests.gain(trial.changes[self._contests.metric])

    def _loses(self, trial: Trial) -> bool:
        """Surely worse than free play, however slightly. A team's equal wins can hide that."""
        if "score" in trial.sure and trial.tally.is_worse(trial.changes["score"].mean):
            return True
        return self._contests.metric in trial.sure and self._gain(trial).mean < 0

    def _keeps_up(self, trial: Trial) -> bool:
        """Surely not much worse than free play."""
        return not self._loses(trial) and self._gain(trial).low > -self._negligible - 1e-9

    def _cost(self, trial: Trial) -> str:
        low = self._gain(trial).low
        return "costs nothing" if low > -1e-9 else f"costs at most {self._contests.at_most(low)}"
