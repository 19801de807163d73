"""What training plays for: the payoff, with the lead in points as a guide."""

from typing import Final, final

from ...kit.game import Game
from ..payoff import has_result, payoff, signed

# A win is worth about two standard deviations of the score, as it is between even sides.
WIN = 2.0


@final
class Reward:
    """Scores count in `unit`s, and the lead is weighed by `guidance`.

    It guides a game that is played for the score too. With nothing to gain from a rival's loss,
    players learn to go easy on each other, and then to count on that.
    """

    def __init__(self, unit: float, guidance: float) -> None:
        self.unit: Final = unit
        self.guidance: Final = guidance

    def of(self, game: Game, seat: int) -> float:
        points = self.guidance * lead(game, seat) / self.unit if self.guidance else 0.0
        if game.kit.plays_for_score:
            return points + (1.0 - self.guidance) * signed(game, game.score(seat)) / self.unit
        if not has_result(game):
            return points
        return points + WIN * (payoff(game, seat) - 1.0 / float(max(game.kit.sides, 2)))


def is_learnt_by_deal(game: Game) -> bool:
    """Whether it is a match whose deals can be judged by the score. Any other is taken whole."""
    kit = game.kit
    return kit.deals is not None and (kit.best_score_wins or kit.plays_for_score)


def result_of(game: Game, seat: int) -> float:
    """What a contest counts: the payoff, or in a match the lead so far."""
    return lead(game, seat) if is_learnt_by_deal(game) else payoff(game, seat)


def lead(game: Game, seat: int) -> float:
    """A seat's score over the mean of its rivals' scores, if it has rivals."""
    side, rivals, total = game.side_of(seat), 0.0, 0.0
    for other in range(game.seats):
        if game.side_of(other) != side:
            rivals += 1.0
            total += game.score(other)
    return signed(game, game.score(seat) - total / max(rivals, 1.0))
