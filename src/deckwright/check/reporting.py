"""A report as text or JSON, and its records as files."""

import textwrap
from pathlib import Path

from ..engine.present.events import Json
from ..engine.present.wording import one_line
from ..engine.records.record_format import write_file
from ..kit.options import value_text
from .findings import Fault
from .proofreader import CheckReport

MOVES_TO_SHOW = 10
WIDTH = 100


def save_records(report: CheckReport, folder: Path, stem: str) -> list[Path | None]:
    """Where each finding's record went."""
    paths: list[Path | None] = []
    for number, finding in enumerate(report.findings, start=1):
        path = folder / f"{stem}-{number}-{finding.kind.slug}.json"
        if finding.record:
            write_file(finding.record, path)
        paths.append(path if finding.record else None)
    return paths


def as_json(report: CheckReport, paths: list[Path | None]) -> Json:
    findings = [
        {
            "kind": finding.kind.slug,
            "explanation": finding.explanation,
            "advice": finding.kind.advice,
            "rules": finding.rules,
            "record": path and str(path),
            "then": finding.then,
        }
        for finding, path in zip(report.findings, paths, strict=True)
    ]
    counts = {"games": report.games, "tables": report.tables, "moves": report.steps}
    notes = [
        {"kind": note.kind.slug, "explanation": note.explanation, "rules": note.rules}
        for note in report.notes
    ]
    return counts | {"findings": findings, "notes": notes}


def as_text(report: CheckReport, paths: list[Path | None]) -> str:
    findings = report.findings
    blocks = [
        _block(number, finding, path)
        for number, (finding, path) in enumerate(zip(findings, paths, strict=True), start=1)
    ]
    for note in report.notes:
        lines = [f"Note: {note.kind.heading}", *_wrapped(note.explanation)]
        blocks.append("\n".join(map(one_line, lines + _wrapped(note.kind.advice))))
    verdict = _counted(len(findings), "finding") if findings else "nothing found"
    summary = (
        f"{report.title}: {verdict} in {_counted(report.games, 'game')} "
        f"({_counted(report.steps, 'move')}) and {_counted(report.tables, 'set')} of options."
    )
    return "\n\n".join([*blocks, one_line(summary)])


def _block(number: int, finding: Fault, path: Path | None) -> str:
    lines = [f"{number}. {finding.kind.heading}"]
    lines += _wrapped(finding.explanation) + _wrapped(finding.kind.advice)
    if finding.rules:
        flags = " ".join(f"--rule {name}={value_text(v)}" for name, v in finding.rules.items())
        lines.append(f"   Options: {flags}")
    if path and finding.record:
        moves = finding.named_moves[: len(finding.record["moves"])]
        shown = ", ".join(["...", *moves[-MOVES_TO_SHOW:]] if len(moves) > MOVES_TO_SHOW else moves)
        if finding.then:
            then = finding.named_moves[-1]
            shown = f"{shown}; then {then}" if moves else f"{then}, at once"
        lines.append(f"   Moves:   {shown or 'none, as it shows at the deal'}")
        lines.append(f"   Record:  {path} ({_counted(len(moves), 'move')})")
    return "\n".join(map(one_line, lines))


def _wrapped(text: str) -> list[str]:
    lines = textwrap.wrap(text, WIDTH - 3, break_long_words=False, break_on_hyphens=False)
    return [f"   {line}" for line in lines]


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
