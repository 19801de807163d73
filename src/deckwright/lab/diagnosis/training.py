"""The short training against which a study's bots are held. It is saved as a piece of its run."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np

from ...engine.loading.loader import load
from ...engine.players.bot_names import BotName
from ...engine.players.policy_files import PolicyFile
from ...engine.players.policy_fitting import fitted
from ...gamefiles.sources import GameSource
from ...kit.errors import SetupError
from ...kit.options import Value
from ..experiments.chunks import Rows
from ..experiments.folder import GamesMissing, digest
from ..experiments.watchdog import Watchdog
from ..simulator import Simulator

# By the kind of policy: the decisions at an effort of 1, and the fewest that teach it anything.
DECISIONS = {"model": 1_000_000, "table": 2_000_000}
FEWEST_DECISIONS = {"model": 250_000, "table": 50_000}
# More effort than this would no longer make a short training.
MOST_EFFORT = 2


@dataclass(frozen=True)
class Training:
    source: GameSource
    compiled: bool
    rules: dict[str, Value]
    effort: float
    seed: int

    @property
    def games(self) -> int:
        return 1

    @property
    def name(self) -> str:
        return f"training-{digest(self.rules, self.effort, self.seed)}"

    def decisions(self, kind: str) -> int:
        """0 if there would be too few."""
        decisions = int(self.effort * DECISIONS[kind])
        return decisions if decisions >= FEWEST_DECISIONS[kind] else 0


def train(training: Training, watchdog: Watchdog) -> Rows:
    """One row, with the bytes of a policy's file or none."""
    from ...training.brief import train_briefly
    from ...training.survey import survey

    source, compiled, rules = training.source, training.compiled, training.rules
    # A training sends no pulse, so it is allowed as long as a very long search.
    watchdog.allow(int(training.effort * DECISIONS["model"]) // 10, compiled)
    watchdog.pulse()
    rulebook, data = load(source, compiled), b""
    if decisions := training.decisions(survey(rulebook, rules).kind):
        file = train_briefly(source, compiled, rules, decisions, training.seed)
        # A table that has met too few of the game's situations cannot take a seat.
        with suppress(SetupError):
            fitted(file, rulebook, rules)
            data = file.data
    return {"policy": np.array([data], dtype=object)}


def begin_training(
    simulator: Simulator, rules: dict[str, Value], effort: float, seed: int
) -> Callable[[], BotName | None]:
    """It runs beside the study's games. Returns a function that waits for its bot, if any."""
    rulebook = simulator.rulebook
    training = Training(rulebook.source, rulebook.compiled, rules, min(effort, MOST_EFFORT), seed)
    if not any(map(training.decisions, DECISIONS)):
        return lambda: None
    trained = simulator.begin(train, training)

    def bot() -> BotName | None:
        try:
            data = trained.result()["policy"][0]
        except GamesMissing:
            # A version that did not train saved this run, which is shown as it was.
            return None
        # Named by its contents, so that saved games are never taken for another training's.
        file = PolicyFile(Path(sha256(data).hexdigest()), data)
        return BotName("trained", policy=file) if data else None

    return bot
