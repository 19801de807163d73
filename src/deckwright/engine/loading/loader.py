"""Loading a game: compiled where that is possible, and otherwise interpreted."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from .compiler.cache import load_compiled
from .compiler.toolchain import CannotCompile
from .rulebook import Rulebook, interpret
from .sources import GameSource, find_game

_loaded: dict[GameSource, Rulebook] = {}
_loading = threading.Lock()


def compiling_is_wanted() -> bool:
    return os.environ.get("DECKWRIGHT_COMPILE", "").lower() not in ("0", "false", "no")


def load(game: str | PathLike[str] | GameSource, compiled: bool | None = None) -> Rulebook:
    """`compiled=False`, or DECKWRIGHT_COMPILE=0 in the environment, asks for the interpreter."""
    source = game if isinstance(game, GameSource) else find_game(game)
    if compiled is None:
        compiled = compiling_is_wanted()
    if not compiled:
        return interpret(source)
    with _loading:
        if source not in _loaded:
            _loaded[source] = _compile_or_explain(source)
        return _loaded[source]


def _compile_or_explain(source: GameSource) -> Rulebook:
    try:
        return load_compiled(source, _show_progress)
    except CannotCompile as reason:
        rulebook = interpret(source)
        print(f"{rulebook.about.title} runs interpreted, so slowly: {reason}.", file=sys.stderr)
        return rulebook


@contextmanager
def _show_progress(title: str) -> Iterator[None]:
    message = f"Compiling {title} (first use only)"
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
