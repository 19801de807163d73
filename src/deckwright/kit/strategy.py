"""Ways of playing that a game may offer, kept apart from its rules."""

from typing import Generic, TypeVar

from .errors import RulesError
from .game import Game
from .moves import Move, Offers
from .rng import Rng

RulesT = TypeVar("RulesT", bound=Game)


class Strategy(Generic[RulesT]):
    """A rule of thumb that plays as a bot: the class `NeverBuild` is the bot `never-build`.

    It is handed a world imagined from its seat's knowledge, so it cannot cheat. One named
    `Greedy` replaces the general `greedy` bot. One named `Playout` is no bot: `search` and
    `expert` finish their simulated games with it.
    """

    def choose(self, game: RulesT, offered: Offers, rng: Rng) -> Move:
        raise RulesError("the strategy does not define choose")
