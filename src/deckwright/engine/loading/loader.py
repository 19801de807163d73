"""Loading a game: compiled where that is possible, and otherwise interpreted."""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from typing import Literal

from ...compiler.background import BackgroundBuild
from ...compiler.builds import Build
from ...compiler.toolchain import CannotCompile
from ...gamefiles.rulebook import Rulebook, interpret, interpreted
from ...gamefiles.sources import GameSource, find_game
from ...kit.errors import DeckwrightError

Kind = Literal["whole", "split"]

# A run that lasts this long wins back the time that a whole build takes.
LONG_RUN_SECONDS = 120
SECONDS_TO_JUDGE_PACE = 3

_loaded: dict[tuple[GameSource, bool], Rulebook] = {}


def compiling_is_wanted() -> bool:
    return os.environ.get("DECKWRIGHT_COMPILE", "").lower() not in ("0", "false", "no")


def load(game: str | PathLike[str] | GameSource, compiled: bool | Kind | None = None) -> Rulebook:
    """The game, once it is compiled. If it cannot be, one line says why and it is interpreted.

    `compiled=False`, or DECKWRIGHT_COMPILE=0 in the environment, asks for the interpreter.
    "whole" and "split" ask for that kind of build, and `_chosen_build` decides otherwise.
    """
    source = game if isinstance(game, GameSource) else find_game(game)
    if not (compiling_is_wanted() if compiled is None else compiled):
        return interpret(source)
    build = _chosen_build(source, compiled)
    if (source, build.whole) not in _loaded:
        _loaded.setdefault((source, build.whole), _compile_or_explain(build))
    return _loaded[source, build.whole]


def is_built(source: GameSource) -> bool:
    """Whether `load` would give a compiled game without a wait. This imports nothing."""
    return compiling_is_wanted() and _chosen_build(source).is_ready


def most_versions_loaded() -> int:
    """Of any one game, in this process. A build, once imported, can never be freed."""
    sources = {*interpreted, *(source for source, _ in _loaded)}
    return max(Counter(source.name for source in sources).values(), default=0)


def load_at_once(source: GameSource) -> Rulebook:
    """`load`, if that takes no compiling, and otherwise the interpreted game."""
    if compiling_is_wanted() and _chosen_build(source).is_settled:
        return load(source)
    return interpret(source)


def compile_in_background(
    source: GameSource, done: Callable[[Rulebook], None] | None = None
) -> BackgroundBuild | None:
    """Call `done` from another thread with the compiled game, if it compiles. Prints nothing.

    Returns None if there is nothing to wait for, so that `load` would answer at once.
    """
    build = _chosen_build(source)
    if not compiling_is_wanted() or build.is_settled:
        return None
    try:
        build.require_compiler()
    except CannotCompile:
        return None
    return BackgroundBuild(build, lambda: done(load(source)) if done and build.is_ready else None)


def why_not_compiled(source: GameSource) -> str:
    """What stops a game from compiling on this machine, or nothing. It takes some seconds."""
    try:
        build = _chosen_build(source)
        if build.is_settled:
            build.make()
        else:
            Build(source, whole=False).check()
    except (CannotCompile, DeckwrightError) as reason:
        return str(reason)
    return ""


class LongRun:
    """Makes a whole build beside a run that turns out to be long. `load` then gives that one."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._source = rulebook.source
        self._may_build = rulebook.compiled and _kind_asked_for() != "split"
        self._building: BackgroundBuild | None = None
        self._began = self._part_began = time.monotonic()
        self._games = self._played = 0

    def begin_part(self, games: int) -> None:
        self._part_began, self._games, self._played = time.monotonic(), games, 0

    def advance(self, games: int) -> None:
        self._played += games
        spent = time.monotonic() - self._part_began
        expected = self._part_began - self._began + spent * self._games / self._played
        can_tell = time.monotonic() - self._began >= SECONDS_TO_JUDGE_PACE
        if self._may_build and can_tell and expected > LONG_RUN_SECONDS:
            self._may_build = False
            if not (build := Build(self._source, whole=True)).is_settled:
                with suppress(OSError):
                    self._building = BackgroundBuild(build)

    def close(self) -> None:
        if self._building:
            self._building.stop()


def _kind_asked_for() -> str:
    return os.environ.get("DECKWRIGHT_BUILD", "").strip().lower()


def _chosen_build(source: GameSource, asked: bool | Kind | None = None) -> Build:
    """A whole build if there is one. One pays for a built-in game, which is never edited."""
    if isinstance(asked, str):
        return Build(source, whole=asked == "whole")
    whole = Build(source, whole=True)
    is_wanted = _kind_asked_for() == "whole" or (source.built_in and _kind_asked_for() != "split")
    known = _loaded.get((source, True))
    if is_wanted or (known.compiled if known else whole.is_ready):
        return whole
    return Build(source, whole=False)


def _compile_or_explain(build: Build) -> Rulebook:
    try:
        if build.is_settled:
            return build.load()
        # A fault in the game, or the lack of a compiler, is known before any wait is announced.
        title = interpret(build.source).about.title
        build.require_compiler()
        note = "" if build.has_kit else " (first use only)"
        with _show_progress(f"Compiling {title}{note}"):
            return build.load()
    except CannotCompile as reason:
        rulebook = interpret(build.source)
        print(f"{rulebook.about.title} runs interpreted, so slowly: {reason}.", file=sys.stderr)
        return rulebook


@contextmanager
def _show_progress(message: str) -> Iterator[None]:
    if not sys.stderr.isatty():
        print(f"{message}...", file=sys.stderr, flush=True)
        yield
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        progress.add_task(message, total=None)
        yield
