"""Every range and every test that the lab uses.

The unit is the deal, since games on one deal are alike. Each figure is a ratio of two totals over
deals, so a few running sums serve any number of games.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from itertools import combinations
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key")
Values = NDArray[np.float64]

# The chance that a report holds a false finding.
ALPHA = 0.05
# The chance of finding an effect of the size that a report says it can detect.
POWER = 0.9
# The chance, at one look, of clearing a game of a flaw that is gross.
MISS_RISK = 0.02
# A finding takes this many deals, on each side of a comparison.
FEWEST_DEALS = 30
# The range of a smaller sample takes in nearly every value.
FEWEST_TO_SHOW = 10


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
    def is_enough(self) -> bool:
        """Whether it rests on enough deals to make a finding."""
        return self.deals >= FEWEST_DEALS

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
        if not self.is_enough or abs(self.mean) < 1e-9:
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

    def detectable(self, comparisons: int, risk: float = ALPHA) -> float:
        """The smallest true difference that would be found with a chance of POWER."""
        threshold = t_quantile(1 - risk / 2 / max(comparisons, 1), self.deals)
        return (threshold + t_quantile(POWER, self.deals)) * self.error

    def as_json(self) -> dict[str, float]:
        return {"mean": self.mean, "low": self.low, "high": self.high, "deals": self.deals}


UNMEASURED = Estimate(0.0, 0.0, 0.0, math.inf, 0)


def around(mean: float, error: float, deals: int) -> Estimate:
    reach = t_quantile(1 - ALPHA / 2, deals) * error
    return Estimate(mean, mean - reach, mean + reach, error, deals)


class Sums:
    """Running totals and cross-products of a figure's parts: top, bottom, top, bottom..."""

    def __init__(self, parts: int) -> None:
        self.deals = 0
        self.totals = np.zeros(parts)
        self.products = np.zeros((parts, parts))
        # For each part: the deals in which it was not zero, and whether it was ever below that.
        self.nonzero = np.zeros(parts, dtype=np.int64)
        self.negative = np.zeros(parts, dtype=np.bool_)

    @classmethod
    def of(cls, *parts: Values) -> "Sums":
        sums = cls(len(parts))
        sums.add(np.array(parts, dtype=np.float64))
        return sums

    def add(self, parts: Values) -> None:
        """`parts` has a line for each part and a column for each deal."""
        self.deals += int(np.count_nonzero(parts.any(axis=0)))
        self.totals += parts.sum(axis=1)
        self.products += np.einsum("id,jd->ij", parts, parts)
        self.nonzero += np.count_nonzero(parts, axis=1)
        self.negative |= (parts < 0).any(axis=1)

    def variance(self, weights: Sequence[float]) -> float:
        """Of a weighted sum of the totals whose own mean is zero."""
        squares = float(np.einsum("i,ij,j", weights, self.products, weights))
        return max(squares, 0.0) * self.deals / max(self.deals - 1, 1)

    def is_rare_count(self, top: int) -> bool:
        """Whether this part is never below zero, and is zero in most deals that it applies to."""
        return bool(not self.negative[top] and 2 * self.nonzero[top] < self.nonzero[top + 1])


def _ratio(sums: Sums, fewest: int) -> Estimate | None:
    """With Student's interval, and a variance from the delta method."""
    top, bottom = map(float, sums.totals)
    if bottom == 0 or sums.deals < fewest or not math.isfinite(top):
        return None
    mean = top / bottom
    return around(mean, math.sqrt(sums.variance([1 / bottom, -mean / bottom])), sums.deals)


def estimate(sums: Sums, rate: bool, signed: bool = False) -> Estimate | None:
    """None with too little to go on. A `signed` figure may lie on either side of zero."""
    found = _ratio(sums, 1 if rate else 2)
    if found is None:
        return None
    if signed:
        return found if sums.nonzero[0] else around(0.0, _unseen_error(1, found.deals), found.deals)
    if rate and 0 <= found.mean <= 1:
        return _as_rate(found)
    return _as_rare_count(found) if sums.is_rare_count(0) else found


def _as_rate(found: Estimate) -> Estimate:
    """Wilson's interval."""
    mean, error, deals = found.mean, found.error, found.deals
    # The number of coin tosses that would be as informative as these deals. It has a limit,
    # since however alike they were, a rare deal could differ.
    tosses = float(deals)
    if 0 < mean < 1:
        tosses = min(mean * (1 - mean) / max(error**2, 1e-30), max(tosses, tosses**2 / 8))
    pull = t_quantile(1 - ALPHA / 2, deals) ** 2 / tosses
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    low, high = max(min(centre - reach, mean), 0.0), min(max(centre + reach, mean), 1.0)
    return Estimate(mean, low, high, max(error, pull / 4), deals)


def _as_rare_count(found: Estimate) -> Estimate:
    """The score interval, which is to a count what Wilson's is to a rate."""
    mean, deals = found.mean, found.deals
    # What one more occurrence would add to the mean. One that was never seen is taken to count 1.
    step = found.error**2 / mean if mean else 1 / deals
    pull = t_quantile(1 - ALPHA / 2, deals) ** 2 * step
    centre, reach = mean + pull / 2, math.sqrt(pull * mean + pull**2 / 4)
    low = max(min(centre - reach, mean), 0.0)
    return Estimate(mean, low, centre + reach, max(found.error, pull / 4), deals)


def _unseen_error(size: float, cases: float) -> float:
    """That of one imagined case each way, so that an event that never came up is not ruled out."""
    return math.sqrt(2) * size / cases


def difference(sums: Sums, rate: bool) -> Estimate | None:
    """The second ratio minus the first. It rests on the deals of whichever applies in fewer."""
    top_a, bottom_a, top_b, bottom_b = map(float, sums.totals)
    if bottom_a == 0 or bottom_b == 0 or sums.deals < 2 or not math.isfinite(top_a + top_b):
        return None
    a, b, deals = top_a / bottom_a, top_b / bottom_b, int(min(sums.nonzero[1], sums.nonzero[3]))
    of_a, of_b = [-1 / bottom_a, a / bottom_a], [1 / bottom_b, -b / bottom_b]
    variance = max(
        sums.variance([*of_a, *of_b]),
        # A few cases can be alike by luck, so they are taken to vary as much as the many do.
        sums.variance([*of_a, 0, 0]) * (bottom_a / bottom_b - 1),
        sums.variance([0, 0, *of_b]) * (bottom_b / bottom_a - 1),
    )
    if rate:
        variance += _unseen_error(1, deals) ** 2
    elif sums.is_rare_count(0) or sums.is_rare_count(2):
        seen = int(sums.nonzero[0] + sums.nonzero[2])
        size = abs(top_a + top_b) / seen if seen else 1
        variance += _unseen_error(size, max(min(bottom_a, bottom_b), 1)) ** 2
    return around(b - a, math.sqrt(variance), deals)


def sum_of(*figures: Estimate) -> Estimate:
    """The total of figures that were measured apart."""
    error = math.hypot(*(each.error for each in figures))
    return around(sum(each.mean for each in figures), error, min(each.deals for each in figures))


def mean_of(top: Values, bottom: Values | None = None, spread: float = 0.0) -> Estimate:
    """Over the deals where `top` is not NaN, or as a ratio of totals.

    A case that never came up is allowed for, as lying twice the `spread` away.
    """
    applies = ~np.isnan(top) * 1.0
    sums = Sums.of(np.nan_to_num(top), applies if bottom is None else bottom * applies)
    if (found := _ratio(sums, 2)) is None:
        return UNMEASURED
    error = math.hypot(found.error, _unseen_error(2 * spread, sums.totals[1]))
    return around(found.mean, error, found.deals)


def rate_of(shares: Values) -> Estimate:
    """Of values from 0 to 1, over the deals where they are not NaN."""
    return estimate(Sums.of(np.nan_to_num(shares), ~np.isnan(shares) * 1.0), True) or UNMEASURED


def within(groups: Sequence[Sequence[float]], least: float, most: float) -> Estimate | None:
    """The mean of a few values on a bounded scale, where those of one group are alike."""
    width = most - least
    shares = np.array([(sum(group) - least * len(group)) / width for group in groups])
    sizes = np.array([float(len(group)) for group in groups])
    if (found := estimate(Sums.of(shares, sizes), rate=True)) is None:
        return None
    mean, low, high = (least + width * share for share in (found.mean, found.low, found.high))
    return Estimate(mean, low, high, found.error * width, found.deals)


def spread_of(results: Values) -> float:
    """The standard deviation of a side's result, from a line of results for each side.

    Among rivals it is counted from the table's average. Most thresholds are parts of it.
    """
    return float((results - results.mean(axis=0) if len(results) > 1 else results).std())


def slope_of(points: Sequence[tuple[float, float]]) -> float:
    """Of a line that a few stray points do not move: the median over all pairs (Theil and Sen)."""
    slopes = [(y - v) / (x - u) for (x, y), (u, v) in combinations(points, 2) if x != u]
    return float(np.median(slopes)) if slopes else 0.0


def holm(p_values: Sequence[float], risk: float = ALPHA) -> list[bool]:
    """Which tests pass, with a chance of at most `risk` that any passes by luck (Holm's method)."""
    passed = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > risk / (len(p_values) - rank):
            break
        passed[index] = True
    return passed


def surely_not_zero(estimates: Mapping[Key, Estimate], risk: float = ALPHA) -> set[Key]:
    """Those that differ from zero, allowing for how many there are."""
    passed = holm([found.p_value() for found in estimates.values()], risk)
    return {key for key, sure in zip(estimates, passed, strict=True) if sure}


def risk_of_one_look(risk: float, deals: int) -> float:
    """What a look may risk after so many deals, if any number of looks together may risk `risk`.

    This is Robbins's boundary, which holds however often, and whenever, a run is looked at.
    """
    weight = max(deals, 1) / FEWEST_DEALS
    errors = math.sqrt((1 + 1 / weight) * (2 * math.log(1 / risk) + math.log(1 + weight)))
    # A smaller risk would round to nothing when it is taken from 1.
    return max(math.erfc(errors / math.sqrt(2)), 1e-12)


class Status(Enum):
    FOUND = "found"
    DISPUTED = "disputed"
    UNSETTLED = "unsettled"
    NOT_FOUND = "not-found"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Threshold:
    """A figure is found if it reaches `matters`, and is surely beyond `harmless`.

    It is cleared if it falls short, and is surely not as far past `matters` as that is from
    `harmless`. Where less is worse, `matters` is the smaller.
    """

    harmless: float
    matters: float

    def judge(self, found: Estimate, unit: float, risk: float) -> Status:
        """`risk` is the chance of a false finding that this look may take."""
        if not found.is_enough or unit <= 0:
            return Status.UNSETTLED
        gap = (self.matters - self.harmless) * unit
        # 0 is harmless, 1 matters and 2 is gross.
        height, error = (found.mean - self.harmless * unit) / gap, found.error / abs(gap)
        if height >= 1 and height > t_quantile(1 - risk, found.deals) * error:
            return Status.FOUND
        if height < 1 and height + t_quantile(1 - MISS_RISK, found.deals) * error < 2:
            return Status.NOT_FOUND
        return Status.UNSETTLED


def all_of(*statuses: Status) -> Status:
    return next((s for s in (Status.NOT_FOUND, Status.UNSETTLED) if s in statuses), Status.FOUND)


def any_of(*statuses: Status) -> Status:
    return next((s for s in (Status.FOUND, Status.UNSETTLED) if s in statuses), Status.NOT_FOUND)
