"""Progress, on standard error: a bar in a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 10
SHARE = "{task.percentage:.0f}% of the most that it may take"


@contextmanager
def progress(
    title: str, games: int, shown: bool, as_share: bool = False
) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each number of games that has been played.

    `as_share` is for other work, of which `games` is the most that may be needed.
    """
    if not shown:
        yield lambda _: None
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

        with Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn(SHARE if as_share else "{task.completed:,.0f} of {task.total:,.0f} games"),
            TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        ) as bar:
            task = bar.add_task(title, total=games)
            yield lambda played: bar.advance(task, played)
    else:
        yield _Lines(title, games, as_share).advance


class _Lines:
    def __init__(self, title: str, games: int, as_share: bool) -> None:
        self._title, self._games, self._played, self._as_share = title, games, 0, as_share
        self._written = time.monotonic()

    def advance(self, games: int) -> None:
        self._played += games
        if self._played == self._games or time.monotonic() > self._written + SECONDS_BETWEEN_LINES:
            self._written = time.monotonic()
            done = f"{self._played:,} of {self._games:,} games"
            if self._as_share:
                done = f"{min(self._played / self._games, 1):.0%} of the most that it may take"
            print(f"{self._title}: {done}", file=sys.stderr)
