"""Which of a breakdown's rows are findings, and how to show them."""

import math
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from ...gamefiles.rulebook import Rulebook
from ..experiments.traits import HAND, MOVES, ROLES, Trait
from ..figures.contrasts import RESULTS, Contrasts
from ..figures.tally import Tally
from ..reports.parts import Bars, Cell, Chart, Finding, ReportTable
from ..reports.trait_words import said
from ..reports.words import (
    amount,
    at_most,
    change_cell,
    estimate_cell,
    shading_note,
    span,
    with_bots,
)
from ..statistics import ALPHA, FEWEST_DEALS, Status, surely_not_zero
from .outliers import gap_of

MOST_ROLES = 5
MOST_EACH_WAY = 3
MOST_CHARTS, MOST_BARS = 9, 14
# Roles that the game itself names come before those that are read from its moves.
NAMED_ROLES = ("shown", "dealer")
CARD_FACETS = ("card", "rank")
APART = (
    "A card that is named here stands apart from the rest. “deckwright cards” says whether it is "
    "the cause, and whether it is too strong."
)
NONE_APART = (
    "Some cards go with better results than others, as in most games, and none stands apart. "
    "“deckwright cards” says what each is worth."
)

NOT_CAUSES = Finding(
    "association",
    "",
    "note",
    "What goes with a good result need not cause it.",
    "A player who is already ahead may be the only one who can make a move, and these bots may "
    "make it only with good cards. “deckwright diagnose” tests a move by playing on both ways.",
)


class Associations:
    def __init__(
        self,
        rulebook: Rulebook,
        tally: Tally,
        contrasts: Contrasts,
        is_wanted: Callable[[Trait], bool],
    ) -> None:
        self._tally, setup = tally, tally.setup
        self.rival = "team" if setup.team and len(setup.seats) > 1 else setup.rival
        self.judged_by = "score" if setup.for_score or setup.match or setup.always_wins else "win"
        self._rate = self.judged_by == "win"
        self._unit = "Wins" if self._rate else "Points in the deal" if setup.match else "Score"
        self._average = contrasts.average(self.judged_by)
        self._by_result = {result: contrasts.of(result) for result in RESULTS}
        judged = self._by_result[self.judged_by]
        order = sorted(filter(is_wanted, judged), key=_place)
        self.rows = {trait: judged[trait] for trait in order}
        self._sure = surely_not_zero({trait: row.gap for trait, row in self.rows.items()})
        self._words = {trait: said(trait, rulebook) for trait in self.rows}
        self._groups: dict[str, list[Trait]] = {}
        for trait, words in self._words.items():
            group = self._groups.setdefault(words.group, [])
            # One role often has several names: who ends the game also makes its last move.
            if trait.topic != ROLES or all(self.rows[trait] != self.rows[t] for t in group):
                group.append(trait)

    @property
    def measured(self) -> str:
        lower = ", and lower is better" if not self._rate and self._tally.setup.lowest_wins else ""
        return f"A {self.rival} is judged by {self._unit.lower()}{lower}."

    def as_json(self) -> list[dict[str, Any]]:
        return [
            {
                "topic": trait.topic,
                "move": trait.subject if trait.topic != HAND and trait.facet != "shown" else "",
                "group": words.group,
                "label": words.row,
                "found": trait in self._sure,
            }
            | {
                result: {name: found.as_json() for name, found in vars(rows[trait]).items()}
                for result, rows in self._by_result.items()
                if trait in rows
            }
            for trait, words in self._words.items()
        ]

    def findings(self) -> list[Finding]:
        if not any(row.gap.is_enough for row in self.rows.values()):
            fewest = self._tally.setup.deals(FEWEST_DEALS)
            detail = (
                f"A finding takes {fewest} with the role, choice or cards, and as many without."
            )
            return [Finding("too-few", "", "note", "There is too little to compare.", detail)]
        subjects: dict[tuple[str, str], list[Trait]] = {}
        for trait in self.rows:
            verb = trait.subject if trait.topic == MOVES else ""
            subjects.setdefault((trait.topic, verb), []).append(trait)
        found, unlinked = [], []
        for (topic, verb), traits in subjects.items():
            what = {ROLES: "the role", HAND: "the starting cards"}.get(topic, f"what “{verb}” took")
            if self._sure.intersection(traits):
                found.append(self._link(topic, verb, what, traits))
            else:
                unlinked.append(f"{what[0].upper()}{what[1:]}: {self._limit(traits)}")
        if unlinked:
            found.append(Finding("no-link", "", "note", "No link found with:", points=unlinked))
        return [*found, NOT_CAUSES]

    def _link(self, topic: str, verb: str, what: str, traits: list[Trait]) -> Finding:
        """Some cards are better than others in any game, so only one that stands apart is named."""
        headline = with_bots(self._tally.run, f"results vary with {what}.")
        cards = [trait for trait in traits if trait.facet in CARD_FACETS]
        apart = self._standing_apart(cards)
        named = [trait for trait in traits if trait not in cards or trait in apart]
        points = [self._point(trait) for trait in self._telling(named)] if named else []
        detail = ""
        if self._sure.intersection(cards):
            detail = APART if self._sure.intersection(apart) else NONE_APART
        return Finding(topic, verb, "change" if points else "note", headline, detail, points)

    def _standing_apart(self, cards: list[Trait]) -> list[Trait]:
        """By points where it can be, since a point or two may win many close games."""
        found, scored = [], self._by_result["score"]
        rows = self.rows if self._tally.setup.team or not scored else scored
        for facet in CARD_FACETS:
            gaps = {t: rows[t].gap for t in cards if t.facet == facet and t in rows}
            gaps = {trait: gap for trait, gap in gaps.items() if gap.is_enough}
            # One case varies by about a spread, and the error of the rarer rows tells how much.
            unit = median(g.error * math.sqrt(g.deals) for g in gaps.values()) if gaps else 0.0
            for trait in self._sure.intersection(gaps):
                gap = gap_of(trait, gaps, unit, gaps[trait].mean > 0)
                if gap and gap.judge(ALPHA) == Status.FOUND:
                    found.append(trait)
        return found

    def _telling(self, traits: list[Trait]) -> list[Trait]:
        """By the least that each gap can be, since the largest of many gaps is partly luck."""
        distinct: dict[tuple[float, float], Trait] = {}
        for trait in filter(self._sure.__contains__, traits):
            gap = self.rows[trait].gap
            distinct.setdefault((round(gap.mean, 9), round(gap.error, 9)), trait)
        ranked = sorted(distinct.values(), key=self._least, reverse=True)
        if traits[0].topic == ROLES:
            return sorted(ranked, key=lambda trait: trait.facet not in NAMED_ROLES)[:MOST_ROLES]
        better = [trait for trait in ranked if not self._is_worse(trait)]
        return better[:MOST_EACH_WAY] + list(filter(self._is_worse, ranked))[:MOST_EACH_WAY]

    def _least(self, trait: Trait) -> float:
        gap = self.rows[trait].gap
        return abs(gap.mean) - 2 * gap.reach

    def _is_worse(self, trait: Trait) -> bool:
        gap = self.rows[trait].gap.mean
        return gap < 0 if self._rate else self._tally.is_worse(gap)

    def _point(self, trait: Trait) -> str:
        row, rate = self.rows[trait], self._rate
        having, others = (amount(each, rate, row.gap.reach) for each in (row.having, row.others))
        verb = "wins" if rate else "scores"
        otherwise = "with another" if trait.topic == MOVES else "otherwise"
        return (
            f"{self._words[trait].phrase}: {verb} {having} ({span(row.having, rate)}), "
            f"against {others} {otherwise}"
        )

    def _limit(self, traits: list[Trait]) -> str:
        gaps = [gap for trait in traits if (gap := self.rows[trait].gap).is_enough]
        if not gaps:
            return "too rare to tell"
        limit = f"within {at_most(max(gap.bound for gap in gaps), self._rate)}"
        if not self._rate:
            limit += " points"
        return limit if len(gaps) == len(traits) else f"{limit}, apart from rows too rare to tell"

    def charts(self) -> list[Chart]:
        caption = f"{self._unit} for a {self.rival}, in each case."
        charts: list[Chart] = [
            Bars(title, caption, {"": bars}, self._rate, ("The average", self._average))
            for title, traits in self._groups.items()
            if self._sure.intersection(traits)
            if len(
                bars := {
                    self._words[trait].row: self.rows[trait].having
                    for trait in traits
                    if self.rows[trait].gap.is_enough
                }
            )
            <= MOST_BARS
        ]
        return charts[:MOST_CHARTS]

    def tables(self) -> list[ReportTable]:
        note = shading_note(self._rate)
        columns = ["Of whom", self._unit, "The others", "Difference"]
        return [
            ReportTable(title, columns, list(self._cells(traits)), note, len(self._groups) <= 2)
            for title, traits in self._groups.items()
        ]

    def _cells(self, traits: list[Trait]) -> Iterator[list[Cell]]:
        for trait in traits:
            row = self.rows[trait]
            yield [
                Cell(self._words[trait].row, self._tally.setup.deals(row.having.deals)),
                estimate_cell(row.having, self._rate),
                estimate_cell(row.others, self._rate),
                change_cell(row.gap, self._rate, trait in self._sure),
            ]


def _place(trait: Trait) -> tuple[int, bool, str, bool, str, int]:
    """Roles, moves and then hands, with the long lists of single cards last in each."""
    topic, is_minor = (ROLES, MOVES, HAND).index(trait.topic), trait.facet not in NAMED_ROLES
    subject = "~" if trait.topic == HAND and trait.facet == "card" else trait.subject
    return topic, is_minor, subject, trait.facet == "card", trait.facet, trait.value
