"""Where a game turned: each seat's chances at each of its plays, judged on what it knew."""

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
SMALLEST_COST = 0.02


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
        odds, _ = _appraise(position, simulations, seed=1)
        best = max(odds, key=odds.__getitem__)
        suspects.append(Suspect(odds[best] - odds[move], seat, start, step, best))
        position.step(move)
        if not position.unfinished:
            chances.append({"number": start, "seat": seat, "chance": round(odds[move], 3)})
    return {
        "simulations": simulations,
        "chances": chances,
        "mistakes": _mistakes(game, suspects, 2 * simulations),
    }


def _appraise(position: Position, simulations: int, seed: int) -> tuple[dict[Move, float], int]:
    """The mover's chance of winning after each legal move, and how often each was tried."""
    rulebook = position.rulebook
    bot = cast("SearchBot", make_bot(BotName("search", simulations), rulebook, position.rules))
    with blaming(rulebook.source):
        imagination = position.imagination(position.state.turn)
        candidates = bot.appraise(imagination, position.offers(), rulebook.own(Rng)(seed))
    odds = {candidate.move: candidate.wins / candidate.tries for candidate in candidates}
    return odds, min(candidate.tries for candidate in candidates)


def _mistakes(game: Game, suspects: list[Suspect], simulations: int) -> list[Json]:
    worst_of_play: dict[int, Suspect] = {}
    for suspect in sorted(suspects, key=lambda suspect: -suspect.cost):
        if suspect.cost >= SMALLEST_COST:
            worst_of_play.setdefault(suspect.play_start, suspect)
    found = []
    for seat in range(len(game.seats)):
        own = [suspect for suspect in worst_of_play.values() if suspect.seat == seat]
        found += [_confirm(game, suspect, simulations) for suspect in own[:MISTAKES_A_SEAT]]
    return sorted(filter(None, found), key=lambda mistake: -mistake["cost"])


def _confirm(game: Game, suspect: Suspect, simulations: int) -> Json | None:
    """Measure again with fresh luck, since the best of many noisy figures flatters itself."""
    finished = position_of(game)
    position = finished.rewound(suspect.step)
    odds, tries = _appraise(position, simulations, seed=2)
    played, better = odds[finished.moves[suspect.step]], odds[suspect.better]
    noise = math.sqrt((played * (1 - played) + better * (1 - better) + 1 / tries) / tries)
    if better - played < max(SMALLEST_COST, 2 * noise):
        return None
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
        "chance": round(played, 3),
        "cost": round(better - played, 3),
    }
