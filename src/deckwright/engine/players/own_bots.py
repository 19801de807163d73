"""A user's own bot: a class with `choose(view)`, or a policy with `act(observation, mask)`.

The first returns a move's text and the second an action's number. Either may also take an `rng`.
A policy's `history` is that of the environment in which it was trained.
"""

import ast
import inspect
import operator
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ...gamefiles.faults import LocatedError, blaming_files
from ...gamefiles.sources import SourceFile, code_of, full_path, read_source
from ...gamefiles.standard_sets import refuse_standard_sets
from ...gamefiles.version import VersionFiles, find_files
from ...kit.card_list import CardList
from ...kit.errors import IllegalMove, SetupError, quoted, unknown
from ...kit.moves import Move
from ..play.notation import take_move, words_of
from ..play.position import Position
from ..play.seats import checked_seats
from ..present.views import view_of

if TYPE_CHECKING:
    from ..play.encoding import Encoding


@dataclass(frozen=True)
class OwnBot:
    """It carries its files, so that a worker on another machine can play it."""

    file: SourceFile
    class_name: str
    files: VersionFiles

    def __str__(self) -> str:
        return f"{self.file.path}:{self.class_name}"


def names_own_bot(typed: str) -> bool:
    return str(typed).lower().endswith(".py") or ".py:" in str(typed).lower()


def find_own_bot(typed: str) -> OwnBot:
    """`FILE.py:CLASS`, or `FILE.py` alone if it has one class that can choose or act."""
    path, _, wanted = (typed, "", "") if typed.lower().endswith(".py") else typed.rpartition(":")
    file = read_source(full_path(path.strip()))
    with blaming_files([file]):
        classes = [
            node for node in ast.parse(file.text, file.path).body if isinstance(node, ast.ClassDef)
        ]
    # A record can name this file, so nothing that is plainly not a bot may be run.
    choosers = _defining("choose", classes) or _defining("act", classes)
    if not choosers:
        raise SetupError(
            f"{file.path} is not a bot: it has no class with a choose(view) method, "
            "or with act(observation, mask)"
        )
    if not wanted.strip() and len(choosers) > 1:
        raise SetupError(
            f"{file.path} has several bots; name one, as in {file.path.name}:{choosers[0]}"
        )
    wanted = wanted.strip() or choosers[0]
    if wanted not in [node.name for node in classes]:
        raise SetupError(unknown(f"class in {file.path.name} called", wanted, choosers))
    return OwnBot(file, wanted, find_files(file.path.parent, code_of(file)))


def _defining(method: str, classes: list[ast.ClassDef]) -> list[str]:
    return [c.name for c in classes if any(getattr(m, "name", "") == method for m in c.body)]


def consulting(bot: OwnBot, position: Callable[[], Position]) -> Callable[[int], Move]:
    """A function from a random seed to the bot's move in the current position."""
    return _Consultation(bot, position).move


class _Consultation:
    def __init__(self, bot: OwnBot, position: Callable[[], Position]) -> None:
        self._bot = bot
        self._position = position
        # One object for each seat, so that none is shown two hands.
        self._players: dict[int, _Player] = {}
        self._encoding: Encoding | None = None

    def move(self, seed: int) -> Move:
        position = self._position()
        seat = position.state.turn
        if seat not in self._players:
            self._players[seat] = _Player(self._bot, position.rulebook.card_list)
        player = self._players[seat]
        if player.is_policy:
            return self._action(player, position, seed)
        names = [seat.name for seat in checked_seats(None, position.state.seats)]
        text = player.ask(seed, view_of(position, seat, names))
        return _legal_move(self._bot, text, position, names)

    def _action(self, player: "_Player", position: Position, seed: int) -> Move:
        if self._encoding is None:
            # It brings NumPy, which most commands need not wait for.
            from ..play.encoding import Encoding

            self._encoding = Encoding(position.rulebook, position.rules, player.history)
        encoding, seat = self._encoding, position.state.turn
        action = player.ask(
            seed, encoding.observation(position, seat), encoding.mask(position, seat)
        )
        with suppress(TypeError, IndexError):
            number = operator.index(action)
            if number >= 0 and position.offers().allows(encoding.moves[number]):
                return encoding.moves[number]
        raise LocatedError(
            f"the bot {self._bot} returned {quoted(action)}, which is not an action in its mask"
        )


class _Player:
    def __init__(self, bot: OwnBot, card_list: CardList) -> None:
        self._blaming = blaming_files([bot.file], bot.files)
        with self._blaming:
            made = getattr(_module(bot.file, bot.files, card_list), bot.class_name)()
            self.is_policy = hasattr(made, "act") and not hasattr(made, "choose")
            self.history = getattr(made, "history", 0) if self.is_policy else 0
            self._method = made.act if self.is_policy else made.choose
            self._parameters = len(inspect.signature(self._method).parameters)

    def ask(self, seed: int, *shown: object) -> Any:
        with self._blaming:
            if self._parameters > len(shown):
                return self._method(*shown, random.Random(seed))
            return self._method(*shown)


def _legal_move(bot: OwnBot, text: object, position: Position, names: list[str]) -> Move:
    try:
        words = words_of(text, position.rulebook.card_list)
        move = take_move(words, position.rulebook.verbs, None, names)
        if not words and position.offers().allows(move):
            return move
    except IllegalMove:
        pass
    raise LocatedError(
        f'the bot {bot} returned {quoted(text)}, which is not in view["legal_moves"]'
    )


@cache
def _module(file: SourceFile, files: VersionFiles, card_list: CardList) -> ModuleType:
    """One for each list of cards, since its top level may name some."""
    if not card_list.is_standard:
        refuse_standard_sets(files)
    module = ModuleType(f"_deckwright_bot_{id(files):x}_{id(card_list):x}")
    module.__file__ = str(files.folder / file.path.name)
    sys.modules[module.__name__] = module
    exec(compile(file.text, file.path, "exec", dont_inherit=True), vars(module))
    return module
