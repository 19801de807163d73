"""Many games side by side, each dealt again as soon as it ends."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..bots.payoff import signed
from ..kit.deals import finite_score
from ..kit.driver import MOST_STEPS, share_of_win, winners
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.knowledge import Knowledge
from ..kit.moves import Move
from ..kit.rng import substream
from .observing import Observer, SparseRows
from .stepping import GamePool

GOING_ON = 0
TERMINATED = 1
TRUNCATED = 2
ALL_LEGAL = -1
MOST_DEALS_WITHOUT_A_MOVE = 1000


def reward_of(game: Game, seat: int, by_score: bool) -> float:
    """For a game that is over."""
    score = finite_score(game, seat)
    # Adding 0 turns -0.0 into 0.0.
    return signed(game, score) + 0.0 if by_score else share_of_win(game, winners(game), seat)


@final
class Episode:
    def __init__(self, pool: GamePool, shuffle_seed: int) -> None:
        self.stepper: Final = pool.take()
        self.game: Final = self.stepper.state
        self.knowledge: Final = [Knowledge(pool.blank, seat) for seat in range(pool.blank.seats)]
        # The moves of a play that is not yet complete.
        self.unfinished: Final[list[Move]] = []
        self.stepper.deal(pool.blank, shuffle_seed, [], True)

    def step(self, move: Move) -> None:
        self.stepper.step(move)
        if self.game.kit.unfinished:
            self.unfinished.append(move)
        elif self.unfinished:
            self.unfinished.clear()


@final
class Episodes:
    """Each place begins with a shuffle's seed, which decides its later deals, and the moves so far.

    After each step `observations`, `masks`, `seats`, `endings` and `rewards` have a row for each.
    """

    def __init__(
        self,
        pool: GamePool,
        observer: Observer,
        by_score: bool,
        starts: list[tuple[int, list[Move]]],
    ) -> None:
        places = len(starts)
        self.observations: Final = SparseRows()
        self.masks: Final = SparseRows()
        self.seats: Final = vec[i64]([0] * places)
        self.endings: Final = vec[i64]([0] * places)
        self.rewards: Final = vec[float]([0.0] * (places * pool.blank.seats))
        self._pool: Final = pool
        self._observer: Final = observer
        self._by_score: Final = by_score
        self._imagination: Final = Imagination(pool.new_game(), pool.new_game())
        self.under_way: Final = [self._deal(shuffle_seed) for shuffle_seed, _ in starts]
        for place in range(places):
            for move in starts[place][1]:
                self.under_way[place].step(move)
            self._observe(place)

    def first_illegal(self, actions: vec[i64]) -> int:
        """The first place whose action is not on offer, or ALL_LEGAL."""
        moves = self._observer.moves
        for place in range(len(actions)):
            action, offered = actions[place], self.under_way[place].game.kit.offers
            if action < 0 or action >= len(moves) or not offered.allows(moves[action]):
                return place
        return ALL_LEGAL

    def step(self, actions: vec[i64]) -> None:
        self.observations.clear()
        self.masks.clear()
        for place in range(len(actions)):
            self._step_one(place, self._observer.moves[actions[place]])
            self._observe(place)

    def write_states(self, rows: SparseRows) -> None:
        for episode in self.under_way:
            self._observer.write_state(rows, episode.game, episode.unfinished)

    def _step_one(self, place: int, move: Move) -> None:
        episode = self.under_way[place]
        game = episode.game
        episode.step(move)
        for seat in range(game.seats):
            reward = reward_of(game, seat, self._by_score) if game.kit.over else 0.0
            self.rewards[place * game.seats + seat] = reward
        self.endings[place] = GOING_ON
        if game.kit.over or len(episode.stepper.moves) >= MOST_STEPS:
            self.endings[place] = TERMINATED if game.kit.over else TRUNCATED
            self.under_way[place] = self._deal(substream(episode.stepper.shuffle_seed, 0))

    def _deal(self, shuffle_seed: int) -> Episode:
        for _ in range(MOST_DEALS_WITHOUT_A_MOVE):
            episode = Episode(self._pool, shuffle_seed)
            if not episode.game.kit.over:
                return episode
            shuffle_seed = substream(shuffle_seed, 0)
        raise RulesError("deal after deal is over before anybody can move")

    def _observe(self, place: int) -> None:
        episode = self.under_way[place]
        game, observer = episode.game, self._observer
        self.seats[place] = game.turn
        observer.write_mask(self.masks, episode.stepper.offers())
        knowledge = episode.knowledge[game.turn]
        knowledge.catch_up(game.kit.journal, game.kit.journal.length())
        outline = self._imagination.sketch(game, knowledge)
        observer.write_observation(
            self.observations, outline, knowledge, episode.unfinished, game.kit.journal
        )
