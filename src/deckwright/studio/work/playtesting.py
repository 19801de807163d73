"""A playtest of some versions or options on the same deals, told afresh as its games come in."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from ...engine.players.bot_names import BotName, make_bot
from ...engine.present.events import Json
from ...gamefiles.sources import GameSource
from ...jobs.worker import report
from ...kit.errors import RulesError, SetupError
from ...kit.options import Rules
from ...lab.commands.study import Study
from ...lab.experiments.plain import PlainGames
from ...lab.experiments.replays import NumberedGame
from ...lab.experiments.simulator import FailedGame, Simulator
from ...lab.experiments.workers import ThisProcess
from ...lab.figures.measures import bot_label
from ...lab.figures.metrics import measures_of, measures_with_edges
from ...lab.figures.tallies import Tallies, require_figures
from ...lab.figures.tally import Tally
from ...lab.questions.differences import Comparison
from ...lab.questions.endless import endless_flaw, endless_watch
from ...lab.questions.evidence import Evidence
from ...lab.questions.flaws import Flaw
from ...lab.questions.mismatches import ComparedGame, mismatches
from ...lab.questions.observations import observations
from ...lab.questions.seats import WORK_TO_CONFIRM, SecondOpinions
from ...lab.reports.illustrations import example_numbers, example_of
from ...lab.reports.omissions import usual_omissions
from ...lab.reports.parts import Finding
from ...lab.reports.words import counted, players
from ...lab.statistics import ALPHA, FEWEST_DEALS, risk_of_one_look
from .figures import figures

MOST_DEALS = 10_000
MOST_SECONDS = 60
FIRST_DEALS = 2
SECONDS_A_ROUND = 0.5
# Forecasts and replayed deals would take most of the time, so they are left to the lab.
GAMES = PlainGames(raced=1_000)
# The figures stand still while another kind of bot is asked about a seat, so that is kept short.
EFFORT = 0.1
# Each endless game takes long, so a version is given up after this many, if they are this common.
ENOUGH_ENDLESS_GAMES, COMMONLY_ENDLESS = 4, 0.1


class EntrantFailed(RulesError):
    def __init__(self, message: str, label: str) -> None:
        super().__init__(message, label)
        self.label = label

    def __str__(self) -> str:
        return str(self.args[0])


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
    is_an_edit, notes = entrants[0].source != entrants[-1].source, []
    try:
        versions = [_version(entrants[0], bot)]
    except SetupError:
        if not is_an_edit:
            raise
        unfit = f"The {bot_label(bot)} bot cannot play {entrants[0].label}."
        advice = "Choose other bots to compare the two versions."
        versions, notes = [], [Finding("no-baseline", "", "warning", unfit, advice)]
    versions += [_version(entrant, bot) for entrant in entrants[1:]]
    if is_an_edit and not notes:
        notes = mismatches(*versions)
    alike = len({version.setup.sides for version in versions}) == 1
    measures = measures_of if alike else measures_with_edges
    labels = [version.label for version in versions]
    pairs = [(0, later) for later in range(1, len(versions))]
    played = Tallies([version.run for version in versions], pairs, measures)
    with closing(Simulator(versions[-1].rulebook, ThisProcess(), None, False)) as simulator:
        try:
            return _follow(simulator, labels, played, notes)
        except FailedGame as failed:
            settings = [(version.run.source, version.run.rules) for version in versions]
            label = labels[settings.index((failed.run.source, failed.run.rules))]
            stopped = f"It stopped game {failed.number + 1} of {label}."
            raise EntrantFailed(f"{failed.cause}\n{stopped}", label) from None


def _follow(simulator: Simulator, labels: list[str], played: Tallies, notes: list[Finding]) -> Json:
    tallies = dict(zip(labels, played.tallies, strict=True))
    latest = played.tallies[-1]
    evidence = Evidence(simulator, latest.run)
    others = SecondOpinions(evidence, latest.run.bots, EFFORT * WORK_TO_CONFIRM)
    examples: list[Json] = []
    for share in _rounds(simulator, played):
        _refuse_endless(simulator, tallies)
        if all(tally.has_figures for tally in played.tallies):
            if not examples:
                # So few games cannot say what is typical.
                early = _examples(simulator, labels[-1], latest, 1)[0]
                examples = [early | {"title": "An early game"}]
            endless = endless_flaw(tallies)
            told = _told(labels, played, notes, others, endless)
            report(told | {"share": share, "examples": examples})
        elif latest.endless_games and (endless := endless_flaw({labels[-1]: latest})):
            report({"share": share, "findings": [endless.as_json()], "endless": True})
    for tally in played.tallies:
        require_figures(simulator, tally)
    examples = _examples(simulator, labels[-1], latest)
    for label in labels[:-1]:
        examples += _examples(simulator, label, tallies[label], 1)
    for label, tally in tallies.items():
        if tally.endless_games:
            watch = endless_watch(simulator, tally)
            shown = {"description": watch["description"], "watch": {"record": watch["record"]}}
            examples.insert(0, {"title": "A game that never ends", "of": label} | shown)
    return _told(labels, played, notes, others, endless_flaw(tallies)) | {"examples": examples}


def _version(entrant: Entrant, bot: BotName) -> ComparedGame:
    try:
        study = Study("playtest", entrant.source, {"rules": entrant.rules})
        if not bot.own:
            make_bot(bot, study.rulebook, study.rulebook.settle(entrant.rules))
        return ComparedGame(entrant.label, study.rulebook, study.run([bot]), None)
    except RulesError as error:
        raise EntrantFailed(str(error), entrant.label) from None


def _refuse_endless(simulator: Simulator, tallies: dict[str, Tally]) -> None:
    """Also a version before an edit, if the edit has mended its many endless games."""
    latest = list(tallies.values())[-1]
    for label, tally in reversed(tallies.items()):
        if tally.endless_games >= ENOUGH_ENDLESS_GAMES:
            require_figures(simulator, tally)
            is_mended = tally.run.source != latest.run.source and not latest.endless_games
            if is_mended and tally.endless.mean > COMMONLY_ENDLESS:
                counts = f"{tally.endless_games:,} of {tally.games:,}"
                raise EntrantFailed(f"{counts} games of {label} never ended.", label)


def _rounds(simulator: Simulator, played: Tallies) -> Iterator[float]:
    """Plays some more deals, and yields how much of the run is done."""
    began, done, deals = time.process_time(), 0, FIRST_DEALS
    while done < MOST_DEALS and time.process_time() - began < MOST_SECONDS:
        started = time.process_time()
        for _ in played.play(simulator, GAMES, deals, deals):
            pass
        done, now = done + deals, time.process_time()
        yield min(1, max(done / MOST_DEALS, (now - began) / MOST_SECONDS))
        fitting = int(deals * SECONDS_A_ROUND / max(now - started, 1e-3))
        deals = min(max(fitting, FIRST_DEALS), 10 * deals, MOST_DEALS - done)


def _told(
    labels: list[str],
    played: Tallies,
    notes: list[Finding],
    others: SecondOpinions,
    endless: Flaw | None,
) -> Json:
    latest = played.tallies[-1]
    risk = risk_of_one_look(ALPHA, latest.deals)
    comparison = Comparison(labels, played, risk) if played.pairings else None
    seen = [each for each in observations(latest, others, risk) if each.kind != "quick-bots"]
    if comparison is None:
        basis, findings = counted(latest.games, "game"), seen
    else:
        basis = f"The same {latest.setup.deals(latest.deals)} for each"
        if any(note.about == "deck" for note in notes):
            basis = f"{counted(latest.games, 'game')} of each"
        findings = [finding for finding in comparison.findings() if finding.kind != "bots"]
        is_same = all(abs(change.mean) < 1e-9 for change in comparison.changes.values())
        if is_same and latest.deals >= FEWEST_DEALS:
            same = "Every figure came out exactly the same in these games."
            findings = [Finding("identical", "", "note", same)]
    if endless:
        findings = [endless, *findings]
    omissions = usual_omissions("compare" if comparison else "playtest", latest.run.source.name)
    return {
        "basis": f"{basis}, played by {players(latest.run)}.",
        "deals": latest.deals,
        "endless": latest.endless_games > 0,
        "labels": labels,
        "findings": [finding.as_json() for finding in findings],
        "notes": [finding.as_json() for finding in notes],
        "seen": [finding.as_json() for finding in seen] if comparison else [],
        "figures": list(figures(labels, played.tallies, comparison)),
        "not_looked_at": [each.as_json() for each in omissions],
    }


def _examples(
    simulator: Simulator, label: str, tally: Tally, most: int | None = None
) -> list[Json]:
    """A typical game, and then the extreme ones."""
    examples = []
    for title, number in list(example_numbers(tally).values())[:most]:
        record, result = simulator.record(NumberedGame(tally.run, number))
        example = example_of(title, record, result, tally)
        description, watch = example.description, {"record": example.record}
        examples.append({"title": title, "of": label, "description": description, "watch": watch})
    return examples
