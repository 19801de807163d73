"""Bots that do not search."""

from collections.abc import Callable
from typing import Any, Final, final

from ..kit.driver import MOST_STEPS, copy_state, legal_moves, step
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.moves import Move, Offers
from ..kit.rng import Rng
from ..kit.strategy import Strategy

GREEDY_WORLDS = 4


class Watcher:
    """Is shown the other seats' plays afresh before each of its bot's choices."""

    def forget(self) -> None:
        raise NotImplementedError

    def watch(self, before: Imagination, play: list[Move], rng: Rng) -> None:
        raise NotImplementedError


class Bot:
    """A `blind` bot never imagines, so nobody need keep track of what its seat knows."""

    def __init__(self, blind: bool = False, watcher: Watcher | None = None) -> None:
        self.blind: Final = blind
        self.watcher: Final = watcher

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        raise NotImplementedError


@final
class RandomBot(Bot):
    def __init__(self) -> None:
        super().__init__(blind=True)

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        return offered.random(rng)


@final
class StrategyBot(Bot):
    """Follows one of a game's named strategies."""

    def __init__(self, strategy: Strategy[Any]) -> None:
        super().__init__()
        self._strategy: Final = strategy

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        return follow(self._strategy, imagination.imagine(rng), offered, rng)


@final
class ConsultingBot(Bot):
    """Asks ordinary Python code, which is shown the seat's view, and gives it a random seed."""

    def __init__(self, consult: Callable[[int], Move]) -> None:
        super().__init__()
        self._consult: Final = consult

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        return self._consult(rng.below(1 << 30))


@final
class GreedyBot(Bot):
    """For a game with no `Greedy` strategy: makes the play that improves its score most at once."""

    def __init__(self, scratch: Game) -> None:
        super().__init__()
        self._scratch: Final = scratch

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        moves = offered.moves()
        gains = [0.0] * len(moves)
        for _ in range(GREEDY_WORLDS):
            world = imagination.imagine(rng)
            for index, move in enumerate(moves):
                gains[index] += self._score_after(world, move, rng)
        best = max(gains)
        tied = [move for index, move in enumerate(moves) if gains[index] == best]
        return tied[rng.below(len(tied))]

    def _score_after(self, world: Game, move: Move, rng: Rng) -> float:
        game = self._scratch
        copy_state(world, game)
        step(game, move)
        for _ in range(MOST_STEPS):
            if game.kit.over or not game.kit.unfinished:
                break
            step(game, legal_moves(game).random(rng))
        return -game.score(world.turn) if game.kit.lowest_wins else game.score(world.turn)


def follow(strategy: Strategy[Any], game: Game, offered: Offers, rng: Rng) -> Move:
    move = strategy.choose(game, offered, rng)
    if offered.allows(move):
        return move
    if offered.narrowed:
        return offered.random(rng)
    raise RulesError(f"the strategy {type(strategy).__name__} chose a move that is not legal")
