"""Each side's chance of winning a match, from the standing and how far off the finish is.

The deals that are left are taken to move the scores as the match's `Pace` says. Their number is
worked out first, and then how likely each side is to be ahead after so many. The constants were
fitted to matches of Hearts and Spades, and to made-up ones with other kinds of scores.
"""

import math
from typing import Final, final

from librt.vecs import vec

from ..kit.game import Game, Match, Pace

# A logistic curve with this slope is nearest to the normal one. More sides need a steeper one.
SLOPE, SLOPE_OF_MANY = 1.7, 0.25
# Where a deal can bring one side a large prize, a lead is less safe.
SKEW_WEIGHT = 0.15
# The sides that get to a line first have had so many spreads of luck.
LUCK = 1.1
# A match that is worth a guess is close, so it ends between the two sides nearest to a line.
SECOND_SIDES_WEIGHT = 0.45
# The last deal is played out, and overshoots the line.
EXTRA_DEALS = 1.3
FEWEST_DEALS, MOST_DEALS = 0.5, 1e4
# Of its usual length: what is always taken to be left of a match that does not say where it ends.
ALWAYS_LEFT = 0.25


@final
class MatchOdds:
    """For a match of several sides. After `weigh`, `by_side` has chances that add up to 1."""

    def __init__(self, game: Game, deals: Match) -> None:
        sides = game.kit.sides
        self.by_side: Final = vec[float]([0.0] * sides)
        # The caller fills these in, as the game counts them.
        self.scores: Final = vec[float]([0.0] * sides)
        self._deals: Final = deals
        self._pace: Final[Pace] = deals.pace()
        sign = -1.0 if game.kit.lowest_wins else 1.0
        self._sign: Final[float] = sign
        slope = SLOPE + SLOPE_OF_MANY * (1.0 - 2.0 / float(sides))
        self._slope: Final[float] = slope / self._pace.swing
        self._skew: Final[float] = SKEW_WEIGHT * sign * self._pace.skew

    def weigh(self, number: int) -> None:
        """The `scores` are those after the deal with this number."""
        scores, chances = self.scores, self.by_side
        root = math.sqrt(self._deals_left(number))
        slope = self._sign * self._slope * (root - self._skew) / (root * (root + self._skew))
        best, total = -math.inf, 0.0
        for side in range(len(scores)):
            best = max(best, slope * scores[side])
        for side in range(len(scores)):
            chances[side] = math.exp(slope * scores[side] - best)
            total += chances[side]
        for side in range(len(scores)):
            chances[side] /= total

    def _deals_left(self, number: int) -> float:
        deals, usual = self._deals, self._pace.length
        if not deals.has_finish:
            return max(usual - float(number), ALWAYS_LEFT * usual, 1.0)
        left = MOST_DEALS
        if deals.length:
            left = max(float(deals.length - number), FEWEST_DEALS)
        if deals.target < math.inf:
            left = min(left, self._deals_until(deals.target, 1.0))
        if deals.floor > -math.inf:
            left = min(left, self._deals_until(deals.floor, -1.0))
        return left

    def _deals_until(self, line: float, way: float) -> float:
        """Solves distance = gain * deals + luck * sqrt(deals), for a line that lies up or down."""
        nearest = second = math.inf
        for side in range(len(self.scores)):
            gap = way * (line - self.scores[side])
            second, nearest = min(second, max(nearest, gap)), min(nearest, gap)
        distance = max(nearest + SECOND_SIDES_WEIGHT * (second - nearest), 0.0)
        luck = LUCK * self._pace.spread
        square = luck * luck + 4.0 * way * self._pace.gain * distance
        if square < 0.0:
            return MOST_DEALS
        root = 2.0 * distance / (luck + math.sqrt(square))
        return root * root + EXTRA_DEALS
