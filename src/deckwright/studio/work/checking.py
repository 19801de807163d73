"""Whether a save can be played at all, and then what `check` finds in it."""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ...check.findings import Fault, Kind
from ...check.proofreader import CheckReport, proofread
from ...engine.loading.loader import load, why_not_compiled
from ...engine.loading.questions import questions_of
from ...engine.present.events import Json
from ...gamefiles.sources import GameSource
from ...jobs.worker import report
from ...kit.errors import EndlessLoop, RulesError
from ...kit.options import value_text
from ...table.catalogue import ServedGame

FIRST_GAMES, GAMES, SEED = 3, 150, 1
SECONDS_TO_LOAD = 10
# With one of these under the usual rules, a game at the table would stop too.
STOPPERS = (
    Kind.TOO_FEW_CARDS,
    Kind.EMPTY_PILE,
    Kind.NO_LEGAL_MOVE,
    Kind.ENDLESS_LOOP,
    Kind.MOVE_FAILS,
    Kind.ERROR,
    Kind.NOT_FINITE,
)
# No later game explains one of these away, so it is told at once.
URGENT = (*STOPPERS, Kind.MAY_NEVER_END)


def admit(source: GameSource) -> list[Json]:
    """Do all that the server will, and play a few games. Raises what would stop a table.

    A game that random play does not end may yet be ended by people, so that is only returned.
    """
    with _time_limit():
        game = ServedGame("", source)
        game.describe()
        game.rules_html()
        questions_of(game.rulebook)
    rulebook = game.rulebook
    found = proofread(rulebook, rulebook.settle(), FIRST_GAMES, SEED)
    for finding in found.findings:
        if finding.kind in STOPPERS:
            # An error's own words say more than the advice on errors does.
            is_error = finding.kind in (Kind.ERROR, Kind.MOVE_FAILS)
            advice = "" if is_error else f"\n{finding.kind.advice}"
            raise RulesError(f"{finding.explanation}{advice}")
    return _urgent(found)


def _urgent(found: CheckReport) -> list[Json]:
    return [_described(finding) for finding in found.findings if finding.kind in URGENT]


def check(source: GameSource, early: list[Json]) -> Json:
    """`early` is what `admit` found."""
    rulebook = load(source, compiled=False)
    found = CheckReport(rulebook.about.title)

    def track(numbers: range) -> Iterable[int]:
        for number in numbers:
            report({"share": number / len(numbers), "findings": _urgent(found) or early})
            yield number

    proofread(rulebook, {}, GAMES, SEED, track, found)
    sets = "1 set" if found.tables == 1 else f"{found.tables:,} sets"
    return {
        "basis": f"{found.games:,} games under {sets} of options.",
        "findings": [_described(finding) for finding in found.findings + found.notes],
    }


def obstacle(source: GameSource) -> Json:
    return {"reason": why_not_compiled(source)}


def _described(finding: Fault) -> Json:
    options = ", ".join(f"{name}={value_text(value)}" for name, value in finding.rules.items())
    points = [f"With {options}"] if options else []
    if finding.then:
        points.append(f"In the game below, play: {finding.named_moves[-1]}")
    return {
        "kind": finding.kind.slug,
        "tone": "note" if finding.kind is Kind.UNSTATABLE_FACT else "warning",
        "headline": f"{finding.kind.heading}.",
        "urgent": finding.kind in URGENT,
        "detail": finding.explanation,
        "points": points,
        "next": finding.kind.advice,
        "watch": finding.record and {"record": finding.record},
    }


@contextmanager
def _time_limit() -> Iterator[None]:
    """Interrupts code that waits or never ends, which names its line."""

    def interrupt(*_: object) -> None:
        raise EndlessLoop(f"the game was still loading after {SECONDS_TO_LOAD} seconds")

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGALRM, interrupt)
    signal.alarm(SECONDS_TO_LOAD)
    try:
        yield
    finally:
        signal.alarm(0)
