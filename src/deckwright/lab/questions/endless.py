"""Do some games never end?"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...batch.columns import ENDLESS
from ...engine.records.captions import captioned
from ...kit.driver import MOST_STEPS
from ..experiments.chunks import Experiment
from ..experiments.plain import PlainGames
from ..experiments.simulator import Simulator
from ..figures.tallies import endless_game_of
from ..figures.tally import Tally
from ..reports.words import amount, counted, listed, players, span
from .flaws import Flaw

ADVICE = "Add a rule that ends such a game, such as a draw after a round with no progress."
# An example names the kinds of move among so many of its last.
LAST_MOVES = 30


def endless_watch(
    simulator: Simulator, tally: Tally, experiment: Experiment | None = None
) -> dict[str, Any]:
    """The first of a tally's endless games, cut short."""
    game = replace(endless_game_of(tally), experiment=experiment or PlainGames())
    record = simulator.record(game)[0]
    step, last = len(record["moves"]), record["moves"][-LAST_MOVES:]
    verbs = listed([f"“{verb}”" for verb in sorted({move.split()[0] for move in last})], "or")
    caption = (
        f"This game never ends. It is shown after {counted(step, 'move')}, and each of the last "
        f"{len(last)} was {verbs}."
    )
    return {
        "file": f"records/{ENDLESS}.json",
        "step": step,
        "description": caption,
        "record": captioned(record, caption, step),
    }


def endless_flaw(
    tallies: Mapping[str, Tally],
    simulator: Simulator | None = None,
    experiment: Experiment | None = None,
) -> Flaw | None:
    """One such game is proof. With a `simulator`, one is played again to be watched."""
    shares = {label: tally.endless for label, tally in tallies.items() if tally.endless_games}
    if not shares:
        return None
    worst, *others = sorted(shares, key=lambda label: -shares[label].mean)
    tally, size, watch = tallies[worst], shares[worst], None
    if simulator and simulator.can_play:
        watch = endless_watch(simulator, tally, experiment)
    where = f" with “{worst}”" if len(tallies) > 1 else ""
    # A share that is not zero must not be rounded to it.
    often = f"{100 * size.mean:.2g}%" if size.mean < 0.1 else amount(size, True, 0.01)
    return Flaw(
        ENDLESS,
        ENDLESS,
        "warning",
        f"{often} of games never end{where} (likely {span(size, True)}).",
        f"Of {counted(tally.games, 'game')} between {players(tally.run)}, {tally.endless_games:,} "
        f"went on for {MOST_STEPS:,} moves and had to be stopped. All other figures are of the "
        "games that ended.",
        [f"With “{label}”: {amount(shares[label], True)}" for label in others],
        size=size.as_json() | {"of": "games that never end"},
        next=ADVICE,
        watch=watch,
    )
