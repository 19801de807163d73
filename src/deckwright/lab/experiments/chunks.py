"""How the lab asks for games: a run, an experiment on each of its deals, and which deals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...engine.players.batches import Run
from .playing import BuildIsReady, GameFault, GamePlayer
from .watchdog import Watchdog

Column = NDArray[np.float64]
Rows = dict[str, Column]


@dataclass(frozen=True)
class Experiment:
    """What is done with a run's deals. It gives a row for each of the run's games."""

    def play(self, chunk: "Chunk", player: GamePlayer) -> Rows:
        raise NotImplementedError

    def player(self, run: Run, games: int, watchdog: Watchdog) -> GamePlayer:
        return GamePlayer(run, games, watchdog)

    def repeat(self, player: GamePlayer, number: int) -> None:
        """Do again whatever in one game could have met a fault."""
        self.show(player, number)

    def show(self, player: GamePlayer, number: int) -> None:
        """Play the game that is worth watching."""
        player.play_rows(number, 1)

    def facts(self, run: Run) -> Sequence[object]:
        """What tells its saved games from those of another experiment on the same run."""
        return [repr(self), *run.sides]


@dataclass(frozen=True)
class Chunk:
    """The unit of work and of saving."""

    run: Run
    experiment: Experiment
    first_deal: int
    deals: int

    @property
    def first_game(self) -> int:
        return self.first_deal * self.run.games_per_deal

    @property
    def games(self) -> int:
        return self.deals * self.run.games_per_deal


def play_chunk(chunk: Chunk, watchdog: Watchdog) -> Rows:
    """Runs in a worker. Beginning again with a build is quicker than finishing without one."""
    while True:
        player = chunk.experiment.player(chunk.run, chunk.games, watchdog)
        player.watch_for_build()
        try:
            rows = chunk.experiment.play(chunk, player)
        except BuildIsReady:
            continue
        except GameFault:
            # State that is carried from game to game would be the real cause.
            watchdog.pulse()
            player.batch.require_sound_state()
            raise
        watchdog.pulse()
        player.batch.require_sound_state()
        return rows
