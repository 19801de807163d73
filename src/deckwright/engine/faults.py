"""Turning an exception in a game's own code into an error that names the line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from ..kit.errors import DeckwrightError, RulesError
from .sources import GameSource


class LocatedError(RulesError):
    """A fault whose message already says where it is."""


@contextmanager
def blaming(source: GameSource) -> Iterator[None]:
    """Wrap a call into a game's rules."""
    try:
        yield
    except Exception as error:
        is_fault = isinstance(error, RulesError) or not isinstance(error, DeckwrightError)
        if not is_fault or isinstance(error, LocatedError):
            raise
        raise LocatedError(f"{_place(error, source)}: {_cause(error)}") from error


def _place(error: Exception, source: GameSource) -> str:
    paths = {str(file.path) for file in source.modules.values()}
    if isinstance(error, SyntaxError) and error.filename in paths:
        return f"{error.filename}, line {error.lineno}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename in paths:
            return f"{frame.filename}, line {frame.lineno}"
    return str(source.rules.path)


def _cause(error: Exception) -> str:
    if isinstance(error, RulesError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
