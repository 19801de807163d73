"""What is wrong with a game? The study that takes no question."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, Unpack

from ...kit.errors import SetupError, quoted, unknown
from ...kit.options import tidy_name
from ..experiments.progress import progress
from ..reports.parts import Finding, Tone
from ..reports.report import Report
from ..reports.words import NOT_PEOPLE, RANGES, counted, listed
from ..simulator import Simulator
from ..study import GameName, Settings, Study
from ..variants import as_list
from .bot_limits import LIMITS, limits_of
from .case import INTERPRETED_EFFORT, WORK, Case, Purse
from .evidence import Status
from .examination import FLAW_KINDS, examine
from .flaws import chart_of, checked, examples_of, found_among, table_of
from .playing import RANDOM
from .retrial import retried
from .training import begin_training

LEAST_EFFORT, MOST_EFFORT = 0.0001, 1_000
FIRST_GAMES = 100
KINDS = (*FLAW_KINDS, *LIMITS)
# The usual effort is halved until all its work would take less processor time than this.
MOST_SECONDS = 300
# The part of the work that is added for each flaw that the trained bot tries again.
RETRIAL = 0.05

FLAWS = {
    "decisive-move": "a move that decides the game",
    "too-easy": "a game too easy to win",
    "too-hard": "a game too hard to win",
    "luck": "luck that drowns skill",
    "seat-edge": "a seat with an edge",
    "dead-move": "a move never worth making",
    "runaway": "a leader who cannot be caught",
    "simple-strategy": "a simple strategy as good as thought",
    "automatic-move": "a move always worth making",
}
METHOD = (
    "A first set of games clears most suspects. Each of the others is tried on fresh deals, until "
    "it is settled or has had its share of the work. A move is tested by playing on both ways from "
    "the same positions, with the same cards, so that one which winners merely happen to make is "
    "not blamed.",
    "A flaw is reported only if it is large enough to matter, and surely more than harmless. That "
    "bar rises with the number of suspects and of looks at each, so that at most one report in "
    "twenty holds a false finding. A trial stops once it is sure, so a size may be a little high.",
    "Moves are judged by their verb: one strong card, or one bad bid, is not looked for. The "
    "search bot tries each move in many imagined games. It sees no card that its seat could not, "
    f"does not bluff on purpose, and does not learn its rivals' habits. {NOT_PEOPLE}",
    "Meanwhile a bot teaches itself the game for a short while. If it beats the search, or learns "
    "to bluff, the report says so, and each flaw is tried again with that bot.",
    RANGES,
)


def diagnose(
    game: GameName,
    *,
    only: str | Iterable[str] | None = None,
    effort: float | None = None,
    **settings: Unpack[Settings],
) -> Report:
    """Look for a game's flaws, or `only` those of some kinds. `effort` multiplies the work."""
    study = Study("diagnose", game, settings)
    kinds, run = _read_kinds(only), study.run([RANDOM])
    asked = None if effort is None else _read_effort(effort)
    words = ["--only", ",".join(kinds)] * (kinds != KINDS)
    words += ["--effort", f"{asked:g}"] if asked else []

    def measure(simulator: Simulator) -> Report:
        # Ordinary games come first, since a fault in the rules is best explained from those.
        games = study.usual(FIRST_GAMES, run)
        tally = simulator.play("", [run], games, costly=False, advance=lambda _: None).tallies[0]
        choices = (
            sum(float(simulator.rows(chunk)["choices"].sum()) for chunk in tally.chunks) / games
        )
        effort = asked or _affordable_effort(Case(simulator, run.rules, study.seed, Purse(0)))
        work = effort * WORK
        wanted = [kind for kind in kinds if kind in LIMITS and choices]
        training = begin_training(simulator, run.rules, effort * bool(wanted), study.seed)
        most = round(work * (1 + sum(LIMITS[kind] for kind in wanted)))
        with progress(study.title, most, simulator.show_progress, as_share=True) as advance:
            case = Case(simulator, run.rules, study.seed, Purse(work, lambda w: advance(round(w))))
            verdicts = examine(case, choices, kinds)
            trained = training()
            doubts = limits_of(case, trained, case.thinker, wanted, work)
            limits = found_among(doubts, case)
            if trained and limits:
                verdicts = [retried(each, case, trained, RETRIAL * work) for each in verdicts]
        found = [verdict for verdict in verdicts if verdict.reading.status == Status.FOUND]
        flaws = found_among(verdicts, case)
        checks, rules = checked([*verdicts, *doubts]), study.rules_in_words(run.rules)
        aim = "the score" if case.shape.for_score else "wins"
        report = Report(
            f"{study.title}: diagnosis",
            f"Under {rules}, judged by {aim}. The findings rest on the {case.thinker} bot, and a "
            "range in brackets is a likely range.",
            list(flaws),
            {
                "rules": run.rules,
                "effort": effort,
                "judged_by": "score" if case.shape.for_score else "win",
                "bot": str(case.thinker),
                "checked": checks,
                "limits": [limit.as_json() for limit in limits],
            },
            charts=[chart for verdict in found for chart in chart_of(verdict, case)],
            tables=[table_of(checks)],
            method=list(METHOD),
            examples=examples_of([*flaws, *limits]),
            remarks=[*limits, *_remarks(checks, kinds, effort, _why_so_few(case, effort, asked))],
        )
        return study.finish(report, simulator, {rules: tally})

    return study.conduct([], words, measure)


def _read_effort(effort: float) -> float:
    if not isinstance(effort, Real) or not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise SetupError(
            f"effort is a number from {LEAST_EFFORT:g} to {MOST_EFFORT:,}, not {quoted(effort)}"
        )
    return float(f"{float(effort):g}")


def _affordable_effort(case: Case) -> float:
    """The timing is saved with the run's games, so one that is resumed keeps its effort."""
    effort, seconds = 1.0 if case.rulebook.compiled else INTERPRETED_EFFORT, case.seconds_for(WORK)
    while effort * seconds > MOST_SECONDS and effort / 2 >= LEAST_EFFORT:
        effort /= 2
    return float(f"{effort:.2g}")


def _why_so_few(case: Case, effort: float, asked: float | None) -> str:
    if not case.rulebook.compiled:
        return "The game ran interpreted, which allows few games; “deckwright check” says why."
    if asked is None and effort < 1:
        return f"The game is slow to play, so the effort was {effort:g} instead of 1."
    return ""


def _read_kinds(only: str | Iterable[str] | None) -> tuple[str, ...]:
    named = [tidy_name(name) for name in as_list(only)]
    for name in named:
        if name not in KINDS:
            raise SetupError(unknown("kind of flaw", name, KINDS))
    return tuple(kind for kind in KINDS if kind in named or not named)


def _remarks(
    checks: list[dict[str, Any]], kinds: Iterable[str], effort: float, why_so_few: str
) -> Iterator[Finding]:
    statuses = {k: {c["status"] for c in checks if c["kind"] == k} for k in kinds if k in FLAWS}
    if disputed := [check for check in checks if check["status"] == Status.DISPUTED.value]:
        yield Finding(
            "disputed",
            "",
            "note",
            f"The bots disagree on {counted(len(disputed), 'question')}.",
            "Search shows a flaw and the trained bot does not, so it may be the search's own.",
            [f"{check['question']} {check['figure']}" for check in disputed],
        )
    is_clean = not any(Status.FOUND.value in each for each in statuses.values())
    if not is_clean and not any(kind in LIMITS for kind in kinds):
        detail = f"To see whether a trained bot agrees, add {','.join(LIMITS)} to --only."
        yield Finding("search-alone", "", "note", "No bot was trained.", detail)
    if open_ := [check for check in checks if check["status"] == Status.UNSETTLED.value]:
        again = ",".join(dict.fromkeys(check["kind"] for check in open_))
        yield Finding(
            "unsettled",
            "",
            "note",
            f"{counted(len(open_), 'question')} could not be settled.",
            f"More games may do it: --only {again} --effort {min(4 * effort, MOST_EFFORT):g}"
            + f". {why_so_few}" * bool(why_so_few),
            [f"{check['question']} {check['figure']}" for check in open_],
        )
    absent = [FLAWS[kind] for kind, each in statuses.items() if each == {Status.NOT_FOUND.value}]
    detail = f"Looked for and not found: {listed(absent)}." * bool(absent)
    if any(kind.endswith("-move") and not each for kind, each in statuses.items()):
        detail += " No step offered a choice between kinds of move, so no move was tested."
    is_limited = any(c["kind"] in LIMITS and c["status"] == Status.FOUND.value for c in checks)
    if detail or (statuses and is_clean and not open_):
        headline = "No flaw was found" if is_clean else "No other flaw was found"
        headline += ", but these bots may have missed one." if is_limited else "."
        tone: Tone = "note" if open_ or is_limited else "good"
        yield Finding("not-found", "", tone, headline, detail.strip())
