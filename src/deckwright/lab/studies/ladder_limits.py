"""Whether a ladder's bots are the limit: a short training is held against the best of them."""

from collections.abc import Iterator

from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ..diagnosis.bot_limits import LIMITS, WeakBots, limits_of
from ..diagnosis.case import INTERPRETED_EFFORT, WORK, Case, Purse
from ..diagnosis.evidence import Status
from ..diagnosis.flaws import Flaw, found_among
from ..diagnosis.suspects import Verdict
from ..diagnosis.training import begin_training
from ..experiments.chunks import simulations_of
from ..measures import bot_label
from ..reports.parts import Finding
from ..reports.words import listed
from ..simulator import Simulator

# A ladder's search thinks longer than a diagnosis's, so a trial against it gets more work.
MORE_WORK = 4
# A bot that thinks longer than this cannot play the games that a trial takes.
MOST_SIMULATIONS = 5_000


class LadderLimits:
    """The training starts at once. A ladder with a `share` of the usual games gets as much."""

    def __init__(self, simulator: Simulator, run: Run, share: float) -> None:
        self._simulator, self._run = simulator, run
        self._effort = min(share, 1) * (1 if simulator.rulebook.compiled else INTERPRETED_EFFORT)
        self._training = begin_training(simulator, run.rules, self._effort, run.seed)

    def judge(self, ranked: list[BotName]) -> tuple[list[Verdict], list[Flaw]]:
        """`ranked` has the best bot first. There are no verdicts if nothing could be tried."""
        trained, best = self._training(), next(filter(_is_quick, ranked), None)
        if not trained or not best:
            return [], []
        case = Case(self._simulator, self._run.rules, self._run.seed, Purse(0))
        verdicts = limits_of(case, trained, best, LIMITS, MORE_WORK * self._effort * WORK)
        if better := [bot_label(bot) for bot in ranked[: ranked.index(best)]]:
            slow = f"It did not play {listed(better, 'or')}, which would take too long."
            for verdict in verdicts:
                verdict.caveat = slow * isinstance(verdict.suspect, WeakBots)
        return verdicts, found_among(verdicts, case)

    def left_open(self, verdicts: list[Verdict]) -> Iterator[Finding]:
        points = [
            f"{each.suspect.question} {each.reading.figure}"
            for each in verdicts
            if each.reading.status == Status.UNSETTLED
        ]
        if points or not verdicts:
            headline = "Whether these bots are the limit is not settled."
            yield Finding("unsettled", "", "note", headline, "" if points else self._why(), points)

    def _why(self) -> str:
        untried = "No trained bot played them, and bluffing was not looked for"
        if self._simulator.folder and self._simulator.folder.from_another_version:
            return f"{untried}."
        if self._training():
            return f"{untried}: that takes a quick, built-in bot in the ladder."
        if not self._simulator.rulebook.compiled:
            return f"{untried}: the game ran interpreted; “deckwright check” says why."
        if self._effort < 1:
            return f"{untried}: that takes more --games."
        return f"{untried}: this game needs a longer training, with “deckwright train”."


def _is_quick(bot: BotName) -> bool:
    return not bot.own and simulations_of(bot) <= MOST_SIMULATIONS
