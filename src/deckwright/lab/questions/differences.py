"""Which of a comparison's differences are findings, and how to say them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...batch.columns import ENDLESS
from ..experiments.playing import is_skilled
from ..figures.measures import OWN, RESULTS, Measure, Topic
from ..figures.tallies import Tallies
from ..reports.parts import Finding
from ..reports.words import amount, at_most, between, players, these_bots
from ..statistics import ALPHA, FEWEST_DEALS, POWER, Estimate, surely_not_zero

MOST_SPELLED_OUT = 4
MOST_IN_A_GRID = 4
# A change is slight, whatever its topic, under this part of the usual spread between deals.
SLIGHT = 0.1
# A range under this part of a change comes from rounding in the sums.
ROUNDING = 1e-6


class Comparison:
    """Each later variant minus the first. `changes` and `sure` go by variant and metric."""

    def __init__(self, labels: list[str], played: Tallies, risk: float = ALPHA) -> None:
        self._risk = risk
        self.tallies = dict(zip(labels, played.tallies, strict=True))
        self.baseline = labels[0], played.tallies[0]
        self._later = dict(zip(labels[1:], played.pairings, strict=True))
        self.changes = {
            (label, name): change
            for label, pairing in self._later.items()
            for name, change in pairing.differences.items()
        }
        self._bots = these_bots(played.tallies[0].run)
        # Nearly every game always ends, and a test of that would only raise the bar for the rest.
        all_end = not any(tally.endless_games for tally in played.tallies)
        tested = {key: c for key, c in self.changes.items() if not (all_end and key[1] == ENDLESS)}
        self.sure = surely_not_zero(tested, risk)

    def as_json(self) -> dict[str, Any]:
        first = self.baseline[1]
        return {
            "games": first.games,
            "deals": first.deals,
            "variants": [
                {
                    "label": label,
                    "rules": tally.run.rules,
                    "fair_share": tally.fair_share,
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
                        name: change.detectable(len(self.changes), self._risk)
                        for name, change in pairing.differences.items()
                    },
                }
                for label, pairing in self._later.items()
            ],
        }

    def tells(self, variant: str, name: str) -> bool:
        return (variant, name) in self.sure and self._compares(variant, name)

    def _compares(self, variant: str, name: str) -> bool:
        """Wins at tables of different sizes do not, so their edges are told in their place."""
        first = self.baseline[1]
        measure, alike = (
            first.measures[name],
            first.setup.sides == self.tallies[variant].setup.sides,
        )
        if measure.share or (measure.edge and measure.rate):
            return measure.topic != Topic.UNTOLD and alike == measure.share
        return measure.topic != Topic.UNTOLD

    def rank(self, key: tuple[str, str]) -> tuple[int, float, bool]:
        """For sorting changes, with those that matter most to a designer first."""
        change, measure = self.changes[key], self.baseline[1].measures[key[1]]
        # The change beside the ordinary spread from one deal to the next.
        size = abs(change.mean) / max(change.error * math.sqrt(change.deals), 1e-12)
        topic = measure.topic if size >= SLIGHT else max(measure.topic, Topic.OTHER)
        return topic, -round(size, 9), measure.group != OWN

    def notable(self, variant: str | None = None) -> list[Measure]:
        """The metrics that surely changed, the most telling first.

        Of those that moved just alike, one speaks for all, and the game's own are never left out.
        """
        measures = self.baseline[1].measures
        facts: dict[tuple[str, float, float], list[Measure]] = {}
        sure = [key for key in self.changes if variant in (None, key[0]) and self.tells(*key)]
        for key in sorted(sure, key=self.rank):
            change = self.changes[key]
            fact = key[0], round(abs(change.mean), 9), round(change.error, 9)
            facts.setdefault(fact, []).append(measures[key[1]])
        told: dict[str, Measure] = {}
        for twins in facts.values():
            own = [measure for measure in twins if measure.group == OWN]
            general = [] if own and twins[0].topic >= Topic.OWN else twins[:1]
            told |= {measure.name: measure for measure in [*own, *general]}
        return list(told.values())

    def findings(self, notes: Sequence[Finding] = ()) -> list[Finding]:
        """`notes` follow the differences."""
        first = self.baseline[1]
        if first.deals < FEWEST_DEALS:
            fewest = first.setup.deals(FEWEST_DEALS)
            detail = f"Findings take at least {fewest}. The figures are only a glimpse."
            return [Finding("too-few", "", "note", "Too few games to tell.", detail), *notes]
        if len(self._later) == 1:
            found = list(self._one_variant(next(iter(self._later))))
        else:
            found = [self._in_brief(label) for label in self._later]
        advice = (
            "People, or stronger bots, may use the rules differently."
            if is_skilled(first.run)
            else "As set here they are quick and not clever. Check what matters with --bots search."
        )
        headline = f"All of this rests on games between {players(first.run, in_headline=True)}."
        return [*found, *notes, Finding("bots", "", "note", headline, advice)]

    def _one_variant(self, label: str) -> Iterator[Finding]:
        notable = self.notable(label)
        spelled_out = [m for m in notable[:MOST_SPELLED_OUT] if not _is_minor(m)] or notable[:1]
        for measure in spelled_out:
            change = self.changes[label, measure.name]
            about = "" if measure.help == measure.label else f" The measure: {measure.help}."
            way = "rise" if change.mean > 0 else "fall"
            yield Finding(
                "difference",
                measure.name,
                "change",
                f"{self._movement(label, measure)} with “{label}”, as {self._bots} play.",
                f"The {way} was the same in every deal.{about}"
                if change.reach < ROUNDING * abs(change.mean)
                else f"The true {way} is very likely {between(change, measure.rate)}.{about}",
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
        first, *points = (self._movement(label, m) for m in foremost(notable, MOST_IN_A_GRID))
        if more := len(notable) - len(points) - 1:
            points.append(f"And {more} more, in the report's figures")
        headline = f"{first} with “{label}” in place of “{self.baseline[0]}”."
        return Finding("difference", label, "change", headline, points=points)

    def _movement(self, label: str, measure: Measure) -> str:
        change = self.changes[label, measure.name]
        tallies, name = (self.baseline[1], self.tallies[label]), measure.name
        is_edge = measure.edge and measure.rate
        if is_edge:
            name = f"win{name.removeprefix('edge')}"
        before, after = (amount(t.metrics[name], measure.rate, change.reach) for t in tallies)
        way = "up" if change.mean > 0 else "down"
        moved = f"{way} from {before} to {after}"
        moved = f"{way} very slightly, and still {after}" if before == after else moved
        if not (is_edge or measure.share):
            return f"{measure.label}: {moved}"
        was, now = (f"{tally.fair_share:.0%}" for tally in tallies)
        if is_edge:
            return (
                f"{tallies[0].measures[name].label} against a fair share: {way}, from {before} "
                f"(where {was} is fair) to {after} (where {now} is)"
            )
        fair = was if was == now else f"{was}, then {now}"
        return f"{measure.label} (a fair share is {fair}): {moved}"

    def _unchanged(self, label: str, headline: str) -> Finding:
        """The main metrics with no finding, each with the most that it could have moved."""
        measures = self.baseline[1].measures
        still = {
            name: change
            for name, change in self._later[label].differences.items()
            if (label, name) not in self.sure
            and self._compares(label, name)
            and (measures[name].group in (RESULTS, OWN) or measures[name].topic == Topic.LENGTH)
            and not _is_minor(measures[name])
        }
        if not still:
            return Finding("no-difference", label, "note", headline)
        setup = self.baseline[1].setup
        keys = [f"{what}.{side.key}" for side in setup.sides for what in ("win", "edge")]
        seats = [name for name in still if name in keys]
        limits = [self._limit(measures[name], still[name]) for name in still if name not in seats]
        if seats:
            which = (
                f"each {setup.place}" if len(seats) == len(setup.sides) else f"other {setup.place}s"
            )
            fair = " against a fair share" if measures[seats[0]].edge else ""
            bound = at_most(max(still[name].bound for name in seats), True)
            if len(setup.sides) != len(self.tallies[label].setup.sides):
                bound += f", for the {setup.place}s that both tables have"
            limits.insert(0, f"Wins for {which}{fair}: within {bound}")
        name = max(seats, key=lambda seat: still[seat].error, default=next(iter(still)))
        smallest = at_most(
            still[name].detectable(len(self.changes), self._risk), measures[name].rate
        )
        what = f"a {setup.place}'s wins" if seats else f"“{measures[name].label}”"
        detail = (
            f"Small changes can hide. One of {smallest} in {what} would have been caught "
            f"{POWER * 10:.0f} times in 10, and more games would catch smaller ones."
        )
        return Finding("no-difference", label, "note", headline, detail, limits)

    def _limit(self, measure: Measure, change: Estimate) -> str:
        if not change.is_enough:
            deals = self.baseline[1].setup.deals(change.deals)
            return f"{measure.label}: it applied in only {deals}, which is too few to tell"
        if change.bound <= 1e-9:
            return f"{measure.label}: the same in both, on every deal"
        return f"{measure.label}: within {at_most(change.bound, measure.rate)}"


def foremost(notable: Sequence[Measure], most: int) -> list[Measure]:
    """The first few, and all the game's own: its designer asked for those."""
    return [each for at, each in enumerate(notable) if at < most or each.group == OWN]


def _is_minor(measure: Measure) -> bool:
    """Whether it mostly repeats what other metrics say."""
    return measure.topic >= Topic.MINOR
