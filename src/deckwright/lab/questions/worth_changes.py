"""Which cards gained and lost between two versions of a list."""

from typing import Any

from ...kit.card_rows import name_key
from ..reports.card_bars import worth_cell
from ..reports.parts import Cell, Finding, ReportTable
from ..reports.words import counted, listed
from ..statistics import Estimate, sum_of, surely_not_zero
from .cards import Appraisal

MOST_NAMED = 4
CARDS_METHOD = (
    "Each version's cards were also tried as “deckwright cards” tries them, in fewer games. A "
    "card's worth is counted from the others, so when one loses, the rest may gain a little."
)


class WorthChanges:
    """Cards are matched by name. They are compared in points where the best score wins in both."""

    def __init__(self, old: Appraisal, new: Appraisal, labels: tuple[str, str]) -> None:
        self._labels, self._new = labels, new
        scale = new.scale if old.scale == new.scale and not new.in_points else "payoff"
        self._rate = scale == "payoff" and not new.in_points
        self._unit = "wins in 100" if self._rate else "points"
        before = {name_key(card.text): card for card in old.cards}
        self._names = {card.text: card.name for card in new.cards}
        self.pairs: dict[str, tuple[Estimate, Estimate]] = {}
        for card in new.cards if old.in_points == new.in_points else ():
            if (was := before.get(name_key(card.text))) and (way := new.worth(card)[0]) is not None:
                pair = old.worths.of(was, way, scale), new.worths.of(card, way, scale)
                if pair[0].deals:
                    self.pairs[card.text] = pair
        changes = {card: sum_of(now, was.negated()) for card, (was, now) in self.pairs.items()}
        self.changes = dict(sorted(changes.items(), key=lambda change: -change[1].mean))
        self._sure = surely_not_zero(self.changes)

    def as_json(self) -> dict[str, Any]:
        rows = [
            {
                "card": card,
                "old": self.pairs[card][0].as_json(),
                "new": self.pairs[card][1].as_json(),
            }
            | {"change": change.as_json(), "found": card in self._sure}
            for card, change in self.changes.items()
        ]
        return {"cards": rows, "cards_judged_by": "wins" if self._rate else "points"}

    def finding(self) -> Finding:
        sure = sorted(self._sure, key=lambda card: (-abs(self.changes[card].mean), card))
        missing = len(self._new.cards) - len(self.changes)
        untried = f"{counted(missing, 'card')} had no figure in one version. " if missing else ""
        if not sure:
            detail = f"{untried}“deckwright cards” looks harder at one version."
            return Finding("card-worths", "", "note", "No card was found to gain or lose.", detail)
        parts = []
        for did, sign in (("gained", 1), ("lost", -1)):
            names = [self._names[card] for card in sure if sign * self.changes[card].mean > 0]
            if len(names) > MOST_NAMED:
                names[MOST_NAMED - 1 :] = [counted(len(names) - MOST_NAMED + 1, "other")]
            parts += [f"{listed(names)} {did} worth"] if names else []
        headline = ", and ".join(parts)
        points = []
        for card in sure:
            was, now = (worth_cell(worth, self._rate).text for worth in self.pairs[card])
            change = worth_cell(self.changes[card], self._rate)
            points.append(
                f"{self._names[card]}: from {was} to {now} {self._unit}, "
                f"a change of {change.text} ({change.aside})"
            )
        headline = f"{headline[0].upper()}{headline[1:]}."
        return Finding("card-worths", "", "change", headline, untried.strip(), points)

    def table(self) -> ReportTable:
        rows = []
        for card, change in self.changes.items():
            cell = worth_cell(change, self._rate)
            worths = [worth_cell(worth, self._rate) for worth in self.pairs[card]]
            rows.append(
                [Cell(self._names[card]), *worths, Cell(cell.text, cell.aside, card in self._sure)]
            )
        title, note = f"What cards are worth, in {self._unit}", "Shaded changes are findings."
        return ReportTable(title, ["Card", *self._labels, "Change"], rows, note, in_terminal=False)
