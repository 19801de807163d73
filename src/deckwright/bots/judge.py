"""What the end of a simulated game is worth to each seat."""

import math
from typing import Any, Final, final

from librt.vecs import vec

from ..kit.game import Game
from ..kit.strategy import Strategy

# Both are measured against the lead that a winner typically has over the mean score.
CLOSE_MARGIN = 0.5
POINTS_WEIGHT = 0.02
# Chance playouts say little about who will win, so without a strategy points count for more.
POINTS_WEIGHT_BY_CHANCE = 0.5


@final
class Judge:
    """A team's reward is its score. A rival's is a smoothed win, which is less noisy than a win.

    Rewards are counted from par: how the same world ends when everybody follows the playout
    strategy. That takes the luck of the deal out of comparisons between worlds.
    """

    def __init__(self, seats: int, playout: Strategy[Any] | None) -> None:
        self._playout: Final = playout
        self._rewards: Final = vec[float]([0.0] * seats)
        self._par: Final = vec[float]([0.0] * seats)
        self._leads: float = 0.0
        self._games: float = 0.0

    def clear(self) -> None:
        self._leads = self._games = 0.0

    def judge(self, game: Game) -> None:
        rewards, playout = self._rewards, self._playout
        total = 0.0
        best = second = -math.inf
        for seat in range(game.seats):
            if seat > 0 and game.kit.cooperative:
                rewards[seat] = rewards[0]
                continue
            score = game.score(seat) if playout is None else playout.worth(game, seat)
            rewards[seat] = score = -score if game.kit.lowest_wins else score
            total += score
            best, second = max(best, score), max(second, min(best, score))
        if game.kit.cooperative or game.seats == 1:
            return
        mean = total / float(game.seats)
        self._leads += best - mean
        self._games += 1.0
        typical_lead = max(self._leads / self._games, 1e-9)
        weight = (POINTS_WEIGHT_BY_CHANCE if playout is None else POINTS_WEIGHT) / typical_lead
        for seat in range(game.seats):
            score = rewards[seat]
            margin = score - (second if score == best else best)
            near_win = 0.5 * margin / (abs(margin) + CLOSE_MARGIN * typical_lead)
            rewards[seat] = near_win + weight * (score - mean)

    def take_as_par(self) -> None:
        for seat in range(len(self._par)):
            self._par[seat] = self._rewards[seat]

    def over_par(self, seat: int) -> float:
        return self._rewards[seat] - self._par[seat]
