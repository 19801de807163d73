"""Compiling a game while the server is already serving it."""

import threading
from collections.abc import Callable

from ..engine.loading.loader import compile_in_background, load, load_at_once
from ..gamefiles.rulebook import Rulebook
from ..gamefiles.sources import GameSource

_one_at_a_time = threading.Lock()


def compile_for_bots(source: GameSource, done: Callable[[Rulebook], None]) -> None:
    def work() -> None:
        # `load` says why, if the game could not be compiled.
        if load_at_once(source).compiled or _settled(source):
            done(load(source))

    threading.Thread(target=work, daemon=True).start()


def _settled(source: GameSource) -> bool:
    with _one_at_a_time:
        if not threading.main_thread().is_alive():
            return False
        building = compile_in_background(source)
        if building is None:
            return True
        title = load(source, compiled=False).about.title
        print(f"Compiling {title} for its bots. You can play meanwhile.", flush=True)
        return building.wait()
