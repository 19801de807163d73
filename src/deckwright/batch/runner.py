"""The loop that plays a run's games. Game number N depends on the run's seeds and N alone."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..bots.simple.basic import Bot
from ..bots.simple.forgetting import uncounted
from ..kit.driver import MOST_STEPS, legal_moves, start, step
from ..kit.errors import RulesError
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.knowledge import Knowledge
from ..kit.moves import Move, Offers
from ..kit.rng import Rng, substream
from .columns import Columns
from .recap import Recap


@final
class Runner:
    """Plays each deal once in each of `seatings`, which give every seat's place in `bots`."""

    def __init__(
        self,
        new_game: Callable[[], Game],
        bots: list[Bot],
        deal_seed: int,
        bot_seed: int,
        seatings: list[list[int]],
    ) -> None:
        self.game: Final = new_game()
        # The game being played, or the last one: its number and the seed of its shuffles.
        self.number: int = 0
        self.deal: int = 0
        # Zones whose cards the first of `bots` does not count.
        self.ignored: list[str] = []
        # Called before each choice, so that a slow game can be told from a stuck one.
        self.pulse: Callable[[], None] | None = None
        self._trail: Final = vec[i64]([0] * MOST_STEPS)
        self._steps: int = 0
        self._blank: Final = new_game()
        self._imagination: Final = Imagination(new_game(), new_game())
        self._recap: Final = Recap(new_game)
        self._bots: Final = bots
        self._seatings: Final = seatings
        self._all_blind: Final = all(bot.blind for bot in bots)
        self._keep_journal: Final = not self._all_blind or self.game.kit.deals is not None
        self._deal_seed: Final = deal_seed
        self._bot_seed: Final = bot_seed
        self._rngs: Final = [Rng(0) for _ in bots]
        self._knowledge: list[Knowledge] = []

    def play(self, first: int, games: int, columns: Columns) -> None:
        for row in range(games):
            self._play_one(first + row, columns)
            columns.add_game(self.game)

    def moves(self) -> list[Move]:
        """The moves of the latest game, with one that raised an error."""
        return [self._trail[index] for index in range(self._steps)]

    def _play_one(self, number: int, columns: Columns) -> None:
        game = self.game
        seating = self._seatings[number % len(self._seatings)]
        self.number, self._steps = number, 0
        self.deal = substream(self._deal_seed, number // len(self._seatings))
        start(game, self._blank, self.deal, self._keep_journal)
        columns.begin_game(game)
        for seat in range(game.seats):
            self._rngs[seat].state = substream(substream(self._bot_seed, number), seat)
        if not self._all_blind:
            self._knowledge = [Knowledge(self._blank, seat) for seat in range(game.seats)]
        trail = self._trail
        while not game.kit.over:
            if self._steps == MOST_STEPS:
                raise RulesError(f"the game was still going after {MOST_STEPS} steps")
            offered = legal_moves(game)
            if not self._all_blind:
                move = self._ask_bot(seating[game.turn], offered)
            else:
                move = offered.random(self._rngs[game.turn])
            columns.add_step(game.turn, move, offered)
            trail[self._steps] = move
            self._steps += 1
            step(game, move)

    def _ask_bot(self, index: int, offered: Offers) -> Move:
        game, bot = self.game, self._bots[index]
        if offered.total == 1:
            return offered.nth(0)
        pulse = self.pulse
        if pulse is not None:
            pulse()
        if not bot.blind:
            knowledge = self._knowledge[game.turn]
            knowledge.catch_up(game.kit.journal, game.kit.journal.length())
            if index == 0 and self.ignored:
                knowledge = uncounted(knowledge, self._blank, self.ignored)
            self._imagination.prepare(game, knowledge)
        watcher = bot.watcher
        if watcher is not None:
            self._recap.show(game, watcher, self._rngs[game.turn])
        return bot.choose(self._imagination, offered, self._rngs[game.turn])
