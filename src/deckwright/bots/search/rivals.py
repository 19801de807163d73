"""How each rival plays, judged from the plays that it has made.

A rival either follows one of the game's named strategies or is skilled. Each of its plays is tried
in worlds that were possible at the time, and Bayes' rule weighs the styles.
"""

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.driver import copy_state, legal_moves, step
from ...kit.errors import EndlessLoop
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers
from ...kit.rng import Rng
from ...kit.strategy import Strategy
from ..simple.basic import Watcher, follow

SKILLED = 0
# How often a style is taken to move at random. A skilled rival only resembles the playout.
SKILLED_LAPSES = 0.25
STRATEGY_LAPSES = 0.01
# Beliefs before any play is seen.
SKILLED_SHARE = 0.65
ALIKE_SHARE = 0.5

ENOUGH_WORLDS = 24
GRAINS = 1 << 30


@final
class Style:
    """A way to play, and the `share` of players taken to have it. No strategy means at random.

    A named strategy is shown a copy in `scratch`, since as a bot it may change its world.
    """

    def __init__(
        self, strategy: Strategy[Any] | None, lapses: float, share: float, scratch: Game | None
    ) -> None:
        self.strategy: Final = strategy
        self.lapses: Final = lapses
        self.share: Final = share
        self._scratch: Final = scratch

    def pick_plan(self, rng: Rng) -> None:
        strategy = self.strategy
        if strategy is not None:
            strategy.plan = rng.pick(strategy.plans())

    def move(self, game: Game, offered: Offers, rng: Rng) -> Move:
        strategy, scratch = self.strategy, self._scratch
        if strategy is None:
            return offered.random(rng)
        if scratch is None:
            # A playout saves its best play for the seat that it takes to be searching.
            strategy.seat = game.turn
            return follow(strategy, game, offered, rng)
        copy_state(game, scratch)
        scratch.kit.shuffler.rng.state = rng.state
        try:
            move = strategy.choose(scratch, offered, rng)
        except EndlessLoop:
            raise
        except Exception:
            # A strategy need not cope with positions that its own play never reaches.
            return offered.random(rng)
        return move if offered.allows(move) else offered.random(rng)

    def chance_of(self, move: Move, game: Game, offered: Offers, rng: Rng) -> float:
        evenly = 1.0 / float(offered.total)
        if self.strategy is None or offered.total == 1:
            return evenly
        as_expected = self.move(game, offered, rng) == move
        return self.lapses * evenly + (1.0 - self.lapses if as_expected else 0.0)


@final
class Rivals(Watcher):
    """`most_worlds` caps the search for worlds in which a play was legal."""

    def __init__(
        self,
        scratch: Game,
        new_playout: Callable[[], Strategy[Any] | None],
        new_strategies: Callable[[], list[Strategy[Any]]],
        most_worlds: int,
    ) -> None:
        self._scratch: Final = scratch
        self._new_playout: Final = new_playout
        self._new_strategies: Final = new_strategies
        self._most_worlds: Final = most_worlds
        self._cast: Final = vec[i64]([0] * scratch.seats)
        self._styles: list[Style] = []
        # Weights by style: for each seat at a mixed table, and for a table that is all alike.
        self._by_seat: list[list[float]] = []
        self._alike: list[float] = []
        self.forget()

    def forget(self) -> None:
        """The strategies are made afresh too, in case they remember anything."""
        named = self._new_strategies()
        self._styles = [Style(self._new_playout(), SKILLED_LAPSES, SKILLED_SHARE, None)]
        for strategy in named:
            share = (1.0 - SKILLED_SHARE) / float(len(named))
            self._styles.append(Style(strategy, STRATEGY_LAPSES, share, self._scratch))
        self._by_seat = [[style.share for style in self._styles] for _ in range(len(self._cast))]
        self._alike = [ALIKE_SHARE * style.share for style in self._styles] + [1.0 - ALIKE_SHARE]

    def watch(self, before: Imagination, play: list[Move], rng: Rng) -> None:
        fits = [0.0] * len(self._styles)
        worlds = 0
        for _ in range(self._most_worlds):
            chances = self._chances_of(play, before.imagine(rng), rng)
            for index in range(len(chances)):
                fits[index] += chances[index]
            worlds += 1 if chances else 0
            if worlds == ENOUGH_WORLDS:
                break
        beliefs = self._by_seat[before.outline.turn]
        expected = _total([beliefs[index] * fits[index] for index in range(len(fits))])
        if expected > 0.0:
            # On this scale the last of `_alike`, the weight of a mixed table, stays as it is.
            for index in range(len(fits)):
                beliefs[index] *= fits[index] / expected
                self._alike[index] *= fits[index] / expected

    def cast(self, rng: Rng) -> None:
        """Give each seat a style for one imagined world, as often as the evidence supports it."""
        shared = _draw(self._alike, rng)
        is_mixed = shared == len(self._styles)
        for seat in range(len(self._cast)):
            self._cast[seat] = _draw(self._by_seat[seat], rng) if is_mixed else shared
        for style in self._styles:
            style.pick_plan(rng)

    def is_skilled(self, seat: int) -> bool:
        return self._cast[seat] == SKILLED

    def move(self, game: Game, offered: Offers, rng: Rng) -> Move:
        return self._styles[self._cast[game.turn]].move(game, offered, rng)

    def _chances_of(self, play: list[Move], world: Game, rng: Rng) -> list[float]:
        """For each style, or none at all if the play cannot be made in this world."""
        chances = [1.0] * len(self._styles)
        for style in self._styles:
            style.pick_plan(rng)
        for made in range(len(play)):
            if made > 0:
                step(world, play[made - 1])
                if world.kit.over or not world.kit.unfinished:
                    return []
            offered = legal_moves(world)
            if not offered.allows(play[made]):
                return []
            for index in range(len(chances)):
                chances[index] *= self._styles[index].chance_of(play[made], world, offered, rng)
        return chances


def _total(numbers: list[float]) -> float:
    """The built-in `sum` rounds differently in different versions of Python."""
    total = 0.0
    for number in numbers:
        total += number
    return total


def _draw(weights: list[float], rng: Rng) -> int:
    left = _total(weights) * float(rng.below(GRAINS)) / float(GRAINS)
    for index in range(len(weights) - 1):
        left -= weights[index]
        if left < 0.0:
            return index
    return len(weights) - 1
