"""The two bots that a policy gives: one plays it at once, and one searches with it."""

import math
from collections.abc import Callable
from typing import Final, final

from ...kit.driver import copy_state, legal_moves
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers
from ...kit.rng import Rng, substream
from ..history import SeatHistory
from ..memory import Memory
from ..payoff import stop_at_end_of_deal
from ..playout_limit import PlayoutLimit
from ..simple.basic import Player
from .inference import Inference
from .policies import GRAINS, Policy
from .reward import Reward, is_learnt_by_deal

MOST_CONTENDERS: Final = 5
LEAST_CHANCE: Final = 0.001
# After this many moves, a model's own estimate says more than a noisy playout to the end.
HORIZON: Final = 4
# What a gain of one in standing adds to a move's merit. A table's playouts are far noisier.
MODEL_TILT: Final = 300.0
TABLE_TILT: Final = 40.0
# The number of distinct worlds that earns half of the tilt.
HALF_TRUST: Final = 40.0
# How far behind the best a move may be and stay in. This shrinks to nothing as the search ends.
MODEL_REACH: Final = 15.0
TABLE_REACH: Final = 5.0
# The first world has no likely one before it to be measured against.
FIRST_PROPOSALS: Final = 4
# An unlikely world can come up a few times running, so no move is dropped sooner.
LEAST_WORLDS: Final = 8.0


@final
class TrainedBot(Player):
    def __init__(self, policy: Policy, history: SeatHistory) -> None:
        super().__init__(watcher=history)
        self._policy: Final = policy
        self._history: Final = history

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        memory = self._history.memory_for(imagination)
        return self._policy.choose(imagination.imagine(rng), memory, offered, rng)


@final
class Contender:
    """`favour` is the log of the policy's chance, plus noise that makes the highest a fair draw."""

    def __init__(self, move: Move, favour: float) -> None:
        self.move: Final = move
        self.favour: Final = favour
        self.total: float = 0.0
        self.merit: float = favour


@final
class GuidedBot(Player):
    """Tries the policy's likelier moves in the same worlds, which the policy then plays on.

    The results tilt the policy's chances, and more so the more of them there are. Moves that do
    equally well keep their chances, so a bluff is still made as often as it was learnt.
    """

    def __init__(
        self,
        policy: Policy,
        history: SeatHistory,
        reward: Reward,
        simulations: int,
        new_game: Callable[[], Game],
    ) -> None:
        super().__init__(watcher=history)
        scratch = new_game()
        self._policy: Final = policy
        self._history: Final = history
        self._reward: Final = reward
        self._simulations: Final = simulations
        self._inference: Final = Inference(history, new_game())
        self._limit: Final = PlayoutLimit()
        self._world: Final = new_game()
        self._likelihood: float = 0.0
        # How many proposals the present world has outlasted.
        self._repeats: int = 0
        self._game: Final = stop_at_end_of_deal(scratch) if is_learnt_by_deal(scratch) else scratch
        self._memory: Final = Memory(scratch)
        self._luck: Final = Rng(0)
        self._tilt: Final = MODEL_TILT if policy.has_value else TABLE_TILT
        self._reach: Final = MODEL_REACH if policy.has_value else TABLE_REACH

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        memory = self._history.memory_for(imagination)
        contenders = self._contenders(imagination.imagine(rng), memory, offered, rng)
        self._likelihood = -math.inf
        self._limit.reset()
        simulated, worlds, squares = 0, 0.0, 0.0
        while len(contenders) > 1 and simulated < self._simulations and not self._limit.is_futile():
            self._draw_world(imagination, rng, 1 if worlds else FIRST_PROPOSALS)
            luck = substream(rng.state, 0)
            worlds += 1.0
            # A world that comes up again adds little evidence. These are the squares of such runs.
            squares += float(2 * min(self._repeats, int(worlds) - 1) + 1)
            distinct = worlds * worlds / squares
            weight = self._tilt * distinct / (distinct + HALF_TRUST) / worlds
            best = -math.inf
            for each in contenders:
                each.total += self._simulate(memory, each.move, luck)
                each.merit = each.favour + weight * each.total
                best = max(best, each.merit)
            simulated += len(contenders)
            left = 1.0 - min(float(simulated) / float(self._simulations), 1.0)
            if worlds >= LEAST_WORLDS or left == 0.0:
                reach = self._reach * math.sqrt(left)
                contenders = [each for each in contenders if each.merit >= best - reach]
        return contenders[0].move

    def _contenders(
        self, world: Game, memory: Memory, offered: Offers, rng: Rng
    ) -> list[Contender]:
        policy = self._policy
        policy.weigh(world, memory, offered)
        contenders: list[Contender] = []
        least = min(LEAST_CHANCE, 1.0 / float(2 * policy.count))
        for index in range(policy.count):
            if policy.chances[index] >= least:
                noise = -math.log(-math.log((float(rng.below(GRAINS)) + 0.5) / float(GRAINS)))
                favour = math.log(policy.chances[index]) + noise
                contenders.append(Contender(policy.moves[index], favour))
        return sorted(contenders, key=lambda each: -each.favour)[:MOST_CONTENDERS]

    def _draw_world(self, imagination: Imagination, rng: Rng, proposals: int) -> None:
        """Metropolis steps, after which a world comes up as often as it explains the moves."""
        for _ in range(proposals):
            world = imagination.imagine(rng)
            likelihood = self._inference.log_likelihood(world, self._policy, rng)
            odds = math.exp(min(likelihood - self._likelihood, 0.0))
            self._repeats += 1
            if float(rng.below(GRAINS)) < odds * float(GRAINS):
                self._repeats = 0
                copy_state(world, self._world)
                self._likelihood = likelihood

    def _simulate(self, memory: Memory, move: Move, luck: int) -> float:
        game, policy, searcher = self._game, self._policy, self._world.turn
        copy_state(self._world, game)
        self._memory.copy_from(memory)
        self._luck.state, game.kit.shuffler.rng.state = luck, substream(luck, 1)
        game.kit.shuffler.made.clear()
        self._memory.play(game, move)
        steps, still_to_come = 0, 0.0
        while steps < self._limit.steps and not game.kit.over:
            offered = legal_moves(game)
            move = policy.choose(game, self._memory, offered, self._luck)
            is_far = policy.has_value and steps >= HORIZON
            if is_far and game.turn == searcher and offered.total > 1:
                still_to_come = policy.value
                break
            self._memory.play(game, move)
            steps += 1
        result = self._reward.of(game, searcher) + still_to_come
        self._limit.note(steps, result)
        return result
