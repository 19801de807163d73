"""Loading one game again and again, as a loop over `new_game` does, without reading its files."""

import os
import time
from os import PathLike

from ...gamefiles.rulebook import Rulebook
from .loader import compiling_is_wanted, load

# A file that is younger could be edited again without a change in its times.
SETTLED_NANOSECONDS = 3 * 10**9

Stamp = tuple[int, int, int, int]

# By the name as it was typed: a compiled game, the paths that it rests on, and how they were.
_known: dict[object, tuple[Rulebook, list[str], list[Stamp] | None]] = {}


def load_again(game: str | PathLike[str], compiled: bool | None) -> Rulebook:
    """`load`, but that it keeps to a build for as long as the game's files are unchanged."""
    is_wanted = compiling_is_wanted() if compiled is None else compiled is True
    if not is_wanted or not isinstance(game, (str, PathLike)):
        return load(game, compiled)
    typed = isinstance(game, str), os.fspath(game)
    if typed in _known:
        rulebook, paths, stamps = _known[typed]
        if not paths or _stamps(paths) == stamps:
            return rulebook
    settled = time.time_ns() - SETTLED_NANOSECONDS
    rulebook = load(game, compiled)
    source = rulebook.source
    files = [str(file.path) for file in source.modules.values()]
    # The folder's time changes when a file of strategies appears in it.
    paths = [] if source.built_in else [typed[1], str(source.rules.path.parent), *files]
    stamps = _stamps(paths)
    is_settled = stamps is not None and all(max(stamp[:2]) < settled for stamp in stamps)
    if rulebook.compiled and is_settled and (typed == (True, source.name) or paths):
        _known[typed] = rulebook, paths, stamps
    return rulebook


def _stamps(paths: list[str]) -> list[Stamp] | None:
    try:
        return [(s.st_mtime_ns, s.st_ctime_ns, s.st_ino, s.st_size) for s in map(os.stat, paths)]
    except OSError:
        return None
