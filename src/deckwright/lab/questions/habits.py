"""Is a kind of move never, or always, worth making?"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Literal

import numpy as np

from ...engine.players.bot_names import BotName
from ..experiments.branching import DealExperiment, Row
from ..experiments.chunks import Rows
from ..experiments.contest import Challenger, Contest
from ..figures.bot_titles import bot_title
from ..figures.measures import bot_label
from ..reports.parts import Finding
from ..reports.words import sentences
from ..statistics import ALPHA, FEWEST_DEALS, Estimate, Status, Threshold, all_of, mean_of
from .decisive_moves import LIFT
from .evidence import Evidence
from .question import (
    Answer,
    FlawQuestion,
    GameToWatch,
    dismissed,
    game_to_watch,
    only_where,
    thinkers_survey,
)
from .strategies import both_results

NEVER, ALWAYS = "never", "always"
OPPOSITE = {NEVER: ALWAYS, ALWAYS: NEVER}

# In spreads: a habit that costs nothing, one that costs, and what breaking it can ever gain.
FREE, COSTLY, NO_RIGHT_MOMENT = Threshold(0.1, 0.04), Threshold(0.03, 0.1), Threshold(0.06, 0.03)
# In spreads: a cost or a gain that is real, however small.
REAL = Threshold(0.0, 1e-6)
# Search that breaks a habit in more of its chances than this has reasons, or sees no difference.
MOST_BREAKS = 0.35
# And from this many, any gain that is sure shows a real choice, however small beside the luck.
COMMON_BREAKS = 0.15
MOSTLY = 0.75


def habit_of(
    bot: BotName, verb: str, habit: str, sides: Literal["every", "few"] = "every"
) -> Challenger:
    bound = replace(bot, avoids=verb) if habit == NEVER else replace(bot, insists=verb)
    return Challenger(f"{habit} {verb}", bound, sides)


def offered_beside(verb: int, surveys: Sequence[Rows]) -> int:
    """A bit for each verb that some bot was offered together with this one."""
    return reduce(or_, (int(bits) for rows in surveys for bits in rows[f"beside.{verb}"]), 0)


def _twin_of(verb: int, surveys: Sequence[Rows]) -> int | None:
    """The other verb of a pair that is only offered together."""
    beside = offered_beside(verb, surveys)
    twin = beside.bit_length() - 1
    return twin if beside.bit_count() == 1 and offered_beside(twin, surveys) == 1 << verb else None


class FixedHabit(FlawQuestion):
    """One habit must cost nothing, and the opposite one must cost.

    A bot that uses a move badly loses nothing by giving it up. So the moments at which breaking
    the habit is clearly right must also be worth next to nothing.
    """

    def __init__(self, evidence: Evidence, verb: int, habit: str) -> None:
        self.move: str = evidence.verbs[verb]
        self._verb, self._habit = verb, habit
        self.kind = "dead-move" if habit == NEVER else "automatic-move"
        # A move that a player may be left with has a use, though nobody would pick it.
        self.making = "choosing" if habit == NEVER and self._forced(evidence.careless) else "making"
        self.text = f"Is “{self.move}” {habit} worth {self.making}?"
        self.claim = f"“{self.move}” is {habit} worth {self.making}"
        # The opposite flaw of the only other move that is ever offered with this one.
        self.mirror: FixedHabit | None = None

    def screen(self, evidence: Evidence) -> Answer | None:
        rows = evidence.sample(thinkers_survey(evidence), FEWEST_DEALS)
        if figure := self.why_natural(evidence, rows):
            return Answer(Status.NOT_FOUND, figure)
        if np.count_nonzero(rows[f"offered.{self._verb}"]) < FEWEST_DEALS:
            return None
        if self._breaks(rows) > MOST_BREAKS:
            uptake = self._uptake(rows)
            return Answer(Status.NOT_FOUND, f"Search makes it in {uptake:.0%} of its chances.")
        return dismissed(self.right_moments(evidence, rows))

    def experiments(self, evidence: Evidence) -> Sequence[DealExperiment]:
        """The opposite habit's cost is large if it matters at all, so few sides try it."""
        bot = evidence.thinker
        own = habit_of(bot, self.move, self._habit)
        opposite = habit_of(bot, self.move, OPPOSITE[self._habit], "few")
        return [Contest(bot, opinions=True, challengers=(own, opposite))]

    def cost(self, evidence: Evidence, rows: Rows, habit: str) -> Estimate:
        """To a side that has the choice."""
        name = f"{habit} {self.move}"
        return mean_of(-rows[f"gain|{name}"], rows[f"offered|{name}"], evidence.spread(rows))

    def right_moments(self, evidence: Evidence, rows: Rows) -> Answer:
        """NOT_FOUND where it sometimes pays to break the habit."""
        unit, never = evidence.spread(rows), self._habit == NEVER
        gains = rows[f"{'right' if never else 'wrong'}.{self._verb}"]
        offered = rows[f"offered.{self._verb}"]
        gain = mean_of(gains, offered, unit / 2)
        doing = "Making it" if never else "Turning it down"
        pays = self._breaks(rows) >= COMMON_BREAKS and mean_of(gains, offered).low > 0
        return Answer(
            Status.NOT_FOUND if pays else NO_RIGHT_MOMENT.judge(gain, unit, ALPHA),
            f"{doing} at the right moments gains {evidence.said(gain)}.",
            -gain.mean / (unit or 1),
        )

    def why_natural(self, evidence: Evidence, rows: Rows) -> str | None:
        """Going out, or knocking when ahead, is how a game is won and no flaw."""
        careless = evidence.careless
        verb = self._verb if self._habit == ALWAYS else _twin_of(self._verb, [rows, careless])
        if verb is None or evidence.setup.for_score:
            return None
        spurned = (careless[f"chances.{verb}"] - careless[f"chosen.{verb}"]).sum()
        if (
            rows[f"closed.{verb}"].sum() > MOSTLY * rows[f"chosen.{verb}"].sum()
            and careless[f"prolonged.{verb}"].sum() >= MOSTLY * spurned
            and mean_of(rows[f"lift.{verb}"]).mean < LIFT.harmless * evidence.spread(rows)
        ):
            return f"“{evidence.verbs[verb]}” only ends a game that its maker has won."
        return None

    def read(self, evidence: Evidence, rows: Sequence[Rows], risk: float) -> Answer:
        each, name, habit = rows[0], f"“{self.move}”", self._habit
        unit, other, said = evidence.spread(each), OPPOSITE[habit], evidence.said
        if not each[f"chances.{self._verb}"].any():
            return Answer(Status.UNSETTLED, "It was not offered beside another move.", np.inf)
        if figure := self.why_natural(evidence, each):
            return Answer(Status.NOT_FOUND, figure, -np.inf)
        costs = {way: self.cost(evidence, each, way) for way in (NEVER, ALWAYS)}
        moments, free = self.right_moments(evidence, each), FREE.judge(costs[habit], unit, risk)
        making = self.making

        def effect(way: str) -> str:
            """The bot may do worse than a habit, and a negative cost would be hard to read."""
            if costs[way].high < 0:
                return f"gains {said(costs[way].negated())} over the bot's own way of playing"
            return f"costs {said(costs[way])}"

        figure = f"{habit.capitalize()} {making} it {effect(habit)}"
        figure += f", and {other} {making} it {effect(other)}."
        if moments.status == Status.NOT_FOUND and free != Status.NOT_FOUND:
            figure = moments.figure
        return Answer(
            all_of(free, COSTLY.judge(costs[other], unit, risk), moments.status),
            figure,
            min(-costs[habit].mean / (unit or 1), moments.severity),
            costs[habit],
            f"{evidence.payoff} lost by {habit} making it",
            f"{self.claim}: {habit} {making} it {effect(habit)}.",
            f"The opposite habit costs {said(costs[other])}. Given the choice, search makes "
            f"it {self._uptake(each):.0%} of the time, and a second look found hardly a moment at "
            f"which {'making it' if habit == NEVER else 'turning it down'} pays.",
            self._advice(evidence, each),
            self._opposite_habit(evidence, each),
            {f"{way.capitalize()} {name}": cost for way, cost in costs.items()},
            f"{evidence.payoff.capitalize()} lost by each habit.",
        )

    def _forced(self, rows: Rows) -> bool:
        """Whether it was ever made for want of another kind of move."""
        return bool(rows[f"made.{self._verb}"].sum() > rows[f"chosen.{self._verb}"].sum())

    def _advice(self, evidence: Evidence, rows: Rows) -> str:
        name = f"“{self.move}”"
        if self._habit == ALWAYS:
            return f"Give {name} a price or a risk, or make it compulsory and save a decision."
        if self._forced(rows) or self._forced(evidence.careless):
            return (
                f"Keep {name}, since a player may have no other move. Offer it only then, or give "
                "a reason to choose it sooner."
            )
        return f"Reward {name} more, make it cheaper, or cut it from the rules."

    def _opposite_habit(self, evidence: Evidence, rows: Rows) -> GameToWatch | None:
        """A game that is spoilt by it, from the first choice that it changed."""
        name = f"{OPPOSITE[self._habit]} {self.move}"
        does = "chooses “{}”" if self._habit == NEVER else "turns down “{}”"

        def caption(row: Row) -> str:
            who = evidence.side_name(row[f"side|{name}"]).capitalize()
            results = both_results(evidence, row, name, "playing freely from here, it")
            return f"{who} {does.format(self.move)} here, and at every later chance. {results}"

        loss = -rows[f"first|{name}"]
        merit = only_where(loss > 0, loss - rows[f"won|{name}"])
        return game_to_watch(rows, merit, caption, rows[f"step|{name}"])

    def _uptake(self, rows: Rows) -> float:
        chosen, chances = (rows[f"{what}.{self._verb}"].sum() for what in ("chosen", "chances"))
        return float(chosen / max(chances, 1))

    def _breaks(self, rows: Rows) -> float:
        """The share of its chances in which the bot did not keep to the habit."""
        return self._uptake(rows) if self._habit == NEVER else 1 - self._uptake(rows)


def habit_questions(
    evidence: Evidence, verbs: list[int], surveys: Sequence[Rows], kinds: Collection[str]
) -> list[FixedHabit]:
    """Where one verb is dead just when another is automatic, that is asked once."""
    habits = {(v, h): FixedHabit(evidence, v, h) for v in verbs for h in (NEVER, ALWAYS)}

    def idleness(verb: int) -> tuple[bool, bool]:
        """A way to decline is also made for want of another move, and scores nothing."""
        made, chosen, scored = (
            sum(s[f"{what}.{verb}"].sum() for s in surveys) for what in ("made", "chosen", "scored")
        )
        return bool(made > chosen), not scored

    for verb in verbs:
        if (twin := _twin_of(verb, surveys)) is not None:
            # It is told first of the verb that does something.
            first, second = (verb, NEVER), (twin, ALWAYS)
            if idleness(verb) > idleness(twin):
                first, second = second, first
            if habits[first].kind in kinds and habits[second].kind in kinds:
                habits[first].mirror = habits.pop(second)
    return list(habits.values())


def move_finding(evidence: Evidence, verb: int, rows: Rows, risk: float, figures: str) -> Finding:
    """Both questions about a move, put to a contest in which every side tried both habits."""
    move, unit = evidence.verbs[verb], evidence.spread(rows)
    questions = {habit: FixedHabit(evidence, verb, habit) for habit in (NEVER, ALWAYS)}
    answers = {habit: each.read(evidence, [rows], risk) for habit, each in questions.items()}
    costs = {habit: each.cost(evidence, rows, habit) for habit, each in questions.items()}
    cheap = min(costs, key=lambda habit: costs[habit].mean)
    question, status = questions[cheap], answers[cheap].status
    detail = sentences(figures, answers[cheap].figure)

    def is_real(cost: Estimate) -> bool:
        return REAL.judge(cost, unit, risk / 2) == Status.FOUND

    if status == Status.FOUND:
        return Finding(f"{cheap}-worth-it", move, "warning", f"{question.claim}.", detail)
    if natural := question.why_natural(evidence, rows):
        return Finding("claims-a-win", move, "note", natural, figures)
    opposite_loses = is_real(costs[OPPOSITE[cheap]])
    if opposite_loses and is_real(costs[cheap]):
        headline = f"“{move}” is a real choice: both never and always making it do worse."
        return Finding("real-choice", move, "good", headline, figures)
    if opposite_loses and question.right_moments(evidence, rows).status == Status.NOT_FOUND:
        headline = f"“{move}” is a real choice: {cheap} making it misses the right moments."
        return Finding("real-choice", move, "good", headline, detail)
    if opposite_loses and status == Status.UNSETTLED:
        headline = f"“{move}” may {cheap} be worth {question.making}."
        detail += " More games would settle it."
        return Finding(f"maybe-{cheap}-worth-it", move, "warning", headline, detail)
    if is_real(costs[cheap].negated()):
        headline = f"“{move}” matters: {cheap} making it does better than "
        headline += f"{bot_title(bot_label(evidence.thinker))}'s own choice."
        return Finding("habit-does-better", move, "warning", headline, detail)
    if all(FREE.judge(cost, unit, risk) == Status.FOUND for cost in costs.values()):
        return Finding("no-effect", move, "warning", f"“{move}” hardly matters either way.", detail)
    headline = f"These games cannot tell whether “{move}” matters."
    return Finding("unsure", move, "note", headline, f"{detail} More games would narrow that.")
