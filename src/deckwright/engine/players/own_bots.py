"""A user's own bot: a class whose `choose(view)`, or `choose(view, rng)`, returns a move's text."""

import ast
import inspect
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any

from ...kit.errors import IllegalMove, SetupError, quoted, unknown
from ...kit.moves import Move
from ..loading.faults import LocatedError, blaming_files
from ..loading.sources import SourceFile, full_path, read_source
from ..play.notation import take_move, words_of
from ..play.position import Position
from ..play.seats import checked_seats
from ..present.views import view_of


@dataclass(frozen=True)
class OwnBot:
    """It carries its source, so that a worker on another machine can play it."""

    file: SourceFile
    class_name: str

    def __str__(self) -> str:
        return f"{self.file.path}:{self.class_name}"


def names_own_bot(typed: str) -> bool:
    return str(typed).lower().endswith(".py") or ".py:" in str(typed).lower()


def find_own_bot(typed: str) -> OwnBot:
    """`FILE.py:CLASS`, or `FILE.py` alone if it has one class with a `choose` method."""
    path, _, wanted = (typed, "", "") if typed.lower().endswith(".py") else typed.rpartition(":")
    file = read_source(full_path(path.strip()))
    with blaming_files([file]):
        classes = [
            node for node in ast.parse(file.text, file.path).body if isinstance(node, ast.ClassDef)
        ]
    # A record can name this file, so nothing that is plainly not a bot may be run.
    choosers = [c.name for c in classes if any(getattr(m, "name", "") == "choose" for m in c.body)]
    if not choosers:
        raise SetupError(f"{file.path} is not a bot: it has no class with a choose(view) method")
    if not wanted.strip() and len(choosers) > 1:
        raise SetupError(
            f"{file.path} has several bots; name one, as in {file.path.name}:{choosers[0]}"
        )
    wanted = wanted.strip() or choosers[0]
    if wanted not in [node.name for node in classes]:
        raise SetupError(unknown(f"class in {file.path.name} called", wanted, choosers))
    return OwnBot(file, wanted)


def consulting(bot: OwnBot, position: Callable[[], Position]) -> Callable[[int], Move]:
    """A function from a random seed to the bot's move in the current position."""
    # One object for each seat, so that none is shown two hands.
    players: dict[int, Any] = {}

    def choose(seed: int) -> Move:
        now = position()
        seat = now.state.turn
        names = [seat.name for seat in checked_seats(None, now.state.seats)]
        view = view_of(now, seat, names)
        with blaming_files([bot.file]):
            if seat not in players:
                players[seat] = getattr(_module(bot.file), bot.class_name)()
            method = players[seat].choose
            wants_rng = len(inspect.signature(method).parameters) > 1
            text = method(view, random.Random(seed)) if wants_rng else method(view)
        return _legal_move(bot, text, now, names)

    return choose


def _legal_move(bot: OwnBot, text: object, position: Position, names: list[str]) -> Move:
    try:
        words = words_of(text)
        move = take_move(words, position.rulebook.verbs, None, names)
        if not words and position.offers().allows(move):
            return move
    except IllegalMove:
        pass
    raise LocatedError(
        f'the bot {bot} returned {quoted(text)}, which is not in view["legal_moves"]'
    )


@cache
def _module(file: SourceFile) -> ModuleType:
    module = ModuleType(f"_deckwright_bot_{abs(hash(file)):x}")
    module.__file__ = str(file.path)
    sys.modules[module.__name__] = module
    exec(compile(file.text, file.path, "exec", dont_inherit=True), vars(module))
    return module
