"""Which of a comparison's differences are findings, and how to say them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..measures import OWN, RESULTS, Measure
from ..reporting.parts import Finding
from ..reporting.words import amount, at_most, between, players
from ..running.chunks import is_slow
from ..simulator import Played
from ..statistics import FEWEST_DEALS, POWER, surely_not_zero
from .illustrations import SEAT_WINS

MOST_SPELLED_OUT = 4
MOST_IN_A_GRID = 4


class Comparison:
    """Each later variant minus the first. `changes` and `sure` go by variant and metric."""

    def __init__(self, labels: list[str], played: Played) -> None:
        self.tallies = dict(zip(labels, played.tallies, strict=True))
        self.baseline = labels[0], played.tallies[0]
        self._later = dict(zip(labels[1:], played.pairings, strict=True))
        self.changes = {
            (label, name): change
            for label, pairing in self._later.items()
            for name, change in pairing.differences.items()
        }
        self.sure = surely_not_zero(self.changes)

    def as_json(self) -> dict[str, Any]:
        first = self.baseline[1]
        return {
            "games": first.games,
            "deals": first.deals,
            "variants": [
                {
                    "label": label,
                    "rules": tally.run.rules,
                    "metrics": {name: found.as_json() for name, found in tally.metrics.items()},
                }
                for label, tally in self.tallies.items()
            ],
            "differences": [
                {
                    "label": label,
                    "rules": pairing.second.run.rules,
                    "metrics": {n: change.as_json() for n, change in pairing.differences.items()},
                    "found": [name for name in pairing.differences if (label, name) in self.sure],
                    "detectable": {
                        name: change.detectable(len(self.changes))
                        for name, change in pairing.differences.items()
                    },
                }
                for label, pairing in self._later.items()
            ],
        }

    def notable(self, variant: str | None = None) -> list[Measure]:
        """The metrics that surely changed, the most telling first, and each fact only once."""
        measures = self.baseline[1].measures

        def rank(key: tuple[str, str]) -> tuple[int, float, bool]:
            change, measure = self.changes[key], measures[key[1]]
            # The change beside the ordinary scatter from one deal to the next.
            size = abs(change.mean) / max(change.error * math.sqrt(change.deals), 1e-12)
            minor = _is_minor(measure)
            major = measure.group == OWN or measure.name.startswith(("win", "outcome."))
            return 0 if major else 2 if minor else 1, -round(size, 9), measure.group != OWN

        facts: dict[tuple[str, float, float], str] = {}
        sure = [key for key in self.changes if variant in (None, key[0]) and key in self.sure]
        for key in sorted(sure, key=rank):
            change = self.changes[key]
            facts.setdefault((key[0], round(abs(change.mean), 9), round(change.error, 9)), key[1])
        return [measures[name] for name in dict.fromkeys(facts.values())]

    def findings(self) -> list[Finding]:
        first = self.baseline[1]
        if first.deals < FEWEST_DEALS:
            detail = f"Findings take at least {FEWEST_DEALS} deals. The figures are only a glimpse."
            return [Finding("too-few", "", "note", "Too few games to tell.", detail)]
        if len(self._later) == 1:
            found = list(self._one_variant(next(iter(self._later))))
        else:
            found = [self._in_brief(label) for label in self._later]
        advice = (
            "People, or stronger bots, may use the rules differently."
            if is_slow(first.run)
            else "They are quick and not clever, so check what matters with --bots search."
        )
        headline = f"All of this rests on games between {players(first.run)}."
        return [*found, Finding("bots", "", "note", headline, advice)]

    def _one_variant(self, label: str) -> Iterator[Finding]:
        notable = self.notable(label)
        spelled_out = [m for m in notable[:MOST_SPELLED_OUT] if not _is_minor(m)] or notable[:1]
        for measure in spelled_out:
            change = self.changes[label, measure.name]
            about = "" if measure.help == measure.label else f" The measure: {measure.help}."
            yield Finding(
                "difference",
                measure.name,
                "change",
                f"{self._movement(label, measure)} with “{label}”.",
                f"The true {'rise' if change.mean > 0 else 'fall'} is very likely "
                f"{between(change, measure.rate)}.{about}",
            )
        rest = [
            self._movement(label, m) for m in notable if m not in spelled_out and not _is_minor(m)
        ]
        if rest:
            yield Finding("more-differences", label, "change", "Also changed:", points=rest)
        if not notable:
            yield self._unchanged(
                label, f"No difference found between “{self.baseline[0]}” and “{label}”."
            )
        elif (unchanged := self._unchanged(label, "No difference found in these:")).points:
            yield unchanged

    def _in_brief(self, label: str) -> Finding:
        notable = self.notable(label)
        if not notable:
            none = self._unchanged(
                label, f"“{label}”: no difference found from “{self.baseline[0]}”."
            )
            return replace(none, points=none.points[:MOST_IN_A_GRID])
        points = [self._movement(label, measure) for measure in notable[:MOST_IN_A_GRID]]
        if more := len(notable) - len(points):
            points.append(f"And {more} more, in the report's figures")
        headline = f"“{label}” plays differently from “{self.baseline[0]}”."
        return Finding("difference", label, "change", headline, points=points)

    def _movement(self, label: str, measure: Measure) -> str:
        change = self.changes[label, measure.name]
        before, after = (
            amount(tally.metrics[measure.name], measure.rate, change.reach)
            for tally in (self.baseline[1], self.tallies[label])
        )
        return f"{measure.label}: {'up' if change.mean > 0 else 'down'} from {before} to {after}"

    def _unchanged(self, label: str, headline: str) -> Finding:
        """The main metrics with no finding, each with the most that it could have moved."""
        measures = self.baseline[1].measures
        still = {
            name: change
            for name, change in self._later[label].differences.items()
            if (label, name) not in self.sure
            and measures[name].group in (RESULTS, OWN)
            and not _is_minor(measures[name])
        }
        if not still:
            return Finding("no-difference", label, "note", headline)
        seats = [name for name in still if name.startswith(SEAT_WINS)]
        limits = [
            f"{measures[name].label}: within {at_most(change.bound, measures[name].rate)}"
            if change.bound > 1e-9
            else f"{measures[name].label}: the same in every game"
            for name, change in still.items()
            if name not in seats
        ]
        if seats:
            which = "each seat" if len(seats) == len(self.baseline[1].run.bots) else "other seats"
            bound = at_most(max(still[name].bound for name in seats), True)
            limits.insert(0, f"Wins for {which}: within {bound}")
        name = max(seats, key=lambda seat: still[seat].error, default=next(iter(still)))
        smallest = at_most(still[name].detectable(len(self.changes)), measures[name].rate)
        what = "a seat's wins" if seats else f"“{measures[name].label}”"
        detail = (
            f"Small changes can hide. One of {smallest} in {what} would have been caught "
            f"{POWER * 10:.0f} times in 10, and more games would catch smaller ones."
        )
        return Finding("no-difference", label, "note", headline, detail, limits)


def _is_minor(measure: Measure) -> bool:
    """Whether it mostly repeats what other metrics say."""
    return measure.name.startswith(("moves.", "score.seat"))
