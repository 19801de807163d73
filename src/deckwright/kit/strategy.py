"""Ways of playing that a game may offer, kept apart from its rules."""

from typing import Generic, TypeVar

from .errors import RulesError
from .game import NO_SEAT, Game
from .moves import Move, Offers
from .rng import Rng

RulesT = TypeVar("RulesT", bound=Game)


class Strategy(Generic[RulesT]):
    """A rule of thumb that plays as a bot: the class `NeverBuild` is the bot `never-build`.

    It is handed a world imagined from its seat's knowledge, so it cannot cheat. One named
    `Greedy` replaces the general `greedy` bot. One named `Playout` is no bot: `search` and
    `expert` finish their simulated games with it.
    """

    # For a `Playout`: the seat to play as well as it can, and which of its `plans` to follow.
    seat: int = NO_SEAT
    plan: int = 0

    def choose(self, game: RulesT, offered: Offers, rng: Rng) -> Move:
        raise RulesError("the strategy does not define choose")

    def plans(self) -> int:
        """How many plans a `Playout` can follow. A search finds the best move and plan together."""
        return 1

    def note_start(self, game: RulesT) -> None:
        """A `Playout` is shown each imagined world before any game is played out from it."""

    def worth(self, game: RulesT, seat: int) -> float:
        """The score that a `Playout` counts for a finished game, perhaps with luck averaged out."""
        return game.score(seat)
