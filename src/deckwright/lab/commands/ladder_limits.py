"""Whether a ladder's bots are the limit: a short training is held against the best of them."""

from collections.abc import Callable, Iterator

from ...engine.loading.loader import is_built
from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ..experiments.playing import simulations_of
from ..experiments.simulator import Simulator
from ..experiments.training import Training, begin_training
from ..figures.measures import bot_label
from ..questions.bot_limits import LIMITS, WeakBots, limits_of
from ..questions.evidence import WORK, Evidence, usual_effort
from ..questions.flaws import Flaw, found_among
from ..questions.question import Verdict
from ..reports.parts import Finding
from ..reports.words import listed
from ..statistics import Status

# A ladder's search thinks longer than a diagnosis's, so a trial against it gets more work.
MORE_WORK = 4
# A bot that thinks longer than this cannot play the games that a trial takes.
MOST_SIMULATIONS = 5_000


class LadderLimits:
    """A ladder with a `share` of the usual games gets as much of the usual training."""

    def __init__(self, simulator: Simulator, run: Run, share: float) -> None:
        self._simulator, self._run, self._share = simulator, run, min(share, 1)
        self._effort = self._share
        self._begun: Callable[[], BotName | None] | None = None
        # Otherwise the ladder goes first, while the game is being compiled.
        if is_built(run.source):
            self._begun = self._begin()

    def _begin(self) -> Callable[[], BotName | None]:
        if Training(self._share).could_teach:
            self._effort *= usual_effort(self._simulator.wait_for_build())
        return begin_training(self._simulator, self._run, self._effort)

    def _training(self) -> BotName | None:
        self._begun = self._begun or self._begin()
        return self._begun()

    def judge(self, ranked: list[BotName]) -> tuple[list[Verdict], list[Flaw]]:
        """`ranked` has the best bot first. There are no verdicts if nothing could be tried."""
        trained, best = self._training(), next(filter(_is_quick, ranked), None)
        if not trained or not best:
            return [], []
        evidence = Evidence(self._simulator, self._run)
        verdicts = limits_of(evidence, trained, best, LIMITS, MORE_WORK * self._effort * WORK)
        if better := [bot_label(bot) for bot in ranked[: ranked.index(best)]]:
            slow = f"It did not play {listed(better, 'or')}, which would take too long."
            for verdict in verdicts:
                if isinstance(verdict.question, WeakBots):
                    verdict.caveat = slow
        return verdicts, found_among(verdicts, evidence)

    def left_open(self, verdicts: list[Verdict]) -> Iterator[Finding]:
        points = [
            f"{each.question.text} {each.answer.figure}"
            for each in verdicts
            if each.answer.status == Status.UNSETTLED
        ]
        if points or not verdicts:
            headline = "Whether these bots are the limit is not settled."
            yield Finding("unsettled", "", "note", headline, "" if points else self._why(), points)

    def _why(self) -> str:
        untried = "No trained bot played them, and bluffing was not looked for"
        if not self._simulator.can_play:
            return f"{untried}."
        if self._training():
            return f"{untried}: that takes a quick, built-in bot in the ladder."
        if not self._simulator.may_be_compiled:
            return f"{untried}: the game ran interpreted; “deckwright check” says why."
        if self._effort < 1:
            return f"{untried}: that takes more --games."
        return f"{untried}: this game needs a longer training, with “deckwright train”."


def _is_quick(bot: BotName) -> bool:
    return not bot.own and simulations_of(bot) <= MOST_SIMULATIONS
