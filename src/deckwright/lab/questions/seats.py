"""Does a seat, a side or the dealer have an edge? One counts only if two kinds of bot show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...engine.players.bot_names import SIMULATIONS, BotName
from ..experiments.branching import GREEDY, RANDOM, DealExperiment
from ..experiments.chunks import Rows
from ..experiments.survey import Survey
from ..figures.bot_titles import bot_title
from ..figures.measures import bot_label
from ..figures.tally import Tally
from ..reports.parts import Finding
from ..reports.words import (
    amount,
    at_most,
    between,
    fair_share_is,
    gain_in,
    listed,
    sentences,
    share,
    these_bots,
    uncapitalised,
    with_bots,
)
from ..statistics import ALPHA, FEWEST_DEALS, Estimate, Status, Threshold, any_of, surely_not_zero
from .evidence import CONFIRMING, WORK, Evidence, by_side
from .question import (
    Answer,
    FlawQuestion,
    ask,
    dismissed,
    game_to_watch,
    only_where,
    thinkers_survey,
)

# In spreads, from the table's average. Between two sides that is 55% of the wins.
EDGE = Threshold(0.0, 0.1)
# The part of an edge that a second kind of bot must show.
SEEN_AGAIN = Threshold(0.0, 0.25)
# What a playtest may spend on each second opinion, at the usual effort.
WORK_TO_CONFIRM = 0.05 * WORK
SECOND_SEARCH = BotName("search", 50)
DEALER = "dealer-edge"


@dataclass(frozen=True)
class Edge:
    """What the side at `place`, or else the dealer, gets above the average. More is better."""

    place: int | None
    size: Estimate

    @property
    def extent(self) -> Estimate:
        return self.size if self.size.mean > 0 else self.size.negated()


def edges_in(tally: Tally) -> list[Edge]:
    """Each side's, and then any dealer's. None unless every bot has sat everywhere alike."""
    setup, metrics, fair = tally.setup, tally.metrics, tally.fair_share
    if fair is None or not (tally.run.rotate or len(set(tally.run.bots)) == 1):
        return []

    def in_points(name: str) -> Estimate:
        return metrics[name].negated() if setup.lowest_wins else metrics[name]

    edges = [
        Edge(at, in_points(f"score-edge.{side.key}"))
        if setup.for_score
        else Edge(at, metrics[f"win.{side.key}"].minus(fair))
        for at, side in enumerate(setup.sides)
    ]
    if DEALER in metrics and tally.is_general(DEALER):
        edges.append(Edge(None, in_points(DEALER)))
    return edges


def judge_seats(tally: Tally, risk: float) -> tuple[Status, Edge]:
    """Whether any side has an edge that matters, and the one that is furthest from fair."""
    edges = edges_in(tally)
    sides = [edge for edge in edges if edge.place is not None]
    # Each edge is tested both ways.
    statuses = [EDGE.judge(edge.extent, tally.spread, risk / 2 / len(edges)) for edge in sides]
    status = any_of(*statuses) if tally.spread else Status.NOT_FOUND
    found = [edge for edge, each in zip(sides, statuses, strict=True) if each == Status.FOUND]
    return status, max(found or sides, key=lambda e: (round(e.extent.mean, 9), e.size.mean))


def _standing(tally: Tally, edge: Edge) -> str:
    """Such as "wins 58% of games (55% to 61%), where a fair share is 50%"."""
    setup = tally.setup
    if edge.place is None or setup.for_score:
        does = "better" if edge.size.mean > 0 else "worse"
        if not edge.extent.high:
            return "does just as well as the average"
        return f"does {gain_in(edge.extent, True)} {does} than the average"
    wins = tally.metrics[f"win.{setup.sides[edge.place].key}"]
    return f"wins {share(wins)}, where a fair share is {tally.fair_share:.0%}"


def _claim(tally: Tally, edge: Edge) -> str:
    name = "the dealer" if edge.place is None else tally.setup.sides[edge.place].name
    return f"{name} {'has an edge' if edge.size.mean > 0 else 'is handicapped'}"


class _SameEdge(FlawQuestion):
    """Does another kind of bot show it too?"""

    def __init__(self, edge: Edge, bot: BotName) -> None:
        self._edge, self._bot = edge, bot

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [DealExperiment(self._bot)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        tally = evidence.tally(DealExperiment(self._bot), rows[0])
        again = next(edge for edge in edges_in(tally) if edge.place == self._edge.place)
        size = again.size if self._edge.size.mean > 0 else again.size.negated()
        status = SEEN_AGAIN.judge(size, self._edge.extent.mean, risk)
        return Answer(status, f"With {bot_label(self._bot)} bots it {_standing(tally, again)}.")


class SecondOpinions:
    """Asks other kinds of bot than those that `played`, the quick ones first, until one agrees."""

    def __init__(self, evidence: Evidence, played: Sequence[BotName], work: float) -> None:
        self._evidence, self._work = evidence, work
        kinds = {"search" if bot.kind in SIMULATIONS else bot.kind for bot in played}
        everyone = [GREEDY, RANDOM, SECOND_SEARCH]
        self._bots = [bot for bot in everyone if bot.kind not in kinds] or everyone
        self._given: dict[tuple[int | None, bool], Answer] = {}

    def on(self, edge: Edge) -> Answer:
        """FOUND if one agrees, and DISPUTED if none does."""
        key = edge.place, edge.size.mean > 0
        if key not in self._given:
            self._given[key] = self._ask_around(edge)
        return self._given[key]

    def _ask_around(self, edge: Edge) -> Answer:
        if not self._evidence.simulator.can_play:
            return Answer(Status.UNSETTLED, "No other kind of bot was tried.")
        answers = []
        for bot in self._bots:
            answer = ask(_SameEdge(edge, bot), self._evidence, CONFIRMING, self._work, ALPHA)
            if answer.status == Status.FOUND:
                return answer
            answers.append(answer)
        status = any_of(*(answer.status for answer in answers))
        figures = sentences(*dict.fromkeys(answer.figure for answer in answers))
        return Answer(Status.DISPUTED if status == Status.NOT_FOUND else status, figures)


@dataclass(frozen=True)
class _EdgeAnswer(Answer):
    edge: Edge | None = None


class SeatEdge(FlawQuestion):
    kind = "seat-edge"
    text = "Does a seat or a side have an edge?"

    def __init__(self, bot: BotName) -> None:
        self._bot = bot

    def screen(self, evidence: Evidence) -> Answer | None:
        rows = evidence.sample(thinkers_survey(evidence), FEWEST_DEALS)
        return dismissed(self.read(evidence, [rows], ALPHA))

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [Survey(self._bot)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        tally, setup = evidence.tally(Survey(self._bot), rows[0]), evidence.setup
        if not tally.spread:
            return Answer(Status.NOT_FOUND, "Every game was a draw.")
        status, edge = judge_seats(tally, risk)
        place, is_ahead, standing = edge.place or 0, edge.size.mean > 0, _standing(tally, edge)
        side = setup.sides[place]
        bars = [tally.metrics[f"win.{each.key}"] for each in setup.sides]
        if setup.for_score:
            bars = [each.size for each in edges_in(tally) if each.place is not None]
        payoffs, won = by_side(rows[0], "payoff"), by_side(rows[0], "won")[place]
        lead = (payoffs[place] - payoffs.mean(axis=0)) * (1 if is_ahead else -1)
        who, ends = evidence.side_name(place).capitalize(), "wins" if is_ahead else "does not win"
        return _EdgeAnswer(
            status,
            f"The {setup.place} furthest from fair, {side.name}, {standing}.",
            edge.extent.mean / tally.spread,
            bars[place],
            f"{'points above the average' if setup.for_score else 'wins'} for {side.name}",
            f"{_claim(tally, edge).replace(side.name, side.in_full).capitalize()}: it {standing}.",
            "The same bot played in every seat.",
            f"Give {'the others' if is_ahead else 'it'} a head start, or play several deals and "
            "let the first move go round.",
            game_to_watch(
                rows[0],
                only_where(won == is_ahead, lead),
                f"{who} {ends}, with the same bot in every seat. Look for "
                f"what its place at the table {'gives' if is_ahead else 'costs'} it.",
            ),
            {each.in_full.capitalize(): bar for each, bar in zip(setup.sides, bars, strict=True)},
            edge=edge,
        )

    def confirm(self, evidence: Evidence, found: Answer, work: float) -> Answer:
        assert isinstance(found, _EdgeAnswer)
        assert found.edge is not None
        second = SecondOpinions(evidence, [self._bot], work).on(found.edge)
        if second.status == Status.FOUND:
            return replace(found, detail=f"{found.detail} {second.figure}")
        bots = bot_title(bot_label(self._bot))
        figure = f"With {bots} bots, {uncapitalised(found.figure)} {second.figure}"
        return Answer(second.status, figure)


def seat_findings(tally: Tally, others: SecondOpinions, risk: float = ALPHA) -> Iterator[Finding]:
    """The same question, put to a playtest's games."""
    edges = edges_in(tally)
    if edges and not edges[0].size.is_enough:
        headline = f"Too few games to judge the {tally.setup.place}s."
        yield Finding("seats-unknown", "win", "note", headline)
    elif edges:
        sure = surely_not_zero({edge.place: edge.size for edge in edges}, risk)
        yield _seats(tally, others, risk, is_uneven=bool(sure - {None}))
        if edges[-1].place is None:
            yield _dealer(tally, edges[-1], others if None in sure else None)


def _seats(tally: Tally, others: SecondOpinions, risk: float, is_uneven: bool) -> Finding:
    setup, (status, edge) = tally.setup, judge_seats(tally, risk)
    if status == Status.FOUND:
        second, figures = others.on(edge), _best_and_worst(tally)
        # The figures name two sides, so "it" would not say which is meant.
        name = setup.sides[edge.place or 0].name
        if second.status != Status.FOUND:
            second = replace(second, figure=second.figure.replace(" bots it ", f" bots, {name} "))
            return _unconfirmed("seats-unconfirmed", setup.payoff, tally, edge, figures, second)
        headline = with_bots(tally.run, f"{_claim(tally, edge)}.")
        again = second.figure.replace(" bots it ", f" bots too, {name} ")
        detail = f"{figures} The gap is too large to be luck. {again}"
        return Finding("seats-unfair", setup.payoff, "warning", headline, detail)
    if is_uneven and status == Status.NOT_FOUND:
        headline = with_bots(tally.run, f"the {setup.place}s are close to fair.")
        detail = f"{_best_and_worst(tally)} The gap is too large to be luck, but it is small."
        return Finding("seats-nearly-fair", setup.payoff, "good", headline, detail)
    bound = max(each.size.bound for each in edges_in(tally) if each.place is not None)
    limit = f"{at_most(bound, True)} of a fair share of the wins, which is {tally.fair_share:.0%}"
    if setup.for_score:
        limit = f"{at_most(bound, False)} points of the average score"
    headline = with_bots(tally.run, f"no {setup.place} was found to have an edge.")
    detail = f"Each {setup.place} is within {limit}."
    if status == Status.UNSETTLED:
        detail += " It would take more games to rule one out."
        return Finding("seats-fair", "win", "note", headline, detail)
    return Finding("seats-fair", "win", "good", headline, detail)


def _best_and_worst(tally: Tally) -> str:
    setup, said = tally.setup, []
    order = sorted(edges_in(tally)[: len(setup.sides)], key=lambda edge: edge.size.mean)
    # The one that is further from fair is the news.
    ends = sorted((order[-1], order[0]), key=lambda edge: -round(edge.extent.mean, 9))
    for side in (setup.sides[edge.place or 0] for edge in ends):
        does = f"wins {amount(tally.metrics[f'win.{side.key}'], True)} of games"
        if setup.for_score:
            does = f"scores {amount(tally.metrics[f'score.{side.key}'], False)} ({does})"
        said.append(f"{side.in_full} {does}")
    return f"{listed(said).capitalize()}.{fair_share_is(tally.fair_share)}"


def _unconfirmed(
    kind: str, about: str, tally: Tally, edge: Edge, figures: str, second: Answer
) -> Finding:
    others = "other bots do not show that"
    if second.status != Status.DISPUTED:
        others = "no other kind of bot has confirmed that"
    headline = with_bots(tally.run, f"{_claim(tally, edge)}, but {others}.")
    doubt = f"So it may come from how {these_bots(tally.run)} play, and not from the rules."
    return Finding(kind, about, "note", headline, sentences(figures, second.figure, doubt))


def _dealer(tally: Tally, edge: Edge, others: SecondOpinions | None) -> Finding:
    """There are `others` to ask only if the edge is too large to be luck."""
    dealer, points = "dealer's side" if tally.setup.partners else "dealer", tally.metrics[DEALER]
    if others is None:
        headline = with_bots(tally.run, "the dealer was not found to have an edge.")
        detail = f"In a deal, the {dealer} is within {at_most(points.bound, False)} points of the "
        return Finding("no-dealer-edge", DEALER, "good", headline, f"{detail}others' average.")
    more = "more" if points.mean > 0 else "fewer"
    gets = f"It very likely gets {between(points, False)} points {more} than the others' average."
    if (second := others.on(edge)).status != Status.FOUND:
        return _unconfirmed("dealer-edge-unconfirmed", DEALER, tally, edge, gets, second)
    does = "better" if edge.size.mean > 0 else "worse"
    headline = with_bots(tally.run, f"the {dealer} does {does} in a deal.")
    return Finding(DEALER, DEALER, "change", headline, f"{gets} {second.figure}")
