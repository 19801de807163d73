"""Which of a game's presets and options remove a flaw, or shrink it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...engine.loading.rules_files import chosen_rules
from ...engine.present.cover import seat_option
from ...kit.errors import SetupError
from ...kit.options import Number, Value
from ..statistics import ALPHA, FEWEST_DEALS, Status, sum_of
from .evidence import CHOOSING, REMEDYING, Evidence
from .question import TOO_FEW, Answer, FlawQuestion, Remedy, ask

MOST_PRESETS, MOST_CHANGES = 3, 24
# Deals for each change, to pick the one that is then tried properly.
LEAST_TO_CHOOSE, MOST_TO_CHOOSE = 16, 100


def _single_changes(evidence: Evidence) -> Iterator[dict[str, Value]]:
    """An option that was set is only tried at its default, and the number of players not at all."""
    seats = seat_option(evidence.rulebook)
    for option in evidence.rulebook.options:
        if seats and option.name == seats[0]:
            continue
        values: Sequence[Value] = option.values
        if evidence.rules[option.name] != option.default:
            values = [option.default]
        elif isinstance(option, Number):
            values = [option.low, option.high]
        for value in values:
            yield {option.name: value}


def _playable(evidence: Evidence, change: dict[str, Value]) -> bool:
    with suppress(SetupError):
        rules = evidence.rulebook.settle(evidence.rules | change)
        blank, before = (
            evidence.rulebook.blank(rules).kit,
            evidence.rulebook.blank(evidence.rules).kit,
        )
        # A figure means the same only between the same sides, playing for the same thing.
        alike = (blank.sides, blank.plays_for_score) == (before.sides, before.plays_for_score)
        return alike and rules != evidence.rules
    return False


def remedies_for(
    question: FlawQuestion, found: Answer, evidence: Evidence, work: float
) -> tuple[list[Remedy], int]:
    """Each preset, and the single change that looks best, and how many rule sets were tried."""
    floor, cost = (
        evidence.budget.left - work,
        sum(map(evidence.cost, question.experiments(evidence))),
    )
    if work < FEWEST_DEALS * cost:
        return [], 0
    named = {
        p.name: chosen_rules(evidence.rulebook, preset=p.name) for p in evidence.rulebook.presets
    }
    presets = [name for name, change in named.items() if _playable(evidence, change)][:MOST_PRESETS]
    changes = [
        c for c in _single_changes(evidence) if _playable(evidence, c) and c not in named.values()
    ]
    del changes[MOST_CHANGES:]

    def remedy(change: dict[str, Value], preset: str | None, share: float) -> Remedy:
        answer = ask(question, evidence.under(evidence.rules | change), REMEDYING, share, ALPHA)
        return Remedy(change, preset, answer, _helps(found, answer))

    def severity(change: dict[str, Value]) -> float:
        other = evidence.under(evidence.rules | change)
        rows = [
            other.sample(experiment, deals, CHOOSING) for experiment in question.experiments(other)
        ]
        return question.read(other, rows, ALPHA).severity

    # The designer's own house rules are the likeliest remedies, so they have first call.
    share = max(work / (len(presets) + 1), min(work, 2 * FEWEST_DEALS * cost))
    remedies = [
        remedy(named[name], name, min(share, evidence.budget.left - floor)) for name in presets
    ]
    deals = min(
        int((evidence.budget.left - floor) / 2 / cost / max(len(changes), 1)), MOST_TO_CHOOSE
    )
    if len(changes) > 1 and deals < LEAST_TO_CHOOSE:
        changes = []
    if changes:
        best = min(changes, key=severity) if len(changes) > 1 else changes[0]
        remedies.append(remedy(best, None, evidence.budget.left - floor))
    remedies = [each for each in remedies if each.answer is not TOO_FEW]
    return remedies, sum(1 if each.preset else len(changes) for each in remedies)


def _helps(before: Answer, after: Answer) -> bool:
    if after.severity >= before.severity:
        return False
    if not after.size.is_enough or after.measure != before.measure:
        return after.status == Status.NOT_FOUND
    return sum_of(after.size, before.size.negated()).p_value() < ALPHA
