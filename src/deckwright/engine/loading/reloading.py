"""Loading one game again and again, as a loop over `new_game` does, without reading its files."""

import os
import time
from os import PathLike

from ...gamefiles.rulebook import Rulebook
from ...gamefiles.sources import find_game
from .loader import Loader, compiling_is_wanted, load, loader_of

# A file that is younger could be edited again without a change in its times.
SETTLED_NANOSECONDS = 3 * 10**9

Stamp = tuple[int, int, int, int]

# By the name as it was typed: the game's loader, the paths that it rests on, and how they were.
_known: dict[object, tuple[Loader, list[str], list[Stamp] | None]] = {}


def load_again(game: str | PathLike[str], compiled: bool | None) -> Rulebook:
    """`load`, without reading the game's files for as long as they are unchanged."""
    is_wanted = compiling_is_wanted() if compiled is None else compiled is True
    if not is_wanted or not isinstance(game, (str, PathLike)):
        return load(game, compiled)
    typed = isinstance(game, str), os.fspath(game)
    if typed in _known:
        loader, paths, stamps = _known[typed]
        if not paths or (_stamps(paths) == stamps and loader.source.files.is_current()):
            return loader.wait() if compiled else loader.at_once()
    settled = time.time_ns() - SETTLED_NANOSECONDS
    source = find_game(game)
    files = [str(file.path) for file in source.modules.values()]
    # The folder's time changes when a file of strategies appears in it.
    paths = [] if source.built_in else [typed[1], str(source.rules.path.parent), *files]
    stamps = _stamps(paths)
    is_settled = stamps is not None and all(max(stamp[:2]) < settled for stamp in stamps)
    if is_settled and (typed == (True, source.name) or paths):
        _known[typed] = loader_of(source), paths, stamps
    return load(source, compiled)


def _stamps(paths: list[str]) -> list[Stamp] | None:
    try:
        return [(s.st_mtime_ns, s.st_ctime_ns, s.st_ino, s.st_size) for s in map(os.stat, paths)]
    except OSError:
        return None
