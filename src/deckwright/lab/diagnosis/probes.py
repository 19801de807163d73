"""The experiments of a diagnosis. Each gives one row for a deal, however many games that takes."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count, pairwise
from statistics import fmean

from ...engine.players.bot_names import BotName
from ...kit.moves import Move, Offers
from ..experiments.chunks import simulations_of
from .playing import GREEDY, Table

Row = dict[str, float]

NEVER, ALWAYS = "never", "always"
# The parts of a game after which its leader is noted.
MOMENTS = {"start": 0.0, "third": 1 / 3, "half": 1 / 2}
# A lead of so many standard errors in one appraisal is measured afresh in another.
PROMISING = 1.5
SECONDS_TO_TIME = 0.15


@dataclass(frozen=True)
class Luck:
    """The seeds of one deal, and the steps after which a habit gives way."""

    number: int
    deal: int
    bots: int
    patience: int


@dataclass(frozen=True)
class Step:
    side: int
    verb: int
    # A bit for each verb on offer, or 0 if there is only one.
    verbs: int
    scores: list[float]
    begins_play: bool


def edge(payoffs: list[float], side: int) -> float:
    """What a side got above the table's average, or all that a team got."""
    return payoffs[side] - (fmean(payoffs) if len(payoffs) > 1 else 0.0)


def leaders(scores: list[float]) -> list[int]:
    return [side for side, score in enumerate(scores) if score == max(scores)]


@dataclass(frozen=True)
class Survey:
    """One kind of bot in every seat. For each verb, by its index, a row holds:

    made      times that it was played; `scored`, those that changed a score at once
    chances   steps that offered it beside another verb; `chosen`, those that it was played in
    offered   sides that could choose between it and another verb
    takers    those of them that ever chose it
    closed    times that it was chosen and won the game at once
    prolonged times that it was turned down and the game went on
    beside    a bit for each verb that was offered with it
    edge      the edge of the first side to choose it
    lift      what that side got, less what its standing before the move was worth
    step      when that was; `spurned` is when it was first turned down

    With `opinions`, `right` adds up what was gained by choosing it at the right moments, and
    `wrong` what was gained by turning it down.
    """

    bot: BotName
    opinions: bool = False
    one_deal: bool = False

    def play(self, table: Table, luck: Luck) -> Row:
        return self.follow(table, luck)[0]

    def show(self, table: Table, luck: Luck) -> None:
        table.play(luck.deal, luck.bots, [self.bot] * table.sides, luck.patience)

    def follow(self, table: Table, luck: Luck) -> tuple[Row, list[Step]]:
        steps: list[Step] = []
        gains: Row = defaultdict(float)

        def note(move: Move, offered: Offers) -> None:
            verbs = offered.verbs if offered.verbs & offered.verbs - 1 else 0
            begins = not table.game.kit.unfinished
            scores = table.scores() if begins else steps[-1].scores
            steps.append(Step(table.mover, move >> 6, verbs, scores, begins))
            if verbs and self.opinions:
                _second_opinion(table, self.bot, move, offered, gains)

        table.play(luck.deal, luck.bots, [self.bot] * table.sides, luck.patience, (), note)
        payoffs, wins = table.payoffs(), table.wins()
        row = {f"payoff.{side}": payoff for side, payoff in enumerate(payoffs)}
        row |= {f"win.{side}": win for side, win in enumerate(wins)}
        row |= _race(steps, wins)
        for verb in range(len(table.rulebook.verbs)):
            found = _use_of(verb, steps, payoffs, table.for_score)
            found |= {name: gains[f"{name}.{verb}"] for name in ("right", "wrong")}
            row |= {f"{name}.{verb}": value for name, value in found.items()}
        return row, steps


def _race(steps: list[Step], wins: list[float]) -> Row:
    """At each moment, the share of the win that a sole leader went on to get."""
    plays = [at for at, step in enumerate(steps) if step.begins_play]
    row: Row = {"plays": len(plays)}
    for moment, part in MOMENTS.items():
        at = plays[int(part * len(plays))] if plays else 0
        ahead = leaders(steps[at].scores) if plays else []
        row[f"held.{moment}"] = wins[ahead[0]] if len(ahead) == 1 else math.nan
        row[f"step.{moment}"] = at
    return row


def _use_of(verb: int, steps: list[Step], payoffs: list[float], for_score: bool) -> Row:
    chances = [at for at, step in enumerate(steps) if step.verbs >> verb & 1]
    taken = [at for at in chances if steps[at].verb == verb]
    last = max((at for at, step in enumerate(steps) if step.begins_play), default=0)
    beside = 0
    for at in chances:
        beside |= steps[at].verbs
    row = {
        "made": sum(step.verb == verb for step in steps),
        "scored": sum(a.verb == verb and a.scores != b.scores for a, b in pairwise(steps)),
        "chances": len(chances),
        "chosen": len(taken),
        "offered": len({steps[at].side for at in chances}),
        "takers": len({steps[at].side for at in taken}),
        "closed": sum(at >= last and payoffs[steps[at].side] > 0 for at in taken),
        "prolonged": sum(at < last for at in chances if steps[at].verb != verb),
        "beside": beside & ~(1 << verb),
        "spurned": next((at for at in chances if steps[at].verb != verb), math.nan),
    }
    if not taken:
        return row | dict.fromkeys(("edge", "lift", "step"), math.nan)
    got = edge(payoffs, steps[taken[0]].side)
    return row | {"edge": got, "lift": _lift(steps, taken[0], payoffs, for_score), "step": taken[0]}


def _lift(steps: list[Step], at: int, payoffs: list[float], for_score: bool) -> float:
    """A move that only closes the game, as going out or knocking does, lifts nobody."""
    side, before = steps[at].side, steps[at].scores
    ahead, later = leaders(before), [step for step in steps[at + 1 :] if step.begins_play]
    if len(before) == 1 and 2 * at >= len(steps):
        # A team has no standing to go by, and a late move may be a step that winning takes.
        return 0.0
    if len(ahead) == len(before):
        # Level scores do not say who was ahead. So near the end, its maker may well have been.
        scored = bool(later) and later[0].scores[side] > before[side]
        if not scored and len(later) <= max(len(before), len(steps) // 4):
            return 0.0
    if for_score:
        return edge(payoffs, side) - edge(before, side)
    return payoffs[side] - (1 / len(ahead) if side in ahead and len(before) > 1 else 0.0)


def _second_opinion(table: Table, bot: BotName, move: Move, offered: Offers, gains: Row) -> None:
    """What a move gains over other verbs. One look picks the cases, so that the next is fair."""
    looks = [table.appraise(bot, offered)]
    rivals: dict[int, Move] = {}
    for other in sorted(looks[0], key=lambda other: -sum(looks[0][other])):
        if other >> 6 != move >> 6:
            rivals.setdefault(other >> 6, other)
    for place, (verb, rival) in enumerate(rivals.items()):
        gaps = [ours - theirs for ours, theirs in zip(looks[0][move], looks[0][rival], strict=True)]
        doubt = math.sqrt(max(sum(gap**2 for gap in gaps) - sum(gaps) ** 2 / len(gaps), 0.0))
        if sum(gaps) > PROMISING * doubt:
            if len(looks) == 1:
                looks.append(table.appraise(bot, offered))
            gain = fmean(looks[1][move]) - fmean(looks[1][rival])
            gains[f"wrong.{verb}"] += gain
            gains[f"right.{move >> 6}"] += gain if place == 0 else 0.0


def _branch(
    table: Table, luck: Luck, bot: BotName, opening: list[Move], side: int, verb: int, habit: str
) -> list[float]:
    """The payoffs if one side takes up a habit from this position on. The cards stay the same."""
    name = table.rulebook.verbs[verb].name
    bots = [bot] * table.sides
    bots[side] = replace(bot, avoids=name) if habit == NEVER else replace(bot, insists=name)
    table.play(luck.deal, luck.bots, bots, len(opening) + luck.patience, opening)
    return table.payoffs()


@dataclass(frozen=True)
class Denial(Survey):
    """The first side to choose `verb` also plays on without it, and `denied` is its edge then."""

    verb: int = 0

    def play(self, table: Table, luck: Luck) -> Row:
        row, steps = self.follow(table, luck)
        if math.isnan(row[f"step.{self.verb}"]):
            return row | {"denied": math.nan}
        at = int(row[f"step.{self.verb}"])
        side = steps[at].side
        payoffs = _branch(table, luck, self.bot, table.moves[:at], side, self.verb, NEVER)
        return row | {"denied": edge(payoffs, side)}


@dataclass(frozen=True)
class Habits(Survey):
    """What it costs a side never, or always, to choose `verb`, from where it first did otherwise.

    Every side tries the `suspected` habit. The other one's cost is large if it matters at all, so
    one side tries it in every second deal.
    """

    verb: int = 0
    suspected: str = NEVER

    def play(self, table: Table, luck: Luck) -> Row:
        row, steps = self.follow(table, luck)
        moves, payoffs = table.moves, table.payoffs()
        chances = [at for at, step in enumerate(steps) if step.verbs >> self.verb & 1]
        sides = sorted({steps[at].side for at in chances})
        sampled = [sides[luck.number // 2 % len(sides)]] if sides and luck.number % 2 else []
        for habit in (NEVER, ALWAYS):
            tried = sides if habit == self.suspected else sampled
            row[f"sides.{habit}"], row[f"cost.{habit}"] = len(tried), 0.0
            breaks = [at for at in chances if (steps[at].verb == self.verb) == (habit == NEVER)]
            for side in tried:
                for at in [at for at in breaks if steps[at].side == side][:1]:
                    other = _branch(table, luck, self.bot, moves[:at], side, self.verb, habit)
                    row[f"cost.{habit}"] += payoffs[side] - other[side]
        return row


@dataclass(frozen=True)
class Stopwatch(Survey):
    """Greedy bots play while `bot` weighs their choices. Only `seconds` and the work count."""

    def play(self, table: Table, luck: Luck) -> Row:
        began = time.process_time()

        def has_time() -> bool:
            return time.process_time() - began < SECONDS_TO_TIME

        def think(_: Move, offered: Offers) -> None:
            if offered.total > 1 and has_time():
                table.appraise(self.bot, offered)

        for again in count():
            bots = [GREEDY] * table.sides
            table.play(luck.deal ^ again, luck.bots, bots, luck.patience, (), think)
            if not has_time():
                break
        row = {f"payoff.{side}": payoff for side, payoff in enumerate(table.payoffs())}
        return row | {"seconds": time.process_time() - began}


@dataclass(frozen=True)
class Duel:
    """`bot` takes each side in turn from `field`, whose own game on the deal gives the payoffs."""

    bot: BotName
    field: BotName
    one_deal: bool = False

    def play(self, table: Table, luck: Luck) -> Row:
        table.play(luck.deal, luck.bots, [self.field] * table.sides, luck.patience)
        row = {f"payoff.{side}": payoff for side, payoff in enumerate(table.payoffs())}
        gains = []
        # A field that searches is dear, so there the sides take turns from deal to deal.
        is_dear = simulations_of(self.field) > 0
        for side in [luck.number % table.sides] if is_dear else range(table.sides):
            self.show(table, luck, side)
            gains.append(table.payoffs()[side] - row[f"payoff.{side}"])
        return row | {"gain": fmean(gains), "first": gains[0]}

    def show(self, table: Table, luck: Luck, side: int = 0) -> None:
        bots = [self.field] * table.sides
        bots[side] = self.bot
        table.play(luck.deal, luck.bots, bots, luck.patience)


Probe = Survey | Duel
