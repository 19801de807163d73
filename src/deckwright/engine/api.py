"""The Python API. What `__all__` leaves out serves Deckwright's own front ends."""

import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..batch.recap import Recap
from ..batch.stepping import Stepper
from ..bots.simple.basic import Player
from ..gamefiles.faults import blaming
from ..gamefiles.rulebook import Rulebook
from ..gamefiles.sources import GameSource
from ..kit.errors import IllegalMove, RecordError, SetupError, quoted
from ..kit.journal import SPECTATOR
from ..kit.moves import Move
from ..kit.options import Value
from ..kit.rng import Rng, substream
from .loading.loader import load
from .loading.reloading import load_again
from .play.dealer import Dealer, dealer_of
from .play.lines import play_line
from .play.notation import move_text
from .play.position import Position
from .play.seats import Seat, checked_seats
from .play.seeds import checked_seed, stream
from .players.bot_names import BotName, known_bot_name, make_bot
from .present.chronicle import Chronicle
from .present.events import Json
from .present.views import Result, result_in, view_of
from .records import record_format
from .records.replay import doubt_about, record_of, replay

__all__ = ["Bot", "Game", "Result", "Seat", "load_record", "new_bot", "new_game"]


class Game:
    """A game in progress, made by `new_game` or `load_record`. It copies and pickles."""

    def __init__(
        self,
        now: Stepper | Position,
        seats: tuple[Seat, ...],
        dealer: Dealer | None = None,
        follows_build: bool = False,
    ) -> None:
        self._follows_build = follows_build
        self._now = now
        self._seats = seats
        if dealer is None:
            dealer = dealer_of(self._position.rulebook, self._position.rules)
        self._dealer = dealer
        self._chronicles: dict[int, Chronicle] = {}

    @property
    def rules(self) -> dict[str, Value]:
        """Every option's value."""
        return dict(self._dealer.rules)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self._seats

    @seats.setter
    def seats(self, seats: Iterable[str | Seat]) -> None:
        self._seats = checked_seats(seats, len(self._seats))
        self._chronicles = {}

    @property
    def moves(self) -> list[str]:
        """The moves so far, those of an unfinished play included."""
        texts = self._dealer.texts.by_move
        return [texts[move] for move in self._now.moves]

    @property
    def compiled(self) -> bool:
        self._move_to_build()
        return self._dealer.rulebook.compiled

    if TYPE_CHECKING:

        @property
        def to_move(self) -> int | None: ...

    else:
        # It is read at every step, and so is spared a call of a Python function.
        to_move = property(attrgetter("_now.to_move"), doc="A seat, or None when the game is over.")

    def legal_moves(self) -> list[str]:
        try:
            return self._now.legal_moves()
        except (Exception, SystemExit):
            with blaming(self._dealer.rulebook.source):
                raise

    def play(self, move: str) -> None:
        """Make a move, or a whole play such as `take 7d 3c 4s`. IllegalMove changes nothing."""
        if not self._now.play(move):
            play_line(self._position, move, self._names)

    def withdraw(self) -> None:
        """Take back an unfinished compound play."""
        if not self._position.unfinished:
            raise IllegalMove("there is no unfinished play to take back")
        self._position.withdraw()

    def view(self, seat: int | None) -> Json:
        """All that a seat knows, ready for JSON. None is a spectator."""
        if seat is not None and (isinstance(seat, bool) or seat not in range(len(self._seats))):
            raise SetupError(
                f"there is no seat {quoted(seat)}: they run from 0 to {len(self._seats) - 1}"
            )
        viewer = SPECTATOR if seat is None else int(seat)
        chronicle = self._chronicles.setdefault(viewer, Chronicle())
        return view_of(self._position, viewer, self._names, chronicle=chronicle)

    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        return result_in(self._now.state, self._dealer.rulebook)

    def record(self) -> Json:
        """All that it takes to replay the game, its secrets included."""
        return record_of(self._position, self._seats)

    def save(self, path: str | PathLike[str]) -> None:
        record_format.write_file(self.record(), Path(path))

    def copy(self) -> "Game":
        if self._follows_build:
            self._move_to_build()
        twin = Game(self._dealer.copy(self._now), self._seats, self._dealer, self._follows_build)
        if self._chronicles:
            twin._chronicles = {viewer: told.copy() for viewer, told in self._chronicles.items()}
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        rulebook = self._dealer.rulebook
        compiled = None if rulebook.compiled or self._follows_build else False
        return _unpickle, (self.record(), rulebook.source, compiled)

    def __repr__(self) -> str:
        state = "over" if self.to_move is None else f"seat {self.to_move} to move"
        return f"<{self._dealer.rulebook.about.title}: {len(self._now.moves)} moves, {state}>"

    def _move_to_build(self) -> None:
        """An interpreted game is replayed on its build, once that is ready."""
        if self._follows_build and (rulebook := load(self._dealer.rulebook.source)).compiled:
            now, dealer = self._position, dealer_of(rulebook, self._dealer.rules)
            self._now = dealer.replay(now.shuffle_seed, now.state.kit.shuffler.script, now.moves)
            self._dealer, self._chronicles, self._follows_build = dealer, {}, False

    @property
    def _position(self) -> Position:
        """The game with its journal, which it keeps from the first time that one is needed."""
        now = self._now
        if not isinstance(now, Position):
            script = now.state.kit.shuffler.script
            now = self._now = self._dealer.replay(now.shuffle_seed, script, now.moves)
        return now

    @property
    def _names(self) -> list[str]:
        return [seat.name for seat in self._seats]


class Bot:
    """A player made by `new_bot`. Its move depends on its seed and what its seat has seen alone."""

    def __init__(self, name: BotName, seed: int) -> None:
        self._name = name
        self._seed = seed
        self._position: Position
        self._seated: tuple[object, Player] | None = None

    def choose(self, game: Game) -> str:
        """A move for the seat whose turn it is."""
        game._move_to_build()
        position = game._position
        return move_text(position.rulebook.verbs, self._choose(position))

    def choose_play(self, game: Game) -> list[str]:
        """The moves that this bot would make up to the end of the current play."""
        game._move_to_build()
        position = game._position
        # The steps are made and taken back, since a copy would cost more as a match goes on.
        begun, moves = position.unfinished, [self._choose(position)]
        try:
            while position.really_continues(moves[-1]):
                position.step(moves[-1])
                moves.append(self._choose(position))
        finally:
            position.withdraw(keeping=begun)
        return [move_text(position.rulebook.verbs, move) for move in moves]

    def _choose(self, position: Position) -> Move:
        if position.over:
            raise IllegalMove("the game is over")
        rulebook, seat = position.rulebook, position.state.turn
        self._position = position
        table = (rulebook, position.rules)
        if self._seated is None or self._seated[0] != table:
            self._seated = (
                table,
                make_bot(self._name, rulebook, position.rules, lambda: self._position),
            )
        offered = position.offers()
        if offered.total == 1:
            return offered.nth(0)
        rng = rulebook.own(Rng)(
            substream(stream(self._seed, "bot"), position.knowledge(seat).digest)
        )
        player = self._seated[1]
        with blaming(rulebook.source):
            if player.watcher is not None:
                _recap_of(position).show(position.state, player.watcher, rng)
            return player.choose(position.imagination(seat), offered, rng)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self._name, self._seed)

    def __repr__(self) -> str:
        return f"new_bot({str(self._name)!r}, seed={self._seed})"


_recaps: WeakKeyDictionary[Position, Recap] = WeakKeyDictionary()


def _recap_of(position: Position) -> Recap:
    """One for all of a game's bots, so that even a newly made bot replays only what is new."""
    if position not in _recaps:
        rulebook = position.rulebook
        _recaps[position] = rulebook.own(Recap)(partial(rulebook.blank, position.rules))
    return _recaps[position]


def position_of(game: Game) -> Position:
    """For Deckwright's own front ends, which need more of a game than its users do."""
    return game._position


def new_game(
    game: str | PathLike[str],
    rules: Mapping[str, object] | None = None,
    seed: int | None = None,
    deck: Iterable[str] | None = None,
    *,
    seats: Iterable[str | Seat] | None = None,
    compiled: bool | None = None,
) -> Game:
    """Deal a built-in game, or the one in a Python file.

    `deck` stacks the deck, top card first. With neither that nor a `seed`, the deal comes from
    the operating system's randomness.
    """
    rulebook = load_again(game, compiled)
    dealt = deal(rulebook, rules, seed, deck, seats)
    dealt._follows_build = compiled is None and not rulebook.compiled
    return dealt


def deal(
    rulebook: Rulebook,
    rules: Mapping[str, object] | None = None,
    seed: int | None = None,
    deck: Iterable[str] | None = None,
    seats: Iterable[str | Seat] | None = None,
) -> Game:
    """`new_game`, for a game that is already loaded."""
    dealer = dealer_of(rulebook, rules)
    seated = dealer.usual_seats if seats is None else checked_seats(seats, len(dealer.usual_seats))
    if deck is not None:
        # A stacked game repeats in its later shuffles too.
        seed = 0 if seed is None else checked_seed(seed)
        script = [dealer.stacked(deck, seed)]
    elif seed is None:
        return Game(dealer.deal_by_chance(), seated, dealer)
    else:
        script = []
    return Game(dealer.deal(stream(checked_seed(seed), "deal"), script), seated, dealer)


def new_bot(name: str, seed: int | None = None) -> Bot:
    """`random`, `greedy`, `search`, `expert`, `search:5000`, a strategy or `FILE.py:CLASS`."""
    return Bot(known_bot_name(name), checked_seed(seed))


def load_record(
    record: str | PathLike[str] | Mapping[str, Any],
    *,
    game: str | PathLike[str] | None = None,
    compiled: bool | None = None,
) -> Game:
    """Open a record from a path or from `Game.record()`. `game` finds a file that has moved."""
    is_path = isinstance(record, str | PathLike)
    try:
        if isinstance(record, str | PathLike):
            checked = record_format.read_file(Path(record))
        else:
            checked = record_format.checked(record)
        position, seats = replay(checked, load(game or checked["game"]["name"], compiled))
    except (RecordError, SetupError) as error:
        raise RecordError(f"cannot open {record if is_path else 'the record'}: {error}") from None
    if doubt := doubt_about(checked, position):
        warnings.warn(doubt, stacklevel=2)
    return Game(position, seats, follows_build=compiled is None and not position.rulebook.compiled)


def _unpickle(record: Json, source: GameSource, compiled: bool | None) -> Game:
    rulebook = load(source, compiled)
    return Game(*replay(record, rulebook), follows_build=compiled is None and not rulebook.compiled)
