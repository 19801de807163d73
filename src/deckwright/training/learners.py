"""The two ways to learn. Each worker practises a copy for a round, and the copies are merged."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

import numpy as np

from ..bots.learned.policies import TablePolicy
from ..bots.learned.reward import Reward
from ..engine.loading.loader import load
from ..engine.play.seeds import stream
from ..engine.players.policy_fitting import empty_model, policy_of, weights_for
from ..engine.players.policy_format import Header, StoredPolicy
from ..gamefiles.faults import blaming, finite
from ..gamefiles.rulebook import Rulebook
from ..gamefiles.sources import GameSource
from ..gamefiles.uncopied_state import refuse_uncopied_state
from ..kit.game import Game
from ..kit.options import Value
from .compiled.regrets import RegretMinimiser
from .compiled.self_play import SelfPlay
from .gradient import Floats, gradient
from .parameters import CardParts, Parameters, card_parts, weights_of

DECISIONS_A_STEP = 1024
CREDIT_DECAY = 0.7
# These go from the first value to the second in the course of a training.
STEP_SIZES = 2e-3, 5e-5
ENTROPY_BONUSES = 0.05, 0.025
RARE_MOVE_BONUSES = 0.003, 0.0005
# A seat with fewer choices in a deal, as in a betting game, is kept more mixed, up to a limit.
MANY_CHOICES, MOST_MIXING = 10, 3
# Between these points of a training, the lead in points fades out as a guide.
GUIDANCE_FADES = 0.65, 0.85
# Slips distort what is learnt, so they stop at this point of a training.
SLIPS_END = 0.9
MOMENTUM, SQUARES_DECAY = 0.9, 0.995


@dataclass(frozen=True)
class TrainingSetup:
    """What is learnt, in a form that crosses to another process."""

    source: GameSource
    # As `load` takes it: None uses a build as soon as there is one.
    compiled: bool | None
    rules: dict[str, Value]

    @property
    def rulebook(self) -> Rulebook:
        """A later call may give a faster build, whose objects do not mix with this one's."""
        return load(self.source, self.compiled)


@dataclass(frozen=True)
class Round:
    """It ends after so many `decisions` or `seconds`. `progress` runs from 0 to 1 in a training."""

    seed: int
    progress: float
    decisions: float = np.inf
    seconds: float = np.inf
    began: float = field(default_factory=time.time)

    def is_over(self, decisions: int) -> bool:
        return decisions >= self.decisions or time.time() - self.began >= self.seconds


@dataclass(frozen=True)
class ModelLearner:
    """Policy gradient with a learnt value, by Adam. A bonus for entropy keeps its moves mixed."""

    header: Header
    of_cards: CardParts
    vector: Floats
    velocity: Floats
    squares: Floats
    steps: int = 0
    # How large an advantage tends to be.
    spread: float = 1.0
    games: int = 0

    @classmethod
    def begin(
        cls, setup: TrainingSetup, header: Header, stored: StoredPolicy | None, seed: int
    ) -> "ModelLearner":
        model = empty_model(header, setup.rulebook, setup.rules)
        blocks = {
            "position_blocks": tuple(model.of_position.blocks.listed),
            "move_blocks": tuple(model.of_moves.blocks.listed),
        }
        header = header.model_copy(update=blocks)
        cards = setup.rulebook.card_list
        of_cards = card_parts(cards)
        form = _parameters(header.position_blocks, header.move_blocks, of_cards)
        vector = form.of_weights(weights_for(model, stored, cards)) if stored else form.fresh(seed)
        return cls(header, of_cards, vector, np.zeros_like(vector), np.zeros_like(vector))

    @property
    def _form(self) -> Parameters:
        return _parameters(self.header.position_blocks, self.header.move_blocks, self.of_cards)

    def practise(self, setup: TrainingSetup, turn: Round) -> "ModelLearner":
        rulebook, form = setup.rulebook, self._form
        model = empty_model(self.header, rulebook, setup.rules)
        may_slip = turn.progress < SLIPS_END
        table = rulebook.own(SelfPlay)(partial(rulebook.blank, setup.rules), turn.seed, may_slip)
        guidance = _guidance(rulebook.blank(setup.rules), turn.progress)
        reward = rulebook.own(Reward)(self.header.unit, guidance)
        size = STEP_SIZES[0] + (STEP_SIZES[1] - STEP_SIZES[0]) * turn.progress
        mixing = min(max(MANY_CHOICES / self.header.choices, 1), MOST_MIXING)
        entropy_bonus, rare_move_bonus = (
            mixing * first * (last / first) ** turn.progress
            for first, last in (ENTROPY_BONUSES, RARE_MOVE_BONUSES)
        )
        vector, velocity, squares = self.vector.copy(), self.velocity.copy(), self.squares.copy()
        steps, spread, decisions = self.steps, self.spread, 0
        while not decisions or not turn.is_over(decisions):
            layers = form.layers(vector)
            model.weights = weights_of(layers).tobytes()
            with blaming(setup.source):
                experience = table.practise(model, reward, DECISIONS_A_STEP, CREDIT_DECAY)
            decisions += max(len(experience.seats), DECISIONS_A_STEP)
            if not experience.seats:
                continue
            steps += 1
            latest = float(np.sqrt(np.mean(np.square(experience.advantages))))
            spread += (max(finite("score", "one", latest), 0.05) - spread) / min(steps, 20)
            slope = form.flattened(
                gradient(layers, experience, spread, entropy_bonus, rare_move_bonus)
            )
            # The tiny amounts keep an unused row from decaying to numbers that are slow to handle.
            velocity *= MOMENTUM
            velocity += slope + 1e-20
            squares *= SQUARES_DECAY
            squares += np.square(slope, out=slope) + 1e-12
            scale = (
                size * (1 - MOMENTUM) * ((1 - SQUARES_DECAY**steps) / (1 - SQUARES_DECAY)) ** 0.5
            )
            vector -= np.divide(velocity, np.sqrt(squares, out=slope), out=slope) * np.float32(
                scale
            )
        refuse_uncopied_state(rulebook, setup.rules)
        header = self.header.model_copy(update={"guidance": guidance})
        return ModelLearner(
            header, self.of_cards, vector, velocity, squares, steps, spread, table.games
        )

    def merged(self, copies: Sequence["ModelLearner"]) -> "ModelLearner":
        means = {
            name: np.mean([getattr(copy, name) for copy in copies], axis=0)
            for name in ("vector", "velocity", "squares")
        }
        return replace(copies[0], **means, games=self.games + sum(copy.games for copy in copies))

    def stored(self) -> StoredPolicy:
        weights = weights_of(self._form.layers(self.vector))
        return StoredPolicy(self.header, {"weights": weights})


_parameters = lru_cache(2)(Parameters)


def _guidance(game: Game, progress: float) -> float:
    """A match for the win is learnt deal by deal, so there the lead never stops counting."""
    if not game.kit.best_score_wins:
        return 0.0
    if game.kit.deals is not None and not game.kit.plays_for_score:
        return 1.0
    return float(np.interp(progress, GUIDANCE_FADES, (1.0, 0.0)))


@dataclass(frozen=True)
class TableLearner:
    """Regret minimisation. Each round counts for more than the one before it."""

    table: StoredPolicy
    games: int = 0

    @property
    def header(self) -> Header:
        return self.table.header

    @classmethod
    def begin(
        cls, setup: TrainingSetup, header: Header, stored: StoredPolicy | None, seed: int
    ) -> "TableLearner":
        empty = {"keys": np.zeros(0, "<i8"), "shares": np.zeros(0), "regrets": np.zeros(0)}
        return cls(StoredPolicy(header, stored.arrays if stored else empty))

    def practise(self, setup: TrainingSetup, turn: Round) -> "TableLearner":
        rulebook = setup.rulebook
        table = policy_of(self.table, rulebook, setup.rules)
        assert isinstance(table, rulebook.own(TablePolicy))
        regrets = rulebook.own(RegretMinimiser)(
            partial(rulebook.blank, setup.rules), table, turn.seed
        )
        with blaming(setup.source):
            while not regrets.games or not turn.is_over(max(regrets.decisions, regrets.games)):
                regrets.learn(DECISIONS_A_STEP)
        refuse_uncopied_state(rulebook, setup.rules)
        arrays = {name: np.array(getattr(table, name)) for name in self.table.arrays}
        finite("score", "one", arrays["regrets"].sum())
        return TableLearner(StoredPolicy(self.header, arrays), regrets.games)

    def merged(self, copies: Sequence["TableLearner"]) -> "TableLearner":
        """What each copy has added is summed."""
        tables = [self.table.arrays, *(copy.table.arrays for copy in copies)]
        times = np.repeat([1 - len(copies)] + [1] * len(copies), [len(t["keys"]) for t in tables])
        keys, entries = np.unique(np.concatenate([t["keys"] for t in tables]), return_inverse=True)
        shares, regrets = (
            np.bincount(entries, np.concatenate([t[name] for t in tables]) * times, len(keys))
            for name in ("shares", "regrets")
        )
        rounds = self.header.rounds + 1
        fading = rounds / (rounds + 1)
        arrays = {"keys": keys, "shares": shares.clip(0) * fading**2, "regrets": regrets * fading}
        header = self.header.model_copy(update={"rounds": rounds})
        return TableLearner(
            StoredPolicy(header, arrays), self.games + sum(copy.games for copy in copies)
        )

    def stored(self) -> StoredPolicy:
        return self.table


def learner_for(
    setup: TrainingSetup, header: Header, stored: StoredPolicy | None, seed: int
) -> ModelLearner | TableLearner:
    """It goes on from `stored`, if that is given."""
    kind = ModelLearner if header.kind == "model" else TableLearner
    return kind.begin(setup, header, stored, stream(seed, "weights"))
