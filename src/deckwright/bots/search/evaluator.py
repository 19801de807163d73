"""What the end of a simulated game, or of a deal in a match, is worth to each seat."""

import math
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.driver import share_of_win, winners
from ...kit.game import Game
from ...kit.strategy import Strategy
from ..match_odds import MatchOdds
from ..payoff import has_result, signed

# These are measured against the lead that a winner typically has over the mean score.
CLOSE_MARGIN = 0.5
POINTS_WEIGHT = 0.02
# Chance playouts say little about who will win, so without a strategy points count for more.
POINTS_WEIGHT_BY_CHANCE = 0.5

# How much of the guide is the win itself. Most, where points may say little about it.
WIN_WEIGHT = 0.25
WIN_WEIGHT_IN_DOUBT = 0.85

# In a match with no rivals, a score of so many deals' swings is taken to win three times in four.
COMMANDING_SWINGS = 3.0
TINY = 1e-9


@final
class Evaluator:
    """Gives the searcher's payoff, and for every seat a guide: the payoff with less noise.

    Played for the score, the guide is that score. Played for the win, it also counts how close the
    game was. Guides are counted from par: how the same world ends when everybody follows the
    playout strategy. That takes the luck of the deal out of comparisons between worlds.
    """

    def __init__(self, seats: int, playout: Strategy[Any] | None) -> None:
        self.payoff: float = 0.0
        self._playout: Final = playout
        self._guides: Final = vec[float]([0.0] * seats)
        self._par: Final = vec[float]([0.0] * seats)
        self._scores: Final = vec[float]([0.0] * seats)
        self._margins: Final = vec[float]([0.0] * seats)
        self._chances: Final = vec[float]([0.0] * seats)
        self._sides: Final = vec[i64]([0] * seats)
        self._searcher: int = 0
        self._odds: MatchOdds | None = None
        # Totals over the games of one search, from which it learns the size of this game's scores.
        self._games: float = 0.0
        self._leads: float = 0.0
        self._total: float = 0.0
        self._squares: float = 0.0

    def begin(self, searcher: int) -> None:
        self._searcher = searcher
        for seat in range(len(self._par)):
            self._par[seat] = 0.0
        self._games = self._leads = self._total = self._squares = 0.0

    def enter(self, world: Game) -> None:
        """Call it before a world's simulations."""
        deals, playout = world.kit.deals, self._playout
        if playout is not None:
            playout.note_start(world)
        if deals is not None and self._odds is None and world.kit.sides > 1:
            self._odds = MatchOdds(world, deals)

    def evaluate(self, game: Game) -> None:
        scores, playout = self._scores, self._playout
        for seat in range(game.seats):
            if seat > 0 and game.kit.cooperative:
                scores[seat] = scores[0]
            else:
                score = game.score(seat) if playout is None else playout.worth(game, seat)
                scores[seat] = signed(game, score)
        self._games += 1.0
        if game.kit.plays_for_score:
            for seat in range(game.seats):
                self._guides[seat] = scores[seat]
            self.payoff = scores[self._searcher]
            self._total += self.payoff
            self._squares += self.payoff * self.payoff
        else:
            self._find_chances(game)
            self._guide_by_chances(game)
            self.payoff = self._chances[self._searcher]

    def chance(self, game: Game) -> float:
        """The searcher's share of the game just evaluated, or a guess from the standing."""
        if game.kit.plays_for_score:
            self._find_chances(game)
        return self._chances[self._searcher]

    def take_as_par(self) -> None:
        for seat in range(len(self._par)):
            self._par[seat] = self._guides[seat]

    def over_par(self, seat: int) -> float:
        return self._guides[seat] - self._par[seat]

    def unit(self) -> float:
        """A difference in the guide that matters about as much as a win does."""
        if not self._squares:
            return 1.0
        mean = self._total / self._games
        return max(1.0, 1.5 * math.sqrt(max(self._squares / self._games - mean * mean, 0.0)))

    def _find_margins(self, game: Game) -> None:
        """Each seat's score over the best of the other sides, or over 0 if there are none."""
        scores, sides = self._scores, self._sides
        best = second = -math.inf
        leader = -1
        for seat in range(game.seats):
            sides[seat] = side = game.side_of(seat)
            if side != leader:
                second = max(second, min(best, scores[seat]))
            if scores[seat] > best:
                best, leader = scores[seat], side
        if second == -math.inf:
            second = 0.0
        for seat in range(game.seats):
            self._margins[seat] = scores[seat] - (second if sides[seat] == leader else best)

    def _find_chances(self, game: Game) -> None:
        self._find_margins(game)
        chances = self._chances
        if has_result(game):
            won = winners(game)
            for seat in range(game.seats):
                chances[seat] = share_of_win(game, won, seat)
            return
        deals, odds = game.kit.deals, self._odds
        if deals is not None and odds is not None:
            for seat in range(game.seats):
                odds.scores[self._sides[seat]] = signed(game, self._scores[seat])
            odds.weigh(deals.number)
            for seat in range(game.seats):
                chances[seat] = odds.by_side[self._sides[seat]]
            return
        commanding = TINY if deals is None else COMMANDING_SWINGS * deals.pace().swing
        counted, total = 0, 0.0
        for seat in range(game.seats):
            chances[seat] = _squashed(self._margins[seat], commanding)
            if not counted >> self._sides[seat] & 1:
                counted |= 1 << self._sides[seat]
                total += chances[seat]
        for seat in range(game.seats if game.kit.sides > 1 else 0):
            chances[seat] /= total

    def _guide_by_chances(self, game: Game) -> None:
        scores, is_match = self._scores, game.kit.deals is not None
        total, best = 0.0, -math.inf
        for seat in range(game.seats):
            total, best = total + scores[seat], max(best, scores[seat])
        mean = total / float(game.seats) if game.kit.sides > 1 else 0.0
        self._leads += abs(best - mean)
        lead = max(self._leads / self._games, TINY)
        points_weight = (POINTS_WEIGHT_BY_CHANCE if self._playout is None else POINTS_WEIGHT) / lead
        # A match's chances count the points already, but tell little apart once it is all but won.
        in_doubt = is_match or not game.kit.best_score_wins
        win_weight = WIN_WEIGHT_IN_DOUBT if in_doubt else WIN_WEIGHT
        for seat in range(game.seats):
            by_points = _squashed(self._margins[seat], CLOSE_MARGIN * lead)
            if not is_match:
                by_points += points_weight * (scores[seat] - mean)
            self._guides[seat] = win_weight * self._chances[seat] + (1.0 - win_weight) * by_points


def _squashed(margin: float, width: float) -> float:
    """From 0 to 1, and three quarters at a margin of `width`."""
    return 0.5 + 0.5 * margin / (abs(margin) + width)
