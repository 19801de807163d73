"""Has chunks played by workers, or read from the run's folder, and gives them back in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from ...engine.loading.loader import LongRun, build_state, load
from ...engine.players.batches import Run
from ...engine.present.events import Json
from ...engine.present.views import Result
from ...engine.records import record_format
from ...engine.records.folders import data_folder
from ...gamefiles.rulebook import Rulebook
from ...gamefiles.watching import call_on_same_files
from ...jobs.supervisor import WorkerDied
from ...kit.errors import RulesError
from .chunks import Chunk, Experiment, Rows, play_chunk
from .folder import GamesMissing, RunFolder
from .playing import GameFault
from .replays import NumberedGame, record_game, reproduce
from .watchdog import watched
from .workers import Workers, call_through_deaths


class FailedGame(RulesError):
    """Stops a run. `record` shows the game, if it could be made, and `hint` says what it shows."""

    def __init__(self, run: Run, number: int, cause: str, record: Json | None, hint: str) -> None:
        super().__init__(f"game {number} of the run failed: {cause}")
        self.run, self.number, self.cause = run, number, cause
        self.record, self.hint = record, hint


class Simulator:
    """With a `folder`, no chunk is played twice, so any command can go on where it stopped.

    `rulebook` is the interpreted game, which says what it declares.
    """

    def __init__(
        self, rulebook: Rulebook, workers: Workers, folder: RunFolder | None, show_progress: bool
    ) -> None:
        self.rulebook = rulebook
        self.folder = folder
        self.show_progress = show_progress
        self.long_run = LongRun(load(rulebook.source))
        self._workers = workers
        self._threads = ThreadPoolExecutor(max(workers.size, 1))

    def close(self) -> None:
        self.long_run.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        self._threads.shutdown()

    @property
    def may_be_compiled(self) -> bool:
        """Whether there is a build, or one is on its way."""
        return build_state(self.rulebook.source) != "interpreted"

    def wait_for_build(self) -> bool:
        """Whether the game could be compiled."""
        return self.may_be_compiled and load(self.rulebook.source, compiled=True).compiled

    @property
    def can_play(self) -> bool:
        """Not while it shows another release's games, which this one's bots might not repeat."""
        return not (self.folder and self.folder.from_another_release)

    def rows(self, chunk: Chunk) -> Rows:
        # Two versions of a game may play with the same rules, bots and seed.
        prefix = "" if chunk.run.source == self.rulebook.source else "old-"
        rows = self.folder.saved(chunk, prefix) if self.folder else None
        if rows is None:
            rows = call_through_deaths(self._workers, play_chunk, chunk)
            if self.folder:
                self.folder.save(chunk, rows, prefix)
        return rows

    def begin(self, chunk: Chunk) -> Future[Rows]:
        if self._workers.size:
            return self._threads.submit(self.rows, chunk)
        # A watchdog works only in the main thread.
        played = Future[Rows]()
        try:
            played.set_result(self.rows(chunk))
        except GameFault as fault:
            played.set_exception(fault)
        return played

    def in_order(self, chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, Rows]]:
        """A few are played ahead, and no more, so that memory does not grow with the run."""
        waiting: deque[tuple[Chunk, Future[Rows]]] = deque()
        try:
            for chunk in chunks:
                waiting.append((chunk, self.begin(chunk)))
                if len(waiting) > 3 * self._workers.size:
                    yield waiting[0][0], waiting[0][1].result()
                    waiting.popleft()
            while waiting:
                yield waiting[0][0], waiting[0][1].result()
                waiting.popleft()
        except GameFault as fault:
            _cancel(waiting)
            raise self._failure(fault, waiting[0][0].experiment) from None
        except GamesMissing:
            wait(_cancel(waiting))
            raise

    def record(self, game: NumberedGame) -> tuple[Json, Result | None]:
        """One game, played again."""
        return call_through_deaths(self._workers, record_game, game)

    def records(self, games: Iterable[NumberedGame]) -> list[tuple[Json, Result | None]]:
        return list((self._threads.map if self._workers.size else map)(self.record, games))

    def save_fault(self, record: Json) -> Path:
        """In the run's folder, or else in the data folder."""
        folder = self.folder.path if self.folder else data_folder()
        path = folder / "faults" / f"{record['checksum']}.json"
        record_format.write_file(record, path)
        return path

    def _failure(self, fault: GameFault, experiment: Experiment) -> FailedGame:
        try:
            found = call_on_same_files(self._workers.call, watched, reproduce, (fault, experiment))
        except WorkerDied:
            cause = f"{fault.cause} ({fault.run.source.rules.path})"
            return FailedGame(fault.run, fault.number, cause, None, "")
        hint = "It happened after the last move, in a bot or a measure. To see the game"
        if found.exact:
            hint = "To see it happen again"
        record = found.record | {"fault": found.cause}
        return FailedGame(fault.run, fault.number, found.cause, record, hint)


def _cancel(waiting: Iterable[tuple[Chunk, Future[Rows]]]) -> list[Future[Rows]]:
    """Returns those that have already begun."""
    return [future for _, future in waiting if not future.cancel()]
