"""The loop that plays a run's games. Game number N depends on the run's seed and N alone."""

from collections.abc import Callable
from typing import Final, final

from ..bots.simple import Bot
from ..kit.driver import MOST_STEPS, legal_moves, start, step
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.knowledge import Knowledge
from ..kit.moves import Move, Offers
from ..kit.rng import Rng, substream
from .columns import Columns

DEAL_STREAM = 0
BOT_STREAM = 1


@final
class Runner:
    """Seats `bots` in order. With `rotate`, each deal is played once from every seat."""

    def __init__(
        self, new_game: Callable[[], Game], bots: list[Bot], seed: int, rotate: bool
    ) -> None:
        self.game: Final = new_game()
        # The number of the game being played, for whoever catches an error.
        self.number: int = 0
        self._blank: Final = new_game()
        self._imagination: Final = Imagination(new_game(), new_game())
        self._bots: Final = bots
        self._rotate: Final = rotate
        self._keep_journal: Final = not all(bot.blind for bot in bots)
        self._deal_seed: Final = substream(seed, DEAL_STREAM)
        self._bot_seed: Final = substream(seed, BOT_STREAM)
        self._rngs: Final = [Rng(0) for _ in bots]
        self._knowledge: list[Knowledge] = []

    def play(self, first: int, games: int, columns: Columns) -> None:
        for row in range(games):
            self._play_one(first + row, columns)
            columns.add_game(self.game, row)

    def _play_one(self, number: int, columns: Columns) -> None:
        game = self.game
        self.number = number
        deal = number // game.seats if self._rotate else number
        shift = number % game.seats if self._rotate else 0
        start(game, self._blank, substream(self._deal_seed, deal), self._keep_journal)
        for seat in range(game.seats):
            self._rngs[seat].state = substream(substream(self._bot_seed, number), seat)
        if self._keep_journal:
            self._knowledge = [Knowledge(self._blank, seat) for seat in range(game.seats)]
        for _ in range(MOST_STEPS):
            if game.kit.over:
                return
            offered = legal_moves(game)
            if self._keep_journal:
                move = self._ask_bot(
                    self._bots[(game.turn + game.seats - shift) % game.seats], offered
                )
            else:
                move = offered.random(self._rngs[game.turn])
            columns.add_step(move, offered)
            step(game, move)
        raise RulesError(f"the game was still going after {MOST_STEPS} steps")

    def _ask_bot(self, bot: Bot, offered: Offers) -> Move:
        game = self.game
        if offered.total == 1:
            return offered.nth(0)
        if not bot.blind:
            knowledge = self._knowledge[game.turn]
            knowledge.catch_up(game.kit.journal, game.kit.journal.length())
            self._imagination.prepare(game, knowledge)
        return bot.choose(self._imagination, offered, self._rngs[game.turn])
