"""Playing some runs on the same deals, and adding up their games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...engine.players.batches import Run
from ...gamefiles.rulebook import Rulebook, interpret
from ...kit.driver import MOST_STEPS
from ..experiments.chunks import Chunk, Experiment, Rows
from ..experiments.plain import PlainGames, chunk_size, with_drama
from ..experiments.progress import progress
from ..experiments.replays import NumberedGame
from ..experiments.simulator import FailedGame, Simulator
from ..experiments.traits import TraitGames
from ..setup import setup_of
from ..statistics import FEWEST_DEALS
from .measures import Measure
from .metrics import measures_of
from .tally import Pairing, Parts, Tally

Measures = Callable[[Rulebook, Run], dict[str, Measure]]

# Such rows have a thousand columns or more.
MOST_DEALS_WITH_TRAITS = 400
# An endless game is cut short for watching: after this many moves, or twice the longest other.
MOVES_TO_WATCH = 200


def tally_for(run: Run, measures: Measures = measures_of) -> Tally:
    rulebook = interpret(run.source)
    return Tally(run, setup_of(rulebook, run.rules), measures(rulebook, run))


def endless_game_of(tally: Tally) -> NumberedGame:
    longest, _ = tally.highest.get("steps", (0, 0))
    moves = min(max(MOVES_TO_WATCH, 2 * int(longest)), MOST_STEPS // 2)
    return NumberedGame(tally.run, tally.first_endless_game or 0, most_moves=moves)


class Tallies:
    """Each of `pairs` holds the places of two runs to compare, the earlier one first."""

    def __init__(
        self,
        runs: Sequence[Run],
        pairs: Sequence[tuple[int, int]] = (),
        measures: Measures = measures_of,
    ) -> None:
        self.tallies = [tally_for(run, measures) for run in runs]
        self.pairings = [
            Pairing(self.tallies[first], self.tallies[later]) for first, later in pairs
        ]
        self._pairs = list(pairs)
        self._latest: dict[int, Parts] = {first: {} for first, _ in pairs}

    def add(self, place: int, rows: Rows, read_again: Callable[[], Rows]) -> None:
        """The runs take turns, each with the rows of the same deals."""
        parts = self.tallies[place].add(rows)
        self.tallies[place].sources.append(read_again)
        if place in self._latest:
            self._latest[place] = parts
        for (first, later), pairing in zip(self._pairs, self.pairings, strict=True):
            if later == place:
                pairing.add(self._latest[first], parts)

    def play(
        self, simulator: Simulator, experiment: Experiment, deals: int, size: int
    ) -> Iterator[tuple[Chunk, Rows]]:
        """So many more deals, in chunks of this `size`. Each is yielded once it is added."""
        done = self.tallies[0].deals
        chunks = (
            Chunk(tally.run, experiment, first, min(size, done + deals - first))
            for first in range(done, done + deals, size)
            for tally in self.tallies
        )
        for index, (chunk, rows) in enumerate(simulator.in_order(chunks)):
            place = index % len(self.tallies)
            self.add(place, rows, partial(simulator.rows, chunk))
            if self.tallies[place].deals >= FEWEST_DEALS:
                require_figures(simulator, self.tallies[place])
            yield chunk, rows


def require_figures(simulator: Simulator, tally: Tally) -> None:
    """A game that hardly ever ends has none, so that is a fault and no result."""
    if not tally.has_figures:
        game = endless_game_of(tally)
        cause = (
            f"{tally.run.source.rules.path}: {tally.endless_games:,} of {tally.games:,} games "
            f"were still going after {MOST_STEPS:,} moves"
        )
        raise FailedGame(tally.run, game.number, cause, simulator.record(game)[0], "To watch one")


def play_runs(
    simulator: Simulator,
    title: str,
    runs: list[Run],
    deals: int,
    pairs: Sequence[tuple[int, int]] = (),
    *,
    drama: bool = True,
    measures: Measures = measures_of,
    advance: Callable[[int], None] | None = None,
    traits: Callable[[Chunk, Rows], None] | None = None,
) -> Tallies:
    """`drama` asks for the costly measures. `advance` reports to a bar that is already open.

    `traits` asks for rows that hold each side's traits, and is given them in order.
    """
    played = Tallies(runs, pairs, measures)
    match = any(tally.setup.match for tally in played.tallies)
    size = chunk_size(runs, deals, match)
    plain = with_drama(runs[0], deals, match) if drama else PlainGames()
    if pairs and plain.replayed < 2 * FEWEST_DEALS:
        # So few replays could not show a difference, so they are not worth their time.
        plain = replace(plain, replayed=0)
    experiment: Experiment = plain
    if traits:
        experiment, size = TraitGames(), min(size, MOST_DEALS_WITH_TRAITS)
    games = deals * sum(run.games_per_deal for run in runs)
    simulator.long_run.begin_part(games)
    with progress(title, games, simulator.show_progress and advance is None) as own_bar:
        for chunk, rows in played.play(simulator, experiment, deals, size):
            if traits:
                traits(chunk, rows)
            (advance or own_bar)(chunk.games)
            simulator.long_run.advance(chunk.games)
    for tally in played.tallies:
        require_figures(simulator, tally)
    return played
