"""One set of rules under examination: its samples so far, and the work that they took."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...engine.players.bot_names import BotName
from ...engine.present.events import Json
from ...kit.options import Value
from ..experiments.chunks import Rows
from ..reports.words import figure
from ..shape import shape_of
from ..simulator import Simulator
from ..statistics import Estimate
from .evidence import by_side, scatter_of
from .pieces import Piece, play_piece, record_piece
from .playing import RANDOM
from .probes import Probe, Stopwatch, Survey

# The stages, each with deals of its own.
SCREENING, CONFIRMING, CHOOSING, REMEDYING = "screening", "confirming", "choosing", "remedying"
PILOT_DEALS = 32
LEAST_SIMULATIONS = 24
TIMED = BotName("search", 100)
# A team that nearly always wins, or loses, still plays for a whole win.
LEAST_SCATTER_OF_WINS = 0.3

# Work is counted in imagined steps. A real one, with its journal and notes, costs this many.
REAL_STEP = 10
# What an effort of 1 allows, and the usual effort for a game that cannot be compiled.
WORK, INTERPRETED_EFFORT = 600_000_000, 0.03
# Deals that are played to learn what one costs, and the most work and deals in a piece.
FIRST_DEALS = 4
PIECE_WORK, PIECE_DEALS = 2_000_000, 100
# Workers wait for one another at the end of a sample, so it comes in at least so many pieces.
PIECES = 6


@dataclass
class Purse:
    """The work left for a whole diagnosis, and who to tell when some is done."""

    left: float
    tell: Callable[[float], None] = lambda work: None
    deals: int = 0


class Case:
    def __init__(
        self, simulator: Simulator, rules: dict[str, Value], seed: int, purse: Purse
    ) -> None:
        self.rulebook, self.rules, self.purse = simulator.rulebook, rules, purse
        self.shape = shape_of(self.rulebook, rules)
        self.sides = 1 if self.shape.team else len(self.shape.sides)
        # The bot whose play stands for thought.
        self.thinker = BotName("search")
        self._simulator, self._seed = simulator, seed
        self._cards = self.rulebook.blank(rules).kit.cards.bit_count()
        self._samples: dict[tuple[Probe, str], Rows] = {}
        self._costs: dict[Probe, float] = {}
        self._patience, self._playout = 0, 0.0
        pilot = self.sample(Survey(RANDOM), PILOT_DEALS)["work.steps"]
        deal = self.sample(Survey(RANDOM, one_deal=self.shape.match), PILOT_DEALS)["work.steps"]
        self._length = max(float(pilot.mean()), 1.0)
        self._patience = 3 * int(pilot.max()) + 50
        # What one of a search's simulations costs: half a deal, and its share of a world.
        self._playout = float(deal.mean()) / 2 + 5 + self._cards / 3

    def under(self, rules: dict[str, Value]) -> "Case":
        """The search thinks less where these rules make the game longer."""
        other = Case(self._simulator, rules, self._seed, self.purse)
        ratio = min(self._length * self._playout / (other._length * other._playout), 1.0)
        simulations = max(int(ratio * (self.thinker.simulations or 0)), LEAST_SIMULATIONS)
        other.thinker = replace(self.thinker, simulations=simulations)
        return other

    def cost_of_thought(self, choices: float) -> float:
        """Of a game in which each of so many choices gets one simulation."""
        return max(choices, 1.0) * self._playout

    def cost(self, probe: Probe, stage: str = SCREENING) -> float:
        """The work that one deal takes."""
        if probe not in self._costs:
            self.sample(probe, FIRST_DEALS, stage)
        return self._costs[probe]

    def seconds_for(self, work: float) -> float:
        """Of processor time, as far as a few games on this machine can tell."""
        rows = self.sample(Stopwatch(TIMED, one_deal=self.shape.match), FIRST_DEALS)
        return work * float(rows["seconds"].sum()) / self._work(rows)

    def held(self, probe: Probe, stage: str) -> int:
        rows = self._samples.get((probe, stage))
        return len(rows["work.steps"]) if rows else 0

    def sample(self, probe: Probe, deals: int, stage: str = SCREENING) -> Rows:
        """All the rows so far, and at least so many."""
        held = self.held(probe, stage)
        if held < deals:
            affordable = int(PIECE_WORK / self._costs.get(probe, PIECE_WORK))
            size = max(2, min(affordable, PIECE_DEALS, math.ceil((deals - held) / PIECES)))
            pieces = [
                self._piece(probe, stage, first, min(size, deals - first))
                for first in range(held, deals, size)
            ]
            parts = [self._samples[probe, stage]] if held else []
            for rows in self._simulator.gather(play_piece, pieces):
                parts.append(rows)
                self._pay(rows)
            whole = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
            self._samples[probe, stage] = whole
            self._costs[probe] = self._work(whole) / deals
        return self._samples[probe, stage]

    @property
    def can_replay(self) -> bool:
        """This version's bots might not play another's games alike."""
        return not (self._simulator.folder and self._simulator.folder.from_another_version)

    def record(self, probe: Probe, stage: str, deal: int) -> Json:
        record: Json = self._simulator.call(record_piece, self._piece(probe, stage, deal, 1))
        return record

    def scatter(self, rows: Rows) -> float:
        """The unit of every size: how much a side's payoff varies from game to game."""
        own, careless = scatter_of(rows), scatter_of(self.sample(Survey(RANDOM), PILOT_DEALS))
        if not self.shape.team:
            return own or careless
        return max(own, careless, 0.0 if self.shape.for_score else LEAST_SCATTER_OF_WINS)

    def fair_share(self, rows: Rows) -> float:
        return float(by_side(rows, "win").mean())

    @cached_property
    def verbs(self) -> list[str]:
        return [verb.name for verb in self.rulebook.verbs]

    @property
    def who(self) -> str:
        if self.shape.team:
            return "the player" if len(self.shape.seats) == 1 else "the team"
        return f"a {self.shape.rival}"

    def said(self, change: Estimate, for_score: bool | None = None) -> str:
        """A change of the payoff, with its likely range."""
        for_score = self.shape.for_score if for_score is None else for_score
        mean, low, high = (
            figure(value, change.reach, not for_score)
            for value in (change.mean, change.low, change.high)
        )
        plural = "s" * (mean.lstrip("−") != "1")
        unit = f"point{plural}" if for_score else f"win{plural} in 100"
        return f"{mean} {unit} ({low} to {high})"

    def _piece(self, probe: Probe, stage: str, first: int, deals: int) -> Piece:
        rulebook = self.rulebook
        piece = Piece(
            rulebook.source,
            rulebook.compiled,
            self.rules,
            probe,
            0,
            self._seed,
            stage,
            first,
            deals,
        )
        # Chance has no habit to give up.
        is_chance = isinstance(probe, Survey) and probe.bot == RANDOM
        return piece if is_chance else replace(piece, patience=self._patience)

    def _work(self, rows: Rows) -> float:
        steps, thoughts, simulations = (
            float(rows[f"work.{what}"].sum()) for what in ("steps", "thoughts", "simulations")
        )
        return REAL_STEP * steps + 4 * self._cards * thoughts + self._playout * simulations

    def _pay(self, rows: Rows) -> None:
        work = self._work(rows)
        self.purse.left -= work
        self.purse.deals += len(rows["work.steps"])
        self.purse.tell(work)
