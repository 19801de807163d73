"""Checking a game: many games of it, and the shortest example of each fault that they show."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..engine.play.position import Position
from ..engine.play.seeds import stream
from ..gamefiles.option_samples import option_samples
from ..gamefiles.rulebook import Rulebook
from ..kit import driver
from ..kit.errors import RulesError, SetupError
from ..kit.moves import Verb
from ..kit.options import Rules, Value
from .checked_game import STALLED_STEPS, CheckedGame
from .dealing import try_deal
from .findings import Fault, Kind, changed_rules, found

# Of a match, one game in so many is played to its end, and the others for a few deals.
WHOLE_MATCHES = 10
# Rules that read secrets cannot be replayed with other cards, so what that shows is not trusted.
READING_SECRETS = {
    Kind.HIDDEN_CARDS_DECIDE_MOVES,
    Kind.SECRET_IN_VARIABLE,
    Kind.OUTSIDE_STATE,
    Kind.COPIES_DIFFER,
}
# A comparison of two hidden cards does not look like one in every deal.
EXPLAINED_BY = dict.fromkeys((Kind.SECRET_IN_TEXT, Kind.SECRET_IN_VARIABLE), Kind.UNSTATABLE_FACT)


@dataclass
class CheckReport:
    title: str
    tables: int = 0
    games: int = 0
    steps: int = 0
    _best: dict[tuple[Kind, str], Fault] = field(default_factory=dict)

    @property
    def findings(self) -> list[Fault]:
        faults = [
            fault
            for (kind, subject), fault in self._best.items()
            if kind is not Kind.UNSTATABLE_FACT
            and (EXPLAINED_BY.get(kind), subject) not in self._best
            and not (
                kind is Kind.SECRET_IN_VARIABLE and (Kind.COPIES_DIFFER, subject) in self._best
            )
        ]
        doubtful = Kind.UNTOLD_FACT if {each.kind for each in faults} & READING_SECRETS else None
        sure = [fault for fault in faults if fault.kind is not doubtful]
        return sorted(sure, key=lambda finding: list(Kind).index(finding.kind))

    @property
    def notes(self) -> list[Fault]:
        """What is worth knowing, and no fault of the rules. A finding may be its cause."""
        noted = [each for each in self._best.values() if each.kind is Kind.UNSTATABLE_FACT]
        return [] if self.findings else noted

    def add(self, finding: Fault | None) -> None:
        if finding is not None:
            key = finding.kind, finding.subject
            self._best[key] = min(self._best.get(key, finding), finding, key=_complexity)


def _complexity(finding: Fault) -> tuple[int, int]:
    return len(finding.rules), len(finding.moves)


def proofread(
    rulebook: Rulebook,
    fixed: Rules,
    games: int,
    seed: int,
    track: Callable[[range], Iterable[int]] = iter,
    into: CheckReport | None = None,
) -> CheckReport:
    """Check an interpreted game under all options but the `fixed` ones.

    A caller that gives the report to write `into` can read it while it grows.
    """
    report = into or CheckReport(rulebook.about.title)
    playable = _playable_options(rulebook, fixed, seed, report)
    offered = finished = 0
    shortest: Position | None = None
    effort: Counter[object] = Counter()
    for number in track(range(games if playable else 0)):
        # One game in three has the usual options, since those are played most.
        rules = playable[0 if number % 3 == 0 else (number - number // 3) % len(playable)]
        deal_seed = stream(seed, f"check {number}")
        dealt_by, wrong = try_deal(Position(rulebook, rules), deal_seed)
        report.add(wrong)
        if dealt_by is None:
            continue
        # One game that runs to the limit makes the point.
        endless = any(finding.kind is Kind.MAY_NEVER_END for finding in report.findings)
        most_steps = min(2 * STALLED_STEPS, driver.MOST_STEPS) if endless else driver.MOST_STEPS
        position, favourite = Position(dealt_by, rules), _favourite(rulebook, deal_seed)
        whole = effort["match"] % WHOLE_MATCHES == 0
        effort["match"] += position.state.kit.deals is not None
        trial = CheckedGame(position, deal_seed, favourite, most_steps, whole, effort)
        for finding in trial.findings():
            report.add(finding)
        report.games += 1
        report.steps += len(trial.position.moves)
        offered |= trial.offered
        if trial.position.over or trial.adjourned:
            finished += 1
            shortest = min(shortest or trial.position, trial.position, key=lambda p: len(p.moves))
    # Games that a fault cut short say little about what a whole game offers.
    if shortest and finished > games / 2:
        for verb in rulebook.verbs:
            if not offered >> verb.index & 1:
                never = f"`{verb.name}` was never on offer in {report.games} games, such as this."
                report.add(found(Kind.UNUSED_MOVE, shortest, never, verb.name))
    return report


def _favourite(rulebook: Rulebook, seed: int) -> Verb | None:
    """Half of the games are played with no favourite."""
    number = seed % (2 * len(rulebook.verbs))
    return rulebook.verbs[number] if number < len(rulebook.verbs) else None


def _playable_options(
    rulebook: Rulebook, fixed: Rules, seed: int, report: CheckReport
) -> list[dict[str, Value]]:
    """Deal once under each sample of the options. Those that the game refuses are no fault."""
    playable = []
    refusals: list[SetupError] = []
    for rules in option_samples(rulebook, fixed, seed):
        try:
            dealt_by, wrong = try_deal(Position(rulebook, rules), stream(seed, "check"))
        except SetupError as refusal:
            refusals.append(refusal)
            continue
        except RulesError as error:
            place = str(error).partition(": ")[0]
            changed = changed_rules(rulebook, rules)
            dealt_by, wrong = None, Fault(Kind.ERROR, place, f"{error}.", changed, None)
        report.tables += 1
        report.add(wrong)
        playable += [rules] if dealt_by else []
    if not report.tables:
        raise refusals[0]
    return playable
