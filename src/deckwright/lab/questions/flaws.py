"""Verdicts as the parts of a report."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ...engine.present.events import Json
from ...engine.records.captions import captioned
from ...engine.records.replay import replay
from ...kit.errors import DeckwrightError
from ..experiments.folder import digest
from ..reports.parts import Bars, Cell, Example, Finding, ReportTable
from ..reports.words import counted
from ..statistics import Status
from ..variants import pairs_of
from .evidence import CONFIRMING, Evidence
from .habits import FixedHabit
from .question import MOVER, GameToWatch, Remedy, Verdict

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
    card: str | None = None


def _caption(watch: GameToWatch, record: Json, evidence: Evidence) -> str:
    if MOVER not in watch.description:
        return watch.description
    try:
        position, seats = replay(record, evidence.rulebook)
        mover = seats[position.rewound(watch.step).state.turn].name
    except DeckwrightError:
        # Rules that do not repeat themselves must not cost the whole report.
        mover = "A player"
    return watch.description.replace(MOVER, mover)


def _flaws_of(verdict: Verdict, evidence: Evidence) -> Iterator[Flaw]:
    question, answer = verdict.question, verdict.answer
    points = [verdict.caveat] if verdict.caveat else []
    points += [f"Try next: {answer.advice}", *_remedies(verdict)]
    watch = None
    if answer.watch and evidence.simulator.can_play:
        # By its number, since a verb's name need not suit a file.
        verb = f"-{evidence.verbs.index(question.move) + 1}" if question.move else ""
        if question.card:
            verb += f"-{digest(question.card)[:6]}"
        record = evidence.record(question.experiments(evidence)[0], CONFIRMING, answer.watch.deal)
        caption = _caption(answer.watch, record, evidence)
        watch = {
            "file": f"records/{question.kind}{verb}.json",
            "step": answer.watch.step,
            "description": caption,
            "record": captioned(record, caption, answer.watch.step),
        }
        points.append(f"Watch: {watch['file']}. {caption}")
    flaw = Flaw(
        question.kind,
        question.card or question.move or "",
        "warning",
        answer.headline,
        answer.detail,
        points,
        question.move,
        answer.size.as_json() | {"of": answer.measure},
        answer.advice,
        [
            {
                "rules": remedy.change,
                "preset": remedy.preset,
                "removes": remedy.removes,
                "figure": remedy.answer.figure,
                "size": remedy.answer.size.as_json() if remedy.answer.size.deals else None,
            }
            for remedy in verdict.remedies
            if remedy.helps
        ],
        watch,
        question.card,
    )
    yield flaw
    if isinstance(question, FixedHabit) and (mirror := question.mirror):
        yield replace(
            flaw,
            kind=mirror.kind,
            about=mirror.move or "",
            move=mirror.move,
            tone="note",
            headline=f"So, given the choice, {mirror.claim}.",
            detail=f"It is the only other move where “{question.move}” is on offer.",
            points=(),
        )


def found_among(verdicts: list[Verdict], evidence: Evidence) -> list[Flaw]:
    return [
        flaw
        for verdict in verdicts
        if verdict.answer.status == Status.FOUND
        for flaw in _flaws_of(verdict, evidence)
    ]


def _flags(remedy: Remedy) -> str:
    rules = " ".join(f"--rule {pair}" for pair in pairs_of(remedy.change))
    return f"--preset {remedy.preset}" if remedy.preset else rules


def _remedies(verdict: Verdict) -> Iterator[str]:
    for remedy in verdict.remedies:
        if remedy.helps:
            does = "removes" if remedy.removes else "shrinks"
            yield f"Playing with {_flags(remedy)} {does} it. {remedy.answer.figure}"
    if verdict.tried and not any(remedy.helps for remedy in verdict.remedies):
        tried = counted(verdict.tried, "other set")
        yield f"It was tried under {tried} of rules, and none was found to remove it."


def examples_of(flaws: list[Flaw]) -> list[Example]:
    return [
        Example(
            flaw.headline.partition(":")[0], watch["description"], watch["file"], watch["record"]
        )
        for flaw in flaws
        if (watch := flaw.watch) and flaw.tone == "warning"
    ]


def chart_of(verdict: Verdict, evidence: Evidence) -> Iterator[Bars]:
    answer = verdict.answer
    if answer.bars:
        in_points = evidence.setup.for_score and not answer.measure.startswith("wins")
        caption = "Points above the average." if in_points else "Wins, as a share of games."
        caption = answer.bars_caption or caption
        yield Bars(verdict.question.text, caption, {"": answer.bars}, not in_points)


def checked(verdicts: list[Verdict]) -> list[dict[str, Any]]:
    """All that was looked for: what was found, what is open, and then the rest."""
    ordered = sorted(verdicts, key=lambda verdict: list(Status).index(verdict.answer.status))
    return [
        {
            "kind": question.kind,
            "move": question.move,
            "card": question.card,
            "question": question.text,
            "status": verdict.answer.status.value,
            "figure": verdict.answer.figure
            if question is verdict.question
            else f"The same question as: {verdict.question.text}",
        }
        for verdict in ordered
        for question in (verdict.question, getattr(verdict.question, "mirror", None))
        if question
    ]


def table_of(checks: list[dict[str, Any]]) -> ReportTable:
    rows = [
        [
            Cell(check["question"]),
            Cell(ANSWERS[Status(check["status"])], check["figure"], check["status"] == "found"),
        ]
        for check in checks
    ]
    return ReportTable("What was looked for", ["Question", "Answer"], rows, in_terminal=False)
