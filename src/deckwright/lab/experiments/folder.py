"""A run's folder: what the run is, each finished chunk, and at last the report."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...compiler.layout import copied_files
from ...engine.records.files import make_folder, replacing
from ...gamefiles.rulebook import interpret
from ...gamefiles.sources import PACKAGE
from ...kit.errors import DeckwrightError, SetupError
from ..variants import changed_options
from .chunks import Chunk, Rows

FORMAT = "deckwright-run"
VERSION = 2
MANIFEST = "run.json"
LOCK = ".lock"
LARGEST_MANIFEST = 1_000_000
# What a file manager leaves behind does not make a folder somebody else's.
LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", LOCK)

# All that a run writes, beside its manifest.
WRITTEN = (
    *("results.json", "report.html", "games.parquet", "games.csv", "rules.toml"),
    *("records", "faults", "chunks"),
)
SET_ASIDE = "earlier-"


class GamesMissing(Exception):
    """Another release played this folder's games, and not all that are needed."""


def digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


@cache
def code_digest() -> str:
    """Changes whenever a release could play a chunk differently."""
    files = [*copied_files(), *sorted(PACKAGE.glob("engine/players/*.py"))]
    files += sorted([*Path(__file__).parent.glob("*.py"), *PACKAGE.glob("training/*.py")])
    return digest([file.read_text(encoding="utf-8") for file in files])


@dataclass(frozen=True)
class RunIdentity:
    """`key` tells what a run asks, and `release` which code of ours plays its games.

    `versions` gives those of its games and bots, which grow when a game opens another file.
    `former_key` is what version 1 of the folder had for both, if that would have told them apart.
    """

    key: str
    command: str
    release: str = ""
    versions: Callable[[], list[str]] = list
    former_key: str | None = None


class RunFolder:
    """Claims a folder that is new, empty or this same command's.

    Nothing is added to, or changed in, the games of another release. Those of a game or a bot
    that has changed since are set aside.
    """

    def __init__(self, path: Path, identity: RunIdentity) -> None:
        from filelock import FileLock, Timeout

        self.path, self._identity = path, identity
        self.from_another_release = self._is_mixed = False
        # Where this command moved the games that it found here, if it did.
        self.set_aside_in: Path | None = None
        self._written_versions: list[str] | None = None
        # By name: whether each chunk was here already.
        self._was_saved: dict[str, bool] = {}
        self._lock = FileLock(path / LOCK, timeout=0)
        self._check()
        try:
            make_folder(path)
            self._lock.acquire()
        except Timeout:
            raise SetupError(f"{path} is in use by a run that is still going") from None
        except OSError as error:
            raise SetupError(f"cannot write to {path}: {error.strerror}") from None
        try:
            if (manifest := self._check()) and not self._is_same_run(manifest):
                self.set_aside()
            elif manifest and identity.release:
                self.from_another_release = manifest["code"] != [identity.release]
                self._is_mixed = len(manifest["code"]) > 1
            self._write_manifest()
        except BaseException:
            self.close()
            raise

    @property
    def share_reused(self) -> float:
        """Of the chunks that this command has asked for."""
        return sum(self._was_saved.values()) / max(len(self._was_saved), 1)

    def close(self) -> None:
        self._lock.release()

    def set_aside(self) -> None:
        """Move what is here to a folder within this one, and begin an empty run."""
        names = (self.path / f"{SET_ASIDE}{number}" for number in count(1))
        kept = next(path for path in names if not path.exists())
        try:
            kept.mkdir()
            # The old manifest stays until its games have gone, in case this is cut short.
            shutil.copy2(self.path / MANIFEST, kept)
            for name in WRITTEN:
                if (self.path / name).exists():
                    (self.path / name).rename(kept / name)
        except OSError as error:
            raise DeckwrightError(f"cannot write to {self.path}: {error.strerror}") from None
        self.from_another_release = self._is_mixed = False
        self.set_aside_in, self._written_versions, self._was_saved = kept, None, {}
        self._write_manifest()

    def runs_set_aside(self) -> list[str]:
        return sorted(path.parent.name for path in self.path.glob(f"{SET_ASIDE}*/{MANIFEST}"))

    def saved(self, chunk: Chunk, prefix: str = "") -> Rows | None:
        """None if the chunk has not been saved, or has been damaged since, and may be played."""
        name = _name(chunk, prefix)
        rows = None if self._is_mixed else self._read(chunk, name)
        if rows is None and self.from_another_release:
            raise GamesMissing
        self._was_saved.setdefault(name, rows is not None)
        return rows

    def _read(self, chunk: Chunk, name: str) -> Rows | None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            with pq.ParquetFile(self.path / name, page_checksum_verification=True) as file:
                table = file.read(use_threads=False)
        except (OSError, pa.ArrowException):
            return None
        rows = {name: table[name].to_numpy() for name in table.column_names}
        return rows if table.num_rows == chunk.games else None

    def save(self, chunk: Chunk, rows: Rows, prefix: str = "") -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        # The chunk may have read a file that the manifest does not cover yet.
        self._write_manifest()
        with self.writing(_name(chunk, prefix)) as path:
            pq.write_table(pa.table(rows), path, write_statistics=False, write_page_checksum=True)

    def write(self, name: str, text: str) -> Path:
        with self.writing(name) as path:
            path.write_text(text, encoding="utf-8", newline="")
        return self.path / name

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        """Yields a path to write to. The file then appears under its name whole, or not at all."""
        path = self.path / name
        try:
            if self.from_another_release and path.exists():
                with TemporaryDirectory() as elsewhere:
                    yield Path(elsewhere, path.name)
            else:
                with replacing(path) as partial:
                    yield partial
        except OSError as error:
            raise DeckwrightError(f"cannot write {path}: {error.strerror or error}") from None

    def _write_manifest(self) -> None:
        identity, versions = self._identity, self._identity.versions()
        if versions != self._written_versions:
            manifest = {"format": FORMAT, "version": VERSION, "key": identity.key}
            manifest |= {"command": identity.command, "code": [identity.release]}
            self.write(MANIFEST, json.dumps(manifest | {"versions": versions}, indent=2) + "\n")
            self._written_versions = versions

    def _is_same_run(self, manifest: dict[str, Any]) -> bool:
        identity = self._identity
        if manifest["version"] == 1:
            return bool(manifest["key"] == identity.former_key)
        return (manifest["key"], manifest.get("versions")) == (identity.key, identity.versions())

    def _check(self) -> dict[str, Any] | None:
        """Refuses any other folder. Returns the manifest, unless the folder is new."""
        elsewhere = "choose another folder with --out"
        try:
            names = [entry.name for entry in self.path.iterdir()]
        except FileNotFoundError:
            return None
        except OSError as error:
            raise SetupError(f"cannot use {self.path} as a folder: {error.strerror}") from None
        if all(name in LITTER or name.endswith(".partial") for name in names):
            return None
        manifest = _read_manifest(self.path / MANIFEST)
        if manifest is None:
            raise SetupError(f"{self.path} already holds other files; {elsewhere}")
        if manifest["version"] > VERSION:
            raise SetupError(f"{self.path} is from a newer Deckwright; upgrade, or {elsewhere}")
        if manifest["command"] != self._identity.command and not self._is_same_run(manifest):
            raise SetupError(
                f"{self.path} holds another run, of {manifest['command'][:300]!r}; {elsewhere}"
            )
        return manifest


def _read_manifest(path: Path) -> dict[str, Any] | None:
    try:
        with path.open("rb") as file:
            manifest = json.loads(file.read(LARGEST_MANIFEST))
    except (OSError, ValueError, RecursionError):
        return None
    match manifest:
        case {"format": "deckwright-run", "version": int(version)} if version > VERSION:
            return dict(manifest)
        case {"format": "deckwright-run", "key": _, "command": str(), "code": list()}:
            return dict(manifest) if manifest.get("version") in (1, 2) else None
    return None


def _name(chunk: Chunk, prefix: str) -> str:
    run = chunk.run
    # Only the rules that were set count, so that an option added later changes no name.
    rules = changed_options(interpret(run.source), run.rules)
    bots = [str(bot) for bot in run.bots]
    facts = rules, bots, run.seed, run.rotate, run.luck, run.ignored
    key = digest(*facts, *chunk.experiment.facts(run))
    return f"chunks/{prefix}{key}-{chunk.first_deal}-{chunk.deals}.parquet"
