"""One set of rules under examination: its experiments' rows so far, and the work that they took."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...batch.columns import ENDLESS
from ...engine.loading.loader import load
from ...engine.play.seeds import stream
from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ...engine.present.events import Json
from ...kit.options import Value
from ..experiments.branching import MINDLESS, RANDOM, DealExperiment
from ..experiments.chunks import Chunk, Column, Rows
from ..experiments.contest import GAME
from ..experiments.replays import NumberedGame
from ..experiments.simulator import Simulator
from ..experiments.survey import Stopwatch, Survey
from ..figures.tallies import tally_for
from ..figures.tally import Tally
from ..reports.words import gain_in
from ..setup import setup_of
from ..statistics import Estimate, spread_of

# The stages, each with deals of its own.
SCREENING, CONFIRMING, CHOOSING, REMEDYING = "screening", "confirming", "choosing", "remedying"
PILOT_DEALS = 32
LEAST_SIMULATIONS = 24
TIMED = BotName("search", 100)
# A team that nearly always wins, or loses, still plays for a whole win.
LEAST_SPREAD_OF_WINS = 0.3

# Work is counted in imagined steps. A real one, with its journal and notes, costs this many.
REAL_STEP = 10
# What an effort of 1 allows, and the usual effort for a game that cannot be compiled.
WORK, INTERPRETED_EFFORT = 600_000_000, 0.03
# Deals that are played to learn what one costs, and the most work and deals in a chunk.
FIRST_DEALS = 4
CHUNK_WORK, CHUNK_DEALS = 2_000_000, 100
# Workers wait for one another at the end of a sample, so it comes in at least so many chunks.
CHUNKS = 6


def usual_effort(compiled: bool) -> float:
    return 1.0 if compiled else INTERPRETED_EFFORT


def by_side(rows: Rows, what: str) -> Column:
    """A line for each side."""
    return np.array([rows[name] for name in rows if name.startswith(f"{what}.")])


@dataclass
class Budget:
    """The work that is left, and who to tell when some is done."""

    left: float = 0.0
    tell: Callable[[float], None] = lambda work: None


class Evidence:
    """Of the rules and the seed of `run`. It plays nothing until it is asked for something."""

    def __init__(self, simulator: Simulator, run: Run, budget: Budget | None = None) -> None:
        self.simulator, self.rules, self.budget = simulator, run.rules, budget or Budget()
        self.rulebook = load(run.source, compiled=False)
        self.setup = setup_of(self.rulebook, run.rules)
        self.sides = len(self.setup.contenders)
        self.verbs = [verb.name for verb in self.rulebook.verbs]
        # The bot whose play stands for thought.
        self.thinker = BotName("search")
        self._run = run
        self._cards = self.rulebook.blank(run.rules).kit.cards.bit_count()
        self._samples: dict[tuple[DealExperiment, str], Rows] = {}
        self._costs: dict[DealExperiment, float] = {}

    def under(self, rules: dict[str, Value]) -> "Evidence":
        """The search thinks less where these rules make the game longer."""
        other = Evidence(self.simulator, replace(self._run, rules=rules), self.budget)
        ratio = min(self._length * self._playout / (other._length * other._playout), 1.0)
        simulations = max(int(ratio * (self.thinker.simulations or 0)), LEAST_SIMULATIONS)
        other.thinker = replace(self.thinker, simulations=simulations)
        return other

    @property
    def careless(self) -> Rows:
        """Some games at random."""
        return self.sample(Survey(RANDOM), PILOT_DEALS)

    def cost_of_thought(self, choices: float) -> float:
        """Of a game in which each of so many choices gets one simulation."""
        return max(choices, 1.0) * self._playout

    def cost(self, experiment: DealExperiment, stage: str = SCREENING) -> float:
        """The work that one deal takes."""
        if experiment not in self._costs:
            self.sample(experiment, FIRST_DEALS, stage)
        return self._costs[experiment]

    def seconds_for(self, work: float) -> float:
        """Of processor time, as far as a few games on this machine can tell."""
        rows = self.sample(Stopwatch(TIMED, one_deal=self.setup.match), FIRST_DEALS)
        return work * float(rows["seconds"].sum()) / self._work(rows)

    def seed_of(self, stage: str) -> int:
        return stream(self._run.seed, stage)

    def held(self, experiment: DealExperiment, stage: str) -> int:
        rows = self._samples.get((experiment, stage))
        return len(rows["number"]) if rows else 0

    def sample(
        self,
        experiment: DealExperiment,
        deals: int,
        stage: str = SCREENING,
        visit: Callable[[Chunk, Rows], None] | None = None,
    ) -> Rows:
        """The rows of at least so many deals, less those that had an endless game.

        `visit` is shown each new chunk whole.
        """
        held = self.held(experiment, stage)
        if held < deals:
            parts = [self._samples[experiment, stage]] if held else []
            for chunk, rows in self.simulator.in_order(self._chunks(experiment, stage, deals)):
                if visit:
                    visit(chunk, rows)
                parts.append({name: rows[name] for name in rows if not name.startswith(GAME)})
                self._pay(self._work(rows))
            whole = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
            self._samples[experiment, stage] = whole
            self._costs[experiment] = self._work(whole) / deals
        return _ended(self._samples[experiment, stage])

    def first(self, experiment: DealExperiment, deals: int, stage: str) -> Rows:
        """Without any later deals that were played for another question."""
        rows = self.sample(experiment, deals, stage)
        return _where(rows, rows["number"] < deals)

    def tally(self, experiment: DealExperiment, rows: Rows, stage: str = CONFIRMING) -> Tally:
        """Of the games that the experiment's own bot played."""
        tally = tally_for(self._run_of(experiment, stage))
        tally.add(rows)
        return tally

    def with_endless_games(self) -> tuple[Tally, DealExperiment] | None:
        """The first sample in which one kind of bot met a game that it could not finish."""
        for (experiment, stage), rows in self._samples.items():
            if "steps" in rows and (is_endless := np.isnan(rows["steps"])).any():
                tally = self.tally(experiment, rows | {ENDLESS: is_endless * 1.0}, stage)
                return tally, DealExperiment(experiment.bot, patience=self._patience(experiment))
        return None

    def record(self, experiment: DealExperiment, stage: str, deal: int) -> Json:
        patient = replace(experiment, patience=self._patience(experiment))
        return self.simulator.record(NumberedGame(self._run_of(patient, stage), deal, patient))[0]

    def spread(self, rows: Rows) -> float:
        """The unit of every size: how much a side's payoff varies from game to game."""
        own, careless = (spread_of(by_side(each, "payoff")) for each in (rows, self.careless))
        if not self.setup.team:
            return own or careless
        return max(own, careless, 0.0 if self.setup.for_score else LEAST_SPREAD_OF_WINS)

    def said(self, change: Estimate) -> str:
        return gain_in(change, self.setup.for_score)

    def side_name(self, side: float) -> str:
        """Such as "seat 2", "side 1 (seats 1 and 3)" or "the team"."""
        if self.setup.team:
            return self.setup.who
        named = self.setup.sides[int(side)]
        return named.in_full if len(named.seats) > 1 else self.setup.seats[named.seats[0]].name

    @property
    def payoff(self) -> str:
        return "points" if self.setup.for_score else "wins"

    def _pilot(self, one_deal: bool) -> Column:
        """The lengths of some games at random."""
        survey = Survey(RANDOM, one_deal=one_deal)
        steps = self.first(survey, PILOT_DEALS, SCREENING)["work.steps"]
        return steps if len(steps) else np.ones(1)

    @cached_property
    def _length(self) -> float:
        return max(float(self._pilot(False).mean()), 1.0)

    @property
    def steps_in_a_deal(self) -> float:
        return float(self._pilot(self.setup.match).mean())

    @cached_property
    def _playout(self) -> float:
        """What one of a search's simulations costs: half a deal, and its share of a world."""
        return self.steps_in_a_deal / 2 + 5 + self._cards / 3

    def _patience(self, experiment: DealExperiment) -> int:
        # Chance has no habit to give up.
        if type(experiment) is Survey and experiment.bot == RANDOM:
            return experiment.patience
        return 3 * int(self._pilot(False).max()) + 50

    def _run_of(self, experiment: DealExperiment, stage: str) -> Run:
        # A bot that picks the highest or the lowest is known only to the experiment.
        bot = RANDOM if experiment.bot.kind in MINDLESS else experiment.bot
        bots = [bot] * len(self.setup.seats)
        return Run(self._run.source, None, self.rules, bots, self.seed_of(stage))

    def _chunks(self, experiment: DealExperiment, stage: str, deals: int) -> list[Chunk]:
        held, run = self.held(experiment, stage), self._run_of(experiment, stage)
        affordable = int(CHUNK_WORK / self._costs.get(experiment, CHUNK_WORK))
        size = max(2, min(affordable, CHUNK_DEALS, math.ceil((deals - held) / CHUNKS)))
        patient = replace(experiment, patience=self._patience(experiment))
        return [Chunk(run, patient, at, min(size, deals - at)) for at in range(held, deals, size)]

    def _work(self, rows: Rows) -> float:
        steps, thoughts, simulations = (
            float(rows[f"work.{what}"].sum()) for what in ("steps", "thoughts", "simulations")
        )
        imagined = self._playout * simulations if simulations else 0.0
        return REAL_STEP * steps + 4 * self._cards * thoughts + imagined

    def _pay(self, work: float) -> None:
        self.budget.left -= work
        self.budget.tell(work)


def _where(rows: Rows, wanted: NDArray[np.bool_]) -> Rows:
    return {name: column[wanted] for name, column in rows.items()}


def _ended(rows: Rows) -> Rows:
    return _where(rows, rows[ENDLESS] == 0)
