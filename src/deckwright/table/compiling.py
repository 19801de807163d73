"""Compiling a game while the server is already serving it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..engine.loading.compiler.cache import cache_folder, load_compiled, package_name
from ..engine.loading.compiler.toolchain import CannotCompile
from ..engine.loading.loader import compiling_is_wanted, load
from ..engine.loading.rulebook import Rulebook
from ..engine.loading.sources import GameSource

_one_at_a_time = threading.Lock()


def compile_in_background(source: GameSource, done: Callable[[Rulebook], None]) -> None:
    def work() -> None:
        if not _needs_building(source) or _built_apart(source):
            done(load(source))

    threading.Thread(target=work, daemon=True).start()


def _needs_building(source: GameSource) -> bool:
    wanted = compiling_is_wanted()
    return wanted and not (cache_folder() / package_name(source)).is_dir()


def _built_apart(source: GameSource) -> bool:
    """In a process, because a thread cannot be told to stop its compiler when the server stops."""
    with _one_at_a_time:
        if not threading.main_thread().is_alive():
            return False
        context = multiprocessing.get_context("spawn")
        builder = context.Process(target=_build, args=(source,), daemon=True)
        builder.start()
        builder.join()
    return builder.exitcode == 0


def _build(source: GameSource) -> None:
    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise SystemExit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, stop)
    if hasattr(os, "nice"):
        os.nice(10)
    # The server's own `load` then says why.
    with suppress(CannotCompile):
        load_compiled(source, _announced)


@contextmanager
def _announced(title: str) -> Iterator[None]:
    print(f"Compiling {title} for its bots (first use only). You can play meanwhile.", flush=True)
    yield
