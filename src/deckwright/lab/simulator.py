"""Plays a study's runs on the same deals, and adds up their chunks in a fixed order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar, cast

from ..engine.loading.loader import LongRun, load
from ..engine.players.batches import Run
from ..engine.present.events import Json
from ..engine.present.views import Result
from ..engine.records import record_format
from ..engine.records.folders import data_folder
from ..gamefiles.rulebook import Rulebook
from ..jobs.supervisor import WorkerDied
from ..kit.errors import DeckwrightError, RulesError
from .experiments.chunks import (
    Chunk,
    GameFault,
    Piece,
    RecordedFault,
    Rows,
    Sample,
    chunk_size,
    sample_for,
)
from .experiments.folder import GamesMissing, RunFolder
from .experiments.progress import progress
from .experiments.replays import Autopsy, examine, record_game
from .experiments.watchdog import Watchdog, watched
from .experiments.workers import (
    KEEP_DYING,
    KILLED,
    MOST_ATTEMPTS,
    TERMINATED,
    T,
    Workers,
    cause_of,
    play_through_deaths,
)
from .measures import Measure
from .metrics import measures_of
from .shape import shape_of
from .statistics import FEWEST_DEALS
from .tally import Pairing, Parts, Tally

P = TypeVar("P", bound=Piece)
# Such rows have a thousand columns or more.
MOST_DEALS_WITH_TRAITS = 400


@dataclass(frozen=True)
class Played:
    tallies: list[Tally]
    pairings: list[Pairing]


class Simulator:
    """With a `folder`, no chunk is played twice, so any study can go on where it stopped."""

    def __init__(
        self, rulebook: Rulebook, workers: Workers, folder: RunFolder | None, show_progress: bool
    ) -> None:
        self.rulebook = rulebook
        self.folder = folder
        self.show_progress = show_progress
        self._workers = workers
        self._threads = ThreadPoolExecutor(workers.size)
        self._long_run = LongRun(rulebook)

    def close(self) -> None:
        self._long_run.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        self._threads.shutdown()

    def play(
        self,
        title: str,
        runs: list[Run],
        deals: int,
        pairs: Sequence[tuple[int, int]] = (),
        *,
        costly: bool = True,
        measures: Callable[[Rulebook, Run], dict[str, Measure]] = measures_of,
        advance: Callable[[int], None] | None = None,
        traits: Callable[[Chunk, Rows], None] | None = None,
    ) -> Played:
        """Each of `pairs` holds the places of two runs to compare, the earlier one first.

        `advance` reports to a progress bar that is already open. `traits` asks for rows that hold
        each side's traits too, and is given them in order.
        """
        rulebooks = {source: load(source) for source in {run.source for run in runs}}
        runs = [replace(run, compiled=rulebooks[run.source].compiled) for run in runs]
        match = any(shape_of(rulebooks[run.source], run.rules).match for run in runs)
        size = chunk_size(runs, deals, match)
        size = min(size, MOST_DEALS_WITH_TRAITS) if traits else size
        sample = sample_for(runs[0], deals, match) if costly else Sample()
        if pairs and sample.replayed < 2 * FEWEST_DEALS:
            # So few replays could not show a difference, so they are not worth their time.
            sample = replace(sample, replayed=0)
        chunks = (
            Chunk(run, first, min(size, deals - first), sample, traits is not None)
            for first in range(0, deals, size)
            for run in runs
        )
        tallies = [Tally(rulebooks[r.source], r, measures(rulebooks[r.source], r)) for r in runs]
        pairings = {pair: Pairing(tallies[pair[0]], tallies[pair[1]]) for pair in pairs}
        baselines: dict[int, Parts] = {first: {} for first, _ in pairs}
        games = deals * sum(run.games_per_deal for run in runs)
        self._long_run.begin_part(games)
        with progress(title, games, self.show_progress and advance is None) as own_bar:
            for index, (chunk, rows) in enumerate(self._in_order(chunks)):
                place = index % len(runs)
                parts = tallies[place].add(chunk, rows)
                if traits:
                    traits(chunk, rows)
                if place in baselines:
                    baselines[place] = parts
                for (first, second), pairing in pairings.items():
                    if second == place:
                        pairing.add(baselines[first], parts)
                (advance or own_bar)(chunk.games)
                self._long_run.advance(chunk.games)
        return Played(tallies, list(pairings.values()))

    def rows(self, chunk: Chunk) -> Rows:
        # Two versions of a game may play with the same rules, bots and seed.
        prefix = "" if chunk.run.source == self.rulebook.source else "old-"
        rows = self.folder.saved(chunk, prefix) if self.folder else None
        if rows is None:
            rows = play_through_deaths(self._workers, chunk)
            if self.folder:
                self.folder.save(chunk, rows, prefix)
        return rows

    def begin(self, play: Callable[[P, Watchdog], Rows], piece: P) -> Future[Rows]:
        """A piece's rows, from the folder or else from a worker."""

        def rows_of() -> Rows:
            rows = self.folder.saved(piece) if self.folder else None
            if rows is None:
                rows = self.call(play, piece)
                if self.folder:
                    self.folder.save(piece, rows)
            return rows

        return self._threads.submit(rows_of)

    def gather(self, play: Callable[[P, Watchdog], Rows], pieces: Sequence[P]) -> Iterator[Rows]:
        """The rows of each piece, in order."""
        futures = [self.begin(play, piece) for piece in pieces]
        try:
            yield from (future.result() for future in futures)
        except GamesMissing:
            wait(futures)
            raise
        finally:
            for future in futures:
                future.cancel()

    def call(self, work: Callable[[P, Watchdog], T], piece: P) -> T:
        """A worker that dies is replaced, unless the game itself keeps killing it."""
        for attempt in range(MOST_ATTEMPTS):
            try:
                return cast("T", self._workers.call(watched, work, piece))
            except RecordedFault as fault:
                path = self._save_fault(fault.record, fault.cause)
                raise RulesError(
                    f"a game failed: {fault.cause}\nTo see the game: deckwright replay {path}"
                ) from None
            except WorkerDied as death:
                if attempt and death.exit_status not in (KILLED, TERMINATED):
                    raise RulesError(
                        f"{self.rulebook.source.rules.path}: {cause_of(death)}; "
                        "with DECKWRIGHT_COMPILE=0 the error may name its line"
                    ) from None
        raise DeckwrightError(KEEP_DYING)

    def records(self, games: list[tuple[Run, int]]) -> list[tuple[Json, Result | None]]:
        """Each of these numbered games, played again."""
        return list(self._threads.map(self._record, games))

    def _record(self, game: tuple[Run, int]) -> tuple[Json, Result | None]:
        try:
            recorded = self._workers.call(watched, record_game, game)
        except WorkerDied:
            # The game has been played before, so the death was not its doing.
            recorded = self._workers.call(watched, record_game, game)
        return cast("tuple[Json, Result | None]", recorded)

    def _in_order(self, chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, Rows]]:
        waiting: deque[tuple[Chunk, Future[Rows]]] = deque()
        try:
            for chunk in chunks:
                waiting.append((chunk, self._threads.submit(self.rows, chunk)))
                if len(waiting) > 3 * self._workers.size:
                    yield waiting[0][0], waiting.popleft()[1].result()
            while waiting:
                yield waiting[0][0], waiting.popleft()[1].result()
        except GameFault as fault:
            self._abandon(waiting)
            raise self._explain(fault) from None
        except GamesMissing:
            wait(self._abandon(waiting))
            raise

    def _abandon(self, waiting: Iterable[tuple[Chunk, Future[Rows]]]) -> list[Future[Rows]]:
        """Returns those that have already begun."""
        return [future for _, future in waiting if not future.cancel()]

    def _save_fault(self, record: Json, cause: str) -> Path:
        folder = self.folder.path if self.folder else data_folder()
        path = folder / "faults" / f"{record['checksum']}.json"
        record_format.write_file(record | {"fault": cause}, path)
        return path

    def _explain(self, fault: GameFault) -> RulesError:
        which = f"game {fault.number} of the run failed"
        try:
            autopsy: Autopsy = self._workers.call(watched, examine, fault)
        except WorkerDied:
            return RulesError(f"{fault.run.source.rules.path}: {which}: {fault.cause}")
        path = self._save_fault(autopsy.record, autopsy.cause)
        advice = (
            "To see it happen again"
            if autopsy.reproduces
            else "It happened after the last move, in a bot or a measure. To see the game"
        )
        return RulesError(f"{which}: {autopsy.cause}\n{advice}: deckwright replay {path}")
