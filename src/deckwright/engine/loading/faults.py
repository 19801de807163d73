"""Turning an exception in a designer's own code into an error that names the line."""

import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from ...kit.errors import DeckwrightError, RulesError
from ...kit.readable import readable_text
from .sources import GameSource, SourceFile

# For each rewritten game file in a compiled build, the original number of each of its lines.
original_lines: dict[str, Sequence[int]] = {}


class LocatedError(RulesError):
    """A fault whose message already says where it is."""


def blaming(source: GameSource) -> AbstractContextManager[None]:
    """Wrap a call into a game's rules."""
    return blaming_files([source.rules, source.strategies] if source.strategies else [source.rules])


@contextmanager
def blaming_files(files: Sequence[SourceFile]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        is_fault = isinstance(error, RulesError) or not isinstance(error, DeckwrightError)
        if not is_fault or isinstance(error, LocatedError):
            raise
        raise LocatedError(f"{_place(error, files)}: {_cause(error)}") from error


def _place(error: Exception, files: Sequence[SourceFile]) -> str:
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
    return str(files[0].path)


def _cause(error: Exception) -> str:
    if isinstance(error, RulesError):
        return str(error)
    message = error.msg if isinstance(error, SyntaxError) else readable_text(str(error))
    return f"{type(error).__name__}: {message}"
