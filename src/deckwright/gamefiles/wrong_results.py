"""A `score` or `measure` that returns the wrong thing has returned by the time that this shows.

So no traceback leads to it, and its line is found by calling it again.
"""

import math
import reprlib
import traceback
from collections.abc import Sequence
from contextlib import suppress

from ..kit.game import Game
from .sources import SourceFile


def wrong_result_behind(error: BaseException, files: Sequence[SourceFile]) -> str | None:
    """The place and the cause, if such a method of the game in hand explains the error."""
    if not isinstance(error, TypeError | ValueError | AttributeError) and (
        " must be finite, " not in str(error)
    ):
        return None
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    games = [each for f in frames for each in f.f_locals.values() if isinstance(each, Game)]
    return wrong_result(games[-1], files) if games else None


def wrong_result(game: Game, files: Sequence[SourceFile]) -> str | None:
    # A method that raises has a traceback, and is blamed when it is next called.
    with suppress(Exception):
        for seat in range(game.seats):
            if cause := _not_a_number("score", f"score({seat})", game.score(seat)):
                return f"{place_of(game, 'score', files)}: {cause}"
        measured: object = game.measure() if game.kit.over else {}
        if not hasattr(measured, "items"):
            cause = f"measure must return a dictionary, and it returns {_described(measured)}"
            return f"{place_of(game, 'measure', files)}: {cause}"
        for name, value in measured.items():
            if cause := _not_a_number("metric", name, value):
                return f"{place_of(game, 'measure', files, name)}: {cause}"
    return None


def place_of(game: Game, method: str, files: Sequence[SourceFile], text: object = None) -> str:
    """The first line of a method that quotes the `text`, or else the line of its `def`."""
    code = getattr(getattr(game, method), "__code__", None)
    file = next((each for each in files if code and str(each.path) == code.co_filename), None)
    if code is None or file is None:
        return str(files[0].path)
    lines, first = file.text.split("\n"), code.co_firstlineno
    last = max((end for _, end, _, _ in code.co_positions() if end), default=first)
    quoting = (
        number
        for number in range(first, last + 1)
        if any(f"{mark}{text}{mark}" in lines[number - 1] for mark in "'\"")
    )
    return f"{file.path}, line {next(quoting, first)}"


def _not_a_number(what: str, name: object, value: object) -> str | None:
    if not hasattr(value, "__float__"):
        return f"a {what} must be a number, and {name} is {_described(value)}"
    return None if math.isfinite(value) else f"a {what} must be finite, and {name} is {value}"


def _described(value: object) -> str:
    if value is None:
        return "None, as when a return is missing"
    return reprlib.repr(value) if isinstance(value, str) else f"a {type(value).__name__}"
