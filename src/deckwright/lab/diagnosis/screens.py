"""What a playtest warns of, from a few more games by quick bots."""

from collections.abc import Iterator

from ..reports.parts import Finding
from ..simulator import Simulator
from ..statistics import ALPHA, FEWEST_DEALS
from ..tally import Tally
from .balance import Runaway
from .case import Case, Purse
from .evidence import Status
from .flaws import Flaw
from .moves import LEAST_GAMES, MOST_TIMES, DecisiveMove
from .playing import GREEDY
from .suspects import LOOKS, Reading, Suspect, dismissed

MOST_DEALS = 300
# With more comebacks than this, there is no runaway to look for.
FEW_COMEBACKS = 0.15


def warnings(simulator: Simulator, tally: Tally) -> Iterator[Finding]:
    """The playtest's own figures say what is worth a look, so most games play nothing more."""

    def mean(name: str, otherwise: float) -> float:
        return tally.metrics[name].mean if name in tally.metrics else otherwise

    rare = [
        verb.index
        for verb in simulator.rulebook.verbs
        if mean(f"uptake.{verb.name}", 0)
        and LEAST_GAMES / 2 <= mean(f"moves.{verb.name}", 0) / mean("deals", 1) <= MOST_TIMES
    ]
    may_run_away = not tally.shape.team and mean("comeback", 1) < FEW_COMEBACKS
    deals = min(tally.deals, MOST_DEALS)
    # Another version's run is shown as it was saved.
    is_closed = simulator.folder is not None and simulator.folder.from_another_version
    if deals < FEWEST_DEALS or is_closed or not (rare or may_run_away):
        return
    case = Case(simulator, tally.run.rules, tally.run.seed, Purse(0))
    suspects: list[Suspect] = [DecisiveMove(case, verb, GREEDY) for verb in rare]
    suspects += [Runaway(GREEDY)] * may_run_away
    for suspect in suspects:
        reading = _read(suspect, case, deals, ALPHA / len(suspects))
        if reading.status == Status.FOUND:
            yield Flaw(
                suspect.kind,
                suspect.move or "",
                "warning",
                f"With greedy bots, {reading.headline[0].lower()}{reading.headline[1:]}",
                f"{reading.detail} The command “deckwright diagnose” tests this with bots that "
                "search, and looks for a remedy.",
                move=suspect.move,
                size=reading.size.as_json() | {"of": reading.measure},
                next=reading.advice,
            )


def _read(suspect: Suspect, case: Case, deals: int, risk: float) -> Reading:
    """The first few deals clear most suspects, and convict none."""

    def after(deals: int) -> Reading:
        return suspect.read(case, [case.sample(p, deals) for p in suspect.probes(case)], risk)

    return dismissed(after(min(deals, LOOKS[0]))) or after(deals)
