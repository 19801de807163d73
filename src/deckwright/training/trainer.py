"""A training against the clock, on every core, which keeps its best policy in a file."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..engine.play.seeds import stream
from ..engine.players.policy_files import PolicyFile, read_policy_file
from ..engine.players.policy_fitting import fitted, share_missed
from ..engine.players.policy_format import CurvePoint, StoredPolicy, opened
from ..engine.records.files import replace_bytes
from ..jobs.supervisor import Supervisor
from ..kit.errors import SetupError
from .learners import Round, TrainingSetup, learner_for
from .measuring import against_random, is_clearly_worse
from .survey import survey

POINTS = 10
MOST_SECONDS_BETWEEN_POINTS = 60
# Rounds start short, while the copies still change fast and would drift apart.
SHORTEST_ROUND, LONGEST_ROUND = 0.1, 0.6
ROUND_TIME_OUT = 300
# A model that has learnt already is not shaken up as much as a new one.
PROGRESS_ON_RESUMING = 0.4


@dataclass(frozen=True)
class TrainingDisplay:
    """Is told the seconds and games so far, and each point with whether its policy was kept."""

    advance: Callable[[float, int], None]
    mark: Callable[[CurvePoint, bool], None]


class Trainer:
    def __init__(self, setup: TrainingSetup, out: Path, seed: int) -> None:
        self._setup, self._out, self._seed = setup, out, seed
        self.best = self._earlier() if out.exists() else None
        header = survey(setup.rulebook, setup.rules)
        if self.best:
            now = {"game", "goal", "samples", "rules", "zones", "verbs", "cards", "ranks", "suits"}
            header = self.best.header.model_copy(update={n: getattr(header, n) for n in now})
        self.curve = list(header.curve)
        self._before = self.curve[-1] if self.curve else None
        self._learner: Any = learner_for(setup, header, self.best, seed)
        self.kind = header.kind
        self._spent = self._marked = 0.0

    def run(self, seconds: float, workers: int, display: TrainingDisplay) -> None:
        """Whatever stops it, the file holds the best policy so far."""
        if not self.best:
            self._mark(display)
        try:
            with closing(Supervisor(workers, ROUND_TIME_OUT)) as supervisor:
                self._practise(supervisor, seconds, display)
        except KeyboardInterrupt:
            if self._spent > self._marked:
                self._mark(display)
            raise

    def _practise(self, supervisor: Supervisor, seconds: float, display: TrainingDisplay) -> None:
        began, start = time.monotonic(), PROGRESS_ON_RESUMING if self._before else 0.0
        gap = seconds / max(POINTS, seconds // MOST_SECONDS_BETWEEN_POINTS)
        while self._spent < seconds:
            length = min(max(self._spent / 20, SHORTEST_ROUND), LONGEST_ROUND)
            progress = start + (1 - start) * self._spent / seconds
            number = f"{self._games} {self._learner.header.rounds}"
            jobs = [
                supervisor.submit(
                    self._learner.practise,
                    self._setup,
                    Round(stream(self._seed, f"{number} {worker}"), progress, seconds=length),
                )
                for worker in range(supervisor.size)
            ]
            self._learner = self._learner.merged([job.result() for job in jobs])
            self._spent = time.monotonic() - began
            display.advance(min(self._spent, seconds), self._games)
            if self._spent // gap > self._marked // gap or self._spent >= seconds:
                self._mark(display)

    @property
    def _games(self) -> int:
        return int(self._learner.games) + (self._before.games if self._before else 0)

    def _mark(self, display: TrainingDisplay) -> None:
        latest: StoredPolicy = self._learner.stored()
        seed = stream(self._seed, f"contest {len(self.curve)}")
        result, margin = against_random(self._setup, latest, seed)
        seconds = self._spent + (self._before.seconds if self._before else 0.0)
        point = CurvePoint(seconds=seconds, games=self._games, result=result, margin=margin)
        # A table's average only gets harder to exploit, which no contest would show.
        rival = self.best if self.kind == "model" else None
        best = rival if rival and is_clearly_worse(self._setup, latest, rival, seed) else latest
        self.curve.append(point)
        known: dict[str, object] = {"curve": tuple(self.curve)}
        if self.kind == "table":
            known["missed"] = share_missed(best, self._setup.rulebook, self._setup.rules)
        self.best = StoredPolicy(best.header.model_copy(update=known), best.arrays)
        try:
            replace_bytes(self._out, self.best.as_bytes())
        except OSError as error:
            raise SetupError(f"cannot write {self._out}: {error.strerror}") from None
        self._marked = self._spent
        display.mark(point, best is latest)

    def _earlier(self) -> StoredPolicy:
        try:
            file: PolicyFile = read_policy_file(self._out)
            fitted(file, self._setup.rulebook, self._setup.rules)
        except SetupError as reason:
            raise SetupError(f"{reason}. It is left as it is: give --out another name") from None
        return opened(file)
