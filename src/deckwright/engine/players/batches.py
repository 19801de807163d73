"""Playing numbered games of a run, in this process."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING

from ...batch.columns import Columns
from ...batch.runner import GameLoop
from ...batch.story import Story
from ...bots.simple.basic import Player
from ...gamefiles.faults import blaming
from ...gamefiles.sources import GameSource
from ...gamefiles.uncopied_state import refuse_uncopied_state
from ...kit.game import Game
from ...kit.options import Value
from ..loading.loader import load
from ..play.position import Position
from ..play.seeds import stream
from .bot_names import BotName, make_bot

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Rows = dict[str, NDArray[np.float64]]


@dataclass(frozen=True)
class Run:
    """All that decides a run's games. It pickles, so any process can play a part of it.

    With `rotate`, games come in groups of one for each seat: the same deal, with `bots` moved
    one seat to the left each time. Where `sides` lists the seats of partners, they move from side
    to side instead. Another `luck` gives the same deals and other bot seeds. The first bot does
    not count the cards that lie in the zones named in `ignored`.
    """

    source: GameSource
    # None takes the build if it is ready, and otherwise the interpreter.
    compiled: bool | None
    rules: dict[str, Value]
    bots: Sequence[BotName]
    seed: int
    rotate: bool = False
    luck: int = 0
    ignored: tuple[str, ...] = ()
    sides: tuple[tuple[int, ...], ...] = ()

    @property
    def games_per_deal(self) -> int:
        return len(self.sides or self.bots) if self.rotate else 1

    @property
    def seatings(self) -> list[list[int]]:
        """For each game on one deal, the place in `bots` of each seat's bot."""
        sides = self.sides or [(seat,) for seat in range(len(self.bots))]
        seatings = [[0] * len(self.bots) for _ in range(self.games_per_deal)]
        for shift, seating in enumerate(seatings):
            for at, side in enumerate(sides):
                for seat, place in zip(side, cycle(sides[at - shift])):
                    seating[seat] = place
        return seatings

    def seated(self, number: int) -> list[BotName]:
        """The bot in each seat of one game."""
        return [self.bots[place] for place in self.seatings[number % self.games_per_deal]]


class Batch:
    """Room for so many games of a run, which may be played a few at a time."""

    def __init__(self, run: Run, games: int) -> None:
        self.run = run
        self.rulebook = rulebook = load(run.source, run.compiled)
        # Bots keep nothing between steps, so seats may share one.
        bots = {name: self.make_bot(name) for name in run.bots}
        outcomes = list(rulebook.about.outcomes)
        metrics = [metric.name for metric in rulebook.metrics]
        with blaming(run.source):
            self.loop = rulebook.own(GameLoop)(
                self._blank,
                [bots[name] for name in run.bots],
                stream(run.seed, "deals"),
                stream(run.seed, f"bots {run.luck}"),
                run.seatings,
                rulebook.own(Columns)(self._blank(), outcomes, metrics, games),
            )
        self.loop.ignored = list(run.ignored)

    def make_bot(self, name: BotName) -> Player:
        return make_bot(name, self.rulebook, self.run.rules, self._position)

    def play(self, first: int, games: int) -> None:
        with blaming(self.run.source):
            self.loop.play(first, games)

    def require_sound_state(self) -> None:
        """Call it before making anything of the games that were played."""
        refuse_uncopied_state(self.rulebook, self.run.rules, self.loop.game)

    def rows(self) -> "Rows":
        """A column for each thing measured, with a row for each game in the order played."""
        import numpy as np

        names = self.loop.columns.names
        table = np.asarray(self.loop.columns.values, dtype=np.float64).reshape(-1, len(names))
        return dict(zip(names, table.T.copy(), strict=True))

    def story(self) -> Story:
        """For replaying this run's games to an onlooker who knows how its bots tend to play."""
        kinds = {name.kind for name in self.run.bots}
        style = None if kinds == {"random"} else self.rulebook.playout
        if len(kinds) == 1:
            style = self.rulebook.strategies.get(kinds.pop(), style)
        return self.rulebook.own(Story)(self._blank, style() if style else None)

    def _position(self) -> Position:
        return Position.of_mover(self.rulebook, self.run.rules, self.loop.game)

    def _blank(self) -> Game:
        return self.rulebook.blank(self.run.rules)


def play_batch(run: Run, first: int, games: int) -> "Rows":
    """A column for each thing measured, with a row for each of the games from number `first`."""
    batch = Batch(run, games)
    batch.play(first, games)
    batch.require_sound_state()
    return batch.rows()
