"""Estimates and paired differences. The unit is the deal, since games on one deal are alike.

Every metric is a ratio of two totals over deals, so a few running sums serve any number of games.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key")

ALPHA = 0.05
# The chance of finding an effect of the size that a report says it can detect.
POWER = 0.9
# With fewer deals than this, a difference is shown but never called a finding.
FEWEST_DEALS = 30


@cache
def t_quantile(share: float, deals: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(max(deals - 1, 1), share))


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval, its standard error and the number of deals behind it."""

    mean: float
    low: float
    high: float
    error: float
    deals: int

    @property
    def reach(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2

    @property
    def bound(self) -> float:
        """The largest size that the interval allows."""
        return max(abs(self.low), abs(self.high))

    def p_value(self) -> float:
        """Against a true value of zero."""
        from scipy.special import stdtr

        # The tolerance absorbs rounding in totals that are equal by construction.
        if self.deals < FEWEST_DEALS or abs(self.mean) < 1e-9:
            return 1.0
        if self.error == 0:
            return 0.0
        return float(2 * stdtr(self.deals - 1, -abs(self.mean) / self.error))

    def minus(self, amount: float) -> "Estimate":
        return replace(
            self, mean=self.mean - amount, low=self.low - amount, high=self.high - amount
        )

    def negated(self) -> "Estimate":
        return replace(self, mean=-self.mean, low=-self.high, high=-self.low)

    def detectable(self, comparisons: int) -> float:
        """The smallest true difference that would be found with a chance of POWER."""
        threshold = t_quantile(1 - ALPHA / 2 / max(comparisons, 1), self.deals)
        return (threshold + t_quantile(POWER, self.deals)) * self.error

    def as_json(self) -> dict[str, float]:
        return {"mean": self.mean, "low": self.low, "high": self.high, "deals": self.deals}


class Sums:
    """Running totals and cross-products of a metric's parts: top, bottom, top, bottom..."""

    def __init__(self, parts: int) -> None:
        self.deals = 0
        self.totals = np.zeros(parts)
        self.products = np.zeros((parts, parts))

    def add(self, parts: NDArray[np.float64]) -> None:
        """`parts` has a line for each part and a column for each deal."""
        self.deals += int(np.count_nonzero(parts.any(axis=0)))
        self.totals += parts.sum(axis=1)
        self.products += np.einsum("id,jd->ij", parts, parts)

    def variance(self, weights: Sequence[float]) -> float:
        """Of a weighted sum of the totals whose own mean is zero."""
        squares = float(np.einsum("i,ij,j", weights, self.products, weights))
        return max(squares, 0.0) * self.deals / max(self.deals - 1, 1)


def estimate(sums: Sums, rate: bool) -> Estimate | None:
    """Wilson's interval for a rate and Student's otherwise; None with too little to go on."""
    top, bottom = map(float, sums.totals)
    if bottom == 0 or sums.deals < (1 if rate else 2) or not math.isfinite(top):
        return None
    mean = top / bottom
    error = math.sqrt(sums.variance([1 / bottom, -mean / bottom]))
    if not rate or not 0 <= mean <= 1:
        return around(mean, error, sums.deals)
    # The number of coin tosses that would be as informative as these deals. It has a limit,
    # since however alike they were, a rare deal could differ.
    tosses = float(sums.deals)
    if 0 < mean < 1:
        tosses = min(mean * (1 - mean) / max(error**2, 1e-30), max(tosses, tosses**2 / 8))
    pull = t_quantile(1 - ALPHA / 2, sums.deals) ** 2 / tosses
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    low, high = max(min(centre - reach, mean), 0.0), min(max(centre + reach, mean), 1.0)
    return Estimate(mean, low, high, max(error, pull / 4), sums.deals)


def difference(sums: Sums, rate: bool) -> Estimate | None:
    """The second ratio minus the first, from parts measured on the same deals."""
    top_a, bottom_a, top_b, bottom_b = map(float, sums.totals)
    if bottom_a == 0 or bottom_b == 0 or sums.deals < 2 or not math.isfinite(top_a + top_b):
        return None
    a, b = top_a / bottom_a, top_b / bottom_b
    variance = sums.variance([-1 / bottom_a, a / bottom_a, 1 / bottom_b, -b / bottom_b])
    if rate:
        # One imagined deal each way, so that a rare event that never came up is not ruled out.
        variance += 2 / sums.deals**2
    return around(b - a, math.sqrt(variance), sums.deals)


def within(groups: Sequence[Sequence[float]], least: float, most: float) -> Estimate | None:
    """The mean of a few values on a bounded scale, where those of one group are alike."""
    sums, width = Sums(2), most - least
    parts = [[(sum(group) - least * len(group)) / width, len(group)] for group in groups]
    sums.add(np.array(parts, dtype=np.float64).reshape(-1, 2).T)
    if (found := estimate(sums, rate=True)) is None:
        return None
    mean, low, high = (least + width * share for share in (found.mean, found.low, found.high))
    return Estimate(mean, low, high, found.error * width, found.deals)


def holm(p_values: Sequence[float]) -> list[bool]:
    """Which tests pass, with a chance of at most ALPHA that any passes by luck (Holm's method)."""
    passed = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > ALPHA / (len(p_values) - rank):
            break
        passed[index] = True
    return passed


def surely_not_zero(estimates: Mapping[Key, Estimate]) -> set[Key]:
    """Those that differ from zero, allowing for how many there are."""
    passed = holm([found.p_value() for found in estimates.values()])
    return {key for key, sure in zip(estimates, passed, strict=True) if sure}


def around(mean: float, error: float, deals: int) -> Estimate:
    reach = t_quantile(1 - ALPHA / 2, deals) * error
    return Estimate(mean, mean - reach, mean + reach, error, deals)
