"""Many games side by side, each dealt again as soon as it ends."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..bots.payoff import signed
from ..kit.deals import finite_score
from ..kit.driver import MOST_STEPS, legal_moves, share_of_win, start, step, winners
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.knowledge import Knowledge
from ..kit.moves import Move
from ..kit.rng import substream
from .observing import Observer, Sheet
from .stepping import Stock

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
    def __init__(self, stock: Stock, shuffle_seed: int) -> None:
        self.spare: Final = stock.take()
        self.shuffle_seed: Final = shuffle_seed
        self.moves: Final[list[Move]] = []
        # How many of `moves` belong to complete plays.
        self.settled: int = 0
        self.knowledge: Final = [Knowledge(stock.blank, seat) for seat in range(stock.blank.seats)]
        self.spare.game.kit.shuffler.script = []
        start(self.spare.game, stock.blank, shuffle_seed, True)


@final
class Episodes:
    """The deals in one place depend on the seed and that place alone.

    After each step `seats`, `endings` and `rewards` have a row for each place, as the sheets do.
    """

    def __init__(
        self, stock: Stock, observer: Observer, places: int, by_score: bool, seed: int
    ) -> None:
        self.observations: Final = Sheet()
        self.masks: Final = Sheet()
        self.seats: Final = vec[i64]([0] * places)
        self.endings: Final = vec[i64]([0] * places)
        self.rewards: Final = vec[float]([0.0] * (places * stock.blank.seats))
        self._stock: Final = stock
        self._observer: Final = observer
        self._by_score: Final = by_score
        self._imagination: Final = Imagination(stock.take().game, stock.take().game)
        self.under_way: Final = [self._deal(substream(seed, place)) for place in range(places)]
        for place in range(places):
            self._observe(place)

    def first_illegal(self, actions: vec[i64]) -> int:
        """The first place whose action is not on offer, or ALL_LEGAL."""
        moves = self._observer.moves
        for place in range(len(actions)):
            action, offered = actions[place], self.under_way[place].spare.game.kit.offers
            if action < 0 or action >= len(moves) or not offered.allows(moves[action]):
                return place
        return ALL_LEGAL

    def step(self, actions: vec[i64]) -> None:
        self.observations.clear()
        self.masks.clear()
        for place in range(len(actions)):
            self._step_one(place, self._observer.moves[actions[place]])
            self._observe(place)

    def write_states(self, sheet: Sheet) -> None:
        for episode in self.under_way:
            self._observer.write_state(sheet, episode.spare.game, episode.moves[episode.settled :])

    def _step_one(self, place: int, move: Move) -> None:
        episode = self.under_way[place]
        game = episode.spare.game
        step(game, move)
        episode.moves.append(move)
        if not game.kit.unfinished:
            episode.settled = len(episode.moves)
        for seat in range(game.seats):
            reward = reward_of(game, seat, self._by_score) if game.kit.over else 0.0
            self.rewards[place * game.seats + seat] = reward
        self.endings[place] = GOING_ON
        if game.kit.over or len(episode.moves) >= MOST_STEPS:
            self.endings[place] = TERMINATED if game.kit.over else TRUNCATED
            self._stock.give_back(episode.spare)
            self.under_way[place] = self._deal(substream(episode.shuffle_seed, 0))

    def _deal(self, shuffle_seed: int) -> Episode:
        for _ in range(MOST_DEALS_WITHOUT_A_MOVE):
            episode = Episode(self._stock, shuffle_seed)
            if not episode.spare.game.kit.over:
                return episode
            shuffle_seed = substream(shuffle_seed, 0)
        raise RulesError("deal after deal is over before anybody can move")

    def _observe(self, place: int) -> None:
        episode = self.under_way[place]
        game, observer = episode.spare.game, self._observer
        self.seats[place] = game.turn
        observer.write_mask(self.masks, legal_moves(game))
        knowledge = episode.knowledge[game.turn]
        knowledge.catch_up(game.kit.journal, game.kit.journal.length())
        outline = self._imagination.sketch(game, knowledge)
        unfinished = episode.moves[episode.settled :]
        observer.write_observation(self.observations, outline, knowledge, unfinished)
