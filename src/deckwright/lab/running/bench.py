"""Plays a study's runs on the same deals, and adds up their chunks in a fixed order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from ...engine.batches import Run
from ...engine.rulebook import Rulebook
from ..tally import Pairing, Parts, Tally
from .chunks import Chunk, Rows, Sample, chunk_size, sample_for
from .crew import Crew
from .progress import progress


@dataclass(frozen=True)
class Played:
    tallies: list[Tally]
    pairings: list[Pairing]


class Bench:
    def __init__(self, rulebook: Rulebook, crew: Crew, show_progress: bool) -> None:
        self.rulebook = rulebook
        self._crew = crew
        self._show_progress = show_progress
        self._threads = ThreadPoolExecutor(crew.size)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._crew.close()
        self._threads.shutdown()

    def play(
        self,
        title: str,
        runs: list[Run],
        deals: int,
        pairs: Sequence[tuple[int, int]] = (),
        costly: bool = True,
    ) -> Played:
        """Each of `pairs` holds the places of two runs to compare, the earlier one first."""
        size = chunk_size(runs, deals)
        sample = sample_for(runs[0], deals) if costly else Sample()
        chunks = (
            Chunk(run, first, min(size, deals - first), sample)
            for first in range(0, deals, size)
            for run in runs
        )
        tallies = [Tally(self.rulebook, run) for run in runs]
        pairings = {pair: Pairing(tallies[pair[0]], tallies[pair[1]]) for pair in pairs}
        baselines: dict[int, Parts] = {first: {} for first, _ in pairs}
        games = deals * sum(run.games_per_deal for run in runs)
        with progress(title, games, self._show_progress) as advance:
            for index, (chunk, rows) in enumerate(self._in_order(chunks)):
                place = index % len(runs)
                parts = tallies[place].add(chunk, rows)
                if place in baselines:
                    baselines[place] = parts
                for (first, second), pairing in pairings.items():
                    if second == place:
                        pairing.add(baselines[first], parts)
                advance(chunk.games)
        return Played(tallies, list(pairings.values()))

    def _in_order(self, chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, Rows]]:
        waiting: deque[Future[tuple[Chunk, Rows]]] = deque()
        for chunk in chunks:
            waiting.append(self._threads.submit(self._rows, chunk))
            if len(waiting) > 3 * self._crew.size:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def _rows(self, chunk: Chunk) -> tuple[Chunk, Rows]:
        return chunk, self._crew.play(chunk)
