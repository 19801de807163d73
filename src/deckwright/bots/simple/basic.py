"""What every bot has in common, and the bots that do not look ahead."""

from collections.abc import Callable
from typing import Any, Final, final

from ...kit.driver import legal_moves
from ...kit.errors import RulesError
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers
from ...kit.rng import Rng
from ...kit.strategy import Strategy


class Watcher:
    """Is shown the other seats' plays afresh before each of its bot's choices."""

    def forget(self) -> None:
        raise NotImplementedError

    def watch(self, before: Imagination, play: list[Move], rng: Rng) -> None:
        raise NotImplementedError


class Player:
    """A `blind` bot never imagines, so nobody need keep track of what its seat knows."""

    def __init__(self, blind: bool = False, watcher: Watcher | None = None) -> None:
        self.blind: Final = blind
        self.watcher: Final = watcher

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        raise NotImplementedError


@final
class RandomBot(Player):
    def __init__(self) -> None:
        super().__init__(blind=True)

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        return offered.random(rng)


@final
class StrategyBot(Player):
    """Follows one of a game's named strategies."""

    def __init__(self, strategy: Strategy[Any]) -> None:
        super().__init__()
        self._strategy: Final = strategy

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        world = imagination.imagine(rng)
        if world.kit.table.has_copies:
            # The cards on offer must be the world's copies, and tell nothing of the real ones.
            in_world = legal_moves(world)
            in_world.take_moves(offered)
            offered = in_world
        return follow(self._strategy, world, offered, rng)


@final
class ConsultingBot(Player):
    """Asks ordinary Python code, which is shown the seat's view, and gives it a random seed."""

    def __init__(self, consult: Callable[[int], Move]) -> None:
        super().__init__()
        self._consult: Final = consult

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        return self._consult(rng.below(1 << 30))


def follow(strategy: Strategy[Any], game: Game, offered: Offers, rng: Rng) -> Move:
    move = strategy.choose(game, offered, rng)
    if offered.allows(move):
        return move
    if offered.narrowed:
        return offered.random(rng)
    raise RulesError(f"the strategy {type(strategy).__name__} chose a move that is not legal")
