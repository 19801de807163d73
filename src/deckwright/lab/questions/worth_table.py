"""An appraisal as rows, charts and sentences."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

from ...engine.players.card_columns import numbers_of
from ...engine.present.faces.face import faces_of
from ..experiments.card_trials import Way
from ..figures.worths import Subject
from ..reports.card_bars import worth_cell
from ..reports.parts import CardBars, Cell, Finding, ReportTable, Scatter
from ..reports.words import listed
from ..statistics import ALPHA, Estimate, Status, around, slope_of, sum_of, surely_not_zero
from .cards import Appraisal
from .outliers import gap_of, groups_to_judge, why_the_point

HOW = {Way.TAKEN: "taken", Way.DEALT: "dealt", Way.TURNED: "turned", Way.NUMBER: "named"}
IN_WORDS = {Way.TAKEN: "Taken", Way.DEALT: "Dealt or drawn", Way.TURNED: "Turned up"}
MEANINGS = {
    Way.TAKEN: "A card that is taken is set against the player's other choices at that moment, "
    "picked at random. The game is played on from each, and the side that turns the card down "
    "may not go back for it.",
    Way.DEALT: "A card that is dealt or drawn changes places with another, picked at random from "
    "those that the side might have had. The moves up to then stay, and the game is played on.",
    Way.TURNED: "A card that no side ever holds counts for whoever turns it up. It changes places "
    "with another that has not come out yet, and the game is played on.",
}
MOST_NAMED, MOST_COLUMNS = 3, 6
# A card is off a column's line if it misses it by so many times as much as the middle card does.
OFF_THE_LINE = 3


@dataclass(frozen=True)
class WorthRow:
    subject: Subject
    way: Way | None
    worth: Estimate


class WorthTable:
    """A standard deck has the ranks and suits that differ, and only the cards that stand out.

    The cards that are `named` in a finding always have a row.
    """

    def __init__(self, cards: Appraisal, named: Collection[str | None] = ()) -> None:
        self.cards, self._named = cards, named
        self._rate, self._rulebook = not cards.in_points, cards.evidence.rulebook
        self.singles = self._ranked(cards.cards)
        self._groups = self._ranked([*cards.families["rank"], *cards.families["suit"]])
        self._is_grouped = bool(self._groups) and all(k.standard for k in cards.card_list.kinds)
        shown = self._exceptions() if self._is_grouped else cards.cards
        ranks, suits = cards.families["rank"], cards.families["suit"]
        if self._differ(suits) or not ranks:
            shown = [*shown, *suits]
        if self._differ(ranks) or not self._differ(suits):
            shown = [*shown, *ranks]
        self.rows = self._ranked(shown)
        self.numbers = {verb: self._rows(numbers) for verb, numbers in cards.bids.items()}
        self.unit = "Wins in 100" if self._rate else "Points"

    def _rows(self, subjects: list[Subject]) -> list[WorthRow]:
        return [WorthRow(subject, *self.cards.worth(subject)) for subject in subjects]

    def _ranked(self, subjects: list[Subject]) -> list[WorthRow]:
        return sorted(self._rows(subjects), key=lambda row: (row.way is None, -row.worth.mean))

    def _differ(self, subjects: list[Subject]) -> bool:
        worths = {row: row.worth for row in self._rows(subjects) if row.way is not None}
        usual = fmean([worth.mean for worth in worths.values()] or [0.0])
        return bool(surely_not_zero({row: worth.minus(usual) for row, worth in worths.items()}))

    def _exceptions(self) -> list[Subject]:
        """The cards whose worth their rank and their suit do not account for."""
        known, surprises = [row for row in self.singles if row.way is not None], {}
        groups = [set(row.subject.items) for row in self._groups]
        for row in known:
            others = [each for each in known if each is not row and each.way == row.way]
            own = [group for group in groups if row.subject.items[0] in group]
            alike = [[e.worth for e in others if e.subject.items[0] in group] for group in own]
            if own and all(alike):
                usual = (len(own) - 1) * fmean(each.worth.mean for each in others)
                parts = [_average(worths).negated() for worths in alike]
                surprises[row.subject] = sum_of(row.worth, *parts).minus(-usual)
        sure = surely_not_zero(surprises)
        return [
            card
            for card in self.cards.cards
            if card in sure
            or card.text in self._named
            or not any(card.items[0] in g for g in groups)
        ]

    def as_json(self) -> dict[str, Any]:
        numbers = [row for rows in self.numbers.values() for row in rows]
        return {
            "cards": list(map(self._json_of, self.rows)),
            "single_cards": list(map(self._json_of, self.singles)),
            "numbers": list(map(self._json_of, numbers)),
            "judged_by": "wins" if self._rate else "points",
            "price": self.cards.price.column if self.cards.price else None,
        }

    def _json_of(self, row: WorthRow) -> dict[str, Any]:
        subject, cards, worth = row.subject, self.cards, row.worth
        figures = {"worth": worth.mean, "low": worth.low, "high": worth.high}
        ways = {HOW[way]: cards.worths.of(subject, way) for way in cards.ways}
        lead = None if row.way is None else cards.worths.of(subject, row.way, "lead").as_json()
        found = {"card": subject.text, "name": subject.name, "group": subject.group}
        return (
            found
            | (dict.fromkeys(figures) if row.way is None else figures)
            | {"deals": worth.deals, "how": None if row.way is None else HOW[row.way]}
            | {"lead": lead, "uptake": self._uptakes(subject)}
            | (
                {"ways": {how: each.as_json() for how, each in ways.items() if each.deals}}
                if subject.verb is None
                else {"move": cards.evidence.verbs[subject.verb]}
            )
        )

    def _uptakes(self, subject: Subject) -> dict[str, float]:
        cards = self.cards
        return {
            cards.evidence.verbs[verb]: cards.worths.uptake(subject, verb) or 0.0
            for verb in cards.verbs_of(subject)
        }

    def tables(self) -> Iterator[ReportTable]:
        yield self._table("What each card is worth", self.rows)
        if self._is_grouped:
            yield self._table("Every single card", self.singles, in_terminal=False)
        for verb, rows in self.numbers.items():
            yield self._table(f"The numbers of “{self.cards.evidence.verbs[verb]}”", rows)

    def _table(self, title: str, rows: list[WorthRow], in_terminal: bool = True) -> ReportTable:
        cards, uptakes = self.cards, [self._uptakes(row.subject) for row in rows]
        verbs = [verb for verb in cards.evidence.verbs if any(verb in each for each in uptakes)]
        ways = [w for w in Way if any(row.way == w for row in rows)]
        if rows and rows[0].subject.verb is None:
            ways = [w for w in cards.ways if any(cards.worths.of(r.subject, w).deals for r in rows)]
        heads = [f"{IN_WORDS[way]}: {self.unit.lower()}" for way in ways if len(ways) > 1]
        lines = [
            [
                Cell(row.subject.title),
                *(worth_cell(cards.worths.of(row.subject, way), self._rate) for way in ways),
                *(Cell(f"{uptake[verb]:.0%}" if verb in uptake else "–") for verb in verbs),
            ]
            for row, uptake in zip(rows, uptakes, strict=True)
        ]
        columns = ["Card", *(heads or [self.unit][: len(ways)]), *(f"“{verb}”" for verb in verbs)]
        note = "Under a move's name is how often bots chose it when they could." if verbs else ""
        return ReportTable(title, columns, lines, note, in_terminal)

    def charts(self) -> Iterator[CardBars]:
        faces, caption = faces_of(self._rulebook), f"{self.unit} that a side gains by having it."
        kinds = self.cards.card_list.kinds
        for title, rows in {
            "What each card is worth": self.rows,
            **{
                f"What each “{self.cards.evidence.verbs[v]}” is worth": r
                for v, r in self.numbers.items()
            },
        }.items():
            if known := [row for row in rows if row.way is not None]:
                singles = {
                    r.subject.title: kinds[r.subject.items[0]]
                    for r in known
                    if r.subject.group == "card"
                }
                yield CardBars(
                    title,
                    caption,
                    {row.subject.title: row.worth for row in known},
                    self._rate,
                    {name: faces.get(kind.text) or kind.standard for name, kind in singles.items()},
                    {row.subject.title: row.subject.text for row in known},
                    [row.subject.title for row in known if row.subject.text in self._named],
                )

    def curves(self) -> list[Scatter]:
        """Worth against each column of numbers, with the price first."""
        cards, found = self.cards, []
        rows = [row for row in self.singles if cards.ways and row.way == cards.ways[0]]
        columns = {} if self._is_grouped or len(rows) < 3 else numbers_of(cards.card_list)
        price = cards.price.column if cards.price else ""
        for column in sorted(columns, key=lambda column: column != price)[:MOST_COLUMNS]:
            points = {r.subject.title: (columns[column][r.subject.items[0]], r.worth) for r in rows}
            if len({x for x, _ in points.values()}) < 2:
                continue
            slope = slope_of([(x, worth.mean) for x, worth in points.values()])
            level = median([worth.mean - slope * x for x, worth in points.values()])
            misses = {name: worth.minus(level + slope * x) for name, (x, worth) in points.items()}
            usual = OFF_THE_LINE * median([abs(miss.mean) for miss in misses.values()])
            off = [name for name in surely_not_zero(misses) if abs(misses[name].mean) > usual]
            caption = f"The line is what is usual for a card's {column}. Cards far from it are red."
            found.append(
                Scatter(
                    f"Worth against {column}",
                    caption,
                    column,
                    self.unit,
                    points,
                    self._rate,
                    (level, slope),
                    sorted(off),
                )
            )
        return found

    def remarks(self) -> Iterator[Finding]:
        cards, known = self.cards, [row for row in self.rows if row.way is not None]
        sure = surely_not_zero({row: row.worth for row in known})
        best = [row for row in known if row in sure and row.worth.mean > 0][:MOST_NAMED]
        worst = [row for row in reversed(known) if row in sure and row.worth.mean < 0][:MOST_NAMED]
        for kind, word, rows in (("best-cards", "most", best), ("worst-cards", "least", worst)):
            if rows:
                names = listed([row.subject.name for row in rows])
                points = [f"{row.subject.title}: {cards.said(row.worth)}" for row in rows]
                yield Finding(kind, "", "note", f"Worth {word}: {names}.", points=points)
        if known and not sure:
            headline = "These games cannot tell any card from an average one."
            yield Finding("alike", "", "note", headline, "A higher --effort narrows the ranges.")
        yield from self._points_of_the_game()
        unknown = [row.subject for row in self.rows if row.way is None]
        rare = [each for each in unknown if any(cards.frequency(each, way) for way in cards.ways)]
        for subjects, why in (
            (rare, "The trials were too few, or the rules hand them out by name."),
            ([s for s in unknown if s not in rare], "No side was dealt one, or could take one."),
        ):
            if subjects:
                some = [each.name for each in subjects[:12]] + ["others"] * (len(subjects) > 12)
                headline = f"There is no figure for {listed(some)}."
                yield Finding("unmeasured", "", "note", headline, why)

    def _points_of_the_game(self) -> Iterator[Finding]:
        cards, told = self.cards, set[int]()
        for family, way in groups_to_judge(cards):
            standings = cards.standings(family, way)
            order = sorted(standings, key=lambda each: standings[each].mean)
            for subject, above in ((order[-1], True), (order[0], False)) if order else ():
                gap, why = (
                    gap_of(subject, standings, cards.unit, above),
                    why_the_point(cards, subject, above),
                )
                if why and gap and gap.judge(ALPHA) == Status.FOUND and not told & {*subject.items}:
                    told |= {*subject.items}
                    stands = subject.verbed("stands", "stand")
                    headline = f"{subject.title} {stands} out, and that is no flaw."
                    yield Finding(
                        "point-of-the-game",
                        subject.text,
                        "note",
                        headline,
                        f"{subject.title} {why}",
                    )

    def method(self) -> list[str]:
        cards = self.cards
        used = [
            way for way in cards.ways if any(cards.experiment.rates and cards.experiment.rates[way])
        ]
        found = [
            "Each figure is the difference between games with the card and without it, on the same "
            "deal and with the same luck. So a card that winners merely happen to hold is worth "
            "nothing here, and an average card is worth about 0.",
            *(MEANINGS[way] for way in used),
        ]
        if cards.evidence.setup.match:
            found.append(
                "A match is judged by its first deal, so what a card does later is missed."
            )
        return found


def _average(worths: list[Estimate]) -> Estimate:
    total = sum_of(*worths)
    return around(total.mean / len(worths), total.error / len(worths), total.deals)
