"""Setting one way of playing against others: a lone bot against a field, or a whole team."""

from typing import Any

from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ..measures import is_team
from ..reporting.words import counted
from ..study import Study
from ..tally import Tally


class Contests:
    def __init__(self, study: Study) -> None:
        self._study = study
        table = study.run([BotName("random")])
        self.team = is_team(study.rulebook, table)
        self.seats = len(table.bots)
        self.fair_share = None if self.team else ("A fair share", 1 / self.seats)
        self.rules = study.rules_in_words(table.rules)

    def run(self, bot: BotName, field: BotName) -> Run:
        """A team has no opponents. A lone bot plays each deal once from every seat."""
        return self._study.run([bot] if self.team else [bot, field], rotate=not self.team)

    def against(self, field: str) -> str:
        return (
            "as a whole team" if self.team else f"against {counted(self.seats - 1, field + ' bot')}"
        )

    @property
    def method(self) -> str:
        if self.team:
            return "Each way of playing was used by the whole team, on the same deals."
        return (
            "The bot under test played each deal once from every seat, so neither the cards nor "
            f"the seats favour it. An equal of its opponents would win {1 / self.seats:.0%}."
        )


def results_of(tally: Tally) -> dict[str, Any]:
    metrics = {name: found.as_json() for name, found in tally.metrics.items()}
    return {"games": tally.games, "metrics": metrics}
