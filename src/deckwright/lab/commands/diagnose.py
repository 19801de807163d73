"""What is wrong with a game? This command asks every question."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, Unpack

from ...kit.errors import SetupError, quoted, unknown
from ...kit.options import tidy_name
from ..experiments.branching import RANDOM
from ..experiments.progress import progress
from ..experiments.simulator import Simulator
from ..experiments.training import begin_training
from ..figures.tallies import play_runs
from ..questions.bot_limits import LIMITS, limits_of
from ..questions.endless import endless_flaw
from ..questions.evidence import WORK, Budget, Evidence, usual_effort
from ..questions.flaws import chart_of, checked, examples_of, found_among, table_of
from ..questions.retrial import retried
from ..reports.parts import Finding, Tone
from ..reports.report import Report
from ..reports.words import NOT_PEOPLE, RANGES, counted, listed, sentences
from ..statistics import Status
from ..variants import as_list
from .examination import FLAW_KINDS, examine, for_cards
from .study import GameName, Settings, Study

LEAST_EFFORT, MOST_EFFORT = 0.0001, 1_000
FIRST_GAMES = 100
KINDS = (*FLAW_KINDS, *LIMITS)
# The usual effort is halved until all its work would take less processor time than this.
MOST_SECONDS = 300
# The part of the work that is added for each flaw that the trained bot tries again.
RETRIAL = 0.05

FLAWS = {
    "decisive-move": "a move that decides the game",
    "strong-card": "a card that is too strong",
    "too-easy": "a game too easy to win",
    "too-hard": "a game too hard to win",
    "luck": "luck that drowns skill",
    "seat-edge": "a seat with an edge",
    "dead-move": "a move never worth choosing",
    "dead-card": "a dead card",
    "runaway": "a leader who cannot be caught",
    "simple-strategy": "a simple strategy as good as thinking ahead",
    "automatic-move": "a move always worth making",
}
METHOD = (
    "A first set of games settles most questions. Each of the others is asked on fresh deals, "
    "until it is settled or has had its share of the work. A move is tested by playing on both "
    "ways from the same positions, with the same cards, so that one which winners merely happen to "
    "make is not blamed. A seat's edge counts only if a second kind of bot shows it too.",
    "A flaw is reported only if it is large enough to matter, and surely more than harmless. That "
    "bar rises with the number of questions and of looks at each, so that at most one report in "
    "twenty holds a false finding. A trial stops once it is sure, so a size may be a little high.",
    "Cards, and the numbers of a bid, are tried as “deckwright cards” tries them. The "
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
    asked = None if effort is None else read_effort(effort)
    words = [] if kinds == KINDS else ["--only", ",".join(kinds)]
    words += ["--effort", f"{asked:g}"] if asked else []
    if others := [kind for kind in KINDS if kind not in kinds]:
        named = [FLAWS[kind] for kind in others if kind in FLAWS]
        named += ["whether the bots are the limit"] if LIMITS.keys() & set(others) else []
        study.leaves_out(listed(named), "--only", ",".join(others))

    def measure(simulator: Simulator) -> Report:
        # Ordinary games come first, since a fault in the rules is best explained from those.
        games = study.usual(FIRST_GAMES, run)
        played = play_runs(simulator, "", [run], games, drama=False, advance=lambda _: None)
        tally, evidence = played.tallies[0], Evidence(simulator, run)
        choices = float(evidence.careless["choices"].mean())
        effort = asked or affordable_effort(evidence)
        work = effort * WORK
        wanted = [kind for kind in kinds if kind in LIMITS and choices]
        training = begin_training(simulator, run, effort if wanted else 0)
        most = round(work * (1 + for_cards(kinds) + sum(LIMITS[kind] for kind in wanted)))
        with progress(study.title, most, simulator.show_progress, as_share=True) as advance:
            evidence.budget = Budget(work, lambda done: advance(round(done)))
            verdicts = examine(evidence, choices, kinds)
            trained = training()
            doubts = limits_of(evidence, trained, evidence.thinker, wanted, work)
            limits = found_among(doubts, evidence)
            if trained and limits:
                verdicts = [retried(each, evidence, trained, RETRIAL * work) for each in verdicts]
        found = [verdict for verdict in verdicts if verdict.answer.status == Status.FOUND]
        flaws = found_among(verdicts, evidence)
        endless = endless_flaw({"": tally}, simulator)
        if not endless and (rare := evidence.with_endless_games()):
            endless = endless_flaw({"": rare[0]}, simulator, rare[1])
        checks, rules = checked([*verdicts, *doubts]), study.rules_in_words(run.rules)
        aim = "the score" if evidence.setup.for_score else "wins"
        excuse = why_so_few(simulator, effort, asked)
        report = Report(
            f"{study.title}: diagnosis",
            f"Under {rules}, judged by {aim}. The findings rest on the {evidence.thinker} bot, "
            "and a range in brackets is a likely range.",
            list(flaws),
            {
                "rules": run.rules,
                "effort": effort,
                "judged_by": evidence.setup.payoff,
                "bot": str(evidence.thinker),
                "checked": checks,
                "limits": [limit.as_json() for limit in limits],
            },
            charts=[chart for verdict in found for chart in chart_of(verdict, evidence)],
            tables=[table_of(checks)],
            method=list(METHOD),
            examples=examples_of([*flaws, *limits]),
            remarks=[*limits, *remarks_on(checks, kinds, effort, excuse, endless is None)],
        )
        return study.finish(report, simulator, {rules: tally}, endless)

    return study.conduct([], words, measure)


def read_effort(effort: float) -> float:
    if not isinstance(effort, Real) or not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise SetupError(
            f"effort is a number from {LEAST_EFFORT:g} to {MOST_EFFORT:,}, not {quoted(effort)}"
        )
    return float(f"{float(effort):g}")


def affordable_effort(evidence: Evidence) -> float:
    """The timing is saved with the run's games, so one that is resumed keeps its effort."""
    effort = usual_effort(evidence.simulator.wait_for_build())
    seconds = evidence.seconds_for(WORK)
    while effort * seconds > MOST_SECONDS and effort / 2 >= LEAST_EFFORT:
        effort /= 2
    return float(f"{effort:.2g}")


def why_so_few(simulator: Simulator, effort: float, asked: float | None) -> str:
    if not simulator.may_be_compiled:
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


def remarks_on(
    checks: list[dict[str, Any]],
    kinds: Iterable[str],
    effort: float,
    excuse: str,
    all_end: bool = True,
    is_diagnosis: bool = True,
) -> Iterator[Finding]:
    statuses = {k: {c["status"] for c in checks if c["kind"] == k} for k in kinds if k in FLAWS}
    if disputed := [check for check in checks if check["status"] == Status.DISPUTED.value]:
        yield Finding(
            "disputed",
            "",
            "note",
            f"The bots disagree on {counted(len(disputed), 'question')}.",
            "Search shows a flaw that other bots do not, so it may be the search's own.",
            [f"{check['question']} {check['figure']}" for check in disputed],
        )
    is_clean = not any(Status.FOUND.value in each for each in statuses.values())
    if is_diagnosis and not is_clean and not any(kind in LIMITS for kind in kinds):
        detail = f"To see whether a trained bot agrees, add {','.join(LIMITS)} to --only."
        yield Finding("search-alone", "", "note", "No bot was trained.", detail)
    if open_ := [check for check in checks if check["status"] == Status.UNSETTLED.value]:
        again = ",".join(dict.fromkeys(check["kind"] for check in open_))
        only = f"--only {again} " if is_diagnosis else ""
        more = min(4 * effort, MOST_EFFORT)
        yield Finding(
            "unsettled",
            "",
            "note",
            f"{counted(len(open_), 'question')} could not be settled.",
            sentences(excuse, f"More games may do it: {only}--effort {more:g}"),
            [f"{check['question']} {check['figure']}" for check in open_],
        )
    absent = [FLAWS[kind] for kind, each in statuses.items() if each == {Status.NOT_FOUND.value}]
    detail = f"Looked for and not found: {listed(absent)}." if absent else ""
    if any(kind.endswith("-move") and not each for kind, each in statuses.items()):
        detail += " No step offered a choice between kinds of move, so no move was tested."
    is_limited = any(c["kind"] in LIMITS and c["status"] == Status.FOUND.value for c in checks)
    if detail or (statuses and is_clean and not open_):
        headline = "No flaw was found" if is_clean and all_end else "No other flaw was found"
        headline += ", but these bots may have missed one." if is_limited else "."
        tone: Tone = "note" if open_ or is_limited else "good"
        yield Finding("not-found", "", tone, headline, detail.strip())
