"""Turning an exception in a designer's own code into an error that names the line."""

import math
import traceback
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from ..kit.declared_cards import DeclaredCards, running
from ..kit.errors import DeckwrightError, GameTooLong, RulesError
from .sources import GameSource, SourceFile
from .version import VersionFiles
from .watching import enter, leave
from .wrong_results import wrong_result_behind

# For each rewritten game file in a compiled build, the original number of each of its lines.
original_lines: dict[str, Sequence[int]] = {}


class LocatedError(RulesError):
    """A fault whose message already says where it is."""


def blaming(source: GameSource) -> AbstractContextManager[None]:
    """Wrap a call into a game's rules."""
    files = [source.rules, source.strategies] if source.strategies else [source.rules]
    return _Blame(files, None if source.built_in else source.files, source.files.declared_cards)


def blaming_files(
    files: Sequence[SourceFile], version: VersionFiles | None = None
) -> AbstractContextManager[None]:
    """Any file that the code opens in its folder becomes a part of `version`."""
    return _Blame(files, version, None)


class _Blame:
    """A class, since it wraps every call into a game, and a generator costs three times as much."""

    def __init__(
        self, files: Sequence[SourceFile], version: VersionFiles | None, cards: DeclaredCards | None
    ) -> None:
        self._files, self._version, self._cards = files, version, cards

    def __enter__(self) -> None:
        if self._cards:
            running.games.append(self._cards)
        if self._version:
            enter(self._version)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self._version:
            leave(self._version)
        if self._cards:
            running.games.pop()
        if error is None or not isinstance(error, Exception | SystemExit):
            return
        is_fault = isinstance(error, RulesError) or not isinstance(error, DeckwrightError)
        if not is_fault or isinstance(error, LocatedError | GameTooLong):
            return
        place = _place(error, self._files)
        if not place and self._cards:
            with self:
                wrong = wrong_result_behind(error, self._files)
            if wrong:
                raise LocatedError(wrong) from error
        if place or not isinstance(error, SystemExit):
            raise LocatedError(f"{place or self._files[0].path}: {_cause(error)}") from error


def finite(what: str, name: str, value: float) -> float:
    """A score or a metric, which is a fault if it is infinite or not a number."""
    if not math.isfinite(value):
        raise RulesError(f"a {what} must be finite, and {name} is {value}")
    return float(value)


def _place(error: BaseException, files: Sequence[SourceFile]) -> str | None:
    frames = traceback.extract_tb(error.__traceback__)
    places: Iterable[tuple[str | None, int | None]] = [
        (f.filename, f.lineno) for f in reversed(frames)
    ]
    if isinstance(error, SyntaxError):
        places = [(error.filename, error.lineno), *places]
    for name, line in places:
        if name is None or line is None:
            continue
        if any(name == str(file.path) for file in files):
            return f"{name}, line {line}"
        lines = original_lines.get(Path(name).as_posix(), ())
        if 0 < line <= len(lines):
            file = files[-1] if name.endswith("strategies.py") else files[0]
            return f"{file.path}, line {lines[line - 1]}"
    return None


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "exit() would stop the whole program; a game ends with self.end()"
    if isinstance(error, RulesError):
        return str(error)
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {message}"
