"""The short training against which a command's bots are held. It is saved as a chunk is."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np

from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ...engine.players.policy_files import PolicyFile
from ...engine.players.policy_fitting import fitted
from ...kit.errors import SetupError
from .chunks import Chunk, Experiment, Rows
from .folder import GamesMissing
from .playing import GamePlayer
from .simulator import Simulator

# By the kind of policy: the decisions at an effort of 1, and the fewest that teach it anything.
DECISIONS = {"model": 1_000_000, "table": 2_000_000}
FEWEST_DECISIONS = {"model": 250_000, "table": 50_000}
# More effort than this would no longer make a short training.
MOST_EFFORT = 2


@dataclass(frozen=True)
class Training(Experiment):
    effort: float

    @property
    def could_teach(self) -> bool:
        return any(map(self.decisions, DECISIONS))

    def decisions(self, kind: str) -> int:
        """0 if there would be too few."""
        decisions = int(self.effort * DECISIONS[kind])
        return decisions if decisions >= FEWEST_DECISIONS[kind] else 0

    def play(self, chunk: Chunk, player: GamePlayer) -> Rows:
        """One row, with the bytes of a policy's file or none."""
        from ...training.brief import train_briefly
        from ...training.survey import survey

        run, rulebook, data = chunk.run, player.rulebook, b""
        # A training sends no pulse, so it is allowed as long as a very long search.
        player.watchdog.allow(int(self.effort * DECISIONS["model"]) // 10, rulebook.compiled)
        player.pulse()
        if decisions := self.decisions(survey(rulebook, run.rules).kind):
            file = train_briefly(run.source, rulebook.compiled, run.rules, decisions, run.seed)
            # A table that has met too few of the game's situations cannot take a seat.
            with suppress(SetupError):
                fitted(file, rulebook, run.rules)
                data = file.data
        return {"policy": np.array([data], dtype=object)}


def begin_training(simulator: Simulator, run: Run, effort: float) -> Callable[[], BotName | None]:
    """It runs beside the other games. Returns a function that waits for its bot, if any."""
    training = Training(min(effort, MOST_EFFORT))
    if not training.could_teach:
        return lambda: None
    # Interpreted, it would take longer than the build does.
    simulator.wait_for_build()
    trained = simulator.begin(Chunk(run, training, 0, 1))

    def bot() -> BotName | None:
        try:
            data = trained.result()["policy"][0]
        except GamesMissing:
            # Another release saved this run without such a training, and it is shown as it was.
            return None
        # Named by its contents, so that saved games are never taken for another training's.
        file = PolicyFile(Path(sha256(data).hexdigest()), data)
        return BotName("trained", policy=file) if data else None

    return bot
