"""Is one card, or one number of a bid, far too strong? Is one never worth choosing?

An appraisal of all the cards names the suspects, and each is then tried on fresh deals.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.branching import RANDOM, DealExperiment
from ..experiments.card_trials import CardTrials, SecondLook, Way
from ..experiments.card_uses import Use
from ..experiments.chunks import Rows
from ..figures.prices import Price
from ..figures.worths import Subject
from ..reports.words import gain_in, roughly, sentences, share
from ..statistics import ALPHA, Status, Threshold, all_of, mean_of, rate_of
from .cards import Appraisal, spreads_of
from .evidence import LEAST_SIMULATIONS, Evidence
from .outliers import FEWEST_OTHERS, Gap, dip_of, gap_of, groups_to_judge, lead_of, why_the_point
from .question import MOVER, TOO_FEW, Answer, FlawQuestion, cleared, game_to_watch, only_where

STRONG, DEAD = "strong-card", "dead-card"
CARD_KINDS = (STRONG, DEAD)
MOST_SUSPECTS = 3
# In spreads: what a card must be worth to go a long way to decide the game.
DECIDES = Threshold(0.25, 0.4)
# A number is too strong only if it is chosen in this share of its chances.
USUAL_NUMBER = 0.6
# Beside a choice by chance: how seldom a long search picks a dead card.
SHUNNED = Threshold(0.4, 0.2)
# Beside that again: a quick search that picks a card more often has cleared it.
FAVOURED = 0.7
# In spreads: what it costs to pick a dead card.
COSTLY = Threshold(0.02, 0.08)
# The share of the games in which a card lies on offer, and somebody can pay for it.
OUT_OF_REACH = Threshold(0.1, 0.03)
# Beside the easiest card: one that can be paid for this seldom has too few trials to show a gap.
SELDOM = 0.5
# The judge of a dead card thinks so many times as long.
JUDGING = 12
HAVING = {
    Way.TAKEN: "Taking {} rather than making another choice",
    Way.DEALT: "Getting {} in place of another card",
    Way.TURNED: "Turning up {} in place of another card",
    Way.NUMBER: "Choosing {} rather than making another choice",
}


class _Settled(FlawQuestion):
    """The appraisal has left no suspect."""

    def __init__(self, kind: str, answer: Answer) -> None:
        self.kind, self._answer = kind, answer
        flaw = "far too strong" if kind == STRONG else "never worth choosing"
        self.text = f"Is any card, or any number of a bid, {flaw}?"

    def screen(self, evidence: Evidence) -> Answer:
        return self._answer


class _Suspect(FlawQuestion):
    """One subject, which is judged among its `family`."""

    def __init__(
        self, first: Appraisal, subject: Subject, family: Sequence[Subject], way: Way
    ) -> None:
        self.subject, self.card = subject, subject.text
        self._first, self._family, self._way = first, family, way
        self.move = None if subject.verb is None else first.evidence.verbs[subject.verb]
        self._is, self._it = subject.verbed("is", "are"), subject.verbed("it", "one")

    def screen(self, evidence: Evidence) -> None:
        return None

    def _trials(self, gap: Gap[Subject] | None) -> CardTrials:
        return self._first.trials([self.subject, *([gap.nearest] if gap else [])], self._way)

    def _afresh(self, evidence: Evidence, rows: Rows) -> Appraisal:
        return Appraisal(evidence, self._first.experiment, rows)


class StrongCard(_Suspect):
    kind = STRONG

    def __init__(
        self,
        first: Appraisal,
        subject: Subject,
        family: Sequence[Subject],
        way: Way,
        gap: Gap[Subject],
    ) -> None:
        super().__init__(first, subject, family, way)
        self.text = f"{self._is.capitalize()} {subject.name} far too strong?"
        self.first_gap, self._experiment = gap, self._trials(gap)

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [self._experiment]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        return self.judge(self._afresh(evidence, rows[0]), risk)

    def judge(self, cards: Appraisal, risk: float) -> Answer:
        subject, way, worths = self.subject, self._way, cards.worths
        gap = lead_of(cards, subject, self._family, way)
        if gap is None:
            return TOO_FEW
        worth, nearest = worths.of(subject, way), worths.of(gap.nearest, way)
        # A card that each side gets several times does that much more to decide a game.
        times = max(worths.times(Use.HAD, subject) / cards.evidence.sides, 1.0)
        unit = worths.spreads["payoff"] / math.sqrt(times if subject.verb is None else 1.0)
        figure = f"{HAVING[way].format(self._it)} is worth {cards.said(worth)}."
        price = cards.price if cards.is_bought([subject], way) else None
        for_price = f" for its {price.column}" if price else ""
        # The table ranks by another figure, so its second row may be another card.
        next_best = f"One of the next best{for_price}, {gap.nearest.name}, "
        next_best += f"{gap.nearest.verbed('is', 'are')} worth {cards.said(nearest)}."
        status = all_of(gap.judge(risk), DECIDES.judge(worth, unit, risk))
        answer = Answer(status, sentences(figure, next_best), gap.size.mean / cards.unit)
        if reason := why_the_point(cards, subject, above=True):
            return cleared(answer, f"{subject.title} {reason}")
        if subject.verb is not None and (worths.uptake(subject, subject.verb) or 0) < USUAL_NUMBER:
            return cleared(answer, f"{figure} But bots often do better with another number.")
        gains, steps = worths.best_shown(subject, way)
        one = subject.verbed(subject.name, f"one of the {subject.name}")
        happens = {Way.TAKEN: "takes", Way.NUMBER: "chooses"}.get(way)
        moment = f"{MOVER} {happens} {one} here." if happens else f"{_capital(one)} has just come."
        if way == Way.DEALT and not np.isnan(gains).all() and not steps[np.nanargmax(gains)]:
            moment = f"A player is dealt {one}."
        return replace(
            answer,
            size=worth,
            measure=f"{'points' if cards.in_points else 'wins'} gained by having it",
            headline=f"{subject.title} {self._is} far too strong: "
            f"{HAVING[way].format(self._it).lower()} is worth {cards.said(worth)}.",
            detail=sentences(
                next_best,
                "Fresh deals were played both ways, with the same luck, so this is the cause.",
            ),
            advice=f"Make {subject.name} worth less or harder to get, or give everyone a like "
            "chance.",
            watch=game_to_watch(
                worths.rows,
                only_where(gains > 0, gains),
                f"{moment} Without it, and with the same luck, that side does worse.",
                steps,
            ),
        )


class DeadCard(_Suspect):
    """A long search must shun it, and be right to. One that `is_priced` needs no more.

    Any other must also lie far below the rest, since every game has a weakest card.
    """

    kind = DEAD

    def __init__(
        self, first: Appraisal, subject: Subject, family: Sequence[Subject], way: Way, verb: int
    ) -> None:
        super().__init__(first, subject, family, way)
        self.text = f"{self._is.capitalize()} {subject.name} never worth choosing?"
        self.move, self.favour = first.evidence.verbs[verb], first.worths.favour(subject, verb)
        bot = first.experiment.bot
        judge = BotName("search", JUDGING * min(bot.simulations or LEAST_SIMULATIONS, 50))
        self._look = SecondLook(
            bot, first.routes, judge, verb, subject.items, one_deal=first.experiment.one_deal
        )
        price = first.price
        self.is_priced = bool(price and verb in price.verbs and price.ease.get(subject, 1) < SELDOM)

    def gap(self, cards: Appraisal) -> Gap[Subject] | None:
        standings = cards.standings(self._family, self._way)
        if self._way == Way.NUMBER:
            return dip_of(self.subject, standings, cards.unit)
        return gap_of(self.subject, standings, cards.unit, above=False)

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [self._look] if self.is_priced else [self._look, self._trials(self.gap(self._first))]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        each, subject, first = rows[0], self.subject, self._first
        if not each["offers"].any():
            return Answer(Status.UNSETTLED, "It was not on offer beside another move.", np.inf)
        judged, spreads = each["judged"].sum() / each["offers"].sum(), spreads_of(evidence, each)
        favour = mean_of(judged * each["picked"], judged * each["by_chance"], 0.5)
        cost, loss = (mean_of(each[s], each["forced"], spreads[s]) for s in (first.scale, "payoff"))
        statuses = [
            SHUNNED.judge(favour, 1.0, risk),
            COSTLY.judge(cost, spreads[first.scale], risk),
        ]
        picked, by_chance = (each[n].sum() / each["offers"].sum() for n in ("picked", "by_chance"))
        figure = f"Given the choice, a long search picks {self._it} {picked:.0%} of the time, "
        figure += f"where chance would pick {self._it} {by_chance:.0%} of the time."
        in_points = first.in_points or first.scale == "lead"
        costs = f"costs {gain_in(cost, in_points)}"
        if loss.low > 0:
            cost, in_points, costs = (
                loss,
                first.in_points,
                f"costs {gain_in(loss, first.in_points)}",
            )
        apart = None
        if not self.is_priced:
            gap = self.gap(self._afresh(evidence, rows[1]))
            statuses.append(gap.judge(risk) if gap else Status.UNSETTLED)
            if gap and statuses[-1] == Status.NOT_FOUND:
                figure += f" It is not far below {gap.nearest.name}."
            apart = f"It is far worse than {gap.nearest.name}." if gap else None
        advice = (
            f"Make {subject.name} cheaper or worth more, or cut {subject.verbed('it', 'them')}."
        )
        if self._way == Way.NUMBER:
            advice = f"Make {subject.name} pay as the numbers beside it do, or do not offer it."
        one = subject.verbed(subject.name, f"one of the {subject.name}")
        return Answer(
            all_of(*statuses),
            figure,
            -favour.mean,
            cost,
            f"{'points' if in_points else 'wins'} lost by choosing it",
            f"{subject.title} {self._is} never worth choosing: picking {self._it} at the first "
            f"chance {costs}.",
            sentences(figure, apart, _price_of(first, subject)),
            advice,
            game_to_watch(
                each,
                only_where(~np.isnan(each["step"]) & (each["lead"] > 0), each["lead"]),
                f"{MOVER} passes over {one} here. With it, and the same luck, that side does "
                "worse.",
                each["step"],
            ),
        )


class UnaffordableCard(_Suspect):
    kind = DEAD

    def __init__(self, first: Appraisal, subject: Subject, price: Price) -> None:
        super().__init__(first, subject, first.cards, price.way)
        self.text = f"Is {subject.name} beyond anybody's means?"
        self.move, self._verbs = first.evidence.verbs[price.verbs[0]], price.verbs

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [replace(self._first.experiment, rates=())]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        cards, subject = self._afresh(evidence, rows[0]), self.subject
        laid = cards.worths.came_up(Use.LAID_OUT, subject)
        offered = cards.worths.came_up(Use.OFFERED, subject, self._verbs)
        reach = rate_of(np.where(laid, offered, np.nan))
        figure = f"Where it comes out, somebody can pay for it in {share(reach)}."
        steps = cards.worths.by_deal(Use.FIRST_LAID_OUT, subject)
        return Answer(
            OUT_OF_REACH.judge(reach, 1.0, risk),
            figure,
            -reach.mean,
            reach,
            "games in which it can be paid for",
            f"{subject.title} is never chosen: these bots can hardly ever afford it.",
            sentences(figure, _price_of(self._first, subject)),
            f"Make {subject.name} cheaper, or cut it.",
            game_to_watch(
                rows[0],
                only_where(laid > offered, laid - offered),
                f"{subject.title} has come out, and nobody can pay for it in the whole game.",
                steps,
            ),
        )


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _price_of(cards: Appraisal, subject: Subject) -> str | None:
    if not cards.price or subject not in cards.price.numbers:
        return None
    return f"Its {cards.price.column} is {roughly(cards.price.numbers[subject])}."


def _strong_suspects(cards: Appraisal) -> list[_Suspect]:
    found = []
    for family, way in groups_to_judge(cards):
        standings = cards.standings(family, way)
        for subject in sorted(standings, key=lambda each: -standings[each].low)[:2]:
            if (gap := lead_of(cards, subject, family, way)) and gap.size.mean > 0:
                suspect = StrongCard(cards, subject, family, way, gap)
                is_likely = gap.size.mean + gap.size.error > gap.far
                if is_likely and suspect.judge(cards, ALPHA).status != Status.NOT_FOUND:
                    found.append(suspect)
    return _distinct(sorted(found, key=lambda suspect: -suspect.first_gap.sureness))


def _dead_suspects(cards: Appraisal) -> list[_Suspect]:
    found = []
    for family, way in groups_to_judge(cards):
        standings = cards.standings(family, way)
        for subject, standing in standings.items():
            verbs = [
                v
                for v in cards.verbs_of(subject)
                if (v in cards.routes.takes) == (way == Way.TAKEN)
            ]
            is_low = standing.mean < median(each.mean for each in standings.values())
            if (
                not verbs
                or not (is_low or way == Way.NUMBER)
                or why_the_point(cards, subject, False)
            ):
                continue
            verb = min(verbs, key=lambda verb: cards.worths.favour(subject, verb))
            if cards.worths.favour(subject, verb) >= FAVOURED:
                continue
            suspect = DeadCard(cards, subject, family, way, verb)
            gap = None if suspect.is_priced else suspect.gap(cards)
            if gap and way == Way.NUMBER and cards.worths.favour(gap.nearest, verb) < FAVOURED:
                continue
            if suspect.is_priced or (gap and gap.size.mean > max(gap.far - gap.size.error, 0)):
                found.append(suspect)
    # A rank comes before its own cards.
    found.sort(key=lambda suspect: (suspect.subject.group != "rank", suspect.favour))
    return _distinct([*_out_of_reach(cards), *found])


def _out_of_reach(cards: Appraisal) -> Iterator[_Suspect]:
    """A card that the rules never let anyone take has no price to blame."""
    if price := cards.price:
        came_up = cards.worths.came_up
        far = [
            card
            for card in price.ease
            if came_up(Use.OFFERED, card, price.verbs).sum()
            <= 2 * OUT_OF_REACH.matters * came_up(Use.LAID_OUT, card).sum()
        ]
        near = [price.numbers[card] for card in price.ease if card not in far]
        for card in far:
            if price.numbers[card] > max(near, default=math.inf):
                yield UnaffordableCard(cards, card, price)


def _distinct(suspects: Sequence[_Suspect]) -> list[_Suspect]:
    """The first few that have no card in common."""
    kept: list[_Suspect] = []
    for suspect in suspects:
        own = suspect.subject
        if not any(k.subject.verb == own.verb and {*k.subject.items} & {*own.items} for k in kept):
            kept.append(suspect)
    return kept[:MOST_SUSPECTS]


def _without_suspects(cards: Appraisal | None, kind: str) -> Answer:
    """Cleared only if a gross flaw would have shown."""
    if cards is None:
        return TOO_FEW
    if not cards.ways and not cards.bids:
        return Answer(Status.SKIPPED, "No side is dealt a card, draws one or takes one.")
    groups = [(f, way) for f, way in groups_to_judge(cards) if len(f) > FEWEST_OTHERS]
    if not groups:
        return Answer(Status.SKIPPED, "There are too few kinds of card to say what is usual.")
    if cards.unit <= 0:
        return Answer(Status.SKIPPED, "The results of a deal do not vary.")
    family = [each for each in cards.cards if any(cards.frequency(each, w) for w in cards.ways)]
    family = cards.families["rank"] or family or groups[0][0]
    unit, worths = cards.worths.spreads["payoff"], [cards.worth(each)[1] for each in family]
    thin = sum(not worth.is_enough or worth.reach > DECIDES.matters * unit for worth in worths)
    if thin > len(family) / 4:
        return Answer(Status.UNSETTLED, f"{thin} of {len(family)} had too few trials.", math.inf)
    if cards.experiment.bot == RANDOM:
        return Answer(Status.UNSETTLED, "Bots that play at random cannot rule it out.", math.inf)
    figure = (
        "None is far above the rest." if kind == STRONG else "None is both shunned and far worse."
    )
    but = f"{thin} of {len(family)} had too few trials to tell." if thin else None
    return Answer(Status.NOT_FOUND, sentences(figure, but))


def card_questions(cards: Appraisal | None, kinds: Collection[str]) -> list[FlawQuestion]:
    questions: list[FlawQuestion] = []
    for kind, suspects_of in ((STRONG, _strong_suspects), (DEAD, _dead_suspects)):
        if kind in kinds:
            suspects, rest = suspects_of(cards) if cards else [], _without_suspects(cards, kind)
            questions += suspects
            if not suspects or rest.status == Status.UNSETTLED:
                questions.append(_Settled(kind, rest))
    return questions
