"""The questions that a playtest goes on to ask, with a few more games by quick bots."""

from collections.abc import Iterator

from ..experiments.branching import GREEDY
from ..figures.tally import Tally
from ..reports.parts import Finding
from ..reports.words import uncapitalised
from ..statistics import ALPHA, FEWEST_DEALS, Status
from .decisive_moves import LEAST_GAMES, MOST_TIMES, DecisiveMove
from .evidence import Evidence
from .flaws import Flaw
from .question import LOOKS, Answer, FlawQuestion, dismissed
from .runaways import RunawayLeader

MOST_DEALS = 300
# With more comebacks than this, there is no runaway to look for.
FEW_COMEBACKS = 0.15


def early_warnings(evidence: Evidence, tally: Tally) -> Iterator[Finding]:
    """The playtest's own figures say what is worth a look, so most games play nothing more."""

    def mean(name: str, otherwise: float) -> float:
        return tally.metrics[name].mean if name in tally.metrics else otherwise

    questions: list[FlawQuestion] = [
        DecisiveMove(evidence, index, GREEDY)
        for index, verb in enumerate(evidence.verbs)
        if mean(f"uptake.{verb}", 0)
        and LEAST_GAMES / 2 <= mean(f"moves.{verb}", 0) / mean("deals", 1) <= MOST_TIMES
    ]
    if not tally.setup.team and mean("comeback", 1) < FEW_COMEBACKS:
        questions.append(RunawayLeader(GREEDY))
    deals = min(tally.deals, MOST_DEALS)
    if deals < FEWEST_DEALS or not evidence.simulator.can_play:
        return
    for question in questions:
        answer = _ask_briefly(question, evidence, deals, ALPHA / len(questions))
        if answer.status == Status.FOUND:
            yield Flaw(
                question.kind,
                question.move or "",
                "warning",
                f"With greedy bots, {uncapitalised(answer.headline)}",
                f"{answer.detail} The command “deckwright diagnose” tests this with bots that "
                "search, and looks for a remedy.",
                move=question.move,
                size=answer.size.as_json() | {"of": answer.measure},
                next=answer.advice,
            )


def _ask_briefly(question: FlawQuestion, evidence: Evidence, deals: int, risk: float) -> Answer:
    """The first few deals clear most games, and find no flaw in any."""

    def after(deals: int) -> Answer:
        rows = [evidence.sample(each, deals) for each in question.experiments(evidence)]
        return question.read(evidence, rows, risk)

    return dismissed(after(min(deals, LOOKS[0]))) or after(deals)
