"""The results of sides that had a trait, against those of the others. Added up chunk by chunk."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..experiments.chunks import Chunk, Rows
from ..experiments.traits import EVERYONE, MOVES, Trait, traits_in
from ..statistics import Estimate, Sums, difference, estimate

RESULTS = ("win", "score")


@dataclass(frozen=True)
class Contrast:
    """`gap` is the result `having` a trait, less that of the `others`."""

    having: Estimate
    others: Estimate
    gap: Estimate


class _Totals:
    def __init__(self) -> None:
        self.having, self.others, self.both = Sums(2), Sums(2), Sums(4)

    def add(self, having: NDArray[np.float64], pool: NDArray[np.float64]) -> None:
        # With no other case, what is left of a total is only rounding.
        others = (pool - having) * (pool[1] > having[1])
        self.having.add(having)
        self.others.add(others)
        self.both.add(np.concatenate([others, having]))


def _pool_of(trait: Trait) -> Trait:
    """A move's choice is set against its other choices, or any move of winners' would stand out."""
    return trait._replace(value=0) if trait.topic == MOVES else EVERYONE


class Contrasts:
    def __init__(self) -> None:
        self._totals: dict[tuple[Trait, str], _Totals] = {}
        # By pool: the totals of a trait that has not come up yet.
        self._unmet: dict[tuple[Trait, str], _Totals] = defaultdict(_Totals)

    def add(self, chunk: Chunk, rows: Rows) -> None:
        for result in RESULTS:
            self._add(chunk, rows, result)

    def _add(self, chunk: Chunk, rows: Rows, result: str) -> None:
        nothing = np.zeros((2, chunk.deals))
        parts, pools = {}, dict[Trait, NDArray[np.float64]]()
        for trait in traits_in(list(rows)):
            by_game = np.array([rows[trait.column(result)], rows[trait.column("cases")]])
            parts[trait], pool = by_game.reshape(2, chunk.deals, -1).sum(axis=2), _pool_of(trait)
            if pool != EVERYONE or trait == EVERYONE:
                pools[pool] = pools.get(pool, nothing) + parts[trait]
            if (trait, result) not in self._totals:
                self._totals[trait, result] = deepcopy(self._unmet[pool, result])
        for (trait, kind), totals in self._totals.items():
            if kind == result:
                totals.add(parts.get(trait, nothing), pools.get(_pool_of(trait), nothing))
        for pool, total in pools.items():
            self._unmet[pool, result].add(nothing, total)

    def average(self, result: str) -> float:
        total, cases = self._totals[EVERYONE, result].having.totals
        return float(total / cases)

    def of(self, result: str) -> dict[Trait, Contrast]:
        """For each trait that some sides had and some lacked."""
        rate, found = result == "win", {}
        for (trait, kind), totals in sorted(self._totals.items(), key=lambda item: item[0]):
            if kind != result:
                continue
            having, others = estimate(totals.having, rate), estimate(totals.others, rate)
            if having and others and (gap := difference(totals.both, rate)):
                found[trait] = Contrast(having, others, gap)
        return found
