"""Loading a game: interpreted at first, and compiled as soon as its build is ready."""

import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from typing import Literal

from ...compiler import background
from ...compiler.builds import Build
from ...compiler.toolchain import CannotCompile
from ...gamefiles.rulebook import Rulebook, interpret, interpreted
from ...gamefiles.sources import GameSource, find_game
from ...kit.errors import DeckwrightError

Kind = Literal["whole", "split"]
BuildState = Literal["compiled", "compiling", "interpreted"]

# Work that lasts this long wins back the time that a whole build takes.
LONG_RUN_SECONDS = 120
SECONDS_TO_JUDGE_PACE = 3
SECONDS_BETWEEN_LOOKS = 0.25
MOST_ATTEMPTS = 3

_loaders: dict[GameSource, "Loader"] = {}
_explains = True


def compiling_is_wanted() -> bool:
    return os.environ.get("DECKWRIGHT_COMPILE", "").lower() not in ("0", "false", "no")


def load(game: str | PathLike[str] | GameSource, compiled: bool | Kind | None = None) -> Rulebook:
    """The fastest form of a game that is ready now. Call it again to get the build that follows.

    `compiled=True` waits for a build, and "whole" or "split" for one of that kind.
    `compiled=False`, or DECKWRIGHT_COMPILE=0 in the environment, asks for the interpreter.
    If the game cannot be compiled, one line says why and it is interpreted.
    """
    source = find_game(game)
    if compiled is None and compiling_is_wanted():
        return loader_of(source).at_once()
    if not compiled:
        return interpret(source)
    return loader_of(source).wait(compiled if isinstance(compiled, str) else None)


def build_state(source: GameSource) -> BuildState:
    """What `load` gives now, or "compiling" while it waits for a build, which this asks for.

    A build may yet prove impossible. This neither runs the game's code nor prints.
    """
    return loader_of(source).state() if compiling_is_wanted() else "interpreted"


def is_built(source: GameSource) -> bool:
    """Whether `load` would give a compiled game. This asks for no build."""
    return compiling_is_wanted() and loader_of(source).is_built


def why_not_compiled(source: GameSource) -> str:
    """What stops a game from compiling on this machine, or nothing. It takes some seconds."""
    try:
        if not Build(source, whole=True).is_ready:
            Build(source, whole=False).check()
    except (CannotCompile, DeckwrightError) as reason:
        return str(reason)
    return ""


def stop_explaining() -> None:
    """For a worker, whose parent says why a game runs interpreted."""
    global _explains
    _explains = False


def most_versions_loaded() -> int:
    """Of any one game, in this process. A build, once imported, can never be freed."""
    sources = {*interpreted, *(source for source, loader in _loaders.items() if loader.imported)}
    return max(Counter(source.name for source in sources).values(), default=0)


def loader_of(source: GameSource) -> "Loader":
    return _loaders.get(source) or _loaders.setdefault(source, Loader(source))


class Loader:
    """Follows one version of a game from the interpreter to a split build, and to a whole one."""

    def __init__(self, source: GameSource) -> None:
        self.source = source
        self.imported: dict[Build, Rulebook] = {}
        self._split, self._whole = Build(source, whole=False), Build(source, whole=True)
        self._obstacles: dict[Build, str] = {}
        self._attempts = Counter[Build]()
        self._has_explained = False
        self._is_long_run = False
        self._first_use = time.process_time()
        self._fastest: Rulebook | None = None
        self._next_look = 0.0
        self._lock = threading.RLock()

    @property
    def is_built(self) -> bool:
        return self._is_ready(self._chosen())

    def at_once(self) -> Rulebook:
        if time.monotonic() >= self._next_look:
            with self._lock:
                self._look()
        return self._fastest or interpret(self.source)

    def state(self) -> BuildState:
        with self._lock:
            build = self._chosen()
            if build not in self._obstacles and not self._is_ready(build):
                self._request(build)
            if build in self._obstacles:
                return "interpreted"
            return "compiled" if self._is_ready(build) else "compiling"

    def wait(self, kind: Kind | None = None) -> Rulebook:
        if kind is None and self._fastest:
            return self.at_once()
        build = {"whole": self._whole, "split": self._split, None: self._chosen()}[kind]
        if build not in self._obstacles and not self._is_ready(build):
            self._make(build)
        with self._lock:
            self._next_look = 0.0
            rulebook = self._import(build)
            if kind is None:
                self._fastest = rulebook
            return rulebook or self._explain(build)

    def expect_long_run(self) -> None:
        self._is_long_run = True

    def _look(self) -> None:
        if not self.is_built:
            # A game that cannot even be interpreted is not worth a build.
            interpret(self.source)
        state, build = self.state(), self._chosen()
        if state == "compiled":
            self._fastest = self._import(build) or self._fastest
        if self._fastest is None:
            if build in self._obstacles:
                self._explain(build)
        elif build is self._split and self._wants_whole():
            self._request(self._whole)
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS

    def _chosen(self) -> Build:
        """A whole build if there is one, and otherwise the kind that is to be made first."""
        is_usable = self._whole not in self._obstacles and self._is_ready(self._whole)
        return self._whole if is_usable or _kind_asked_for() == "whole" else self._split

    def _wants_whole(self) -> bool:
        is_long = self._is_long_run or time.process_time() - self._first_use > LONG_RUN_SECONDS
        return is_long and _kind_asked_for() != "split" and self._whole not in self._obstacles

    def _is_ready(self, build: Build) -> bool:
        return build in self.imported or build.is_ready

    def _request(self, build: Build) -> None:
        with self._noting_obstacle(build):
            if build.is_settled:
                build.make()
            elif self._attempts[build] > MOST_ATTEMPTS:
                raise CannotCompile("its build keeps being stopped, perhaps for lack of memory")
            elif background.request(build):
                self._attempts[build] += 1

    def _make(self, build: Build) -> None:
        with self._noting_obstacle(build):
            # A fault in the game, or the lack of a compiler, is known before a wait is announced.
            title = interpret(self.source).about.title
            if build.is_settled:
                build.make()
                return
            build.require_compiler()
            note = "" if build.has_kit else " (first use only)"
            with _show_progress(f"Compiling {title}{note}"):
                build.make()

    def _import(self, build: Build) -> Rulebook | None:
        if build not in self.imported and build not in self._obstacles:
            with self._noting_obstacle(build):
                self.imported[build] = build.load()
        return self.imported.get(build)

    def _explain(self, build: Build) -> Rulebook:
        rulebook = interpret(self.source)
        if _explains and not self._has_explained:
            self._has_explained = True
            reason = self._obstacles[build]
            print(f"{rulebook.about.title} runs interpreted, so slowly: {reason}.", file=sys.stderr)
        return rulebook

    @contextmanager
    def _noting_obstacle(self, build: Build) -> Iterator[None]:
        try:
            yield
        except CannotCompile as reason:
            self._obstacles[build] = str(reason)


class LongRun:
    """Asks for a whole build once a run is expected to be long. `load` then gives that one."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._source = rulebook.source
        self._began = time.monotonic()
        self._games_left = 0
        self._measure_afresh(rulebook)

    def begin_part(self, games: int) -> None:
        self._games_left = games
        self._measure_afresh(self._rulebook)

    def advance(self, games: int) -> None:
        self._games_left -= games
        self._played += games
        # The interpreter's pace says nothing of how long the run will take once it is compiled.
        if (rulebook := load(self._source)) is not self._rulebook or not rulebook.compiled:
            self._measure_afresh(rulebook)
            return
        now = time.monotonic()
        spent = now - self._measured_from
        expected = now - self._began + spent * self._games_left / max(self._played, 1)
        if spent >= SECONDS_TO_JUDGE_PACE and expected > LONG_RUN_SECONDS:
            loader_of(self._source).expect_long_run()

    def close(self) -> None:
        """Say why the game ran interpreted, if that came to light during the run."""
        with suppress(DeckwrightError):
            load(self._source)

    def _measure_afresh(self, rulebook: Rulebook) -> None:
        self._rulebook, self._measured_from, self._played = rulebook, time.monotonic(), 0


def _kind_asked_for() -> str:
    return os.environ.get("DECKWRIGHT_BUILD", "").strip().lower()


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
