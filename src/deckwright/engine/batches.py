"""Playing numbered games of a run, in this process."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..batch.columns import Columns
from ..batch.runner import Runner
from ..kit.options import Value
from .faults import blaming
from .loader import load
from .roster import BotName, make_bot
from .seeds import stream
from .sources import GameSource

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Run:
    """All that decides a run's games. It pickles, so any process can play a part of it.

    With `rotate`, games come in groups of one for each seat: the same deal, with `bots` moved
    one seat to the left each time.
    """

    source: GameSource
    compiled: bool
    rules: dict[str, Value]
    bots: Sequence[BotName]
    seed: int
    rotate: bool = False


def play_batch(run: Run, first: int, games: int) -> "dict[str, NDArray[np.float64]]":
    """A column for each thing measured, with a row for each of the games from number `first`."""
    import numpy as np

    rulebook = load(run.source, run.compiled)
    # Bots keep nothing between steps, so seats may share one.
    bots = {name: make_bot(name, rulebook, run.rules) for name in run.bots}
    runner = rulebook.own(Runner)(
        lambda: rulebook.blank(run.rules),
        [bots[name] for name in run.bots],
        stream(run.seed, "run"),
        run.rotate,
    )
    metrics = [metric.name for metric in rulebook.metrics]
    columns = rulebook.own(Columns)(runner.game, list(rulebook.about.outcomes), metrics, games)
    with blaming(run.source):
        runner.play(first, games, columns)
    table = np.array(columns.values, dtype=np.float64).reshape(games, len(columns.names))
    return dict(zip(columns.names, table.T, strict=True))
