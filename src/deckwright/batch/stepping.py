"""One game that Python steps through by the text of its moves, with no journal."""

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..kit.bits import lowest_index
from ..kit.cards import MOST_CARDS, Card, Cards, each
from ..kit.deals import finite_score
from ..kit.driver import copy_state, legal_moves, start, step
from ..kit.game import Game
from ..kit.moves import Move, Offers

MOST_SPARES = 256
NO_MOVE = -1
# Bytes, and so many that no place is likelier than another by one part in ten billion.
NOISE_PER_CARD = 5


def shuffled(cards: Cards, noise: bytes) -> list[Card]:
    """Every order can come of it, which no seed of 62 bits can say."""
    order = vec[i64]([0] * MOST_CARDS)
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


def whereabouts(game: Game, in_detail: bool) -> vec[i64]:
    """Each zone's cards, and `in_detail` also those that it shows and then its order."""
    found = vec[i64](capacity=len(game.kit.zones))
    for zone in game.kit.zones:
        found = append(found, zone.held)
        if in_detail:
            found = append(found, zone.shown)
            for place in range(len(zone.order)):
                found = append(found, zone.order[place])
    return found


@final
class MoveTexts:
    """Every move's text, written once."""

    def __init__(self, by_move: list[str], readable: list[Move]) -> None:
        self.by_move: Final = by_move
        self._moves: Final[dict[str, Move]] = {by_move[move]: move for move in readable}

    def of(self, offered: Offers) -> list[str]:
        texts = [""] * offered.total
        verbs = offered.verbs
        filled = 0
        while verbs:
            verb = lowest_index(verbs)
            bits = offered.bits(verb)
            while bits:
                texts[filled] = self.by_move[verb * 64 + lowest_index(bits)]
                filled += 1
                bits &= bits - 1
            verbs &= verbs - 1
        return texts

    def read(self, text: object) -> Move:
        """The move that is written exactly so, or NO_MOVE."""
        move = self._moves.get(text) if isinstance(text, str) else None
        return NO_MOVE if move is None else move


@final
class Spare:
    """A game, with what its attributes that the kit does not copy held when it was made."""

    def __init__(self, game: Game, fixtures: list[object]) -> None:
        self.game: Final = game
        self.fixtures: Final = fixtures


@final
class Stock:
    """Games to use again, since making one takes longer than playing it.

    One whose `uncopied` attributes have changed is dropped, and all are if those are not known.
    """

    def __init__(self, new_game: Callable[[], Game], uncopied: list[str] | None) -> None:
        self.blank: Final = new_game()
        self._new_game: Final = new_game
        self._uncopied: Final = uncopied
        self._spares: Final[list[Spare]] = []

    def take(self) -> Spare:
        if self._spares:
            return self._spares.pop()
        game = self._new_game()
        return Spare(game, self._fixtures(game))

    def give_back(self, spare: Spare) -> None:
        has_room = self._uncopied is not None and len(self._spares) < MOST_SPARES
        if has_room and self._fixtures(spare.game) == spare.fixtures:
            self._spares.append(spare)

    def _fixtures(self, game: Game) -> list[object]:
        found: list[object] = []
        for name in self._uncopied or ():
            value = getattr(game, name, None)
            found.append(value.copy() if isinstance(value, list) else value)
        return found


@final
class Stepper:
    """It only makes plain legal moves. For all else the engine replays them with a journal."""

    def __init__(self, stock: Stock, texts: MoveTexts) -> None:
        spare = stock.take()
        self._stock: Final = stock
        self._texts: Final = texts
        self._spare: Final = spare
        self.state: Final = spare.game
        self.shuffle_seed: int = 0
        self.to_move: int | None = None
        self._trail: vec[i64] = vec[i64](capacity=64)
        self._knows_offers: bool = False
        # False while the rules run, and so for ever if they raise.
        self._is_sound: bool = False

    def __del__(self) -> None:
        if self._is_sound:
            self._stock.give_back(self._spare)

    @property
    def moves(self) -> list[Move]:
        return [self._trail[index] for index in range(len(self._trail))]

    def deal(self, shuffle_seed: int, script: list[list[Card]]) -> bool:
        """False if the rules are at fault."""
        self.shuffle_seed = shuffle_seed
        self.state.kit.shuffler.script = script
        try:
            start(self.state, self._stock.blank, shuffle_seed, False)
            self._arrive()
        except (Exception, SystemExit):
            return False
        return True

    def resume(self, state: Game, shuffle_seed: int, moves: list[Move]) -> None:
        """Go on from a copy of another game."""
        self._trail = vec[i64](moves)
        self._take_over(state, shuffle_seed)

    def copy(self) -> "Stepper":
        twin = Stepper(self._stock, self._texts)
        twin._trail = self._trail[:]
        twin._take_over(self.state, self.shuffle_seed)
        return twin

    def legal_moves(self) -> list[str]:
        return [] if self.state.kit.over else self._texts.of(self._offers())

    def play(self, text: object) -> bool:
        """False unless it is a legal move's own text, and the rules carried that out."""
        move = self._texts.read(text)
        try:
            if self.state.kit.over or not self._offers().allows(move):
                return False
            self._is_sound = self._knows_offers = False
            step(self.state, move)
            self._arrive()
        except (Exception, SystemExit):
            return False
        self._trail = append(self._trail, move)
        return True

    def _offers(self) -> Offers:
        if not self._knows_offers:
            legal_moves(self.state)
            self._knows_offers = True
        return self.state.kit.offers

    def _take_over(self, state: Game, shuffle_seed: int) -> None:
        copy_state(state, self.state)
        self.state.kit.shuffler.copy_from(state.kit.shuffler)
        self.shuffle_seed, self._is_sound = shuffle_seed, True
        self.to_move = None if state.kit.over else state.turn

    def _arrive(self) -> None:
        state = self.state
        if state.kit.over:
            for seat in range(state.seats):
                finite_score(state, seat)
            self.to_move = None
        else:
            self.to_move = state.turn
        self._is_sound = True
