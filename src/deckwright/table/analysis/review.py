"""Where a game turned: each play, judged on what its seat knew and what it played for."""

import math
from dataclasses import dataclass
from typing import cast

from ...bots.search import SearchBot
from ...engine.api import Bot, Game, position_of
from ...engine.loading.faults import blaming
from ...engine.play.notation import move_text
from ...engine.play.position import Position
from ...engine.players.bot_names import BotName, make_bot
from ...engine.present.events import Json
from ...kit.moves import Move
from ...kit.rng import Rng
from .bot_jobs import Snapshot

# Simulations for a whole game, and the most for one step: compiled, then interpreted.
BUDGETS = {True: (400_000, 8_000), False: (4_000, 200)}
MISTAKES_A_SEAT = 3
# In a chance of winning. For a score, it is taken in proportion to how widely scores spread.
SMALLEST_COST = 0.02


@dataclass(frozen=True)
class Prospect:
    """What the search found for one move."""

    chance: float
    payoff: float
    variance: float
    tries: int


@dataclass(frozen=True)
class Suspect:
    """A step that looked worse than another on the first pass."""

    cost: float
    seat: int
    play_start: int
    step: int
    better: Move


def review(snapshot: Snapshot) -> Json:
    game = snapshot.open()
    finished = position_of(game)
    whole, most = BUDGETS[game.compiled]
    simulations = max(1, min(most, whole // max(1, len(finished.moves))))
    position = finished.rewound(0)
    chances: list[Json] = []
    suspects = []
    for step, move in enumerate(finished.moves):
        seat, start = position.state.turn, position.settled
        prospects = _appraise(position, simulations, seed=1)
        best = max(prospects, key=lambda each: prospects[each].payoff)
        cost = prospects[best].payoff - prospects[move].payoff
        if cost > 0 and cost >= _smallest_cost(position, prospects[move], prospects[best]):
            suspects.append(Suspect(cost, seat, start, step, best))
        position.step(move)
        if not position.unfinished:
            chances.append({"number": start, "seat": seat} | _figures(position, prospects[move]))
    return {
        "simulations": simulations,
        "judged_by": "score" if finished.state.kit.plays_for_score else "win",
        "chances": chances,
        "mistakes": _mistakes(game, suspects, 2 * simulations),
    }


def _appraise(position: Position, simulations: int, seed: int) -> dict[Move, Prospect]:
    rulebook = position.rulebook
    bot = cast("SearchBot", make_bot(BotName("search", simulations), rulebook, position.rules))
    with blaming(rulebook.source):
        imagination = position.imagination(position.state.turn)
        candidates = bot.appraise(imagination, position.offers(), rulebook.own(Rng)(seed))
    prospects = {}
    for each in candidates:
        payoff = each.payoff / each.tries
        variance = max(0.0, each.payoff_squares / each.tries - payoff**2)
        prospects[each.move] = Prospect(each.wins / each.tries, payoff, variance, each.tries)
    return prospects


def _figures(position: Position, prospect: Prospect) -> Json:
    kit = position.state.kit
    figures = {"chance": round(prospect.chance, 3)}
    if kit.plays_for_score:
        figures["score"] = round(-prospect.payoff if kit.lowest_wins else prospect.payoff, 3)
    return figures


def _smallest_cost(position: Position, played: Prospect, better: Prospect) -> float:
    return SMALLEST_COST * _scale(position, played, better)


def _scale(position: Position, played: Prospect, better: Prospect) -> float:
    """What counts as a whole win does, between these two moves."""
    if not position.state.kit.plays_for_score:
        return 1.0
    spread = math.sqrt(max(played.variance, better.variance))
    return max(2 * spread, abs(better.payoff - played.payoff))


def _mistakes(game: Game, suspects: list[Suspect], simulations: int) -> list[Json]:
    worst_of_play: dict[int, Suspect] = {}
    for suspect in sorted(suspects, key=lambda suspect: -suspect.cost):
        worst_of_play.setdefault(suspect.play_start, suspect)
    found = []
    for seat in range(len(game.seats)):
        own = [suspect for suspect in worst_of_play.values() if suspect.seat == seat]
        found += [_confirm(game, suspect, simulations) for suspect in own[:MISTAKES_A_SEAT]]
    return sorted(filter(None, found), key=lambda each: -each.get("score_cost", each["cost"]))


def _confirm(game: Game, suspect: Suspect, simulations: int) -> Json | None:
    """Measure again with fresh luck, since the best of many noisy figures flatters itself."""
    finished = position_of(game)
    position = finished.rewound(suspect.step)
    prospects = _appraise(position, simulations, seed=2)
    played, better = prospects[finished.moves[suspect.step]], prospects[suspect.better]
    cost, tries = better.payoff - played.payoff, min(played.tries, better.tries)
    # The last term allows for an ending too rare to have come up in so few tries.
    unseen = _scale(position, played, better) ** 2 / tries
    noise = math.sqrt((played.variance + better.variance + unseen) / tries)
    if cost <= max(_smallest_cost(position, played, better), 2 * noise):
        return None
    figures = _figures(position, played) | {"cost": round(better.chance - played.chance, 3)}
    if "score" in figures:
        figures["score_cost"] = round(cost, 3)
    actual = position.copy()
    while actual.settled == suspect.play_start:
        actual.step(finished.moves[len(actual.moves)])
    position.step(suspect.better)
    verbs = position.rulebook.verbs
    steps = [move_text(verbs, move) for move in position.moves[suspect.play_start :]]
    if position.unfinished:
        steps += Bot(BotName("search", simulations), 0).choose_play(Game(position, game.seats))
    return {
        "number": suspect.play_start,
        "seat": suspect.seat,
        "played": game.moves[suspect.play_start : actual.settled],
        "better": steps,
    } | figures
