"""The loop that plays a run's games. Game number N depends on the run's seeds and N alone."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..bots.simple.basic import Player
from ..bots.simple.forgetting import uncounted
from ..kit.driver import MOST_STEPS, legal_moves, start, step
from ..kit.game import Game
from ..kit.imagination import Imagination
from ..kit.knowledge import Knowledge
from ..kit.moves import Move, Offers
from ..kit.rng import Rng, substream
from .columns import Columns
from .recap import Recap


@final
class GameLoop:
    """Plays each deal once in each of `seatings`, which give every seat's place in `bots`.

    `play` plays whole games. To change a game at some step, `begin` it, `force` its moves up to
    there, and `play_until` its end. A game that reaches MOST_STEPS is left unfinished.
    """

    def __init__(
        self,
        new_game: Callable[[], Game],
        bots: list[Player],
        deal_seed: int,
        bot_seed: int,
        seatings: list[list[int]],
        columns: Columns,
    ) -> None:
        self.game: Final = new_game()
        self.bots: Final = bots
        self.columns: Final = columns
        # The game being played, or the last one: its number, the seed of its shuffles, its length.
        self.number: int = 0
        self.deal: int = 0
        self.steps: int = 0
        # How many choices each seat has made in it, where any bot thinks or luck is paired.
        self.choices: Final = [0] * self.game.seats
        # With this, a seat's Nth choice draws on the same luck however the game has gone, so
        # that two ways of playing on from one position differ by as little as they can.
        self.pairs_luck = False
        # Zones whose cards the first of `bots` does not count.
        self.ignored: list[str] = []
        # Called before each choice, so that a slow game can be told from a stuck one.
        self.pulse: Callable[[], None] | None = None
        self._trail: Final = vec[i64]([0] * MOST_STEPS)
        self._blank: Final = new_game()
        self._imagination: Final = Imagination(new_game(), new_game())
        self._recap: Final = Recap(new_game)
        self._seatings: Final = seatings
        self._all_blind = False
        self._deal_seed: Final = deal_seed
        self._bot_seed: Final = bot_seed
        self._rngs: Final = [Rng(0) for _ in range(self.game.seats)]
        self._knowledge: list[Knowledge] = []

    def play(self, first: int, games: int) -> None:
        """Adds a row to `columns` for each game."""
        all_blind = all(bot.blind for bot in self.bots)
        for number in range(first, first + games):
            self.begin(number, all_blind)
            self.play_until(MOST_STEPS, self._seatings[number % len(self._seatings)])
            self.columns.add_game(self.game)

    def moves(self) -> list[Move]:
        """The moves of the latest game, with one that raised an error."""
        return [self._trail[index] for index in range(self.steps)]

    def begin(self, number: int, all_blind: bool) -> None:
        """Where `all_blind` bots play, nobody need keep track of what each seat knows."""
        game = self.game
        self.number, self.steps, self._all_blind = number, 0, all_blind
        self.deal = substream(self._deal_seed, number // len(self._seatings))
        start(game, self._blank, self.deal, not all_blind or game.kit.deals is not None)
        self.columns.begin_game(game)
        for seat in range(game.seats):
            self._rngs[seat].state = self._luck(seat)
            self.choices[seat] = 0
        if not all_blind:
            self._knowledge = [Knowledge(self._blank, seat) for seat in range(game.seats)]

    def play_until(self, steps: int, seating: list[int]) -> None:
        """Stops when the game is over, or is so many steps long."""
        game, trail, columns = self.game, self._trail, self.columns
        at_random = self._all_blind and not self.pairs_luck
        while not game.kit.over and self.steps < steps:
            offered = legal_moves(game)
            if at_random:
                move = offered.random(self._rngs[game.turn])
            else:
                move = self._ask_bot(seating[game.turn], offered)
            columns.add_step(game.turn, move, offered)
            trail[self.steps] = move
            self.steps += 1
            step(game, move)

    def force(self, moves: list[Move]) -> None:
        """Make moves that are known to be legal."""
        game = self.game
        for move in moves:
            offered = legal_moves(game)
            self.choices[game.turn] += 1 if offered.total > 1 else 0
            self.columns.add_step(game.turn, move, offered)
            self._trail[self.steps] = move
            self.steps += 1
            step(game, move)

    def brief(self, place: int, rng: Rng) -> Imagination:
        """Ready the bot at this place of `bots` to choose for the seat to move."""
        game, bot = self.game, self.bots[place]
        if not self._all_blind and not bot.blind:
            knowledge = self._knowledge[game.turn]
            knowledge.catch_up(game.kit.journal, game.kit.journal.length())
            if place == 0 and self.ignored:
                knowledge = uncounted(knowledge, self._blank, self.ignored)
            self._imagination.prepare(game, knowledge)
        watcher = bot.watcher
        if watcher is not None:
            self._recap.show(game, watcher, rng)
        return self._imagination

    def _ask_bot(self, place: int, offered: Offers) -> Move:
        if offered.total == 1:
            return offered.nth(0)
        pulse, seat = self.pulse, self.game.turn
        if pulse is not None:
            pulse()
        rng = self._rngs[seat]
        self.choices[seat] += 1
        if self.pairs_luck:
            rng.state = substream(self._luck(seat), self.choices[seat])
        return self.bots[place].choose(self.brief(place, rng), offered, rng)

    def _luck(self, seat: int) -> int:
        return substream(substream(self._bot_seed, self.number), seat)
