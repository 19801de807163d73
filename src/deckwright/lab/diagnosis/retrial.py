"""Where the search is known to fall short, what it found is tried again with the trained bot."""

from collections.abc import Sequence
from dataclasses import replace

from ...engine.players.bot_names import BotName
from ..experiments.chunks import Rows
from ..statistics import ALPHA
from .case import CONFIRMING, Case
from .evidence import Status
from .probes import Duel, Probe
from .suspects import Reading, Suspect, Verdict, try_out


class _Retrial(Suspect):
    """The same experiments, with the trained bot wherever the search sat."""

    def __init__(self, suspect: Suspect, trained: BotName) -> None:
        self._suspect, self._trained = suspect, trained

    def probes(self, case: Case) -> Sequence[Probe]:
        return [self._reseated(probe) for probe in self._suspect.probes(case)]

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        return self._suspect.read(case, rows, risk)

    def _reseated(self, probe: Probe) -> Probe:
        if isinstance(probe, Duel):
            return replace(probe, bot=self._for(probe.bot), field=self._for(probe.field))
        # Only a search can appraise a move.
        return replace(probe, bot=self._for(probe.bot), opinions=False)

    def _for(self, bot: BotName) -> BotName:
        return self._trained if bot.simulations else bot


def retried(verdict: Verdict, case: Case, trained: BotName, work: float) -> Verdict:
    """A flaw that the trained bot does not show is no longer a finding."""
    if verdict.reading.status != Status.FOUND:
        return verdict
    again = try_out(_Retrial(verdict.suspect, trained), case, CONFIRMING, work, ALPHA)
    if again.status == Status.NOT_FOUND:
        figure = f"With search: {verdict.reading.figure} With the trained bot: {again.figure}"
        return Verdict(verdict.suspect, Reading(Status.DISPUTED, figure))
    agrees = "shows it too" if again.status == Status.FOUND else "could not confirm it"
    return replace(verdict, caveat=f"The trained bot {agrees}. {again.figure}")
