"""Every save that could be played, kept on disk under its number."""

import json
import re
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from ..engine.present.events import Json
from ..engine.present.faces.pictures import MEDIA_TYPES
from ..engine.records.files import replace_bytes, replace_text
from ..gamefiles.data_files import read_data_file
from ..gamefiles.sources import RULES, GameSource, SourceFile, code_of, strategies_path
from ..gamefiles.version import VersionFiles, shared
from ..kit.errors import SetupError
from ..table.limits import Refusal
from .differences import differences, in_brief
from .drafts import Draft, digest_of

FORMAT = 2
INDEX = "versions.json"


@dataclass(frozen=True)
class SavedVersion:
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
    # The files that the game reads from its folder. The first format kept none.
    data: tuple[str, ...] | None = None

    @property
    def label(self) -> str:
        return f"version {self.number}"


@dataclass(frozen=True)
class KeptSource(GameSource):
    """Errors and records name the designer's own file. Its look and page come from the copy."""

    copy: Path = Path()

    @property
    def path(self) -> Path:
        return self.copy / super().path.name


class Versions:
    """Those of the game that `find_game` calls `name`, whose file or folder is `path`."""

    def __init__(self, folder: Path, name: str, path: Path) -> None:
        self.folder = folder
        self.all: list[SavedVersion] = []
        self.pinned: int | None = None
        # By version and then by bot: the error that stopped its games.
        self.faults: dict[int, dict[str, Json]] = {}
        if (folder / INDEX).exists():
            self._read_index()
        else:
            self._list_copies(name, path)

    @property
    def latest(self) -> SavedVersion | None:
        return self.all[-1] if self.all else None

    def baselines(self) -> list[SavedVersion]:
        """What to compare the latest with, in order: a pinned version, then the newest."""
        return sorted(self.all[-2::-1], key=lambda version: version.number != self.pinned)

    def fault_of(self, version: SavedVersion, bot: str) -> Json | None:
        return self.faults.get(version.number, {}).get(bot)

    def note_fault(self, version: SavedVersion, bot: str, fault: Json | None) -> None:
        """None says that its games have now been played through."""
        if fault != self.fault_of(version, bot):
            others = {k: v for k, v in self.faults.get(version.number, {}).items() if k != bot}
            self.faults[version.number] = others | ({bot: fault} if fault else {})
            # Unsaved, it is only found out again after a restart.
            with suppress(OSError):
                self._write_index(self.all, self.pinned)

    def numbered(self, number: int) -> SavedVersion:
        if not 0 < number <= len(self.all):
            raise Refusal("missing", f"there is no version {number}")
        return self.all[number - 1]

    def of_record(self, record: Json, written: float | None = None) -> SavedVersion | None:
        """The version that was played.

        A record from outside the studio, or from its first release, has no number. It goes to the
        last version with its files that was saved before the record was `written`.
        """
        game = record["game"]
        if game.get("source"):
            fitting = [version for version in self.all if version.rules_hash == game["source"]]
        else:
            # A built-in game's record has only its name.
            fitting = [version for version in self.all if version.name == game["name"]]
        for version in fitting:
            if (version.number, version.name) == (game.get("studio_version"), game["name"]):
                return version
        if game.get("identity"):
            fitting = [version for version in fitting if self._has(version, game["identity"])]
        earlier = [version for version in fitting if written is None or version.saved <= written]
        return earlier[-1] if earlier else next(iter(fitting), None)

    def _has(self, version: SavedVersion, identity: str) -> bool:
        try:
            return self.source(version).files.had_record_digest(identity)
        except Refusal:
            return False

    def pin(self, number: int | None) -> None:
        """A version whose games have failed gets another try."""
        if number:
            self.faults.pop(self.numbered(number).number, None)
        self._write_index(self.all, number)

    def add(self, draft: Draft, cards: list[Json]) -> SavedVersion:
        source = draft.source
        version = SavedVersion(
            len(self.all) + 1,
            time.time(),
            draft.digest,
            source.rules_hash,
            source.name,
            str(source.rules.path),
            str(source.strategies.path) if source.strategies else None,
            source.in_folder,
            data=tuple(draft.data),
        )
        if (copy := self.copy_of(version)).exists():
            # The index may be older than the copies, so this may be somebody's only one.
            names = (copy.with_name(f"{copy.name}-unlisted-{number}") for number in count(1))
            copy.rename(next(path for path in names if not path.exists()))
        for name, data in draft.files.items():
            replace_bytes(copy / name, data)
        replace_text(self._cards_file(version), json.dumps(cards))
        self._write_index([*self.all, self._with_edit(version, self.latest)], self.pinned)
        return self.all[-1]

    def complete_latest(self, draft: Draft) -> None:
        """Give it the files that it has since been seen to read, if they were there when saved."""
        if (latest := self.latest) is None or latest.digest == draft.digest:
            return
        kept = self._files(latest)
        if not kept or not kept.items() < draft.files.items():
            return
        added = draft.files.keys() - kept.keys()
        if all(_last_changed(draft.source.path.parent / name) < latest.saved for name in added):
            for name in added:
                replace_bytes(self.copy_of(latest) / name, draft.files[name])
            whole = replace(latest, digest=draft.digest, data=tuple(draft.data))
            self._write_index([*self.all[:-1], whole], self.pinned)

    def copy_of(self, version: SavedVersion) -> Path:
        return self.folder / f"v{version.number}"

    def source(self, version: SavedVersion) -> KeptSource:
        home, copy = Path(version.rules).parent, self.copy_of(version)
        folder = copy / home.name if version.in_folder else copy

        def kept(path: str) -> SourceFile:
            try:
                return SourceFile(Path(path), (folder / Path(path).name).read_bytes().decode())
            except (OSError, UnicodeError):
                raise Refusal("missing", f"the copy of {version.label} has been lost") from None

        rules = kept(version.rules)
        strategies = kept(version.strategies) if version.strategies else None
        looks = [f"look/{path.name}" for path in sorted(folder.glob("look/*.py"))]
        data = [read_data_file(folder, name) for name in version.data or looks]
        files = VersionFiles(home, code_of(rules, strategies), data, version.data is not None)
        return KeptSource(
            version.name, rules, strategies, version.in_folder, shared(files), version.number, copy
        )

    def changes(self, old: SavedVersion, new: SavedVersion) -> list[Json]:
        before, after = self._cards(old), self._cards(new)
        cards = None if before is None or after is None else (before, after)
        return differences(self._files(old), self._files(new), cards)

    def _cards_file(self, version: SavedVersion) -> Path:
        return self.folder / "cards" / f"v{version.number}.json"

    def _cards(self, version: SavedVersion) -> list[Json] | None:
        """Without them, the files' own differences must do."""
        with suppress(OSError, ValueError):
            return list(json.loads(self._cards_file(version).read_bytes()))
        return None

    def _with_edit(self, version: SavedVersion, before: SavedVersion | None) -> SavedVersion:
        return replace(version, edit=in_brief(self.changes(before, version))) if before else version

    def _files(self, version: SavedVersion) -> dict[str, bytes]:
        copy = self.copy_of(version)
        return {
            path.relative_to(copy).as_posix(): path.read_bytes()
            for path in sorted(copy.rglob("*"))
            if path.is_file() and "__pycache__" not in path.relative_to(copy).parts
        }

    def _list_copies(self, name: str, path: Path) -> None:
        """Without an index, the copies themselves say which versions there are."""
        names = (re.fullmatch("v([0-9]{1,5})", copy.name) for copy in self.folder.glob("v*"))
        last = max((int(found[1]) for found in names if found), default=0)
        rules = path / RULES if path.is_dir() else path
        for number in range(1, last + 1):
            blank = SavedVersion(number, 0, "", "", name, str(rules), None, path.is_dir())
            self.all.append(self._with_edit(self._described(blank), self.latest))
        if self.all:
            self._write_index(self.all, None)

    def _described(self, version: SavedVersion) -> SavedVersion:
        rules, files = Path(version.rules), self._files(version)
        inside = f"{rules.parent.name}/" if version.in_folder else ""
        names = [name.removeprefix(inside) for name in files]
        if rules.name not in names:
            return version
        strategies = strategies_path(rules, version.in_folder)
        not_data = (rules.name, strategies.name, rules.with_suffix(".md").name)
        version = replace(
            version,
            saved=(self.copy_of(version) / inside / rules.name).stat().st_mtime,
            digest=digest_of(files),
            strategies=str(strategies) if strategies.name in names else None,
            data=tuple(
                name
                for name in names
                if name not in not_data and Path(name).suffix.lower() not in MEDIA_TYPES
                if name.endswith(".py") or not name.startswith("look/")
            ),
        )
        return replace(version, rules_hash=self.source(version).rules_hash)

    def _read_index(self) -> None:
        path = self.folder / INDEX
        try:
            index = json.loads(path.read_bytes())
            if index["format"] <= FORMAT:
                self.all = [_read_entry(**entry) for entry in index["versions"]]
                self.pinned = index["pinned"]
                self.faults = {
                    int(n): dict(each) for n, each in dict(index.get("faults", {})).items()
                }
                return
        except (OSError, ValueError, LookupError, TypeError):
            raise SetupError(
                f"{path} is damaged; delete it, and the studio will list the versions again"
            ) from None
        raise SetupError(f"{path} is from a newer Deckwright; upgrade to open it")

    def _write_index(self, versions: list[SavedVersion], pinned: int | None) -> None:
        entries = list(map(asdict, versions))
        index = {"format": FORMAT, "pinned": pinned, "versions": entries, "faults": self.faults}
        replace_text(self.folder / INDEX, json.dumps(index, indent=1))
        self.all, self.pinned = versions, pinned


def _read_entry(data: list[str] | None = None, **entry: Any) -> SavedVersion:
    return SavedVersion(**entry, data=None if data is None else tuple(data))


def _last_changed(path: Path) -> float:
    """A file that is moved into place keeps the first of these times."""
    found = path.stat()
    return max(found.st_mtime, found.st_ctime)
