"""Many games at once, stepped by one call into NumPy arrays."""

import operator
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import ArrayLike, NDArray

from ..batch.episodes import ALL_LEGAL, TERMINATED, TRUNCATED, Episodes
from ..batch.observing import SparseRows
from ..engine.api import Game
from ..engine.loading.loader import load
from ..engine.play.dealer import dealer_of
from ..engine.play.encoding import Encoding, Vector, array_of, numbers_in
from ..engine.play.seeds import checked_seed, stream
from ..gamefiles.faults import blaming
from ..gamefiles.sources import GameSource
from ..gamefiles.uncopied_state import refuse_uncopied_state
from ..kit.errors import IllegalMove, SetupError, quoted
from ..kit.moves import Move
from ..kit.rng import substream
from .rewards import is_by_score

MOST_GAMES = 65_536


class Steps(NamedTuple):
    """A row for each game. The first three are for the next move, and the rest for the last."""

    observations: Vector
    masks: NDArray[np.int8]
    seats: NDArray[np.int64]
    rewards: Vector
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class BatchedEnvironment:
    """`moves[action]` is an action's text. `layout` and `state_layout` name a row's slices."""

    def __init__(
        self,
        source: GameSource,
        rules: Mapping[str, object] | None,
        games: int,
        reward: str,
        compiled: bool | None,
        history: int,
    ) -> None:
        self.games = _whole(games, 1, MOST_GAMES, "the number of games")
        self._by_score = is_by_score(reward)
        self._source, self._compiled = source, compiled
        self._dealer = dealer = dealer_of(load(source, compiled), rules)
        refuse_uncopied_state(dealer.rulebook, dealer.rules)
        self._encoding = encoding = Encoding(dealer.rulebook, dealer.rules, history)
        self.moves = encoding.texts
        self.layout, self.state_layout = encoding.layout, encoding.state_layout
        self._next_seed: int | None = None
        self._episodes: Episodes | None = None

    def reset(self, seed: int | None = None) -> Steps:
        """Deal every game afresh. The seed also decides the deals that follow."""
        seed = checked_seed(self._next_seed if seed is None else seed)
        self._next_seed = stream(seed, "next episode")
        deals = stream(seed, "deals")
        return self._steps(self._begin([(substream(deals, row), []) for row in range(self.games)]))

    def step(self, actions: ArrayLike) -> Steps:
        """One action in each game. If any is illegal, IllegalMove is raised and none is made."""
        episodes, numbers = self._under_way(), self._numbers(actions)
        if load(self._source, self._compiled) is not self._dealer.rulebook:
            steppers = [episode.stepper for episode in episodes.under_way]
            episodes = self._begin([(each.shuffle_seed, each.moves) for each in steppers])
        if (place := episodes.first_illegal(numbers)) != ALL_LEGAL:
            raise IllegalMove(f"in game {place}, {self._objection(place, numbers[place])}")
        # A fault in the rules leaves some games stepped and others not.
        self._episodes = None
        with blaming(self._dealer.rulebook.source):
            episodes.step(numbers)
        self._episodes = episodes
        return self._steps(episodes)

    def state(self) -> Vector:
        """Each game with all its secrets, for a critic. Keep it from the policy."""
        rows = self._dealer.rulebook.own(SparseRows)()
        with blaming(self._dealer.rulebook.source):
            self._under_way().write_states(rows)
        return array_of(rows, (self.games, self._encoding.state_length), np.float32)

    def game(self, number: int) -> Game:
        """A copy of one game as it stands, for a bot, a view or a record."""
        episode = self._under_way().under_way[_whole(number, 0, self.games - 1, "a game's number")]
        position = self._dealer.replay(episode.stepper.shuffle_seed, [], episode.stepper.moves)
        return Game(position, self._dealer.usual_seats, self._dealer)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a batched environment cannot be copied or pickled; make one where it runs")

    def _begin(self, starts: list[tuple[int, list[Move]]]) -> Episodes:
        """On the fastest form of the game that is ready."""
        rulebook = load(self._source, self._compiled)
        if rulebook is not self._dealer.rulebook:
            self._dealer = dealer_of(rulebook, self._dealer.rules)
            self._encoding = Encoding(rulebook, self._dealer.rules, self._encoding.history)
        self._episodes = None
        with blaming(self._source):
            self._episodes = rulebook.own(Episodes)(
                self._dealer.pool, self._encoding.observer, self._by_score, starts
            )
        return self._episodes

    def _under_way(self) -> Episodes:
        if self._episodes is None:
            raise SetupError("no games are under way; call reset")
        return self._episodes

    def _numbers(self, actions: ArrayLike) -> vec[i64]:
        wanted = f"step takes {self.games} whole numbers, one action for each game"
        try:
            array = np.asarray(actions)
        except ValueError:
            raise IllegalMove(f"{wanted}, not {quoted(actions)}") from None
        if array.shape != (self.games,) or array.dtype.kind not in "iu":
            raise IllegalMove(f"{wanted}, not {array.dtype} values in the shape {array.shape}")
        return vec[i64](array.astype(np.int64).tolist())

    def _objection(self, place: int, action: int) -> str:
        if not 0 <= action < len(self.moves):
            return f"an action is a whole number from 0 to {len(self.moves) - 1}, not {action}"
        return f"the mask does not allow action {action}, which is {self.moves[action]}"

    def _steps(self, episodes: Episodes) -> Steps:
        endings = numbers_in(episodes.endings)
        return Steps(
            array_of(episodes.observations, (self.games, self._encoding.length), np.float32),
            array_of(episodes.masks, (self.games, len(self.moves)), np.int8),
            numbers_in(episodes.seats).copy(),
            numbers_in(episodes.rewards).astype(np.float32).reshape(self.games, -1),
            endings == TERMINATED,
            endings == TRUNCATED,
        )


def _whole(given: Any, low: int, high: int, what: str) -> int:
    try:
        if low <= (number := operator.index(given)) <= high:
            return number
    except TypeError:
        pass
    raise SetupError(f"{what} is a whole number from {low} to {high:,}, not {quoted(given)}")
