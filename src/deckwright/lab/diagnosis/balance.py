"""Flaws in who wins: a seat's edge, a runaway leader, a team's game that is too easy or hard."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.chunks import Rows
from ..statistics import ALPHA, FEWEST_DEALS
from .case import Case
from .evidence import Bar, Status, any_of, by_side, mean_of, rate_of
from .moves import survey_of
from .playing import GREEDY, RANDOM
from .probes import Probe, Survey
from .suspects import Reading, Suspect, Watch, best_deal, cleared, dismissed, share

# In scatters, from the table's average.
SEAT_EDGE = Bar(0.06, 0.15)
# How far a leader's wins are from a fair share to certainty.
HOLDS = {"third": Bar(0.65, 0.75), "half": Bar(0.78, 0.86)}
WHEN = {"third": "after a third of the game", "half": "at half-way"}
# A race has some length, mostly has a leader, and says more than the deal or the seats did.
LEAST_PLAYS, LEAST_LED, LEAST_NEWS = 6, 0.5, 0.1
# A skilled team's wins.
TOO_EASY, TOO_HARD = Bar(0.85, 0.9), Bar(0.1, 0.05)


class Surveyed(Suspect):
    """A flaw that shows in ordinary games between equals."""

    def __init__(self, bot: BotName) -> None:
        self._bot = bot

    def screen(self, case: Case) -> Reading | None:
        return dismissed(self.read(case, [case.sample(survey_of(case), FEWEST_DEALS)], ALPHA))

    def probes(self, case: Case) -> Sequence[Probe]:
        return [Survey(self._bot)]


class SeatEdge(Surveyed):
    kind = "seat-edge"
    question = "Does a seat or a side have an edge?"

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        payoffs, shape, unit = by_side(rows[0], "payoff"), case.shape, case.scatter(rows[0])
        if not unit:
            return Reading(Status.NOT_FOUND, "Every game was a draw.")
        edges = [mean_of(each, None, unit) for each in payoffs - payoffs.mean(axis=0)]
        sizes = [edge if edge.mean > 0 else edge.negated() for edge in edges]
        status = any_of(*(SEAT_EDGE.judge(size, unit, risk / 2 / case.sides) for size in sizes))
        at = max(range(case.sides), key=lambda side: (round(sizes[side].mean, 9), edges[side].mean))
        side, is_ahead = shape.sides[at], edges[at].mean > 0
        if shape.for_score:
            size, bars = edges[at], edges
            does = (
                f"does {case.said(sizes[at])} {'better' if is_ahead else 'worse'} than the average"
            )
        else:
            bars = [rate_of(each) for each in payoffs]
            size = bars[at]
            does = f"wins {share(size)}, where a fair share is {case.fair_share(rows[0]):.0%}"
        helped = "the others" if is_ahead else "it"
        return Reading(
            status,
            f"The {shape.place} furthest from fair, {side.name}, {does}.",
            sizes[at].mean / unit,
            size,
            f"{'points above the average' if shape.for_score else 'wins'} for {side.name}",
            f"{side.in_full.capitalize()} {'has an edge' if is_ahead else 'is handicapped'}: "
            f"it {does}.",
            "The same bot played in every seat.",
            f"Give {helped} a head start, or play several deals and let the first move go round.",
            Watch(
                best_deal(payoffs[at] * (1 if is_ahead else -1)),
                0,
                f"A game that goes {'well' if is_ahead else 'badly'} for {side.name}.",
            ),
            {each.in_full.capitalize(): bar for each, bar in zip(shape.sides, bars, strict=True)},
        )


class Runaway(Surveyed):
    kind = "runaway"
    question = "Does an early leader run away with it?"

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        each, fair = rows[0], 1 / case.sides
        held = {moment: rate_of(each[f"held.{moment}"]) for moment in ("start", *HOLDS)}
        led = {m: rate for m, rate in held.items() if rate.deals >= LEAST_LED * len(each["plays"])}
        statuses = {
            moment: bar.judge(led[moment].minus(fair), 1 - fair, risk / len(HOLDS))
            for moment, bar in HOLDS.items()
            if moment in led
        }
        if each["plays"].mean() < LEAST_PLAYS or not statuses:
            figure = "The game is too short, or its scores come too late, to have an early leader."
            return Reading(Status.NOT_FOUND, figure, -np.inf)
        status = any_of(*statuses.values())
        moment = [m for m in statuses if statuses[m] == status][0 if status == Status.FOUND else -1]
        figure = f"Whoever leads {WHEN[moment]} wins {share(held[moment])}."
        deal = best_deal(each[f"held.{moment}"])
        reading = Reading(
            status,
            figure,
            held["half"].mean,
            held[moment],
            f"wins for the leader {WHEN[moment]}",
            f"An early leader cannot be caught: {figure[0].lower()}{figure[1:]}",
            f"A fair share is {fair:.0%}. The rest of the game seldom changes the result.",
            "Let the stakes grow as the game goes on, help whoever is behind, or end it sooner.",
            Watch(deal, int(each[f"step.{moment}"][deal]), "The leader here goes on to win."),
            {WHEN[m].capitalize(): led[m] for m in statuses},
        )
        known = max(
            by_side(each, "win").mean(axis=1).max(), led["start"].mean if "start" in led else 0
        )
        if status != Status.NOT_FOUND and held[moment].mean < known + LEAST_NEWS:
            return cleared(reading, f"{figure} But the deal or the seat had told as much.")
        return reading


class Difficulty(Surveyed):
    def __init__(self, bot: BotName, too_easy: bool) -> None:
        super().__init__(bot)
        self._easy, self._word = too_easy, "easy" if too_easy else "hard"
        self.kind, self.question = f"too-{self._word}", f"Is it too {self._word} to win?"

    def screen(self, case: Case) -> Reading | None:
        if case.shape.always_wins:
            # Such a game is won by any score above 0, which is only a goal if it is all or nothing.
            scores = {
                float(score)
                for survey in (survey_of(case), Survey(RANDOM))
                for score in case.sample(survey, FEWEST_DEALS)["payoff.0"]
            }
            cooperative = case.rulebook.about.cooperative
            if not cooperative or len(scores - {0.0}) > 1 or min(scores) < 0:
                return Reading(Status.NOT_FOUND, "It is played for a score, with no goal to reach.")
        return super().screen(case)

    def probes(self, case: Case) -> Sequence[Probe]:
        """A rule of thumb may know more than the search does."""
        others = dict.fromkeys([GREEDY, *map(BotName, case.rulebook.strategies)])
        return [Survey(bot) for bot in (self._bot, RANDOM, *([] if self._easy else others))]

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        rates = [rate_of(each["win.0"]) for each in rows]
        best = rates[0] if self._easy else max(rates, key=lambda rate: rate.mean)
        bar = TOO_EASY if self._easy else TOO_HARD
        figure = f"Playing well, {case.who} wins {share(best)}."
        reading = Reading(
            bar.judge(best, 1, risk), figure, best.mean * (1 if self._easy else -1), best
        )
        if len(rates) == 1:
            return reading
        return replace(
            reading,
            measure="wins",
            headline=f"It is too {self._word} to win: {figure[0].lower()}{figure[1:]}",
            detail=f"Playing at random, it wins {share(rates[1])}."
            + " People who talk, or plan further ahead, may do better than bots."
            * (not self._easy),
            advice=f"{'Raise' if self._easy else 'Lower'} the goal, or give "
            f"{'less' if self._easy else 'more'} time or cards. “deckwright tune” can search the "
            "options for a win rate.",
            watch=Watch(
                best_deal(rows[0]["win.0"] * (1 if self._easy else -1)),
                0,
                f"A game that is {'won' if self._easy else 'lost'}, as most are.",
            ),
            bars={"Playing well": best, "Playing at random": rates[1]},
        )
