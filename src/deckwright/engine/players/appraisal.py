"""What the search expects of each move, and whether it can tell two of them apart."""

import math
from dataclasses import dataclass, replace
from typing import cast

from ...bots.search.candidates import RootMove
from ...bots.search.searching import SearchBot
from ...gamefiles.faults import blaming
from ...kit.moves import Move
from ...kit.rng import Rng
from ..play.position import Position
from .bot_names import BotName, make_bot


@dataclass(frozen=True)
class Lead:
    """How much more payoff one move expects than another, and how much of that may be luck."""

    size: float
    margin: float

    @property
    def is_clear(self) -> bool:
        return self.size > self.margin


class Appraisal:
    """Every legal move, tried in the same imagined worlds. It rests on the mover's knowledge."""

    def __init__(self, position: Position, search: BotName, seed: int, errors: int = 2) -> None:
        """A margin is so many standard `errors`."""
        self._errors = errors
        rulebook, kit = position.rulebook, position.state.kit
        bot = cast("SearchBot", make_bot(replace(search, avoids=None), rulebook, position.rules))
        with blaming(rulebook.source):
            imagination = position.imagination(position.state.turn)
            tried = bot.appraise(imagination, position.offers(), rulebook.own(Rng)(seed))
        self._tried: dict[Move, RootMove] = {each.move: each for each in tried}
        self.worlds = tried[0].tries
        self.for_the_score, self._lowest_wins = kit.plays_for_score, kit.lowest_wins
        self.is_cooperative = kit.cooperative

    def best_first(self) -> list[Move]:
        return sorted(self._tried, key=lambda move: -self.payoff(move))

    def payoff(self, move: Move) -> float:
        return self._tried[move].payoff / self.worlds

    def chance(self, move: Move) -> float:
        return self._tried[move].wins / self.worlds

    def figure(self, move: Move) -> float:
        """The payoff as people read it: a chance of winning, or a score with its own sign."""
        return -self.payoff(move) if self.for_the_score and self._lowest_wins else self.payoff(move)

    def margin(self, move: Move) -> float:
        """How far luck may have moved one move's figure."""
        return self._widened(self._spread(move) / math.sqrt(self.worlds), self.scale(move, move))

    def lead(self, move: Move, other: Move) -> Lead:
        error = self._tried[move].doubt_against(self._tried[other]) / self.worlds
        size = self.payoff(move) - self.payoff(other)
        return Lead(size, self._widened(error, self.scale(move, other)))

    def scale(self, move: Move, other: Move) -> float:
        """What counts as a whole win does, between these two moves."""
        if not self.for_the_score:
            return 1.0
        spread = max(self._spread(move), self._spread(other))
        return max(2 * spread, abs(self.payoff(move) - self.payoff(other)))

    def _spread(self, move: Move) -> float:
        squares = self._tried[move].payoff_squares / self.worlds
        return math.sqrt(max(0.0, squares - self.payoff(move) ** 2))

    def _widened(self, error: float, scale: float) -> float:
        """It is wider in few worlds, where a rare ending may not have come up."""
        return self._errors * (1 + 2.5 / self.worlds) * math.hypot(error, scale / self.worlds)
