"""Bots that never, or always, make one kind of move, to learn whether that choice matters."""

from typing import Final, final

from ...kit.card_list import STANDARD
from ...kit.card_table import table_of
from ...kit.imagination import Imagination
from ...kit.moves import Move, Offers
from ...kit.rng import Rng
from .basic import Player

NO_VERB = -1


@final
class VerbHabit:
    """`avoids` and `insists` are verbs' indexes. A habit gives way where there is no choice."""

    def __init__(self, avoids: int, insists: int) -> None:
        self._avoided: Final[int] = 0 if avoids == NO_VERB else 1 << avoids
        self._insisted: Final[int] = 0 if insists == NO_VERB else 1 << insists

    def narrow(self, offered: Offers) -> None:
        verbs = offered.verbs & self._insisted or offered.verbs & ~self._avoided
        if verbs and verbs != offered.verbs:
            offered.keep_only(verbs)


@final
class HabitBot(Player):
    def __init__(self, bot: Player, habit: VerbHabit) -> None:
        super().__init__(watcher=bot.watcher)
        self._bot: Final = bot
        self._habit: Final = habit
        # Only the moves are kept in it, so any list's table will do.
        self._offered: Final = Offers(table_of(STANDARD))

    def choose(self, imagination: Imagination, offered: Offers, rng: Rng) -> Move:
        own = self._offered
        own.take_moves(offered)
        self._habit.narrow(own)
        return own.nth(0) if own.total == 1 else self._bot.choose(imagination, own, rng)
