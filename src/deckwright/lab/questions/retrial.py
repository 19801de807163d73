"""Where the search is known to fall short, what it found is tried again with the trained bot."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine.players.bot_names import BotName
from ..experiments.branching import DealExperiment
from ..experiments.chunks import Rows
from ..statistics import ALPHA, Status
from .evidence import CONFIRMING, Evidence
from .question import Answer, FlawQuestion, Verdict, ask


class _Retrial(FlawQuestion):
    """The same experiments, with the trained bot wherever the search sat."""

    def __init__(self, question: FlawQuestion, trained: BotName) -> None:
        self._question, self._trained = question, trained

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [each.reseated(self._for) for each in self._question.experiments(evidence)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        return self._question.read(evidence, rows, risk)

    def _for(self, bot: BotName) -> BotName:
        if not bot.simulations:
            return bot
        return replace(self._trained, avoids=bot.avoids, insists=bot.insists)


def retried(verdict: Verdict, evidence: Evidence, trained: BotName, work: float) -> Verdict:
    """A flaw that the trained bot does not show is no longer a finding."""
    if verdict.answer.status != Status.FOUND:
        return verdict
    again = ask(_Retrial(verdict.question, trained), evidence, CONFIRMING, work, ALPHA)
    if again.status == Status.NOT_FOUND:
        figure = f"With search: {verdict.answer.figure} With the trained bot: {again.figure}"
        return Verdict(verdict.question, Answer(Status.DISPUTED, figure))
    agrees = "shows it too" if again.status == Status.FOUND else "could not confirm it"
    return replace(verdict, caveat=f"The trained bot {agrees}. {again.figure}")
