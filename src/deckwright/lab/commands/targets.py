"""A designer's targets, and how far a rule set is from them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...kit.errors import SetupError, quoted
from ...kit.options import tidy_name
from ..figures.measures import Measure
from ..statistics import Estimate
from ..variants import as_list
from .precision import find_measure, read_number

# By metric: "0.3..0.5", or a pair in which None leaves an end open.
Targets = Mapping[str, str | Iterable[float | None]]

# The miss of a metric that never applied, in widths of its target.
NEVER_APPLIED = 100.0


@dataclass(frozen=True)
class Target:
    measure: Measure
    low: float
    high: float

    def __str__(self) -> str:
        low, high = (f"{end:.12g}" if math.isfinite(end) else "" for end in (self.low, self.high))
        return f"{self.measure.name}={low}..{high}"

    @property
    def in_words(self) -> str:
        scale, unit = (100, "%") if self.measure.rate else (1, "")
        low, high = (f"{end * scale:g}{unit}" for end in (self.low, self.high))
        if math.isinf(self.low):
            return f"at most {high}"
        return f"at least {low}" if math.isinf(self.high) else f"{low} to {high}"

    def holds(self, found: Estimate | None) -> bool:
        return found is not None and self.low <= found.mean <= self.high

    def surely_holds(self, found: Estimate | None) -> bool:
        return found is not None and self.low <= found.low and found.high <= self.high

    def miss(self, found: Estimate | None) -> float:
        """How far the mean lies outside, in widths of the target, and a little for the interval."""
        if found is None:
            return NEVER_APPLIED
        ends = [end for end in (self.low, self.high) if math.isfinite(end)]
        width = (ends[1] - ends[0] if len(ends) == 2 else abs(ends[0])) or 1.0
        outside = max(self.low - found.mean, found.mean - self.high, 0)
        overhang = max(self.low - found.low, found.high - self.high, 0)
        return (outside + 0.1 * overhang) / width


def split_targets(typed: Iterable[str]) -> Targets:
    targets: dict[str, str] = {}
    for text in typed:
        name, equals, bounds = text.partition("=")
        if not equals:
            raise SetupError(f"write a target as METRIC=LOW..HIGH, not {quoted(text)}")
        if targets.setdefault(tidy_name(name), bounds) != bounds:
            raise SetupError(f"the metric {tidy_name(name)} has two targets")
    return targets


def read_targets(targets: Targets, measures: dict[str, Measure]) -> list[Target]:
    if not isinstance(targets, Mapping) or not targets:
        raise SetupError("tuning needs a target, as in --target win=0.3..0.5")
    return [_target(find_measure(name, measures), bounds) for name, bounds in targets.items()]


def _target(measure: Measure, bounds: str | Iterable[float | None]) -> Target:
    is_text = isinstance(bounds, str)
    ends = [end.strip() or None for end in str(bounds).split("..")] if is_text else as_list(bounds)
    what = f"the target for {measure.name}"
    if len(ends) != 2 or ends[0] is ends[1] is None:
        raise SetupError(f"write {what} as LOW..HIGH, as in 0.3..0.5, not {quoted(bounds)}")
    low, high = (
        open_end if end in (None, open_end) else read_number(end, what)
        for end, open_end in zip(ends, (-math.inf, math.inf), strict=True)
    )
    if low > high:
        raise SetupError(f"{what} runs from low to high: did you mean {high:g}..{low:g}?")
    if measure.rate and any(math.isfinite(end) and not 0 <= end <= 1 for end in (low, high)):
        raise SetupError(f"{measure.name} is a rate from 0 to 1: write 0.3 or 30%, not 30")
    return Target(measure, low, high)
