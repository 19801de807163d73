"""The words for one way of playing against others: one side against a field, or a whole team."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from ..figures.tally import Tally
from ..setup import GameSetup
from ..statistics import FEWEST_DEALS, Estimate
from .parts import Cell
from .words import amount, at_most, between, counted, estimate_cell


class ContestWords:
    """Bots are judged by the `metric` that the game is played for, since they pursue that."""

    def __init__(self, setup: GameSetup) -> None:
        self.setup, self.team, self.by_score = setup, setup.team, setup.for_score
        self.metric = setup.payoff
        self._lower_is_better = self.by_score and setup.lowest_wins
        self._score = "Score (lower is better)" if setup.lowest_wins else "Score"
        self._points = " points" if self.by_score else ""

    def against(self, field: str) -> str:
        rivals = len(self.setup.sides) - 1
        if self.team:
            return "alone" if len(self.setup.seats) == 1 else "as a whole team"
        if self.setup.partners:
            return f"as a whole side against {counted(rivals, 'side')} of {field} bots"
        return f"against {counted(rivals, field + ' bot')}"

    @property
    def method(self) -> str:
        if self.team:
            seating = "Each way of playing was used in every seat, on the same deals."
        else:
            who = "a whole side, and played" if self.setup.partners else "one seat, and played"
            seating = (
                f"The bot under test filled {who} each deal once from every {self.setup.place}, "
                "so neither the cards nor the seats favour it."
            )
        if not self.by_score:
            return seating
        best = "lowest" if self._lower_is_better else "highest"
        return f"{seating} The game is played for the {best} score, so the findings go by that."

    def gain(self, change: Estimate) -> Estimate:
        """A change of the metric, turned so that more is better."""
        return change.negated() if self._lower_is_better else change

    def worth(self, tally: Tally) -> float:
        return self.gain(tally.metrics[self.metric]).mean

    def does(self, tally: Tally) -> str:
        wins = f"wins {amount(tally.metrics['win'], True)} of games"
        if not self.by_score:
            return wins
        scores = f"scores {amount(tally.metrics['score'], False)}"
        return scores if self.setup.always_wins else f"{scores} ({wins})"

    def between(self, change: Estimate) -> str:
        return between(change, not self.by_score) + self._points

    def at_most(self, limit: float) -> str:
        return at_most(limit, not self.by_score) + self._points

    def no_difference(self, one: str, other: str, change: Estimate) -> tuple[str, str]:
        """A finding's headline and detail, for two bots that were not found to differ."""
        if not change.is_enough:
            return f"Too few games to compare {one} and {other}.", self.too_few(change)
        what = "scores" if self.by_score else "wins"
        return (
            f"No difference found between {one} and {other}.",
            f"Their {what} are within {self.at_most(change.bound)} of each other.",
        )

    def too_few(self, change: Estimate) -> str:
        return (
            f"A finding takes {self.setup.deals(FEWEST_DEALS)}, and these games were played on "
            f"{change.deals}. Give more --games."
        )

    @property
    def charted(self) -> str:
        if not self.by_score:
            return "Games won"
        return f"The average {self._score.lower()}"

    def fair_share(self, tallies: Iterable[Tally]) -> float | None:
        shares = [tally.fair_share for tally in tallies if tally.fair_share is not None]
        return round(fmean(shares), 12) if shares else None

    def mark(self, fair: float | None) -> tuple[str, float] | None:
        return None if fair is None or self.by_score else ("A fair share", fair)

    def columns(self, fair: float | None) -> list[str]:
        wins = "Wins" if fair is None else f"Wins (a fair share is {fair:.0%})"
        return [{"win": wins, "score": self._score}[name] for name in self._shown]

    def cells(self, tally: Tally) -> list[Cell]:
        return [estimate_cell(tally.metrics.get(name), name == "win") for name in self._shown]

    def as_json(self, fair: float | None) -> dict[str, Any]:
        return {"judged_by": self.metric, "fair_share": fair}

    @property
    def _shown(self) -> list[str]:
        if self.setup.always_wins:
            return ["score"]
        return ["score", "win"] if self.by_score else ["win", "score"]


def results_of(tally: Tally) -> dict[str, Any]:
    metrics = {name: found.as_json() for name, found in tally.metrics.items()}
    return {"games": tally.games, "metrics": metrics}
