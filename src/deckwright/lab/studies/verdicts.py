"""What it means that a bot with a fixed habit, or a simple strategy, does as it does."""

from dataclasses import dataclass

from ..reporting.parts import Finding
from ..reporting.words import amount, at_most
from ..statistics import Estimate

# A loss of wins smaller than this is taken not to matter.
NEGLIGIBLE = 0.05


@dataclass(frozen=True)
class Trial:
    """One way of playing: its wins, its `change` from free play, and whether that is `sure`."""

    wins: Estimate
    change: Estimate
    sure: bool
    # In a team game, equal wins can hide a lower score.
    scores_less: bool = False

    @property
    def loses(self) -> bool:
        """Surely worse than free play, however slightly."""
        return (self.sure and self.change.mean < 0) or self.scores_less

    @property
    def keeps_up(self) -> bool:
        """Surely not much worse than free play."""
        return not self.loses and self.change.low > -NEGLIGIBLE

    @property
    def cost(self) -> str:
        if self.change.low >= 0:
            return "costs nothing"
        return f"costs at most {at_most(self.change.low, True)}"


def judge_move(verb: str, never: Trial, always: Trial, free: str) -> Finding:
    """`free` says how often free players win."""
    figures = (
        f"Never making it wins {amount(never.wins, True)} of games, always making it wins "
        f"{amount(always.wins, True)}, and choosing freely wins {free}."
    )
    if never.loses and always.loses:
        headline = f"“{verb}” is a real choice: both never and always making it do worse."
        return Finding("real-choice", verb, "good", headline, figures)
    if never.loses or always.loses:
        habit, trial = ("never", never) if always.loses else ("always", always)
        detail = f"{figures} The rule “{habit} {verb}” {trial.cost}."
        if trial.keeps_up:
            headline = f"“{verb}” is {habit} worth making."
            return Finding(f"{habit}-worth-it", verb, "warning", headline, detail)
        headline = f"“{verb}” may {habit} be worth making."
        detail += " More games would settle it."
        return Finding(f"maybe-{habit}-worth-it", verb, "warning", headline, detail)
    detail = f"{figures} “Never” {never.cost}, and “always” {always.cost}."
    if never.keeps_up and always.keeps_up:
        return Finding("no-effect", verb, "warning", f"“{verb}” hardly matters either way.", detail)
    headline = f"These games cannot tell whether “{verb}” matters."
    return Finding("unsure", verb, "note", headline, f"{detail} More games would narrow that.")


def judge_strategies(trials: dict[str, Trial], thinker: str, free: str) -> Finding:
    """Flags the best simple strategy that thinking does not beat, and lists any others."""
    names = sorted(
        trials, key=lambda n: (trials[n].loses, not trials[n].keeps_up, -trials[n].wins.mean)
    )
    name, best = names[0], trials[names[0]]
    figures = f"wins {amount(best.wins, True)} of games, where {thinker} wins {free}."
    if best.loses:
        headline = f"Thinking pays: {thinker} beats every simple strategy tried."
        return Finding("thinking-pays", name, "good", headline, f"The best, {name}, {figures}")
    kind, does = ("", "does") if best.keeps_up else ("maybe-", "may do")
    return Finding(
        f"{kind}simple-strategy",
        name,
        "warning",
        f"A simple strategy {does} as well as {thinker}: {name}.",
        f"It {figures} Following it blindly {best.cost}.",
        [
            f"Nor was {other} beaten: it wins {amount(trials[other].wins, True)}"
            for other in names[1:]
            if not trials[other].loses
        ],
    )
