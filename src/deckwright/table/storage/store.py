"""Tables in SQLite. Each call is one transaction, committed before it returns."""

import json
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ...engine.present.events import Json
from ...engine.records import record_format
from ...kit.errors import RecordError
from ..limits import ABANDONED_AFTER_DAYS, Refusal
from .occupants import Occupant

DAY = 24 * 60 * 60
# Noting the time of every play would double what is written.
TOUCH_SECONDS = 10
# With fewer bytes free than this, any failure to write is put down to the disk.
NEARLY_FULL = 64_000
# The notes that say what a game was called and how it ended, whatever becomes of its rules.
TITLE = "title"
RESULT = "result"

# The name under which a stored table has its occupants.
_OCCUPANTS_KEY = "chairs"
_SAVE_NOTE = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)"
# A database of version N has run the first N of these. Add to the list; never edit it.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        opening TEXT NOT NULL,
        details TEXT NOT NULL
    );
    CREATE TABLE progress (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        finished INTEGER NOT NULL,
        touched REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE plays (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        steps TEXT NOT NULL,
        trace TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE notes (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (table_id, name)
    );
    """,
]


@dataclass(frozen=True)
class Details:
    """All about a table that is not its game."""

    host: str
    occupants: list[Occupant]
    started: bool
    # "new", "rematch", "same-deal", "position", "lesson", or "record" for one that was uploaded.
    origin: str = "new"
    # How many cards of the finale have been turned.
    turned: int = 0
    sequel: Json | None = None
    feedback: list[Json] = field(default_factory=list)


@dataclass(frozen=True)
class Play:
    """`number` counts the moves before it, and `trace` is the position's after it."""

    number: int
    seat: int
    steps: list[str]
    trace: str


@dataclass(frozen=True)
class StoredResult:
    winners: list[int]
    scores: list[int | float]
    outcome: str


@dataclass(frozen=True)
class Saved:
    """`opening` is the record of the game as it stood when the table was made."""

    opening: Json
    details: Details
    plays: list[Play]
    notes: Json = field(default_factory=dict)
    # When the latest play was made, to within TOUCH_SECONDS while the game goes on.
    touched: float | None = None


_SAVED = TypeAdapter(Saved)
_RESULT: TypeAdapter[StoredResult | None] = TypeAdapter(StoredResult | None)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        with _explained(path):
            self.connection = sqlite3.connect(path, timeout=1)
            version = self.connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(MIGRATIONS):
                raise Refusal("storage", f"{path} is from a newer Deckwright; upgrade to open it")
            self.connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            )
            for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
                self.connection.executescript(
                    f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;"
                )

    def close(self) -> None:
        # Closing alone would leave the latest games in the log, if a backup had the file open.
        with suppress(sqlite3.Error):
            self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.connection.close()

    def add_table(self, table_id: str, saved: Saved, finished: bool) -> None:
        with self._transaction() as sql:
            row = table_id, json.dumps(saved.opening), _details_text(saved.details)
            sql.execute("INSERT INTO tables VALUES (?, ?, ?)", row)
            sql.execute("INSERT INTO progress VALUES (?, ?, ?)", (table_id, finished, time.time()))
            for name, value in saved.notes.items():
                sql.execute(_SAVE_NOTE, (table_id, name, json.dumps(value)))

    def save_note(self, table_id: str, name: str, value: object) -> None:
        with self._transaction() as sql:
            sql.execute(_SAVE_NOTE, (table_id, name, json.dumps(value)))

    def save_details(self, table_id: str, details: Details) -> None:
        with self._transaction() as sql:
            row = _details_text(details), table_id
            sql.execute("UPDATE tables SET details = ? WHERE id = ?", row)

    def add_play(self, table_id: str, play: Play, notes: Json) -> None:
        with self._transaction() as sql:
            for name, value in notes.items():
                sql.execute(_SAVE_NOTE, (table_id, name, json.dumps(value)))
            row = table_id, play.number, play.seat, json.dumps(play.steps), play.trace
            sql.execute("INSERT INTO plays VALUES (?, ?, ?, ?, ?)", row)
            touch = "UPDATE progress SET touched = ? WHERE table_id = ? AND touched < ?"
            now = time.time()
            sql.execute(touch, (now, table_id, now if RESULT in notes else now - TOUCH_SECONDS))

    def mark_finished(self, table_id: str) -> None:
        with self._transaction() as sql:
            sql.execute("UPDATE progress SET finished = 1 WHERE table_id = ?", (table_id,))

    def is_finished(self, table_id: str) -> bool:
        with self._transaction() as sql:
            query = "SELECT 1 FROM progress WHERE table_id = ? AND NOT finished"
            return sql.execute(query, (table_id,)).fetchone() is None

    def remove(self, table_id: str) -> None:
        with self._transaction() as sql:
            sql.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def holds(self, table_id: str) -> bool:
        with self._transaction() as sql:
            query = "SELECT 1 FROM tables WHERE id = ?"
            return sql.execute(query, (table_id,)).fetchone() is not None

    def load(self, table_id: str) -> Saved | None:
        with self._transaction() as sql:
            # As bytes, so that text that is no longer UTF-8 counts as this table's damage.
            query = """SELECT CAST(opening AS BLOB), CAST(details AS BLOB), touched
                FROM tables LEFT JOIN progress ON table_id = id WHERE id = ?"""
            row = sql.execute(query, (table_id,)).fetchone()
            query = """SELECT number, seat, CAST(steps AS BLOB), trace
                FROM plays WHERE table_id = ? ORDER BY 1"""
            plays = sql.execute(query, (table_id,)).fetchall()
            query = "SELECT name, CAST(value AS BLOB) FROM notes WHERE table_id = ?"
            notes = sql.execute(query, (table_id,)).fetchall()
        if row is None:
            return None
        try:
            return _saved_from(row, plays, notes)
        except (ValueError, TypeError, KeyError, RecursionError, RecordError):
            raise damaged() from None

    def counts(self) -> tuple[int, int]:
        """How many tables are in play, and how many there are in all."""
        with self._transaction() as sql:
            query = "SELECT total(NOT finished AND touched > ?), count(*) FROM progress"
            in_play, stored = sql.execute(query, (_abandoned_before(),)).fetchone()
        return int(in_play), stored

    def in_play(self) -> list[str]:
        """Unfinished tables that have not been abandoned, the latest first."""
        with self._transaction() as sql:
            query = "SELECT table_id FROM progress WHERE NOT finished AND touched > ?"
            rows = sql.execute(f"{query} ORDER BY touched DESC", (_abandoned_before(),))
            return [table_id for (table_id,) in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with _explained(self.path), self.connection:
            yield self.connection


def damaged() -> Refusal:
    return Refusal(
        "damaged",
        "this table is damaged in the server's database, so it cannot be opened; "
        "it has been left as it is, and other tables are not affected",
    )


def _saved_from(row: Any, plays: list[Any], notes: list[Any]) -> Saved:
    opening, details = record_format.checked(json.loads(row[0])), dict(json.loads(row[1]))
    saved = _SAVED.validate_python(
        {
            "opening": opening,
            "details": details | {"occupants": details[_OCCUPANTS_KEY]},
            "plays": [
                {"number": number, "seat": seat, "steps": json.loads(steps), "trace": trace}
                for number, seat, steps, trace in plays
            ],
            "notes": {name: json.loads(value) for name, value in notes},
            "touched": row[2],
        }
    )
    _RESULT.validate_python(saved.notes.get(RESULT))
    if len(saved.details.occupants) != len(opening["seats"]):
        raise ValueError("its seats do not agree")
    return saved


def _is_full(error: sqlite3.Error, path: Path) -> bool:
    """SQLite calls it an I/O error when it lacks room for its log's index."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")):
        with suppress(OSError):
            return shutil.disk_usage(path.parent).free < NEARLY_FULL
    return name == "SQLITE_FULL"


def _details_text(details: Details) -> str:
    stored = asdict(details)
    stored[_OCCUPANTS_KEY] = stored.pop("occupants")
    return json.dumps(stored)


def _abandoned_before() -> float:
    return time.time() - ABANDONED_AFTER_DAYS * DAY


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if _is_full(error, path):
            reason = "the server's disk is full, so nothing was saved; free some space and retry"
        else:
            reason = f"the server cannot use its database {path.name} ({error}); nothing was saved"
        raise Refusal("storage", reason) from None
