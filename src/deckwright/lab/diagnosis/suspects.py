"""A suspect is one flaw that a game might have. Trying it takes deals until it is settled."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ...kit.options import Value
from ..experiments.chunks import Column, Rows
from ..reports.words import amount, span
from ..statistics import FEWEST_DEALS, Estimate
from .case import REMEDYING, Case
from .evidence import NOTHING, Status
from .probes import Probe

# The deals of a trial's looks, as far as its work allows.
LOOKS = (60, 150, 400, 1_000, 2_500)


@dataclass(frozen=True)
class Watch:
    """A deal of a suspect's first probe, and how many of its moves come before the moment."""

    deal: int
    step: int
    description: str


@dataclass(frozen=True)
class Reading:
    """What some deals say. `size` is of `measure`, and `figure` says it in words.

    A greater `severity` is a worse flaw, and one that `lingers` is too small to report and not
    yet harmless. The rest is only used for one that is found.
    """

    status: Status
    figure: str
    severity: float = 0.0
    size: Estimate = NOTHING
    measure: str = ""
    headline: str = ""
    detail: str = ""
    advice: str = ""
    watch: Watch | None = None
    bars: dict[str, Estimate] = field(default_factory=dict)
    lingers: bool = False


TOO_FEW = Reading(Status.UNSETTLED, "Too few games fitted into this effort.", float("inf"))


class Suspect:
    kind = ""
    move: str | None = None
    question = ""

    def screen(self, case: Case) -> Reading | None:
        """What the screening games say, if that ends the matter."""
        raise NotImplementedError

    def probes(self, case: Case) -> Sequence[Probe]:
        raise NotImplementedError

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        raise NotImplementedError


@dataclass(frozen=True)
class Remedy:
    """Only `change` differs from the rules examined. `helps` if it surely shrinks the flaw."""

    change: dict[str, Value]
    preset: str | None
    reading: Reading
    helps: bool

    @property
    def removes(self) -> bool:
        return self.helps and self.reading.status == Status.NOT_FOUND and not self.reading.lingers


@dataclass
class Verdict:
    suspect: Suspect
    reading: Reading
    remedies: list[Remedy] = field(default_factory=list)
    # How many other sets of rules were tried as remedies.
    tried: int = 0
    # How far a finding can be trusted, such as what the trained bot made of it.
    caveat: str = ""


def try_out(suspect: Suspect, case: Case, stage: str, work: float, risk: float) -> Reading:
    """`risk` is the chance of a false finding over all the looks together."""
    probes, reading, floor = suspect.probes(case), TOO_FEW, case.purse.left - work
    if work <= 0:
        return reading
    for wanted in LOOKS:
        costs = [case.cost(probe, stage) for probe in probes]
        held = min(case.held(probe, stage) for probe in probes)
        deals = min(wanted, held + max(int((case.purse.left - floor) / sum(costs)), 0))
        if deals < FEWEST_DEALS:
            break
        rows = [case.sample(probe, deals, stage) for probe in probes]
        # Deals that another suspect's trial added would be a look that nobody counted.
        rows = [{name: column[:deals] for name, column in each.items()} for each in rows]
        reading = suspect.read(case, rows, risk / len(LOOKS))
        # A figure that will be quoted deserves more than the first look.
        is_quoted = reading.status == Status.FOUND or stage == REMEDYING
        is_settled = reading.status != Status.UNSETTLED and not (is_quoted and wanted == LOOKS[0])
        if is_settled or deals < wanted:
            break
    return reading


def dismissed(reading: Reading) -> Reading | None:
    """Screening games can clear a suspect, and never convict one."""
    return reading if reading.status == Status.NOT_FOUND else None


def cleared(reading: Reading, figure: str) -> Reading:
    return replace(reading, status=Status.NOT_FOUND, figure=figure, severity=-float("inf"))


def share(rate: Estimate) -> str:
    return f"{amount(rate, True, 0.01)} of games ({span(rate, True)})"


def best_deal(values: Column) -> int:
    """The first deal with the greatest value, or the very first if none has one."""
    return int(np.nan_to_num(values, nan=-np.inf).argmax())
