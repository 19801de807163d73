"""The course of a finished game: who led when, and when an onlooker could have called it."""

import math
from collections.abc import Callable
from typing import Any, Final, final

from ..bots.simple.basic import follow
from ..kit.driver import MOST_STEPS, legal_moves, start, step, winners
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.journal import SPECTATOR
from ..kit.knowledge import Knowledge
from ..kit.moves import Move
from ..kit.rng import Rng
from ..kit.strategy import Strategy

MOMENTS = 10
PLAYOUTS = 20
# An imagined match that is this many times as long as the real one goes to whoever leads it.
LONGEST_MATCH = 3
# Any other imagined game has no winner once it is this many times as long, and this many steps.
LONGEST_GAME, LEAST_STEPS = 20, 500


def leaders(game: Game) -> int:
    """One bit for each seat that has the best score so far."""
    sign = -1.0 if game.kit.lowest_wins else 1.0
    best, found = sign * game.score(0), 1
    for seat in range(1, game.seats):
        score = sign * game.score(seat)
        if score > best:
            best, found = score, 1 << seat
        elif score == best:
            found |= 1 << seat
    return found


def sides_of(game: Game, seats: int) -> int:
    """One bit for the side of each of these seats."""
    found = 0
    for seat in range(game.seats):
        found |= (seats >> seat & 1) << game.side_of(seat)
    return found


@final
class Story:
    """Replays games from their deal and moves. An onlooker expects `style`, or else chance."""

    def __init__(self, new_game: Callable[[], Game], style: Strategy[Any] | None) -> None:
        self._game: Final = new_game()
        self._blank: Final = new_game()
        self._imagination: Final = Imagination(new_game(), new_game())
        self._style: Final = style
        self._most_steps: int = MOST_STEPS
        # Called before each imagined ending, so that a long game can be told from a stuck one.
        self.pulse: Callable[[], None] | None = None

    def race(self, deal: int, moves: list[Move]) -> tuple[int, float]:
        """How often another side took the sole lead, and 1 if no winner led at half-way."""
        game = self._game
        start(game, self._blank, deal, False)
        changes = leader = half_way = 0
        for made in range(len(moves) + 1):
            if made > 0:
                step(game, moves[made - 1])
            if game.kit.unfinished:
                continue
            ahead = sides_of(game, leaders(game))
            if 2 * made <= len(moves):
                half_way = ahead
            if ahead & ahead - 1 == 0:
                changes += 1 if leader and leader != ahead else 0
                leader = ahead
        won = sides_of(game, winners(game))
        return changes, (0.0 if half_way & won else 1.0) if won else math.nan

    def forecasts(self, deal: int, moves: list[Move], seed: int) -> list[tuple[float, float]]:
        """At each tenth of the plays, the chance of the true result and of the likeliest one.

        A result is a side's win, or a team's win or loss.
        """
        game = self._game
        start(game, self._blank, deal, False)
        plays = 0
        for move in moves:
            plays += 0 if game.kit.unfinished else 1
            step(game, move)
        truth = self._results(game)
        longest = LONGEST_MATCH * len(moves)
        if game.kit.deals is None:
            longest = max(LONGEST_GAME * len(moves), LEAST_STEPS)
        self._most_steps = min(MOST_STEPS, longest)
        start(game, self._blank, deal, True)
        onlooker = Knowledge(self._blank, SPECTATOR)
        rng = Rng(seed)
        found: list[tuple[float, float]] = []
        played = 0
        for move in moves:
            if not game.kit.unfinished:
                played += 1
                if len(found) * plays < played * MOMENTS:
                    onlooker.catch_up(game.kit.journal, game.kit.journal.length())
                    self._imagination.prepare(game, onlooker)
                    forecast = self._forecast(truth, rng)
                    while len(found) * plays < played * MOMENTS:
                        found.append(forecast)
            step(game, move)
        return found

    def _forecast(self, truth: int, rng: Rng) -> tuple[float, float]:
        """If the style has several plans, the players are taken to follow the one that pays."""
        style = self._style
        best = -math.inf
        counts: list[int] = []
        for plan in range(1 if style is None else style.plans()):
            if style is not None:
                style.plan = plan
            worth, tried = self._try_plan(rng)
            if worth > best or not counts:
                best, counts = worth, tried
        right = max([counts[result] for result in range(len(counts)) if truth >> result & 1])
        return float(right) / float(PLAYOUTS), float(max(counts)) / float(PLAYOUTS)

    def _try_plan(self, rng: Rng) -> tuple[float, list[int]]:
        """What some endings were worth to the seat to move, and how often each result came up."""
        game, style = self._game, self._style
        worth, counts = 0.0, [0] * (game.seats + 1)
        for _ in range(PLAYOUTS):
            ending = self._play_out(self._imagination.imagine(rng), rng)
            if style is not None and ending.kit.over:
                worth += style.worth(ending, game.turn)
            results = self._results(ending)
            for result in range(len(counts)):
                counts[result] += results >> result & 1
        return -worth if game.kit.lowest_wins else worth, counts

    def _play_out(self, world: Game, rng: Rng) -> Game:
        style, pulse = self._style, self.pulse
        if pulse is not None:
            pulse()
        for _ in range(self._most_steps):
            if world.kit.over:
                break
            offered = legal_moves(world)
            if style is None or offered.total == 1:
                step(world, offered.random(rng))
            else:
                step(world, follow(style, world, offered, rng))
        return world

    def _results(self, game: Game) -> int:
        """A bit for each seat that won, or the bit after theirs if none did."""
        won = winners(game) if game.kit.over else 0
        if not game.kit.over and game.kit.deals is not None and game.kit.sides > 1:
            won = leaders(game)
        return won if won else 1 << game.seats
