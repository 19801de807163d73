"""From rows to figures, and from figures to found, not found or not settled."""

import math
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from ..experiments.chunks import Column, Rows
from ..statistics import ALPHA, FEWEST_DEALS, Estimate, Sums, estimate, t_quantile

# The chance, at one look, of dismissing a gross flaw.
CARELESSNESS = 0.02
NOTHING = Estimate(0.0, 0.0, 0.0, math.inf, 0)


class Status(Enum):
    FOUND = "found"
    NOT_FOUND = "not-found"
    UNSETTLED = "unsettled"
    DISPUTED = "disputed"
    SKIPPED = "skipped"


def mean_of(top: Column, bottom: Column | None = None, scatter: float = 0.0) -> Estimate:
    """Over the deals where it is not NaN, or as a ratio of totals.

    It gets one imagined deal of twice the `scatter` each way, so that a rare event that never
    came up is not ruled out.
    """
    applies = ~np.isnan(top)
    sums = Sums(2)
    sums.add(np.array([np.nan_to_num(top), applies if bottom is None else bottom * applies], float))
    if (found := estimate(sums, rate=False)) is None:
        return NOTHING
    error = math.sqrt(found.error**2 + 2 * (2 * scatter / found.deals) ** 2)
    reach = t_quantile(1 - ALPHA / 2, found.deals) * error
    return Estimate(found.mean, found.mean - reach, found.mean + reach, error, found.deals)


def rate_of(shares: Column) -> Estimate:
    """Of values from 0 to 1, over the deals where it is not NaN."""
    sums = Sums(2)
    sums.add(np.array([np.nan_to_num(shares), ~np.isnan(shares)], float))
    found = estimate(sums, rate=True)
    return NOTHING if found is None else replace(found, error=mean_of(shares, None, 0.5).error)


def by_side(rows: Rows, what: str) -> Column:
    """A line for each side."""
    return np.array([rows[name] for name in rows if name.startswith(f"{what}.")])


def scatter_of(rows: Rows) -> float:
    """The standard deviation of a side's payoff, counted from the table's average among rivals."""
    payoffs = by_side(rows, "payoff")
    return float((payoffs - payoffs.mean(axis=0) if len(payoffs) > 1 else payoffs).std())


@dataclass(frozen=True)
class Bar:
    """A figure is a flaw if it reaches `matters`, and is surely beyond `harmless`.

    It is dismissed if it falls short, and is surely not as far past `matters` as that is from
    `harmless`. Where less is worse, `matters` is the smaller.
    """

    harmless: float
    matters: float

    def judge(self, found: Estimate, unit: float, risk: float) -> Status:
        """`risk` is the chance of a false finding that this look may take."""
        if found.deals < FEWEST_DEALS or unit <= 0:
            return Status.UNSETTLED
        gap = (self.matters - self.harmless) * unit
        # 0 is harmless, 1 matters and 2 is gross.
        height, error = (found.mean - self.harmless * unit) / gap, found.error / abs(gap)
        if height >= 1 and height > t_quantile(1 - risk, found.deals) * error:
            return Status.FOUND
        if height < 1 and height + t_quantile(1 - CARELESSNESS, found.deals) * error < 2:
            return Status.NOT_FOUND
        return Status.UNSETTLED


def all_of(*statuses: Status) -> Status:
    return next((s for s in (Status.NOT_FOUND, Status.UNSETTLED) if s in statuses), Status.FOUND)


def any_of(*statuses: Status) -> Status:
    return next((s for s in (Status.FOUND, Status.UNSETTLED) if s in statuses), Status.NOT_FOUND)
