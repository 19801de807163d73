"""Every save that could be played, kept on disk under its number."""

import difflib
import json
import shutil
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ..engine.present.events import Json
from ..gamefiles.sources import SourceFile, code_of
from ..gamefiles.version import VersionFiles, shared
from ..kit.errors import SetupError
from ..table.limits import Refusal
from .drafts import Draft, KeptSource

FORMAT = 1
INDEX = "versions.json"
MOST_LINES_SHOWN = 400
LONGEST_LINE = 300
TEXTS = (".py", ".md", ".js", ".css")


@dataclass(frozen=True)
class Version:
    """`rules` and `strategies` are where the designer keeps those files."""

    number: int
    saved: float
    digest: str
    rules_hash: str
    name: str
    rules: str
    strategies: str | None
    in_folder: bool
    # The first line that this save changed.
    edit: str = ""

    @property
    def label(self) -> str:
        return f"version {self.number}"


class Versions:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.all: list[Version] = []
        self.pinned: int | None = None
        if (folder / INDEX).exists():
            self._read_index()

    @property
    def latest(self) -> Version | None:
        return self.all[-1] if self.all else None

    @property
    def baseline(self) -> Version | None:
        """What the latest is compared with: the pinned version, or else the one before."""
        if self.pinned and self.pinned < len(self.all):
            return self.numbered(self.pinned)
        return self.all[-2] if len(self.all) > 1 else None

    def numbered(self, number: int) -> Version:
        if not 0 < number <= len(self.all):
            raise Refusal("missing", f"there is no version {number}")
        return self.all[number - 1]

    def of_record(self, record: Json) -> Version | None:
        """The latest one with a record's rules. A built-in game's record has only its name."""
        name, rules_hash = record["game"]["name"], record["game"].get("source")
        for version in reversed(self.all):
            if rules_hash == version.rules_hash or (not rules_hash and name == version.name):
                return version
        return None

    def pin(self, number: int | None) -> None:
        self._write_index(self.all, number and self.numbered(number).number)

    def stage(self, draft: Draft) -> Version:
        """Copy a draft's files to the next number's place. Only `accept` makes it a version."""
        source = draft.source
        version = Version(
            len(self.all) + 1,
            time.time(),
            draft.digest,
            source.rules_hash,
            source.name,
            str(source.rules.path),
            str(source.strategies.path) if source.strategies else None,
            source.in_folder,
        )
        shutil.rmtree(self.copy_of(version), ignore_errors=True)
        for name, data in draft.files.items():
            path = self.copy_of(version) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return version

    def accept(self, version: Version) -> None:
        if self.latest:
            version = replace(version, edit=_in_brief(self.changes(self.latest, version)))
        self._write_index([*self.all, version], self.pinned)

    def copy_of(self, version: Version) -> Path:
        return self.folder / f"v{version.number}"

    def source(self, version: Version) -> KeptSource:
        copy, home = self.copy_of(version), Path(version.rules).parents[version.in_folder]

        def kept(path: str) -> SourceFile:
            try:
                return SourceFile(
                    Path(path), (copy / Path(path).relative_to(home)).read_bytes().decode()
                )
            except (OSError, UnicodeError):
                raise Refusal("missing", f"the copy of {version.label} has been lost") from None

        strategies = kept(version.strategies) if version.strategies else None
        rules = kept(version.rules)
        files = shared(VersionFiles(rules.path.parent, code_of(rules, strategies), [], True))
        return KeptSource(version.name, rules, strategies, version.in_folder, files, copy)

    def changes(self, old: Version, new: Version) -> list[Json]:
        """For each file that differs, its changed lines among their neighbours."""
        before, after = self._files(old), self._files(new)
        changed = []
        for name in sorted(before | after, key=lambda name: (name.count("/"), name[-3:] != ".py")):
            if before.get(name) != after.get(name):
                texts = [files.get(name, b"").decode(errors="replace") for files in (before, after)]
                lines = _changed_lines(*texts) if name.endswith(TEXTS) else []
                cut = max(0, len(lines) - MOST_LINES_SHOWN)
                changed.append({"file": name, "lines": lines[:MOST_LINES_SHOWN], "cut": cut})
        return changed

    def _files(self, version: Version) -> dict[str, bytes]:
        copy = self.copy_of(version)
        return {
            path.relative_to(copy).as_posix(): path.read_bytes()
            for path in sorted(copy.rglob("*"))
            if path.is_file() and "__pycache__" not in path.relative_to(copy).parts
        }

    def _read_index(self) -> None:
        path = self.folder / INDEX
        try:
            index = json.loads(path.read_bytes())
            if index["format"] <= FORMAT:
                self.all = [Version(**entry) for entry in index["versions"]]
                self.pinned = index["pinned"]
                return
        except (OSError, ValueError, LookupError, TypeError):
            raise SetupError(f"{path} is damaged; move its folder away to start afresh") from None
        raise SetupError(f"{path} is from a newer Deckwright; upgrade to open it")

    def _write_index(self, versions: list[Version], pinned: int | None) -> None:
        index = {"format": FORMAT, "pinned": pinned, "versions": list(map(asdict, versions))}
        fresh = self.folder / f"{INDEX}.new"
        fresh.write_text(json.dumps(index, indent=1))
        fresh.replace(self.folder / INDEX)
        self.all, self.pinned = versions, pinned


def _changed_lines(old: str, new: str) -> list[Json]:
    before, after = old.split("\n"), new.split("\n")
    lines: list[Json] = []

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


def _in_brief(changes: list[Json]) -> str:
    for kind, words in (("added", "{}"), ("removed", "without {}")):
        for line in (line for file in changes for line in file["lines"]):
            if line["kind"] == kind and line["text"].strip():
                return words.format(line["text"].strip())
    return ", ".join(file["file"] for file in changes)
