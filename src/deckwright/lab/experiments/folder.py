"""A run's folder: what the run is, each finished chunk, and at last the report."""

import hashlib
import json
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from ...compiler.layout import copied_files
from ...gamefiles.rulebook import interpret
from ...gamefiles.sources import PACKAGE
from ...kit.errors import DeckwrightError, SetupError
from ..variants import changed_options
from .chunks import Chunk, Piece, Rows

FORMAT = "deckwright-run"
VERSION = 1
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
    """Another version played this folder's games, and not all that are needed."""


def digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


@cache
def code_digest() -> str:
    """Changes whenever a release could play a chunk differently."""
    files = [*copied_files(), *sorted(PACKAGE.glob("engine/players/*.py"))]
    files += [Path(__file__).with_name(name) for name in ("chunks.py", "traits.py")]
    playing = ("playing", "probes", "bluffs", "pieces", "training")
    files += [PACKAGE / f"lab/diagnosis/{name}.py" for name in playing]
    files += sorted(PACKAGE.glob("training/*.py"))
    return digest([file.read_text(encoding="utf-8") for file in files])


class RunFolder:
    """Claims a folder that is new, empty or this same run's. `key` tells one run from another.

    `code` tells what plays the games. Nothing is added to, or changed in, the games of other code.
    """

    def __init__(self, path: Path, key: str, command: str, code: str) -> None:
        from filelock import FileLock, Timeout

        self.path = path
        manifest = {"format": FORMAT, "version": VERSION, "key": key, "command": command}
        self._manifest = json.dumps(manifest | {"code": [code]}, indent=2) + "\n"
        self._lock = FileLock(path / LOCK, timeout=0)
        self._check(key, command)
        try:
            path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise SetupError(f"{path} is in use by a run that is still going") from None
        except OSError as error:
            raise SetupError(f"cannot write to {path}: {error.strerror}") from None
        try:
            players = self._check(key, command)
            self.from_another_version = bool(code) and players not in ([], [code])
            self._is_mixed = self.from_another_version and len(players) > 1
            self.write(MANIFEST, self._manifest)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._lock.release()

    def set_aside(self) -> Path:
        """Move another version's run to a folder within this one, and begin an empty run."""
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
        self.from_another_version = self._is_mixed = False
        self.write(MANIFEST, self._manifest)
        return kept

    def runs_set_aside(self) -> list[str]:
        return sorted(path.parent.name for path in self.path.glob(f"{SET_ASIDE}*/{MANIFEST}"))

    def saved(self, chunk: Chunk | Piece, prefix: str = "") -> Rows | None:
        """None if the chunk has not been saved, or has been damaged since, and may be played."""
        rows = None if self._is_mixed else self._read(chunk, _name(chunk, prefix))
        if rows is None and self.from_another_version:
            raise GamesMissing
        return rows

    def _read(self, chunk: Chunk | Piece, name: str) -> Rows | None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            with pq.ParquetFile(self.path / name, page_checksum_verification=True) as file:
                table = file.read(use_threads=False)
        except (OSError, pa.ArrowException):
            return None
        rows = {name: table[name].to_numpy() for name in table.column_names}
        return rows if table.num_rows == chunk.games else None

    def save(self, chunk: Chunk | Piece, rows: Rows, prefix: str = "") -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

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
        partial = path.with_name(f".{path.name}.{threading.get_ident()}.partial")
        try:
            path.parent.mkdir(exist_ok=True)
            try:
                yield partial
                if not (self.from_another_version and path.exists()):
                    partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as error:
            raise DeckwrightError(f"cannot write {path}: {error.strerror or error}") from None

    def _check(self, key: str, command: str) -> list[str]:
        """Refuses any other folder. Returns the digests of the releases that have played here."""
        elsewhere = "choose another folder with --out"
        try:
            names = [entry.name for entry in self.path.iterdir()]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise SetupError(f"cannot use {self.path} as a folder: {error.strerror}") from None
        if all(name in LITTER or name.endswith(".partial") for name in names):
            return []
        manifest = _read_manifest(self.path / MANIFEST)
        if manifest is None:
            raise SetupError(f"{self.path} already holds other files; {elsewhere}")
        if manifest["version"] > VERSION:
            raise SetupError(f"{self.path} is from a newer Deckwright; upgrade, or {elsewhere}")
        if manifest["key"] != key and manifest["command"] == command:
            raise SetupError(
                f"{self.path} holds another run, from before the game or a bot was changed; "
                + elsewhere
            )
        if manifest["key"] != key:
            raise SetupError(
                f"{self.path} holds another run, of {manifest['command'][:300]!r}; {elsewhere}"
            )
        return [str(code) for code in manifest["code"]]


def _read_manifest(path: Path) -> dict[str, Any] | None:
    try:
        with path.open("rb") as file:
            manifest = json.loads(file.read(LARGEST_MANIFEST))
    except (OSError, ValueError, RecursionError):
        return None
    match manifest:
        case {"format": "deckwright-run", "version": int(version)} if version > VERSION:
            return dict(manifest)
        case {"format": "deckwright-run", "version": 1, "key": _, "command": str(), "code": list()}:
            return dict(manifest)
    return None


def _name(chunk: Chunk | Piece, prefix: str) -> str:
    if not isinstance(chunk, Chunk):
        return f"chunks/{chunk.name}.parquet"
    run = chunk.run
    # Only the rules that were set count, so that an option added later changes no name.
    rules = changed_options(interpret(run.source), run.rules)
    bots = [str(bot) for bot in run.bots]
    facts = rules, bots, run.seed, run.rotate, run.luck, run.ignored, astuple(chunk.sample)
    key = digest(*facts, *run.sides, *["traits"] * chunk.traits)
    return f"chunks/{prefix}{key}-{chunk.first_deal}-{chunk.deals}.parquet"
