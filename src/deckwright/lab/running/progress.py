"""Progress, on standard error: a bar in a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress(title: str, games: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each number of games that has been played."""
    if not shown:
        yield lambda _: None
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

        with Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.completed:,.0f} of {task.total:,.0f} games"),
            TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        ) as bar:
            task = bar.add_task(title, total=games)
            yield lambda played: bar.advance(task, played)
    else:
        yield _Lines(title, games).advance


class _Lines:
    def __init__(self, title: str, games: int) -> None:
        self._title, self._games, self._played = title, games, 0
        self._written = time.monotonic()

    def advance(self, games: int) -> None:
        self._played += games
        if self._played == self._games or time.monotonic() > self._written + SECONDS_BETWEEN_LINES:
            self._written = time.monotonic()
            print(f"{self._title}: {self._played:,} of {self._games:,} games", file=sys.stderr)
