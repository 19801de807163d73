"""What every bot has in common, and the bots that pick at random or look one move ahead."""

from collections.abc import Callable
from typing import Any, Final, final

from ...kit.driver import MOST_STEPS, copy_state, legal_moves, step
from ...kit.errors import RulesError
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers
from ...kit.rng import Rng
from ...kit.strategy import Strategy
from ..payoff import has_result, payoff, signed, stop_at_end_of_deal

GREEDY_WORLDS = 4
# A play that may end the game is worth a longer look.
WORLDS_AT_THE_END = 24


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
    """For a game with no `Greedy` strategy: makes the play that gains most at once.

    Playing for the win, that is first a play that wins, and last one that loses.
    """

    def __init__(self, scratch: Game) -> None:
        super().__init__()
        self._scratch: Final = stop_at_end_of_deal(scratch)

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        game, moves = self._scratch, offered.moves()
        chances, scores = [0.0] * len(moves), [0.0] * len(moves)
        fair_share = 1.0 / float(max(game.kit.sides, 2))
        worlds, wanted = 0, GREEDY_WORLDS
        while worlds < wanted:
            worlds += 1
            world = imagination.imagine(rng)
            for index, move in enumerate(moves):
                self._play_out(world, move, rng)
                scores[index] += signed(game, game.score(world.turn))
                if has_result(game):
                    wanted = WORLDS_AT_THE_END
                if not game.kit.plays_for_score:
                    chances[index] += payoff(game, world.turn) if has_result(game) else fair_share
        gains = list(zip(chances, scores, strict=True))
        best = max(gains)
        tied = [move for index, move in enumerate(moves) if gains[index] == best]
        return tied[rng.below(len(tied))]

    def _play_out(self, world: Game, move: Move, rng: Rng) -> None:
        game = self._scratch
        copy_state(world, game)
        game.kit.shuffler.rng.state = world.kit.shuffler.rng.state
        step(game, move)
        for _ in range(MOST_STEPS):
            if game.kit.over or not game.kit.unfinished:
                break
            step(game, legal_moves(game).random(rng))


def follow(strategy: Strategy[Any], game: Game, offered: Offers, rng: Rng) -> Move:
    move = strategy.choose(game, offered, rng)
    if offered.allows(move):
        return move
    if offered.narrowed:
        return offered.random(rng)
    raise RulesError(f"the strategy {type(strategy).__name__} chose a move that is not legal")
