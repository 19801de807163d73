"""What the trials of cards add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ...gamefiles.rulebook import Rulebook
from ...kit.card_list import CardList, Group
from ...kit.cards import Cards
from ...kit.moves import MOST_CHOICES, MOST_VERBS
from ..experiments.card_trials import TRIAL, Way
from ..experiments.card_uses import COUNT, NO_VERB, Use
from ..experiments.chunks import Column, Rows
from ..statistics import FEWEST_TO_SHOW, UNMEASURED, Estimate, mean_of

Scale = Literal["payoff", "lead"]
# A deck with more kinds than this is also judged by its ranks and suits, if it has any.
FEW_KINDS = 20


@dataclass(frozen=True)
class Subject:
    """A card, a rank, a suit or one number of a `verb`. `items` are its kinds, or that number."""

    group: Literal["card", "rank", "suit", "number"]
    text: str
    name: str
    items: tuple[int, ...]
    verb: int | None = None

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]

    def verbed(self, one: str, several: str) -> str:
        return several if self.group in ("rank", "suit") else one


def families_of(card_list: CardList, in_play: Cards) -> dict[str, list[Subject]]:
    """The cards, and for a large deck the ranks and the suits. Each is judged among its own."""
    kinds = {place: kind for place, kind in enumerate(card_list.kinds) if kind.cards & in_play}

    def grouped(group: Literal["rank", "suit"], groups: Sequence[Group]) -> list[Subject]:
        found = []
        for each in groups:
            if items := tuple(place for place, kind in kinds.items() if kind.cards & each.cards):
                found.append(Subject(group, each.text, each.name, items))
        return found if 1 < len(found) < len(kinds) > FEW_KINDS else []

    return {
        "card": [Subject("card", kind.text, kind.name, (place,)) for place, kind in kinds.items()],
        "rank": grouped("rank", card_list.ranks),
        "suit": grouped("suit", card_list.suits),
    }


def _unpacked(cells: Column, dtype: np.dtype[Any]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """All the records, and the row of each."""
    parts: list[bytes] = cells.tolist()
    lengths = [len(part) // dtype.itemsize for part in parts]
    return np.frombuffer(b"".join(parts), dtype), np.repeat(np.arange(len(parts)), lengths)


class Worths:
    """From the rows of `CardTrials`. `spreads` say how much a side's result varies."""

    def __init__(self, rows: Rows, spreads: dict[Scale, float]) -> None:
        self.rows, self.spreads, self.deals = rows, spreads, len(rows["number"])
        self._trials, self._row_of = _unpacked(rows["trials"], TRIAL)
        self._uses, self._row_of_use = _unpacked(rows["counts"], COUNT)
        counts = self._uses
        # By use, verb and item. The last verb stands for none.
        self._counts = np.zeros((len(Use), MOST_VERBS + 1, MOST_CHOICES))
        np.add.at(self._counts, (counts["use"], counts["verb"], counts["item"]), counts["times"])

    @property
    def trials(self) -> int:
        return len(self._trials)

    @property
    def points_of_a_card(self) -> float:
        """All the sides' points, shared among the cards that they had."""
        had = float(self._counts[Use.HAD].sum())
        return abs(float(self.rows["points"].sum())) / had if had else 0.0

    def of(
        self,
        subject: Subject,
        way: Way,
        scale: Scale = "payoff",
        deals: NDArray[np.bool_] | None = None,
    ) -> Estimate:
        """In the `deals` that are marked, or in all. UNMEASURED with too few trials to show."""
        top, bottom = self._totals(subject, way, scale)
        if deals is not None:
            top, bottom = top * deals, bottom * deals
        if np.count_nonzero(bottom) < FEWEST_TO_SHOW:
            return UNMEASURED
        return mean_of(top, bottom, self.spreads[scale])

    def times(self, use: Use, subject: Subject, verbs: Sequence[int] = (NO_VERB,)) -> float:
        """In the average deal."""
        return float(self._counts[use][np.ix_(verbs, subject.items)].sum()) / max(self.deals, 1)

    def by_deal(self, use: Use, subject: Subject, verbs: Sequence[int] = (NO_VERB,)) -> Column:
        uses = self._uses
        wanted = (uses["use"] == use) & np.isin(uses["verb"], verbs)
        wanted &= np.isin(uses["item"], subject.items)
        totals = np.bincount(self._row_of_use[wanted], uses["times"][wanted], self.deals)
        return totals.astype(np.float64)

    def came_up(self, use: Use, subject: Subject, verbs: Sequence[int] = (NO_VERB,)) -> Column:
        """By deal: 1 if it happened at all."""
        return np.minimum(self.by_deal(use, subject, verbs), 1.0)

    def favour(self, subject: Subject, verb: int) -> float:
        """How often it is chosen, beside how often chance would choose it."""
        by_chance = self.times(Use.BY_CHANCE, subject, [verb])
        return self.times(Use.CHOSEN, subject, [verb]) / by_chance if by_chance else 0.0

    def uptake(self, subject: Subject, verb: int) -> float | None:
        offered = self.times(Use.OFFERED, subject, [verb])
        return self.times(Use.CHOSEN, subject, [verb]) / offered if offered else None

    def numbers(self, rulebook: Rulebook, verb: int) -> list[Subject]:
        name = rulebook.verbs[verb].name
        return [
            Subject("number", str(number), f"“{name} {number}”", (number,), verb)
            for number in np.flatnonzero(self._counts[Use.OFFERED, verb]).tolist()
        ]

    def best_shown(self, subject: Subject, way: Way) -> tuple[Column, Column]:
        """By deal: the most that it added to a lead in the game as played, and at which step."""
        gains, steps = np.full(self.deals, np.nan), np.zeros(self.deals)
        wanted = self._wanted(subject, way) & (self._trials["shown"] == 1)
        for trial, row in zip(self._trials[wanted], self._row_of[wanted], strict=True):
            if trial["payoff"] > 0 and not trial["lead"] <= gains[row]:
                gains[row], steps[row] = trial["lead"], trial["step"]
        return gains, steps

    def _wanted(self, subject: Subject, way: Way) -> NDArray[np.bool_]:
        trials = self._trials
        wanted: NDArray[np.bool_] = (trials["way"] == way) & np.isin(trials["item"], subject.items)
        return wanted if subject.verb is None else wanted & (trials["verb"] == subject.verb)

    def _totals(self, subject: Subject, way: Way, scale: Scale) -> tuple[Column, Column]:
        wanted = self._wanted(subject, way)
        trials, rows = self._trials[wanted], self._row_of[wanted]
        weights = trials["weight"] / (trials["weight"].mean() if len(trials) else 1)
        top, bottom = (np.bincount(rows, w, self.deals) for w in (weights * trials[scale], weights))
        return top.astype(np.float64), bottom.astype(np.float64)
