"""When a card, or a number of a bid, lies far from the rest, and when that is the game's point."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median, pvariance
from typing import Generic

from ..experiments.card_trials import Way
from ..experiments.card_uses import Use
from ..figures.worths import Subject
from ..statistics import Estimate, Key, Status, Threshold, around, sum_of
from .cards import Appraisal

# A gap is far if it is so many times the others' standard deviation, and so many times as wide as
# from the next card to the middle one. It must also be so many spreads.
DEVIATIONS, STEPS_UP, STEPS_DOWN, LEAST_GAP = 1.5, 2.0, 1.0, 0.15
# In parts of that width.
FAR = Threshold(0.6, 1.0)
# Fewer than this say nothing of what is usual. From the others, two may stand out, or be left out.
FEWEST_OTHERS, ENOUGH_TO_TRIM, ENOUGH_FOR_TWO = 3, 5, 8
# The end of a ladder, of cards or of a bid's numbers, may be this many times the step before it.
STEEPEST_END = 2.5
# A card is fought over if another side gets it this often, and at most this share of its worth
# then stays behind.
CHANGES_HANDS, STAYS_BEHIND = 1 / 3, 0.5
# A card is earned if it is the dearest, and can be taken this seldom beside the easiest.
EARNED = 0.25
# Of a penalty's copies that come out, this share come to a side unasked, and mostly cost it.
UNASKED, HURTS = 0.25, 0.5


@dataclass(frozen=True)
class Gap(Generic[Key]):
    """How far a subject lies beyond the `nearest` other, and the width that counts as `far`."""

    size: Estimate
    far: float
    nearest: Key

    def judge(self, risk: float) -> Status:
        return FAR.judge(self.size, self.far, risk)

    @property
    def height(self) -> float:
        return self.size.mean / self.far

    @property
    def sureness(self) -> float:
        """By how many errors it is more than harmless."""
        return (self.size.mean - FAR.harmless * self.far) / (self.size.error or 1e-9)


def gap_of(
    subject: Key, worths: Mapping[Key, Estimate], unit: float, above: bool
) -> Gap[Key] | None:
    """From all the others, or from all but one that stands out in the same way."""
    signed = {each: worth if above else worth.negated() for each, worth in worths.items()}
    if subject not in signed or unit <= 0:
        return None
    own = signed.pop(subject)
    # A figure that rests on a few trials would often come first by luck.
    ranked = sorted(signed, key=lambda each: signed[each].error - signed[each].mean)
    gaps = []
    for above_it in range(2 if len(worths) >= ENOUGH_FOR_TWO else 1):
        if len(rest := ranked[above_it:]) >= FEWEST_OTHERS:
            lesser = min([own, *map(signed.__getitem__, ranked[:above_it])], key=lambda w: w.mean)
            # One flaw at the other end must not hide this one.
            usual = [signed[each] for each in (rest[:-1] if len(rest) >= ENOUGH_TO_TRIM else rest)]
            size = sum_of(lesser, signed[rest[0]].negated())
            gaps.append(Gap(size, max(_far(usual, above), LEAST_GAP * unit), rest[0]))
    return max(gaps, key=lambda gap: gap.height, default=None)


def lead_of(
    cards: Appraisal, subject: Subject, family: Sequence[Subject], way: Way
) -> Gap[Subject] | None:
    """How far it lies above the rest, where far is also as much as an average card scores.

    A card of 3 points among cards of 1 and 2 wins many close games, and is not far above them.
    """
    gap = gap_of(subject, cards.standings(family, way), cards.unit, above=True)
    if gap is None or way == Way.NUMBER or not (cards.in_points or cards.scale == "lead"):
        return gap
    # Points that come from elsewhere would make that too much, so it stops at a spread.
    return replace(gap, far=max(gap.far, min(cards.worths.points_of_a_card, cards.unit)))


def _far(usual: list[Estimate], above: bool) -> float:
    """Luck alone would scatter equal cards, so that much is taken off."""
    means = [worth.mean for worth in usual]
    variance = max(pvariance(means) - median(worth.error**2 for worth in usual), 0.0)
    middle = median(means)
    step = max((w.mean - middle) * variance / (variance + w.error**2 or 1) for w in usual)
    far = max(DEVIATIONS * math.sqrt(variance), (STEPS_UP if above else STEPS_DOWN) * step)
    # Where the highest card wins a contest, each rank gains more than the one below it did.
    # Luck may have hidden the last of those steps, so the most that it is likely to be counts.
    last_step = sum_of(usual[0], usual[1].negated())
    return max(far, STEEPEST_END * (last_step.mean + last_step.reach)) if above else far


def dip_of(number: Subject, worths: Mapping[Subject, Estimate], unit: float) -> Gap[Subject] | None:
    """How far a number of a bid falls below its neighbours. A smooth curve has no dip."""
    order = list(worths)
    if number not in worths or len(order) < FEWEST_OTHERS or unit <= 0:
        return None
    at, own = order.index(number), worths[number].negated()
    if 0 < at < len(order) - 1:
        before, after = worths[order[at - 1]], worths[order[at + 1]]
        both = sum_of(before, after)
        size = sum_of(around(both.mean / 2, both.error / 2, both.deals), own)
        far = abs(before.mean - after.mean) / 2
        nearest = max(order[at - 1], order[at + 1], key=lambda each: worths[each].mean)
    else:
        nearest, beyond = order[1:3] if at == 0 else (order[-2], order[-3])
        size = sum_of(worths[nearest], own)
        far = STEEPEST_END * abs(worths[nearest].mean - worths[beyond].mean)
    return Gap(size, max(far, LEAST_GAP * unit), nearest)


def groups_to_judge(appraisal: Appraisal) -> Iterator[tuple[list[Subject], Way]]:
    """A suit that beats the others is trumps, so suits are left out."""
    for way in appraisal.ways:
        yield from ((appraisal.families[group], way) for group in ("rank", "card"))
    yield from ((numbers, Way.NUMBER) for numbers in appraisal.bids.values())


def why_the_point(appraisal: Appraisal, subject: Subject, above: bool) -> str | None:
    """Why a card that stands out is what the game is about. It follows the card's name."""
    if subject.verb is not None:
        return None
    times, is_ = appraisal.worths.times, subject.verbed("is", "are")
    if not above:
        kinds = [appraisal.card_list.kinds[item] for item in subject.items]
        cells = [cell for kind in kinds for cell in kind.columns.values()]
        hurts = times(Use.HURT, subject) >= HURTS * times(Use.UNASKED, subject)
        hurts |= any(isinstance(cell, int | float) and cell < 0 for cell in cells)
        if hurts and times(Use.UNASKED, subject) > UNASKED * times(Use.OUT, subject):
            return f"{is_} a penalty, which comes unasked to those who fail to avoid it."
        return None
    had = times(Use.HAD, subject)
    lost = times(Use.LOST, subject) / had if had else 0.0
    if lost >= CHANGES_HANDS and not _pays_even_if_lost(appraisal, subject):
        return f"{is_} fought over: {lost:.0%} of the time, it goes on to another side."
    price = appraisal.price
    if price and price.ease.get(subject, 1.0) < EARNED:
        dearest = max(price.numbers[card] for card, ease in price.ease.items() if ease)
        if price.numbers[subject] >= dearest:
            return f"{is_} earned: no card that is bought has a higher {price.column}."
    return None


def _pays_even_if_lost(appraisal: Appraisal, subject: Subject) -> bool:
    """As a card does that scores when it is played, whoever wins the trick."""
    worths, (way, worth) = appraisal.worths, appraisal.worth(subject)
    had, lost = (worths.by_deal(use, subject) for use in (Use.HAD, Use.LOST))
    if way is None or worth.mean <= 0:
        return False
    if_lost = worths.of(subject, way, deals=(had > 0) & (lost >= had))
    return bool(if_lost.deals) and if_lost.low > STAYS_BEHIND * worth.mean
