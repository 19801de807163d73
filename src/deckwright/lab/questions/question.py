"""A question about a game, and how it is asked: with more deals, until it is settled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ...kit.options import Value
from ..experiments.branching import DealExperiment, Row
from ..experiments.chunks import Column, Rows
from ..experiments.survey import Survey
from ..statistics import FEWEST_DEALS, UNMEASURED, Estimate, Status
from .evidence import REMEDYING, Evidence

# The deals at each look at a question, as far as its work allows.
LOOKS = (60, 150, 400, 1_000, 2_500)
# In a caption, it stands for the name of the seat that is to move at the moment.
MOVER = "{mover}"


@dataclass(frozen=True)
class GameToWatch:
    """A deal of a question's first experiment, and how many of its moves come before the moment."""

    deal: int
    step: int
    description: str


@dataclass(frozen=True)
class Answer:
    """What some deals say. `size` is of `measure`, and `figure` says it in words.

    A greater `severity` is a worse flaw, and one that `lingers` is too small to report and not
    yet harmless. The rest is only used for one that is found.
    """

    status: Status
    figure: str
    severity: float = 0.0
    size: Estimate = UNMEASURED
    measure: str = ""
    headline: str = ""
    detail: str = ""
    advice: str = ""
    watch: GameToWatch | None = None
    bars: dict[str, Estimate] = field(default_factory=dict)
    bars_caption: str = ""
    lingers: bool = False


TOO_FEW = Answer(Status.UNSETTLED, "Too few games fitted into this effort.", float("inf"))


class FlawQuestion:
    """One flaw that a game might have. `move` is a verb, and `card` a card or a number."""

    kind = ""
    move: str | None = None
    card: str | None = None
    text = ""

    def screen(self, evidence: Evidence) -> Answer | None:
        """What the first games say, if that ends the matter."""
        raise NotImplementedError

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        raise NotImplementedError

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        """From the rows of each experiment. `risk` is the chance of a false finding to allow."""
        raise NotImplementedError

    def confirm(self, evidence: Evidence, found: Answer, work: float) -> Answer:
        """A further test, which a finding must pass before it is reported."""
        return found


@dataclass(frozen=True)
class Remedy:
    """Only `change` differs from the rules examined. `helps` if it surely shrinks the flaw."""

    change: dict[str, Value]
    preset: str | None
    answer: Answer
    helps: bool

    @property
    def removes(self) -> bool:
        return self.helps and self.answer.status == Status.NOT_FOUND and not self.answer.lingers


@dataclass
class Verdict:
    question: FlawQuestion
    answer: Answer
    remedies: list[Remedy] = field(default_factory=list)
    # How many other sets of rules were tried as remedies.
    tried: int = 0
    # How far a finding can be trusted, such as what the trained bot made of it.
    caveat: str = ""


def ask(question: FlawQuestion, evidence: Evidence, stage: str, work: float, risk: float) -> Answer:
    """`risk` is the chance of a false finding over all the looks together."""
    experiments, answer = question.experiments(evidence), TOO_FEW
    floor = evidence.budget.left - work
    if work <= 0:
        return answer
    for wanted in LOOKS:
        cost = sum(evidence.cost(experiment, stage) for experiment in experiments)
        held = min(evidence.held(experiment, stage) for experiment in experiments)
        deals = min(wanted, held + max(int((evidence.budget.left - floor) / cost), 0))
        if deals < FEWEST_DEALS:
            break
        # Deals that another question added would be a look that nobody counted.
        rows = [evidence.first(experiment, deals, stage) for experiment in experiments]
        answer = question.read(evidence, rows, risk / len(LOOKS))
        # A figure that will be quoted deserves more than the first look.
        is_quoted = answer.status == Status.FOUND or stage == REMEDYING
        is_settled = answer.status != Status.UNSETTLED and not (is_quoted and wanted == LOOKS[0])
        if is_settled or deals < wanted:
            break
    return answer


def thinkers_survey(evidence: Evidence) -> Survey:
    """The first games that most questions look at."""
    return Survey(evidence.thinker, opinions=True)


def dismissed(answer: Answer) -> Answer | None:
    """The first games can clear a game of a flaw, and never show that it has one."""
    return answer if answer.status == Status.NOT_FOUND else None


def cleared(answer: Answer, figure: str) -> Answer:
    return replace(answer, status=Status.NOT_FOUND, figure=figure, severity=-float("inf"))


def only_where(is_true: NDArray[np.bool_], merit: Column) -> Column:
    """Leaves out the deals of which a caption would not be true."""
    return np.where(is_true, merit, np.nan)


def game_to_watch(
    rows: Rows, merit: Column, description: str | Callable[[Row], str], steps: Column | None = None
) -> GameToWatch | None:
    """The first deal of the greatest `merit`, at its one of `steps` or else at its start.

    A deal whose merit is NaN is never shown. The `description` may be made from the deal's row.
    """
    if np.isnan(merit).all():
        return None
    at = int(np.nanargmax(merit))
    if callable(description):
        description = description({name: column[at] for name, column in rows.items()})
    step = 0 if steps is None else int(np.nan_to_num(steps[at]))
    return GameToWatch(int(rows["number"][at]), step, description)
