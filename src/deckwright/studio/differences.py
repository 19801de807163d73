"""What differs between the files of two versions."""

import difflib
from collections.abc import Mapping
from contextlib import suppress

from ..engine.present.events import Json
from ..kit.card_rows import LIST_ENDINGS
from ..kit.errors import SetupError
from ..kit.text import decoded
from .card_changes import card_changes

CARDS = "The cards"
MOST_LINES_SHOWN = 400
LONGEST_LINE = 300
# Matching lines takes time that grows with the square of their number.
MOST_LINES_MATCHED = 5_000
TEXTS = (".py", ".md", ".js", ".css", ".txt", ".csv", ".tsv", ".json", ".toml", ".yaml", ".yml")


def differences(
    before: Mapping[str, bytes],
    after: Mapping[str, bytes],
    cards: tuple[list[Json], list[Json]] | None = None,
) -> list[Json]:
    """The cards that differ, and for each file that does, its changed lines among their neighbours.

    A list's own lines are `folded` away when its cards tell the story.
    """
    changed = []
    card_lines = card_changes(*cards) if cards else []
    for name in sorted({*before, *after}, key=lambda n: (n.count("/"), n[-3:] != ".py", n)):
        if before.get(name) == after.get(name):
            continue
        lines = []
        if name.lower().endswith(TEXTS):
            with suppress(SetupError):
                lines = _changed_lines(
                    *(decoded(files.get(name, b"")) for files in (before, after))
                )
        is_list = name.lower().endswith(LIST_ENDINGS)
        if is_list and cards and cards[1] and not (lines or card_lines):
            lines = [{"kind": "same", "number": None, "text": "No card has changed."}]
        changed.append(_change(name, lines, folded=is_list and bool(card_lines)))
    return [_change(CARDS, card_lines), *changed] if card_lines else changed


def _change(name: str, lines: list[Json], folded: bool = False) -> Json:
    cut = max(0, len(lines) - MOST_LINES_SHOWN)
    return {"file": name, "lines": lines[:MOST_LINES_SHOWN], "cut": cut, "folded": folded}


def _changed_lines(old: str, new: str) -> list[Json]:
    before, after = old.split("\n"), new.split("\n")
    lines: list[Json] = []
    if max(len(before), len(after)) > MOST_LINES_MATCHED:
        return lines

    def add(kind: str, text: list[str], first: int, end: int) -> None:
        lines.extend(
            {"kind": kind, "number": at + 1, "text": text[at][:LONGEST_LINE]}
            for at in range(first, end)
        )

    for group in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(1):
        if lines:
            lines.append({"kind": "gap", "number": None, "text": ""})
        for way, old_first, old_end, new_first, new_end in group:
            if way != "equal":
                add("removed", before, old_first, old_end)
            add("same" if way == "equal" else "added", after, new_first, new_end)
    return lines


def in_brief(changes: list[Json]) -> str:
    if changes and changes[0]["file"] == CARDS:
        first = changes[0]["lines"][0]
        words = {"added": "with ", "removed": "without "}.get(first["kind"], "")
        return f"{words}{first['text']}"[:LONGEST_LINE]
    for kind, words in (("added", "{}"), ("removed", "without {}")):
        for name, line in ((file["file"], line) for file in changes for line in file["lines"]):
            if line["kind"] == kind and line["text"].strip():
                edit = words.format(line["text"].strip())
                # A line of data says little by itself.
                return edit if name.endswith(".py") else f"{name.rpartition('/')[2]}: {edit}"
    return ", ".join(file["file"] for file in changes)
