"""A short training in this process, which is the same every time."""

from pathlib import Path
from typing import Any

from ..engine.play.seeds import stream
from ..engine.players.policy_files import PolicyFile
from ..gamefiles.sources import GameSource
from ..kit.options import Value
from .learners import Round, TrainingSetup, learner_for
from .survey import survey

ROUNDS = 20


def train_briefly(
    source: GameSource, compiled: bool | None, rules: dict[str, Value], decisions: int, seed: int
) -> PolicyFile:
    setup = TrainingSetup(source, compiled, rules)
    learner: Any = learner_for(setup, survey(setup.rulebook, rules), None, seed)
    for number in range(ROUNDS):
        turn = Round(stream(seed, f"round {number}"), number / ROUNDS, decisions / ROUNDS)
        learner = learner.merged([learner.practise(setup, turn)])
    return PolicyFile(Path("a short training"), learner.stored().as_bytes())
