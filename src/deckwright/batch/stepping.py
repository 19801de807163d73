"""Stepping through one game, by its moves or by their text."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from ..kit.bits import lowest_index
from ..kit.card_array import CardArray, appended
from ..kit.cards import Card, Cards, count, each
from ..kit.deals import finite_score
from ..kit.driver import copy_state, legal_moves, require_another_step, start, step
from ..kit.game import Game
from ..kit.moves import Move, Offers, pack_move

MOST_IDLE_GAMES = 256
NO_MOVE = -1
# Bytes, and so many that no place is likelier than another by one part in ten billion.
NOISE_PER_CARD = 5


def shuffled(cards: Cards, noise: bytes) -> list[Card]:
    """Every order can come of it, which no seed of 62 bits can say."""
    order = CardArray([0] * count(cards))
    size = 0
    for card in each(cards):
        number = 0
        for at in range(size * NOISE_PER_CARD, (size + 1) * NOISE_PER_CARD):
            number = number << 8 | i64(noise[at])
        other = number % (size + 1)
        order[size] = order[other]
        order[other] = card
        size += 1
    return [order[place] for place in range(size)]


def whereabouts(game: Game, in_detail: bool) -> CardArray:
    """Each zone's cards, and `in_detail` also those that it shows and then its order."""
    found = CardArray([0] * 0)
    for zone in game.kit.zones:
        found = appended(found, zone.held)
        if in_detail:
            found = appended(found, zone.shown)
            for place in range(len(zone.order)):
                found = appended(found, zone.order[place])
    return found


@final
class MoveTexts:
    """Every move's text, written once."""

    def __init__(self, by_move: list[str], readable: list[Move]) -> None:
        self.by_move: Final = by_move
        self._moves: Final[dict[str, Move]] = {by_move[move]: move for move in readable}

    def of(self, offered: Offers) -> list[str]:
        if offered.large:
            return [self.by_move[move] for move in offered.moves()]
        texts = [""] * offered.total
        verbs = offered.verbs
        filled = 0
        while verbs:
            verb = lowest_index(verbs)
            bits = offered.bits(verb)
            while bits:
                texts[filled] = self.by_move[pack_move(verb, lowest_index(bits))]
                filled += 1
                bits &= bits - 1
            verbs &= verbs - 1
        return texts

    def read(self, text: object) -> Move:
        """The move that is written exactly so, or NO_MOVE."""
        move = self._moves.get(text) if isinstance(text, str) else None
        return NO_MOVE if move is None else move


@final
class GamePool:
    """Games to use again, since making one takes longer than playing it."""

    def __init__(self, new_game: Callable[[], Game], texts: MoveTexts) -> None:
        self.blank: Final = new_game()
        self.new_game: Final = new_game
        self._texts: Final = texts
        self._idle: Final[list[Game]] = []

    def take(self) -> "Stepper":
        """Its game comes back to the pool when the stepper is freed."""
        return Stepper(self._idle.pop() if self._idle else self.new_game(), self._texts, self)

    def give_back(self, game: Game) -> None:
        if len(self._idle) < MOST_IDLE_GAMES:
            self._idle.append(game)


@final
class Stepper:
    """One game and its moves so far. A `Position` adds what each viewer knows of it."""

    def __init__(self, state: Game, texts: MoveTexts, pool: GamePool | None) -> None:
        self.state: Final = state
        self.moves: Final[list[Move]] = []
        self.shuffle_seed: int = 0
        self.to_move: int | None = None if state.kit.over else state.turn
        self._texts: Final = texts
        self._pool: Final = pool
        self._knows_offers: bool = False
        # False while the rules run, and so for ever if they raise.
        self._is_sound: bool = True

    def __del__(self) -> None:
        pool = self._pool
        if pool is not None and self._is_sound:
            pool.give_back(self.state)

    def deal(
        self, blank: Game, shuffle_seed: int, script: list[list[Card]], keep_journal: bool
    ) -> None:
        """The first shuffles come from `script`, and the rest from the seed."""
        self.shuffle_seed = shuffle_seed
        self.state.kit.shuffler.script = script
        self._is_sound = False
        start(self.state, blank, shuffle_seed, keep_journal)
        self._arrive()

    def copy_from(self, other: "Stepper") -> None:
        """For a stepper that has made no move. The journal is not copied."""
        copy_state(other.state, self.state)
        self.state.kit.shuffler.copy_from(other.state.kit.shuffler)
        self.moves.extend(other.moves)
        self.shuffle_seed, self.to_move = other.shuffle_seed, other.to_move

    def take_back(self, earlier: Game, moves: int) -> None:
        """Return to the position `earlier`, which came after so many moves."""
        copy_state(earlier, self.state)
        del self.moves[moves:]
        self._arrive()

    def offers(self) -> Offers:
        """Asked of the rules afresh, since the caller may narrow them."""
        self._knows_offers = False
        return legal_moves(self.state)

    def legal_moves(self) -> list[str]:
        return [] if self.state.kit.over else self._texts.of(self._known_offers())

    def read(self, text: object) -> Move:
        """The legal move that is written exactly so, or NO_MOVE."""
        move = self._texts.read(text)
        if move == NO_MOVE or self.state.kit.over or not self._known_offers().allows(move):
            return NO_MOVE
        return move

    def step(self, move: Move) -> None:
        """Make a legal move."""
        require_another_step(len(self.moves))
        self._is_sound = False
        step(self.state, move)
        self._arrive()
        self.moves.append(move)

    def play(self, text: object) -> bool:
        """False unless it is a legal move's own text, and the rules carried that out.

        The engine then replays the moves as a `Position`, which can say what is wrong.
        """
        try:
            move = self.read(text)
            if move != NO_MOVE:
                self.step(move)
        except (Exception, SystemExit):
            return False
        return move != NO_MOVE

    def _known_offers(self) -> Offers:
        if not self._knows_offers:
            legal_moves(self.state)
            self._knows_offers = True
        return self.state.kit.offers

    def _arrive(self) -> None:
        state = self.state
        self._knows_offers = False
        if state.kit.over:
            for seat in range(state.seats):
                finite_score(state, seat)
            self.to_move = None
        else:
            self.to_move = state.turn
        self._is_sound = True
