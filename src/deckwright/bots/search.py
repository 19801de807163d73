"""Information-set Monte Carlo tree search, for competitive and cooperative games.

The root's moves are all tried in the same imagined worlds, with the same luck, and the worse
half is dropped after each round. Below the root, each seat picks by UCB1 in the information sets
that come up again, and the game's `Playout` strategy or chance plays the rest.
"""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..kit.bits import bit_count
from ..kit.driver import MOST_STEPS, copy_state, legal_moves, step, winners
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.moves import Move, Offers
from ..kit.rng import Rng, substream
from ..kit.strategy import Strategy
from .habits import Habit
from .simple import Bot, follow
from .tree import NO_NODE, Tree, information_set

DEEPEST = 64


@final
class Candidate:
    """A move at the root, with its totals over the worlds in which it was tried."""

    def __init__(self, move: Move) -> None:
        self.move: Final = move
        self.tries: int = 0
        self.reward: float = 0.0
        self.wins: float = 0.0


@final
class SearchBot(Bot):
    def __init__(self, scratch: Game, playout: Strategy[Any] | None, simulations: int) -> None:
        super().__init__()
        self.simulations: Final = simulations
        self._game: Final = scratch
        self._playout: Final = playout
        self._tree: Final = Tree(simulations)
        self._luck: Final = Rng(0)
        self._edges: Final = vec[i64]([0] * DEEPEST)
        self._movers: Final = vec[i64]([0] * DEEPEST)
        self._rewards: Final = vec[float]([0.0] * scratch.seats)
        self._shares: Final = vec[float]([0.0] * scratch.seats)
        self._spread: float = 0.0
        self.habit: Habit | None = None
        self.lead_weight: float = 0.1
        self.trust: float = 16.0

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        candidates = self._begin(offered)
        rounds = 1
        while 1 << rounds < len(candidates):
            rounds += 1
        left = self.simulations
        while len(candidates) > 1:
            worlds = max(1, left // (rounds * len(candidates)))
            self._try_each(candidates, worlds, imagination, rng)
            left -= worlds * len(candidates)
            rounds -= 1
            candidates.sort(key=lambda candidate: -candidate.reward)
            candidates = candidates[: (len(candidates) + 1) // 2]
        return candidates[0].move

    def appraise(self, imagination: Imagination, offered: Offers, rng: Rng) -> list[Candidate]:
        """Every move, each given an equal share of the simulations."""
        candidates = self._begin(offered)
        self._try_each(candidates, max(1, self.simulations // len(candidates)), imagination, rng)
        return candidates

    def _begin(self, offered: Offers) -> list[Candidate]:
        self._tree.clear()
        self._spread = 0.0
        return [Candidate(move) for move in offered.moves()]

    def _try_each(
        self, candidates: list[Candidate], worlds: int, imagination: Imagination, rng: Rng
    ) -> None:
        for _ in range(worlds):
            world = imagination.imagine(rng)
            for candidate in candidates:
                self._luck.state = substream(rng.state, 0)
                self._simulate(world, candidate.move)
                candidate.tries += 1
                candidate.reward += self._rewards[world.turn]
                candidate.wins += self._shares[world.turn]

    def _simulate(self, world: Game, move: Move) -> None:
        game, tree, habit = self._game, self._tree, self.habit
        copy_state(world, game)
        game.kit.shuffler.rng.state = world.kit.shuffler.rng.state
        step(game, move)
        path = move
        depth = 0
        in_tree = True
        for _ in range(MOST_STEPS):
            if game.kit.over:
                break
            offered = legal_moves(game)
            if habit is not None and (game.turn == world.turn or game.kit.cooperative):
                habit.narrow(offered)
            move = self._default_move(game, offered)
            if in_tree and offered.total > 1:
                path = information_set(game, path)
                node = tree.visit(path)
                in_tree = node != NO_NODE and depth < DEEPEST and tree.expand(node, offered)
                if in_tree:
                    edge = tree.select(node, move, self.trust)
                    self._edges[depth], self._movers[depth] = edge, game.turn
                    depth += 1
                    # Rules that read hidden cards could offer other moves than last time.
                    move = tree.move(edge) if offered.allows(tree.move(edge)) else move
                    path += move
            step(game, move)
        self._judge(game)
        for level in range(depth):
            tree.reward(self._edges[level], self._rewards[self._movers[level]])

    def _default_move(self, game: Game, offered: Offers) -> Move:
        playout = self._playout
        if playout is None or offered.total == 1:
            return offered.random(self._luck)
        return follow(playout, game, offered, self._luck)

    def _judge(self, game: Game) -> None:
        """A seat's reward is its share of the win and a little for its lead, or a team's score."""
        won = winners(game) if game.kit.over else 0
        sign = -1.0 if game.kit.lowest_wins else 1.0
        rewards = self._rewards
        total = 0.0
        for seat in range(game.seats):
            rewards[seat] = sign * game.score(seat)
            total += rewards[seat]
            sharers = 1 if game.kit.cooperative else bit_count(won)
            self._shares[seat] = 1.0 / float(sharers) if won >> seat & 1 else 0.0
        if game.kit.cooperative:
            return
        mean = total / float(game.seats)
        if self._spread == 0.0:
            for seat in range(game.seats):
                self._spread = max(self._spread, abs(rewards[seat] - mean))
        for seat in range(game.seats):
            lead = (rewards[seat] - mean) / self._spread if self._spread > 0.0 else 0.0
            rewards[seat] = self._shares[seat] + self.lead_weight * lead
