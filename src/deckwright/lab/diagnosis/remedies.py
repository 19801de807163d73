"""Which of a game's presets and options remove a flaw, or shrink it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ...engine.loading.rules_files import chosen_rules
from ...engine.present.cover import seat_option
from ...kit.errors import SetupError
from ...kit.options import Number, Value
from ..statistics import ALPHA, FEWEST_DEALS, t_quantile
from .case import CHOOSING, REMEDYING, Case
from .evidence import Status
from .suspects import Reading, Suspect, try_out

MOST_PRESETS, MOST_CHANGES = 3, 24
LEAST_DEALS_TO_CHOOSE, MOST_DEALS_TO_CHOOSE = 16, 100


@dataclass(frozen=True)
class Remedy:
    """Only `change` differs from the rules examined. `helps` if it surely shrinks the flaw."""

    change: dict[str, Value]
    preset: str | None
    reading: Reading
    helps: bool

    @property
    def removes(self) -> bool:
        return self.helps and self.reading.status == Status.NOT_FOUND and not self.reading.lingers


def _single_changes(case: Case) -> Iterator[dict[str, Value]]:
    """The number of players is left alone, since no designer can choose it."""
    seats = seat_option(case.rulebook)
    for option in case.rulebook.options:
        if not seats or option.name != seats[0]:
            is_number = isinstance(option, Number)
            values = (
                (option.default, option.values[0], option.values[-1])
                if is_number
                else option.values
            )
            yield from ({option.name: value} for value in dict.fromkeys(values))


def _playable(case: Case, change: dict[str, Value]) -> bool:
    with suppress(SetupError):
        rules = case.rulebook.settle(case.rules | change)
        blank, before = case.rulebook.blank(rules).kit, case.rulebook.blank(case.rules).kit
        # A figure means the same only between the same sides, playing for the same thing.
        alike = (blank.sides, blank.plays_for_score) == (before.sides, before.plays_for_score)
        return alike and rules != case.rules
    return False


def remedies_for(
    suspect: Suspect, found: Reading, case: Case, work: float
) -> tuple[list[Remedy], int]:
    """Each preset, and the single change that looks best, and how many rule sets were tried."""
    presets = {p.name: chosen_rules(case.rulebook, preset=p.name) for p in case.rulebook.presets}
    chosen: list[tuple[str | None, dict[str, Value]]] = [
        (name, change) for name, change in presets.items() if _playable(case, change)
    ]
    del chosen[MOST_PRESETS:]
    changes = [
        change
        for change in _single_changes(case)
        if _playable(case, change) and all(change != other for _, other in chosen)
    ][:MOST_CHANGES]
    floor, cost = case.purse.left - work, sum(map(case.cost, suspect.probes(case)))
    deals = min(int(work / 2 / cost / max(len(changes), 1)), MOST_DEALS_TO_CHOOSE)
    if work < FEWEST_DEALS * cost:
        return [], 0
    if len(changes) > 1 and deals < LEAST_DEALS_TO_CHOOSE:
        changes = []

    def severity(change: dict[str, Value]) -> float:
        other = case.under(case.rules | change)
        rows = [other.sample(probe, deals, CHOOSING) for probe in suspect.probes(other)]
        return suspect.read(other, rows, ALPHA).severity

    tried = len(chosen) + len(changes)
    if changes:
        chosen.append((None, min(changes, key=severity) if len(changes) > 1 else changes[0]))
    remedies = []
    for place, (preset, change) in enumerate(chosen):
        share = (case.purse.left - floor) / (len(chosen) - place)
        reading = try_out(suspect, case.under(case.rules | change), REMEDYING, share, ALPHA)
        remedies.append(Remedy(change, preset, reading, _helps(found, reading)))
    return remedies, tried


def _helps(before: Reading, after: Reading) -> bool:
    if after.severity >= before.severity:
        return False
    if after.size.deals < FEWEST_DEALS or after.measure != before.measure:
        return after.status == Status.NOT_FOUND
    doubt = math.hypot(before.size.error, after.size.error)
    deals = min(before.size.deals, after.size.deals)
    return abs(after.size.mean - before.size.mean) > t_quantile(1 - ALPHA / 2, deals) * doubt
