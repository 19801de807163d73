"""Does one kind of move decide the game?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.branching import DealExperiment, Row
from ..experiments.chunks import Rows
from ..experiments.survey import Denial, Survey
from ..reports.words import (
    gain_in,
    points_in_words,
    result_in_words,
    sentences,
    share,
    uncapitalised,
)
from ..statistics import ALPHA, FEWEST_DEALS, Status, Threshold, all_of, mean_of, rate_of, spread_of
from .evidence import Evidence, by_side
from .question import (
    Answer,
    FlawQuestion,
    cleared,
    dismissed,
    game_to_watch,
    only_where,
    thinkers_survey,
)

# A decisive move comes up in many games, once or twice, and whoever can make it does.
LEAST_GAMES, MOST_TIMES, LEAST_UPTAKE = 0.25, 2.0, 0.75
# The share of its maker's rivals that may make it too.
MOST_FOLLOWERS = 0.35
# In spreads: its maker's edge, what the move itself causes, and the gain on the standing before.
EDGE, CAUSE, LIFT = Threshold(0.3, 0.5), Threshold(0.25, 0.5), Threshold(0.15, 0.35)


class DecisiveMove(FlawQuestion):
    """In a match, it is looked for in the points of the first deal."""

    kind = "decisive-move"

    def __init__(self, evidence: Evidence, verb: int, bot: BotName) -> None:
        self.move, self._verb, self._bot = evidence.verbs[verb], verb, bot
        self.text = f"Does “{self.move}” decide the game?"

    def screen(self, evidence: Evidence) -> Answer | None:
        is_match = evidence.setup.match
        survey = Survey(self._bot, one_deal=True) if is_match else thinkers_survey(evidence)
        return dismissed(self.read(evidence, [evidence.sample(survey, FEWEST_DEALS)], ALPHA))

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [Denial(self._bot, one_deal=evidence.setup.match, verb=self._verb)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        each, name, setup = rows[0], f"“{self.move}”", evidence.setup
        edges, lifts, steps = (each[f"{what}.{self._verb}"] for what in ("edge", "lift", "step"))
        denied, payoffs = each.get("denied", edges * np.nan), by_side(each, "payoff")
        average, for_score = float(payoffs.mean()), setup.for_score or setup.match
        unit = spread_of(payoffs) if setup.match else evidence.spread(each)
        # A team's edge is all that it got, and a rival's is counted from the average.
        par = average if setup.team else 0.0
        edge, cause, lift = (mean_of(v, None, unit) for v in (edges - par, edges - denied, lifts))
        status = all_of(
            EDGE.judge(edge, unit, risk),
            CAUSE.judge(cause, unit, risk),
            LIFT.judge(lift, unit, risk),
        )
        answer = Answer(status, "", edge.mean / (unit or 1))
        if len(edges) >= FEWEST_DEALS and (reason := self._why_ordinary(each, evidence.sides)):
            return cleared(answer, reason)
        game = "deal" if setup.match else "game"
        if for_score:
            size, bars, usual = edge, {}, None
            does = f"ends the {game} {gain_in(edge, True)} better off than the average"
            if edge.high <= 0:
                does = f"ends the {game} no better off than the average"
        else:
            size, without = (rate_of(np.clip(v - par + average, 0, 1)) for v in (edges, denied))
            does = f"wins {share(size)}"
            bars = {f"Making {name}": size, "Playing on without it": without}
            usual = f"{'The usual rate' if setup.team else 'A fair share'} is {average:.0%}."
        figure = f"Whoever plays {name} {does}."
        if setup.team:
            figure = f"{setup.who.capitalize()}, when it plays {name}, {does}."
        stands_out, lifts_maker = edge.mean > EDGE.harmless * unit, lift.mean > LIFT.harmless * unit
        if stands_out and not lifts_maker:
            figure += " But its maker was already ahead, or it only ends the game."
        elif CAUSE.judge(cause, unit, risk) == Status.NOT_FOUND:
            figure += f" The move itself is worth {gain_in(cause, for_score)}."

        def caption(row: Row) -> str:
            maker, lost = int(row[f"maker.{self._verb}"]), row[f"edge.{self._verb}"] - row["denied"]
            ends, worse = result_in_words(row[f"won.{maker}"]), "does worse"
            if for_score:
                ends, worse = f"does well in the {game}", f"does {points_in_words(lost)} worse"
                worse += "" if setup.team else " against the average"
            return (
                f"{evidence.side_name(maker).capitalize()} plays {name} here, and {ends}. Playing "
                f"on from here without that move, with the same cards, it {worse}."
            )

        shows_it = (edges > denied) & (edges > par)
        return replace(
            answer,
            figure=figure,
            size=size,
            measure="points above the average" if for_score else "wins for its maker",
            headline=f"{name} largely decides the {game}: {uncapitalised(figure)}",
            detail=sentences(
                usual,
                "The move is the cause: played on both ways from the same positions, it was worth "
                f"{gain_in(cause, for_score)}.",
                f"It comes up in {np.mean(~np.isnan(edges)):.0%} of {game}s.",
            ),
            advice=f"Make {name} worth less or cost more, or give everyone a like chance of it.",
            watch=game_to_watch(
                each, only_where(shows_it, np.minimum(edges - denied, lifts)), caption, steps
            ),
            lingers=stands_out and lifts_maker,
            bars=bars,
        )

    def _why_ordinary(self, rows: Rows, sides: int) -> str | None:
        edges, made, takers, offered = (
            rows[f"{what}.{self._verb}"] for what in ("edge", "made", "takers", "offered")
        )
        came_up = ~np.isnan(edges)
        if came_up.mean() < LEAST_GAMES:
            return f"It is chosen in {came_up.mean():.0%} of games."
        if (times := made[came_up].mean()) > MOST_TIMES:
            return f"It is an ordinary move, made {times:.0f} times a game."
        if takers[came_up].mean() - 1 > MOST_FOLLOWERS * (sides - 1):
            return "Its maker's rivals often make it too."
        if takers.sum() < LEAST_UPTAKE * offered.sum():
            return "Many who could make it choose not to."
        return None
