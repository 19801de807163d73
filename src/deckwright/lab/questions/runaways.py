"""Does an early leader run away with the game?"""

from collections.abc import Sequence

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.branching import DealExperiment
from ..experiments.chunks import Rows
from ..experiments.survey import Survey
from ..reports.words import share, uncapitalised
from ..statistics import ALPHA, FEWEST_DEALS, Status, Threshold, any_of, rate_of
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

# How far a leader's wins are from a fair share to certainty.
HOLDS = {"third": Threshold(0.65, 0.75), "half": Threshold(0.78, 0.86)}
WHEN = {"third": "after a third of the game", "half": "at half-way"}
# A race has some length, mostly has a leader, and says more than the deal or the seats did.
LEAST_PLAYS, LEAST_LED, LEAST_NEWS = 6, 0.5, 0.1


class RunawayLeader(FlawQuestion):
    kind = "runaway"
    text = "Does an early leader run away with it?"

    def __init__(self, bot: BotName) -> None:
        self._bot = bot

    def screen(self, evidence: Evidence) -> Answer | None:
        rows = evidence.sample(thinkers_survey(evidence), FEWEST_DEALS)
        return dismissed(self.read(evidence, [rows], ALPHA))

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        return [Survey(self._bot)]

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        each, fair = rows[0], 1 / evidence.sides
        held = {moment: rate_of(each[f"held.{moment}"]) for moment in ("start", *HOLDS)}
        led = {m: rate for m, rate in held.items() if rate.deals >= LEAST_LED * len(each["plays"])}
        statuses = {
            moment: threshold.judge(led[moment].minus(fair), 1 - fair, risk / len(HOLDS))
            for moment, threshold in HOLDS.items()
            if moment in led
        }
        if each["plays"].mean() < LEAST_PLAYS or not statuses:
            figure = "The game is too short, or its scores come too late, to have an early leader."
            return Answer(Status.NOT_FOUND, figure, -np.inf)
        status = any_of(*statuses.values())
        moment = [m for m in statuses if statuses[m] == status][0 if status == Status.FOUND else -1]
        figure = f"Whoever leads {WHEN[moment]} wins {share(held[moment])}."
        answer = Answer(
            status,
            figure,
            held["half"].mean,
            held[moment],
            f"wins for the leader {WHEN[moment]}",
            f"An early leader cannot be caught: {uncapitalised(figure)}",
            f"A fair share is {fair:.0%}. The rest of the game seldom changes the result.",
            "Let the stakes grow as the game goes on, help whoever is behind, or end it sooner.",
            game_to_watch(
                each,
                only_where(each[f"held.{moment}"] == 1, each["plays"]),
                lambda row: (
                    f"{evidence.side_name(row[f'leader.{moment}']).capitalize()} leads "
                    f"here, {WHEN[moment]}, and goes on to win."
                ),
                each[f"step.{moment}"],
            ),
            {WHEN[m].capitalize(): led[m] for m in statuses},
        )
        known = max(
            by_side(each, "won").mean(axis=1).max(), led["start"].mean if "start" in led else 0
        )
        if status != Status.NOT_FOUND and held[moment].mean < known + LEAST_NEWS:
            return cleared(answer, f"{figure} But the deal or the seat had told as much.")
        return answer
