"""What is each card worth? `card_flaws` asks whether one of them is a flaw."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean

from ...engine.players.bot_names import BotName
from ...kit.moves import CARD, NUMBER
from ..experiments.branching import RANDOM
from ..experiments.card_routes import Census, routes_of
from ..experiments.card_trials import MOST_BRANCHES, CardTrials, Way
from ..experiments.card_uses import Use
from ..experiments.chunks import Rows
from ..figures.prices import Price, price_of
from ..figures.worths import Scale, Subject, Worths, families_of
from ..reports.words import worth_in
from ..statistics import UNMEASURED, Estimate, slope_of, spread_of
from .evidence import FIRST_DEALS, LEAST_SIMULATIONS, PILOT_DEALS, SCREENING, Evidence, by_side

# The search thinks as long as lets about so many games fit into the work, within limits.
GAMES_TO_FIT, MOST_SIMULATIONS = 8_000, 100
# About so many other games are played for each deal.
BRANCHES = 12
# A very short game has all the trials that it needs long before the work is spent.
LEAST_WORK_OF_A_DEAL = 75_000
# A rare card is tried up to so many times as eagerly as the average one.
MOST_EAGER = 4
# A move with more numbers than this has too few trials of each.
MOST_NUMBERS = 30
CARD_WAYS = (Way.TAKEN, Way.DEALT, Way.TURNED)


def spreads_of(evidence: Evidence, rows: Rows) -> dict[Scale, float]:
    """In a match, of one deal."""
    payoff = spread_of(by_side(rows, "payoff")) if evidence.setup.match else evidence.spread(rows)
    return {"payoff": payoff, "lead": spread_of(by_side(rows, "lead"))}


class Appraisal:
    """What some rows of an `experiment` say about each card."""

    def __init__(self, evidence: Evidence, experiment: CardTrials, rows: Rows) -> None:
        self.evidence, self.experiment, self.routes = evidence, experiment, experiment.routes
        self.worths = Worths(rows, spreads_of(evidence, rows))
        setup, self.card_list = evidence.setup, evidence.rulebook.card_list
        kit = evidence.rulebook.blank(evidence.rules).kit
        self.families = families_of(self.card_list, kit.cards)
        self.cards = self.families["card"]
        self.in_points = setup.for_score or setup.match
        # Wins level off for a strong card, and vary more. So cards are set side by side in points:
        # by the lead, unless it is a side's own score that is played for.
        is_raced = not (setup.team or setup.for_score) and (setup.match or kit.best_score_wins)
        self.scale: Scale = "lead" if is_raced else "payoff"
        self.unit = self.worths.spreads[self.scale]
        self._verbs = evidence.rulebook.verbs

    def said(self, change: Estimate) -> str:
        return worth_in(change, self.in_points)

    def frequency(self, subject: Subject, way: Way) -> float:
        """How often in a deal it comes, or could be picked, in this way."""
        if way in (Way.TAKEN, Way.NUMBER):
            verbs = self.routes.takes if subject.verb is None else [subject.verb]
            return self.worths.times(Use.OFFERED, subject, verbs) if verbs else 0.0
        return self.worths.times(Use.DEALT if way == Way.DEALT else Use.TURNED, subject)

    @cached_property
    def ways(self) -> list[Way]:
        """The way by which most kinds of card come is first, or else the commonest."""

        def reach(way: Way) -> tuple[bool, float, float]:
            kinds = sum(self.frequency(card, way) > 0 for card in self.cards)
            times = sum(self.frequency(card, way) for card in self.cards)
            if way == Way.TAKEN and kinds:
                times = sum(self.worths.times(Use.CHOSEN, c, self.routes.takes) for c in self.cards)
            return way != Way.TURNED, min(kinds / len(self.cards), 0.8), times

        return sorted((way for way in CARD_WAYS if reach(way)[2]), key=reach, reverse=True)

    def worth(self, subject: Subject) -> tuple[Way | None, Estimate]:
        """In the first of the ways that has a figure for it."""
        for way in self.ways if subject.verb is None else [Way.NUMBER]:
            if (found := self.worths.of(subject, way)).deals:
                return way, found
        return None, UNMEASURED

    @cached_property
    def bids(self) -> dict[int, list[Subject]]:
        """By verb, the numbers of each move that names one and takes no card by it."""
        found = {
            verb.index: self.worths.numbers(self.evidence.rulebook, verb.index)
            for verb in self._verbs
            if verb.takes == NUMBER and verb.index not in self.routes.takes
        }
        return {
            verb: numbers for verb, numbers in found.items() if 1 < len(numbers) <= MOST_NUMBERS
        }

    def verbs_of(self, subject: Subject) -> list[int]:
        """Those with which it was on offer."""
        verbs = [v.index for v in self._verbs if v.takes == CARD or v.index in self.routes.takes]
        verbs = verbs if subject.verb is None else [subject.verb]
        return [verb for verb in verbs if self.worths.times(Use.OFFERED, subject, [verb])]

    @cached_property
    def price(self) -> Price | None:
        """Of taking a card, or else of playing one from the hand."""
        routes = self.routes
        ways = [(routes.takes, Way.TAKEN)] if routes.takes else []
        ways += [((verb,), Way.DEALT) for verb in routes.plays]
        prices = (price_of(self.worths, self.card_list, self.cards, *way) for way in ways)
        return next(filter(None, prices), None)

    def is_bought(self, subjects: Sequence[Subject], way: Way) -> bool:
        price = self.price
        return bool(price and way == price.way and all(each in price.numbers for each in subjects))

    def standings(self, subjects: Sequence[Subject], way: Way) -> dict[Subject, Estimate]:
        """Those that have a figure, less what is usual for their price if they are bought."""
        found = {each: self.worths.of(each, way, self.scale) for each in subjects}
        found = {each: worth for each, worth in found.items() if worth.deals}
        if not self.is_bought(subjects, way) or not self.price:
            return found
        prices = self.price.numbers
        slope = max(slope_of([(prices[card], worth.mean) for card, worth in found.items()]), 0.0)
        return {card: worth.minus(slope * prices[card]) for card, worth in found.items()}

    def trials(self, focus: Collection[Subject] = (), only: Way | None = None) -> CardTrials:
        """The experiment that tries each card about as often, and those in `focus` more often."""
        kinds, ways = len(self.card_list.kinds), [way for way in self.ways if only in (None, way)]
        covered = {way: [c for c in self.cards if self.frequency(c, way)] for way in CARD_WAYS}
        # What turns up on the table is the mover's only if nobody gets it in another way.
        others = {*covered[Way.TAKEN], *covered[Way.DEALT]}
        covered[Way.TURNED] = [card for card in covered[Way.TURNED] if card not in others]
        shares = {way: 2.0 if way == ways[0] else 1.0 for way in ways if covered[way]}
        bids = self.bids if only in (None, Way.NUMBER) else {}
        if only == Way.NUMBER:
            bids = {verb: bids[verb] for verb in bids if any(s.verb == verb for s in focus)}
        numbers = sum(min(len(each), MOST_BRANCHES) for each in bids.values())
        each = BRANCHES / max(numbers + sum(shares[way] * len(covered[way]) for way in shares), 1)
        rates = [[0.0] * kinds for _ in CARD_WAYS] + [[0.0] * len(self._verbs)]
        wanted = {item for subject in focus for item in subject.items}
        for way, share in shares.items():
            least = fmean(self.frequency(card, way) for card in covered[way]) / MOST_EAGER
            boost = max(len(covered[way]) / 2 / max(len(wanted), 1), 1.0)
            for card in covered[way] if way == Way.TURNED else self.cards:
                eager = boost if card.items[0] in wanted else 1.0
                rates[way][card.items[0]] = (
                    eager * share * each / max(self.frequency(card, way), least)
                )
        for verb, subjects in bids.items():
            rates[Way.NUMBER][verb] = each / max(self.frequency(s, Way.NUMBER) for s in subjects)
        rounded = (tuple(float(f"{min(rate, 1.0):.2g}") for rate in line) for line in rates)
        return replace(self.experiment, rates=tuple(rounded))


def appraiser(evidence: Evidence, work: float) -> BotName:
    """A search that is quick enough for the many games that this takes."""
    cost = evidence.cost_of_thought(_choices_in_a_deal(evidence))
    simulations = int(work / GAMES_TO_FIT / cost)
    return BotName("search", min(max(simulations, LEAST_SIMULATIONS), MOST_SIMULATIONS))


def can_appraise(evidence: Evidence, work: float) -> bool:
    """Whether the work stretches to the few deals that an appraisal plays in any case."""
    game = evidence.cost_of_thought(_choices_in_a_deal(evidence)) * LEAST_SIMULATIONS
    return work >= FIRST_DEALS * BRANCHES * game


def appraise_cards(evidence: Evidence, work: float, bot: BotName | None = None) -> Appraisal:
    floor, one_deal = evidence.budget.left - work, evidence.setup.match
    bot = bot or appraiser(evidence, work)
    census = evidence.sample(Census(RANDOM, one_deal=one_deal), PILOT_DEALS)
    routes = routes_of(census, evidence.rulebook.blank(evidence.rules))
    pilot = CardTrials(bot, routes, one_deal=one_deal)
    deals = min(max(int(work / 20 / evidence.cost(pilot)), FIRST_DEALS), 2 * PILOT_DEALS)
    first = Appraisal(evidence, pilot, evidence.first(pilot, deals, SCREENING))
    trials = first.trials()
    if not any(map(any, trials.rates)) or evidence.budget.left <= floor:
        return first
    cost, most = evidence.cost(trials), max(work / LEAST_WORK_OF_A_DEAL, 10 * PILOT_DEALS)
    deals = int(min(FIRST_DEALS + max(evidence.budget.left - floor, 0) / cost, most))
    return Appraisal(evidence, trials, evidence.first(trials, deals, SCREENING))


def _choices_in_a_deal(evidence: Evidence) -> float:
    """No more than its steps."""
    choices = evidence.careless["choices"]
    return min(float(choices.mean()) if len(choices) else 0.0, evidence.steps_in_a_deal)
