"""How one kind of bot uses each move, and who leads when."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count, pairwise
from statistics import fmean

from ...engine.players.bot_names import BotName
from ...kit.moves import Move, Offers, verb_index
from ...kit.rounds import is_mid_round
from .branching import GREEDY, BranchPlayer, DealExperiment, Row, edge

# The parts of a game after which its leader is noted.
MOMENTS = {"start": 0.0, "third": 1 / 3, "half": 1 / 2}
# A lead of so many standard errors in one appraisal is measured afresh in another.
PROMISING = 1.5
SECONDS_TO_TIME = 0.15


@dataclass(frozen=True)
class Step:
    move: Move
    side: int
    # A bit for each verb on offer, or 0 if there is only one.
    verbs: int
    scores: list[float]
    begins_play: bool
    # Whether it follows a choice of the same round, and so comes before that takes effect.
    joins_round: bool = False

    @property
    def verb(self) -> int:
        return verb_index(self.move)


def leaders(scores: list[float]) -> list[int]:
    return [side for side, score in enumerate(scores) if score == max(scores)]


@dataclass(frozen=True)
class Survey(DealExperiment):
    """For each verb, by its index, a row holds:

    made      times that it was played; `scored`, those that changed a score at once
    chances   steps that offered it beside another verb; `chosen`, those that it was played in
    offered   sides that could choose between it and another verb
    takers    those of them that ever chose it
    closed    times that it was chosen and won the game at once
    prolonged times that it was turned down and the game went on
    beside    a bit for each verb that was offered with it
    edge      the edge of the first side to choose it
    lift      what that side got, less what its standing before the move was worth
    step      when that was, and `maker` which side

    With `opinions`, and a bot that searches, `right` adds up what was gained by choosing it at the
    right moments, and `wrong` what was gained by turning it down.
    """

    opinions: bool = False

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        return self.follow(player, number)[0]

    def follow(self, player: BranchPlayer, number: int) -> tuple[Row, list[Step]]:
        row = DealExperiment.play_deal(self, player, number)
        payoffs, wins = player.payoffs(), player.wins()
        steps: list[Step] = []
        gains: Row = defaultdict(float)
        appraises = self.opinions and player.can_appraise(self.bot)
        moves = [] if player.met_endless else player.loop.moves()
        for move, offered in player.replay(number, moves):
            verbs = offered.verbs if offered.verbs & offered.verbs - 1 else 0
            begins = not player.game.kit.unfinished
            scores = player.scores() if begins else steps[-1].scores
            steps.append(Step(move, player.mover, verbs, scores, begins, is_mid_round(player.game)))
            if verbs and appraises:
                _second_opinion(player, self.bot, move, offered, gains)
        row |= _race(steps, wins)
        for verb in range(len(player.rulebook.verbs)):
            found = _use_of(verb, steps, payoffs, player.for_score)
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
        row[f"leader.{moment}"] = ahead[0] if len(ahead) == 1 else math.nan
    return row


def _effect_of(steps: list[Step], at: int) -> int:
    """The step in which a move takes effect: its own, or the last of its round."""
    while at + 1 < len(steps) and steps[at + 1].joins_round:
        at += 1
    return at


def _use_of(verb: int, steps: list[Step], payoffs: list[float], for_score: bool) -> Row:
    chances = [at for at, step in enumerate(steps) if step.verbs >> verb & 1]
    taken = [at for at in chances if steps[at].verb == verb]
    last = max((at for at, step in enumerate(steps) if step.begins_play), default=0)
    effects = {at: _effect_of(steps, at) for at in range(len(steps))}
    scoring = {at for at, (a, b) in enumerate(pairwise(steps)) if a.scores != b.scores}
    beside = 0
    for at in chances:
        beside |= steps[at].verbs
    row = {
        "made": sum(step.verb == verb for step in steps),
        "scored": sum(
            step.verb == verb and effects[at] in scoring for at, step in enumerate(steps)
        ),
        "chances": len(chances),
        "chosen": len(taken),
        "offered": len({steps[at].side for at in chances}),
        "takers": len({steps[at].side for at in taken}),
        "closed": sum(effects[at] >= last and payoffs[steps[at].side] > 0 for at in taken),
        "prolonged": sum(effects[at] < last for at in chances if steps[at].verb != verb),
        "beside": beside & ~(1 << verb),
    }
    if not taken:
        return row | dict.fromkeys(("edge", "lift", "step", "maker"), math.nan)
    maker, lift = steps[taken[0]].side, _lift(steps, taken[0], payoffs, for_score)
    return row | {"edge": edge(payoffs, maker), "lift": lift, "step": taken[0], "maker": maker}


def _lift(steps: list[Step], at: int, payoffs: list[float], for_score: bool) -> float:
    """A move that only closes the game, as going out or knocking does, lifts nobody."""
    side, before = steps[at].side, steps[at].scores
    ahead = leaders(before)
    later = [step for step in steps[_effect_of(steps, at) + 1 :] if step.begins_play]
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


def _second_opinion(
    player: BranchPlayer, bot: BotName, move: Move, offered: Offers, gains: Row
) -> None:
    """What a move gains over other verbs. One look picks the cases, so that the next is fair."""
    looks = [player.appraise(bot, offered)]
    rivals: dict[int, Move] = {}
    for other in sorted(looks[0], key=lambda other: -sum(looks[0][other])):
        if verb_index(other) != verb_index(move):
            rivals.setdefault(verb_index(other), other)
    for place, (verb, rival) in enumerate(rivals.items()):
        gaps = [ours - theirs for ours, theirs in zip(looks[0][move], looks[0][rival], strict=True)]
        doubt = math.sqrt(max(sum(gap**2 for gap in gaps) - sum(gaps) ** 2 / len(gaps), 0.0))
        if sum(gaps) > PROMISING * doubt:
            if len(looks) == 1:
                looks.append(player.appraise(bot, offered, look=1))
            gain = fmean(looks[1][move]) - fmean(looks[1][rival])
            gains[f"wrong.{verb}"] += gain
            gains[f"right.{verb_index(move)}"] += gain if place == 0 else 0.0


@dataclass(frozen=True)
class Denial(Survey):
    """The first side to choose `verb` also plays on without it, and `denied` is its edge then."""

    verb: int = 0

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        row, steps = self.follow(player, number)
        if math.isnan(row[f"step.{self.verb}"]):
            return row | {"denied": math.nan}
        at = int(row[f"step.{self.verb}"])
        side, bots = steps[at].side, [self.bot] * player.sides
        bots[side] = replace(self.bot, avoids=player.rulebook.verbs[self.verb].name)
        player.play(number, bots, [step.move for step in steps[:at]])
        return row | {"denied": edge(player.payoffs(), side)}


@dataclass(frozen=True)
class Stopwatch(DealExperiment):
    """Greedy bots play while `bot` weighs their choices. Only `seconds` and the work count."""

    def play_deal(self, player: BranchPlayer, number: int) -> Row:
        began = time.process_time()

        def has_time() -> bool:
            return time.process_time() - began < SECONDS_TO_TIME

        for game in count(number):
            player.play(game, [GREEDY] * player.sides)
            for _, offered in player.replay(game, player.loop.moves()):
                if offered.total > 1 and has_time():
                    player.appraise(self.bot, offered)
            if not has_time():
                break
        player.met_endless = False
        return {"seconds": time.process_time() - began}
