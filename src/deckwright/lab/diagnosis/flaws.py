"""Verdicts as the parts of a report."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..reports.parts import Bars, Cell, Example, Finding, Table
from ..reports.words import counted
from ..variants import pairs_of
from .case import CONFIRMING, Case
from .evidence import Status
from .moves import Habit
from .suspects import Remedy, Verdict

ANSWERS = {
    Status.FOUND: "Found",
    Status.DISPUTED: "Disputed",
    Status.UNSETTLED: "Not settled",
    Status.NOT_FOUND: "Not found",
    Status.SKIPPED: "Not tried",
}


@dataclass(frozen=True)
class Flaw(Finding):
    """`move` is a verb, if it is about one. `watch` holds a record and the step to look at."""

    move: str | None = None
    size: dict[str, Any] = field(default_factory=dict)
    next: str = ""
    remedies: list[dict[str, Any]] = field(default_factory=list)
    watch: dict[str, Any] | None = None


def _flaws_of(verdict: Verdict, case: Case) -> Iterator[Flaw]:
    suspect, reading = verdict.suspect, verdict.reading
    points = [verdict.caveat] * bool(verdict.caveat)
    points += [f"Try next: {reading.advice}", *_remedies(verdict)]
    watch = None
    if reading.watch and case.can_replay:
        # By its number, since a verb's name need not suit a file.
        verb = f"-{case.verbs.index(suspect.move) + 1}" if suspect.move else ""
        watch = {
            "file": f"records/{suspect.kind}{verb}.json",
            "step": reading.watch.step,
            "description": reading.watch.description,
            "record": case.record(suspect.probes(case)[0], CONFIRMING, reading.watch.deal),
        }
        points.append(f"Watch: {watch['file']}. {_moment(watch)}")
    flaw = Flaw(
        suspect.kind,
        suspect.move or "",
        "warning",
        reading.headline,
        reading.detail,
        points,
        suspect.move,
        reading.size.as_json() | {"of": reading.measure},
        reading.advice,
        [
            {
                "rules": remedy.change,
                "preset": remedy.preset,
                "removes": remedy.removes,
                "figure": remedy.reading.figure,
                "size": remedy.reading.size.as_json() if remedy.reading.size.deals else None,
            }
            for remedy in verdict.remedies
            if remedy.helps
        ],
        watch,
    )
    yield flaw
    if isinstance(suspect, Habit) and (mirror := suspect.mirror):
        yield replace(
            flaw,
            kind=mirror.kind,
            about=mirror.move or "",
            move=mirror.move,
            tone="note",
            headline=f"So, given the choice, {mirror.claim}.",
            detail=f"It is the only other move where “{suspect.move}” is on offer.",
            points=(),
        )


def found_among(verdicts: list[Verdict], case: Case) -> list[Flaw]:
    return [
        flaw
        for verdict in verdicts
        if verdict.reading.status == Status.FOUND
        for flaw in _flaws_of(verdict, case)
    ]


def _moment(watch: dict[str, Any]) -> str:
    after = f"Look after move {watch['step']}: " if watch["step"] else ""
    said: str = watch["description"]
    return after + (said[0].lower() + said[1:] if after else said)


def _flags(remedy: Remedy) -> str:
    rules = " ".join(f"--rule {pair}" for pair in pairs_of(remedy.change))
    return f"--preset {remedy.preset}" if remedy.preset else rules


def _remedies(verdict: Verdict) -> Iterator[str]:
    for remedy in verdict.remedies:
        if remedy.helps:
            does = "removes" if remedy.removes else "shrinks"
            yield f"Playing with {_flags(remedy)} {does} it. {remedy.reading.figure}"
    if verdict.tried and not any(remedy.helps for remedy in verdict.remedies):
        tried = counted(verdict.tried, "other set")
        yield f"It was tried under {tried} of rules, and none was found to remove it."


def examples_of(flaws: list[Flaw]) -> list[Example]:
    return [
        Example(flaw.headline.partition(":")[0], _moment(watch), watch["file"], watch["record"])
        for flaw in flaws
        if (watch := flaw.watch) and flaw.points
    ]


def chart_of(verdict: Verdict, case: Case) -> Iterator[Bars]:
    reading = verdict.reading
    if reading.bars:
        in_points = case.shape.for_score and not reading.measure.startswith("wins")
        is_cost = isinstance(verdict.suspect, Habit)
        caption = ("Points" if in_points else "Wins") + (
            " lost by each habit."
            if is_cost
            else " above the average."
            if in_points
            else ", as a share of games."
        )
        yield Bars(verdict.suspect.question, caption, {"": reading.bars}, not in_points)


def checked(verdicts: list[Verdict]) -> list[dict[str, Any]]:
    """All that was looked for: what was found, what is open, and then the rest."""
    ordered = sorted(verdicts, key=lambda verdict: list(ANSWERS).index(verdict.reading.status))
    return [
        {
            "kind": suspect.kind,
            "move": suspect.move,
            "question": suspect.question,
            "status": verdict.reading.status.value,
            "figure": verdict.reading.figure
            if suspect is verdict.suspect
            else f"The same question as: {verdict.suspect.question}",
        }
        for verdict in ordered
        for suspect in (verdict.suspect, getattr(verdict.suspect, "mirror", None))
        if suspect
    ]


def table_of(checks: list[dict[str, Any]]) -> Table:
    rows = [
        [
            Cell(check["question"]),
            Cell(ANSWERS[Status(check["status"])], check["figure"], check["status"] == "found"),
        ]
        for check in checks
    ]
    return Table("What was looked for", ["Question", "Answer"], rows, in_terminal=False)
