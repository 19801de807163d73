"""What differs between the files of two versions."""

import difflib
from collections.abc import Mapping
from contextlib import suppress

from ..engine.present.events import Json
from ..kit.errors import SetupError
from ..kit.text import decoded

MOST_LINES_SHOWN = 400
LONGEST_LINE = 300
# Matching lines takes time that grows with the square of their number.
MOST_LINES_MATCHED = 5_000
TEXTS = (".py", ".md", ".js", ".css", ".txt", ".csv", ".tsv", ".json", ".toml", ".yaml", ".yml")


def differences(before: Mapping[str, bytes], after: Mapping[str, bytes]) -> list[Json]:
    """For each file that differs, its changed lines among their neighbours."""
    changed = []
    for name in sorted({*before, *after}, key=lambda n: (n.count("/"), n[-3:] != ".py", n)):
        if before.get(name) == after.get(name):
            continue
        lines = []
        if name.lower().endswith(TEXTS):
            with suppress(SetupError):
                lines = _changed_lines(
                    *(decoded(files.get(name, b"")) for files in (before, after))
                )
        cut = max(0, len(lines) - MOST_LINES_SHOWN)
        changed.append({"file": name, "lines": lines[:MOST_LINES_SHOWN], "cut": cut})
    return changed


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
    for kind, words in (("added", "{}"), ("removed", "without {}")):
        for name, line in ((file["file"], line) for file in changes for line in file["lines"]):
            if line["kind"] == kind and line["text"].strip():
                edit = words.format(line["text"].strip())
                # A line of data says little by itself.
                return edit if name.endswith(".py") else f"{name.rpartition('/')[2]}: {edit}"
    return ", ".join(file["file"] for file in changes)
