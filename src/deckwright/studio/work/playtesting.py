"""A playtest of some versions or options on the same deals, told afresh as its games come in."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...engine.loading.loader import is_built, load
from ...engine.players.batches import Run
from ...engine.players.bot_names import BotName
from ...engine.present.events import Json
from ...gamefiles.sources import GameSource
from ...jobs.worker import report
from ...kit.errors import RulesError
from ...kit.options import Rules
from ...lab.experiments.chunks import Chunk, GameFault, Sample, play_chunk
from ...lab.experiments.replays import examine, record_game
from ...lab.experiments.watchdog import watched
from ...lab.metrics import measures_of, measures_with_edges
from ...lab.reports.parts import Finding
from ...lab.reports.words import counted, players
from ...lab.simulator import Played
from ...lab.statistics import FEWEST_DEALS
from ...lab.studies.changes import Comparison
from ...lab.studies.illustrations import described_game, example_numbers
from ...lab.studies.mismatches import Version, mismatches
from ...lab.studies.observations import observations
from ...lab.study import Study
from ...lab.tally import Pairing, Tally
from .figures import figures

MOST_DEALS = 10_000
MOST_SECONDS = 60
FIRST_DEALS = 2
SECONDS_A_ROUND = 0.5
# Forecasts and replayed deals would take most of the time, so they are left to the lab.
SAMPLE = Sample(raced=1_000)


@dataclass(frozen=True)
class Entrant:
    label: str
    source: GameSource
    rules: Rules


def warm_up() -> None:
    """Importing what a playtest needs takes longer than its first games."""
    import scipy.special  # noqa: F401


def playtest(entrants: Sequence[Entrant], bot: BotName) -> Json:
    """Each later entrant is compared with the first. It ends after so many deals or seconds."""
    versions = [_version(entrant, bot) for entrant in entrants]
    notes = mismatches(*versions) if entrants[0].source != entrants[-1].source else []
    alike = len({version.shape.sides for version in versions}) == 1
    measures = measures_of if alike else measures_with_edges
    tallies = [
        Tally(each.rulebook, each.run, measures(each.rulebook, each.run)) for each in versions
    ]
    played = Played(tallies, [Pairing(tallies[0], later) for later in tallies[1:]])
    labels = [entrant.label for entrant in entrants]
    examples: list[Json] = []
    try:
        for share in _rounds(played):
            if not examples:
                # So few games cannot say what is typical.
                examples = [_examples(labels[-1], tallies[-1], 1)[0] | {"title": "An early game"}]
            report(_told(labels, played, notes) | {"share": share, "examples": examples})
    except GameFault as fault:
        label = labels[[_setting(each.run) for each in versions].index(_setting(fault.run))]
        cause = watched(examine, fault).cause
        raise RulesError(f"{cause}\nIt stopped game {fault.number + 1} of {label}.") from None
    examples = _examples(labels[-1], tallies[-1])
    for label, tally in zip(labels[:-1], tallies, strict=False):
        examples += _examples(label, tally, 1)
    return _told(labels, played, notes) | {"examples": examples}


def _setting(run: Run) -> object:
    return run.source, run.rules


def _version(entrant: Entrant, bot: BotName) -> Version:
    study = Study("playtest", entrant.source, {"rules": entrant.rules})
    return Version(entrant.label, study.rulebook, study.run([bot]), None)


def _fastest(run: Run) -> Run:
    """Results never depend on the build, so a run takes to one as soon as it is there."""
    return replace(run, compiled=is_built(run.source) and load(run.source).compiled)


def _rounds(played: Played) -> Iterator[float]:
    """Plays some more deals, and yields how much of the run is done."""
    began, done, deals = time.process_time(), 0, FIRST_DEALS
    while done < MOST_DEALS and time.process_time() - began < MOST_SECONDS:
        chunks = [Chunk(_fastest(tally.run), done, deals, SAMPLE) for tally in played.tallies]
        started = time.process_time()
        first, *later = (
            tally.add(chunk, watched(play_chunk, chunk))
            for tally, chunk in zip(played.tallies, chunks, strict=True)
        )
        for pairing, parts in zip(played.pairings, later, strict=True):
            pairing.add(first, parts)
        done, now = done + deals, time.process_time()
        yield min(1, max(done / MOST_DEALS, (now - began) / MOST_SECONDS))
        fitting = int(deals * SECONDS_A_ROUND / max(now - started, 1e-3))
        deals = min(max(fitting, FIRST_DEALS), 10 * deals, MOST_DEALS - done)


def _told(labels: list[str], played: Played, notes: list[Finding]) -> Json:
    latest = played.tallies[-1]
    comparison = Comparison(labels, played) if played.pairings else None
    seen = [finding for finding in observations(latest) if finding.kind != "quick-bots"]
    if comparison is None:
        basis, findings = counted(latest.games, "game"), seen
    else:
        basis = f"The same {latest.shape.deals(latest.deals)} for each"
        if any(note.about == "deck" for note in notes):
            basis = f"{counted(latest.games, 'game')} of each"
        findings = [finding for finding in comparison.findings() if finding.kind != "bots"]
        is_same = all(abs(change.mean) < 1e-9 for change in comparison.changes.values())
        if is_same and latest.deals >= FEWEST_DEALS:
            same = "Every figure came out exactly the same in these games."
            findings = [Finding("identical", "", "note", same)]
    return {
        "basis": f"{basis}, played by {players(latest.run)}.",
        "deals": latest.deals,
        "labels": labels,
        "findings": [finding.as_json() for finding in findings],
        "notes": [finding.as_json() for finding in notes],
        "seen": [finding.as_json() for finding in seen] if comparison else [],
        "figures": list(figures(labels, played.tallies, comparison)),
    }


def _examples(label: str, tally: Tally, most: int | None = None) -> list[Json]:
    """A typical game, and then the extreme ones."""
    examples = []
    for title, number in list(example_numbers(tally).values())[:most]:
        record, result = watched(record_game, (_fastest(tally.run), number))
        description = described_game(record, result, tally)
        watch = {"record": record}
        examples.append({"title": title, "of": label, "description": description, "watch": watch})
    return examples
