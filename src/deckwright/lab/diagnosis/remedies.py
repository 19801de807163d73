"""Which of a game's presets and options remove a flaw, or shrink it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...engine.loading.rules_files import chosen_rules
from ...engine.present.cover import seat_option
from ...kit.errors import SetupError
from ...kit.options import Number, Value
from ..statistics import ALPHA, FEWEST_DEALS, t_quantile
from .case import CHOOSING, REMEDYING, Case
from .evidence import Status
from .suspects import TOO_FEW, Reading, Remedy, Suspect, try_out

MOST_PRESETS, MOST_CHANGES = 3, 24
# Deals for each change, to pick the one that is then tried properly.
LEAST_TO_CHOOSE, MOST_TO_CHOOSE = 16, 100


def _single_changes(case: Case) -> Iterator[dict[str, Value]]:
    """An option that was set is only tried at its default, and the number of players not at all."""
    seats = seat_option(case.rulebook)
    for option in case.rulebook.options:
        if seats and option.name == seats[0]:
            continue
        values: Sequence[Value] = option.values
        if case.rules[option.name] != option.default:
            values = [option.default]
        elif isinstance(option, Number):
            values = [option.low, option.high]
        for value in values:
            yield {option.name: value}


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
    floor, cost = case.purse.left - work, sum(map(case.cost, suspect.probes(case)))
    if work < FEWEST_DEALS * cost:
        return [], 0
    named = {p.name: chosen_rules(case.rulebook, preset=p.name) for p in case.rulebook.presets}
    presets = [name for name, change in named.items() if _playable(case, change)][:MOST_PRESETS]
    changes = [c for c in _single_changes(case) if _playable(case, c) and c not in named.values()]
    del changes[MOST_CHANGES:]

    def remedy(change: dict[str, Value], preset: str | None, share: float) -> Remedy:
        reading = try_out(suspect, case.under(case.rules | change), REMEDYING, share, ALPHA)
        return Remedy(change, preset, reading, _helps(found, reading))

    def severity(change: dict[str, Value]) -> float:
        other = case.under(case.rules | change)
        rows = [other.sample(probe, deals, CHOOSING) for probe in suspect.probes(other)]
        return suspect.read(other, rows, ALPHA).severity

    # The designer's own house rules are the likeliest remedies, so they have first call.
    share = max(work / (len(presets) + 1), min(work, 2 * FEWEST_DEALS * cost))
    remedies = [remedy(named[name], name, min(share, case.purse.left - floor)) for name in presets]
    deals = min(int((case.purse.left - floor) / 2 / cost / max(len(changes), 1)), MOST_TO_CHOOSE)
    if len(changes) > 1 and deals < LEAST_TO_CHOOSE:
        changes = []
    if changes:
        best = min(changes, key=severity) if len(changes) > 1 else changes[0]
        remedies.append(remedy(best, None, case.purse.left - floor))
    remedies = [each for each in remedies if each.reading is not TOO_FEW]
    return remedies, sum(1 if each.preset else len(changes) for each in remedies)


def _helps(before: Reading, after: Reading) -> bool:
    if after.severity >= before.severity:
        return False
    if after.size.deals < FEWEST_DEALS or after.measure != before.measure:
        return after.status == Status.NOT_FOUND
    doubt = math.hypot(before.size.error, after.size.error)
    deals = min(before.size.deals, after.size.deals)
    return abs(after.size.mean - before.size.mean) > t_quantile(1 - ALPHA / 2, deals) * doubt
