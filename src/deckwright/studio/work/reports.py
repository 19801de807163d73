"""The lab's answers that the page shows whole: flaws, the cards' worth, and what people said."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ... import lab
from ...engine.loading.loader import load
from ...engine.players.bot_names import BotName
from ...engine.present.events import Json
from ...engine.records import record_format
from ...kit.errors import DeckwrightError
from ..versions import KeptSource, Versions

# A second look takes this many times the work.
HARDER = 4
RANKINGS = ("best-cards", "worst-cards")


def diagnose(source: KeptSource, out: Path, effort: float | None) -> Json:
    """Its games are saved in `out`, so one that was cancelled goes on where it stopped."""
    from ...lab.commands.study import Inside

    report = lab.diagnose(source, effort=effort, out=Inside(out), progress=False)
    return _answer(report, source) | {"checked": report.data["checked"]}


def cards(source: KeptSource, out: Path, effort: float | None, bot: BotName | None) -> Json:
    from ...lab.commands.study import Inside
    from ...lab.figures.measures import bot_label
    from ...lab.reports.card_bars import worth_cell
    from ...lab.reports.parts import Cell

    named = [str(bot)] if bot else None
    report = lab.cards(source, bots=named, effort=effort, out=Inside(out), progress=False)
    cells = {
        chart.texts[title]: worth_cell(worth, chart.rate)
        for chart in report.card_charts[:1]
        for title, worth in chart.bars.items()
    }
    rows = []
    for row in report.data["cards"]:
        cell, name = cells.get(row["card"], Cell("–")), row["name"]
        rows.append(
            row | {"name": name[0].upper() + name[1:], "text": cell.text, "range": cell.aside}
        )
    answer = _answer(report, source)
    if bot and bot.label:
        answer["basis"] = report.basis.replace(bot_label(replace(bot, label="")), bot.label)
    return answer | {
        # The rows say as much.
        "findings": [each for each in answer["findings"] if each["kind"] not in RANKINGS],
        "cards": rows,
        "unit": "Wins in 100" if report.data["judged_by"] == "wins" else "Points",
        "own_cards": not load(source, compiled=False).card_list.is_standard,
    }


def _answer(report: "lab.Report", source: KeptSource) -> Json:
    from ...lab.commands.diagnose import MOST_EFFORT

    assert report.folder is not None
    return {
        "answered": source.studio_version,
        "basis": report.basis,
        "findings": [_for_the_page(each.as_json()) for each in [*report.findings, *report.remarks]],
        "harder": min(HARDER * report.data["effort"], MOST_EFFORT),
        "not_looked_at": report.data["not_looked_at"],
        "page": report.folder.name,
    }


def _for_the_page(finding: Json) -> Json:
    """The page has its own places for what to try next and for the game to watch.

    It has buttons where the lab names a command's flags.
    """
    points = [point for point in finding["points"] if not point.startswith(("Try next:", "Watch:"))]
    watch = finding.get("watch")
    watched = [f"In the game to watch: {watch['description']}"] if watch else []
    said = " ".join([finding["detail"], finding.get("next") or "", *points])
    return finding | {
        "detail": _without_flags(finding["detail"]),
        "next": _without_flags(finding.get("next") or ""),
        "points": [*filter(None, map(_without_flags, points)), *watched],
        "button": "train" if "guided:" in said else "harder" if "--effort" in said else None,
    }


def _without_flags(text: str) -> str:
    sentences = re.split(r"(?<=[.?]) (?=[A-Z“])", text)
    return " ".join(each for each in sentences if not re.search(r"(^|\s)--[a-z]", each))


def ratings(records: Path, versions: Versions) -> Json:
    """By version and options, the latest first. Each game is read under its own rules."""
    from ...lab.commands.people import RuleSet
    from ...lab.commands.played_games import played_game

    groups: dict[tuple[int, str], RuleSet] = {}
    for path in sorted(records.glob("*.json")):
        with suppress(DeckwrightError):
            record = record_format.read_file(path)
            has_person = any(seat.get("bot") is None for seat in record["seats"])
            if has_person and (version := versions.of_record(record, path.stat().st_mtime)):
                played, _ = played_game(path.name, record, versions.source(version))
                key = -version.number, played.rules_label
                groups.setdefault(key, RuleSet()).games.append(played)
    return {
        "groups": [
            each.as_json() | {"version": -place, "label": label}
            for (place, label), each in sorted(groups.items())
        ]
    }
