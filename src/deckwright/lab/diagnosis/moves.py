"""Flaws of one kind of move: it decides the game, or is never or always worth making."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.chunks import Rows
from ..statistics import ALPHA, FEWEST_DEALS
from .case import Case
from .evidence import Bar, Status, all_of, by_side, mean_of, rate_of, scatter_of
from .playing import RANDOM
from .probes import ALWAYS, NEVER, Denial, Habits, Probe, Survey
from .suspects import Reading, Suspect, Watch, best_deal, cleared, dismissed, share

# A decisive move comes up in many games, once or twice, and whoever can make it does.
LEAST_GAMES, MOST_TIMES, LEAST_UPTAKE = 0.25, 2.0, 0.75
# The share of its maker's rivals that may make it too.
MOST_FOLLOWERS = 0.35
# In scatters: its maker's edge, what the move itself causes, and the gain on the standing before.
EDGE, CAUSE, LIFT = Bar(0.3, 0.5), Bar(0.25, 0.5), Bar(0.15, 0.35)

# In scatters: a habit that costs nothing, one that costs, and what breaking it can ever gain.
FREE, COSTLY, NO_RIGHT_MOMENT = Bar(0.1, 0.04), Bar(0.03, 0.1), Bar(0.06, 0.03)
# Search that breaks a habit in more of its chances than this has reasons, or sees no difference.
MOST_BREAKS = 0.35
# And from this many, any gain that is sure shows a real choice, however small beside the luck.
COMMON_BREAKS = 0.15
MOSTLY = 0.75


def survey_of(case: Case) -> Survey:
    return Survey(case.thinker, opinions=True)


class DecisiveMove(Suspect):
    """In a match, it is looked for in the points of the first deal."""

    kind = "decisive-move"

    def __init__(self, case: Case, verb: int, bot: BotName) -> None:
        self.move, self._verb, self._bot = case.verbs[verb], verb, bot
        self.question = f"Does “{self.move}” decide the game?"

    def screen(self, case: Case) -> Reading | None:
        survey = Survey(self._bot, one_deal=True) if case.shape.match else survey_of(case)
        return dismissed(self.read(case, [case.sample(survey, FEWEST_DEALS)], ALPHA))

    def probes(self, case: Case) -> Sequence[Probe]:
        return [Denial(self._bot, one_deal=case.shape.match, verb=self._verb)]

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        each, name = rows[0], f"“{self.move}”"
        edges, lifts, steps, made, takers, offered = (
            each[f"{what}.{self._verb}"]
            for what in ("edge", "lift", "step", "made", "takers", "offered")
        )
        came_up, average = ~np.isnan(edges), float(by_side(each, "payoff").mean())
        for_score = case.shape.for_score or case.shape.match
        unit = scatter_of(each) if case.shape.match else case.scatter(each)
        # A team's edge is all that it got, and a rival's is counted from the average.
        par = average if case.shape.team else 0.0
        edge = mean_of(edges - par, None, unit)
        cause = mean_of(edges - each.get("denied", edges * np.nan), None, unit)
        lift = mean_of(lifts, None, unit)
        status = all_of(
            EDGE.judge(edge, unit, risk),
            CAUSE.judge(cause, unit, risk),
            LIFT.judge(lift, unit, risk),
        )
        reading = Reading(status, "", edge.mean / (unit or 1))
        if len(edges) >= FEWEST_DEALS:
            if came_up.mean() < LEAST_GAMES:
                return cleared(reading, f"It is chosen in {came_up.mean():.0%} of games.")
            if (times := made[came_up].mean()) > MOST_TIMES:
                return cleared(reading, f"It is an ordinary move, made {times:.0f} times a game.")
            if takers[came_up].mean() - 1 > MOST_FOLLOWERS * (case.sides - 1):
                return cleared(reading, "Its maker's rivals often make it too.")
            if takers.sum() < LEAST_UPTAKE * offered.sum():
                return cleared(reading, "Many who could make it choose not to.")
        game = "deal" if case.shape.match else "game"
        if for_score:
            size, bars = edge, {}
            does = f"ends the {game} {case.said(edge, True)} better off than the average"
        else:
            size = rate_of(np.clip(edges - par + average, 0, 1))
            does = f"wins {share(size)}"
            denied = np.clip(each.get("denied", edges * np.nan) - par + average, 0, 1)
            bars = {f"Making {name}": size, "Playing on without it": rate_of(denied)}
        maker = f"{case.who}, when it plays" if case.shape.team else "whoever plays"
        figure = f"{maker.capitalize()} {name}{',' * case.shape.team} {does}."
        stands_out, lifts_maker = edge.mean > EDGE.harmless * unit, lift.mean > LIFT.harmless * unit
        if stands_out and not lifts_maker:
            figure += " But its maker was already ahead, or it only ends the game."
        elif CAUSE.judge(cause, unit, risk) == Status.NOT_FOUND:
            figure += f" The move itself is worth {case.said(cause, for_score)}."
        usual = "The usual rate" if case.shape.team else "A fair share"
        deal = best_deal(np.minimum(edges - each.get("denied", edges), lifts))
        return replace(
            reading,
            figure=figure,
            size=size,
            measure="points above the average" if for_score else "wins for its maker",
            headline=f"{name} largely decides the {game}: {figure[0].lower()}{figure[1:]}",
            detail=("" if for_score else f"{usual} is {average:.0%}. ")
            + "The move is the cause: played on both ways from the same positions, it was worth "
            f"{case.said(cause, for_score)}. It comes up in {came_up.mean():.0%} of {game}s.",
            advice=f"Make {name} worth less or cost more, or give everyone a like chance of it.",
            watch=Watch(
                deal,
                int(np.nan_to_num(steps[deal])),
                f"{name} is played next. Without it, its maker did worse with the same cards.",
            ),
            lingers=stands_out and lifts_maker,
            bars=bars,
        )


def _claims_a_win(case: Case, rows: Rows, verb: int) -> bool:
    """Going out, or knocking when ahead, is how a game is won and no flaw."""
    careless = case.sample(Survey(RANDOM), FEWEST_DEALS)
    spurned = (careless[f"chances.{verb}"] - careless[f"chosen.{verb}"]).sum()
    return bool(
        not case.shape.for_score
        and rows[f"closed.{verb}"].sum() > MOSTLY * rows[f"chosen.{verb}"].sum()
        and careless[f"prolonged.{verb}"].sum() >= MOSTLY * spurned
        and mean_of(rows[f"lift.{verb}"]).mean < LIFT.harmless * case.scatter(rows)
    )


class Habit(Suspect):
    """One habit must cost nothing, and the opposite one must cost.

    A bot that uses a move badly loses nothing by giving it up. So the moments at which breaking
    the habit is clearly right must also be worth next to nothing.
    """

    def __init__(self, case: Case, verb: int, habit: str) -> None:
        self.move, self._verb, self._habit = case.verbs[verb], verb, habit
        self.kind = "dead-move" if habit == NEVER else "automatic-move"
        self.question = f"Is “{self.move}” {habit} worth making?"
        self.claim = f"“{self.move}” is {habit} worth making"
        # The other verb of a pair that is only offered together, and its opposite flaw.
        self.twin: int | None = None
        self.mirror: Habit | None = None

    def screen(self, case: Case) -> Reading | None:
        rows = case.sample(survey_of(case), FEWEST_DEALS)
        chosen, chances = (rows[f"{what}.{self._verb}"].sum() for what in ("chosen", "chances"))
        automatic = self._verb if self._habit == ALWAYS else self.twin
        if automatic is not None and _claims_a_win(case, rows, automatic):
            figure = f"“{case.verbs[automatic]}” only ends a game that its maker has won."
            return Reading(Status.NOT_FOUND, figure)
        if np.count_nonzero(rows[f"offered.{self._verb}"]) < FEWEST_DEALS:
            return None
        uptake, gain = chosen / chances, self._right_moments(case, rows)
        if (uptake if self._habit == NEVER else 1 - uptake) > MOST_BREAKS:
            return Reading(Status.NOT_FOUND, f"Search makes it in {uptake:.0%} of its chances.")
        return dismissed(gain)

    def probes(self, case: Case) -> Sequence[Probe]:
        return [Habits(case.thinker, opinions=True, verb=self._verb, suspected=self._habit)]

    def _right_moments(self, case: Case, rows: Rows) -> Reading:
        unit, never = case.scatter(rows), self._habit == NEVER
        gains = rows[f"{'right' if never else 'wrong'}.{self._verb}"]
        gain = mean_of(gains, rows[f"offered.{self._verb}"], unit / 2)
        doing = "Making it" if never else "Turning it down"
        chosen, chances = (rows[f"{what}.{self._verb}"].sum() for what in ("chosen", "chances"))
        is_common = (chosen if never else chances - chosen) >= COMMON_BREAKS * chances
        pays = is_common and mean_of(gains, rows[f"offered.{self._verb}"]).low > 0
        return Reading(
            Status.NOT_FOUND if pays else NO_RIGHT_MOMENT.judge(gain, unit, ALPHA),
            f"{doing} at the right moments gains {case.said(gain)}.",
            -gain.mean / (unit or 1),
        )

    def read(self, case: Case, rows: Sequence[Rows], risk: float) -> Reading:
        each, name, habit = rows[0], f"“{self.move}”", self._habit
        unit, other = case.scatter(each), ALWAYS if habit == NEVER else NEVER
        chosen, chances = (each[f"{what}.{self._verb}"].sum() for what in ("chosen", "chances"))
        if not chances:
            return Reading(Status.UNSETTLED, "It was not offered beside another move.", np.inf)
        costs = {h: mean_of(each[f"cost.{h}"], each[f"sides.{h}"], unit) for h in (NEVER, ALWAYS)}
        moments, free = self._right_moments(case, each), FREE.judge(costs[habit], unit, risk)
        figure = f"{habit.capitalize()} making it costs {case.said(costs[habit])}"
        figure += f", and {other} making it costs {case.said(costs[other])}."
        if moments.status == Status.NOT_FOUND and free != Status.NOT_FOUND:
            figure = moments.figure
        # Search may do worse than the habit, and a negative cost would be hard to read.
        price = (
            f"gains {case.who} {case.said(costs[habit].negated())} over the way that search plays"
            if costs[habit].high < 0
            else f"costs {case.who} {case.said(costs[habit])}"
        )
        step = each[f"{'spurned' if habit == NEVER else 'step'}.{self._verb}"]
        deal = best_deal(np.where(np.isnan(step), np.nan, each[f"cost.{other}"]))
        return Reading(
            all_of(free, COSTLY.judge(costs[other], unit, risk), moments.status),
            figure,
            min(-costs[habit].mean / (unit or 1), moments.severity),
            costs[habit],
            f"{'points' if case.shape.for_score else 'wins'} lost by {habit} making it",
            f"{self.claim}: {habit} making it {price}.",
            f"The opposite habit costs {case.said(costs[other])}. Given the choice, search makes "
            f"it {chosen / chances:.0%} of the time, and a second look found hardly a moment at "
            f"which {'making it' if habit == NEVER else 'turning it down'} pays.",
            f"Reward {name} more, make it cheaper, or cut it from the rules."
            if habit == NEVER
            else f"Give {name} a price or a risk, or make it compulsory and save a decision.",
            Watch(
                deal,
                int(np.nan_to_num(step[deal])),
                f"{name} is on offer, and is {'turned down' if habit == NEVER else 'taken'}.",
            ),
            {f"{h.capitalize()} {name}": cost for h, cost in costs.items()},
        )


def move_suspects(case: Case, surveys: Sequence[Rows], kinds: Collection[str]) -> list[Suspect]:
    """For each verb that some bot met beside another."""
    beside = {
        verb: int(np.bitwise_or.reduce([int(v) for s in surveys for v in s[f"beside.{verb}"]]))
        for verb in range(len(case.verbs))
    }
    optional = [verb for verb, others in beside.items() if others]
    habits = {(verb, h): Habit(case, verb, h) for verb in optional for h in (NEVER, ALWAYS)}

    def idleness(verb: int) -> tuple[bool, bool]:
        """A way to decline is also made for want of another move, and scores nothing."""
        made, chosen, scored = (
            sum(s[f"{what}.{verb}"].sum() for s in surveys) for what in ("made", "chosen", "scored")
        )
        return bool(made > chosen), not scored

    for verb in optional:
        twin = beside[verb].bit_length() - 1
        if beside[verb] == 1 << twin and beside[twin] == 1 << verb:
            habits[verb, NEVER].twin = twin
            # One fact, told first of the verb that does something.
            first, second = (verb, NEVER), (twin, ALWAYS)
            if idleness(verb) > idleness(twin):
                first, second = second, first
            if habits[first].kind in kinds and habits[second].kind in kinds:
                habits[first].mirror = habits.pop(second)
    return [*(DecisiveMove(case, verb, case.thinker) for verb in optional), *habits.values()]
