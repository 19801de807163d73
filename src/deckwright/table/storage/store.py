"""Tables in SQLite. Each call is one transaction, committed before it returns."""

import json
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ...engine.present.events import Json
from ...engine.records import record_format
from ...kit.errors import RecordError
from ..limits import ABANDONED_AFTER_DAYS, Refusal
from .migrations import MIGRATIONS, migrate, new_series_id
from .occupants import Occupant

DAY = 24 * 60 * 60
# Noting the time of every play would double what is written.
TOUCH_SECONDS = 10
# With fewer bytes free than this, any failure to write is put down to the disk.
NEARLY_FULL = 64_000
# The notes that say what a game was called and how it ended, whatever becomes of its rules.
TITLE = "title"
RESULT = "result"
# A stand-in plays when a person's time runs out, or when the seat's own player is not there.
LATE = "late"
AWAY = "away"

# The name under which a stored table has its occupants.
_OCCUPANTS_KEY = "chairs"
_SAVE_NOTE = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)"
_SAVE_DETAILS = "UPDATE tables SET details = ? WHERE id = ?"
_DETAILS_IN_SERIES = """SELECT table_id, CAST(details AS BLOB) FROM series
    JOIN tables ON tables.id = table_id WHERE series.id = ? ORDER BY place DESC"""
_DAMAGE = ValueError, TypeError, KeyError, RecursionError, RecordError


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
    feedback: list[Json] = field(default_factory=list)

    def seats_of(self, holder: str | None) -> list[int]:
        return [n for n, each in enumerate(self.occupants) if holder and each.holder == holder]

    def seat_of(self, name: str, holder: str | None) -> int | None:
        """A person's. The seats turn from game to game, but a name and its holder stay."""
        return next((n for n in self.seats_of(holder) if self.occupants[n].name == name), None)

    def knows(self, holder: str | None) -> bool:
        return holder == self.host or bool(self.seats_of(holder))


@dataclass(frozen=True)
class Play:
    """`number` counts the moves before it, and `trace` is the position's after it."""

    number: int
    seat: int
    steps: list[str]
    trace: str
    # Why a stand-in made it, if one did: LATE or AWAY.
    stand_in: str | None = None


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
    series: str = field(default_factory=new_series_id)


_DETAILS = TypeAdapter(Details)
_SAVED = TypeAdapter(Saved)
_RESULT: TypeAdapter[StoredResult | None] = TypeAdapter(StoredResult | None)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        _make_private(path)
        with _explained(path):
            self.connection = sqlite3.connect(path, timeout=1)
            version = self.connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(MIGRATIONS):
                raise Refusal("storage", f"{path} is from a newer Deckwright; upgrade to open it")
            self.connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            )
            migrate(self.connection, version)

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
            sql.execute(
                "INSERT INTO series SELECT ?, ?, ifnull(max(place), 0) + 1 FROM series "
                "WHERE id = ?",
                (table_id, saved.series, saved.series),
            )
            for name, value in saved.notes.items():
                sql.execute(_SAVE_NOTE, (table_id, name, json.dumps(value)))

    def save_note(self, table_id: str, name: str, value: object) -> None:
        with self._transaction() as sql:
            sql.execute(_SAVE_NOTE, (table_id, name, json.dumps(value)))

    def save_details(self, table_id: str, details: Details) -> None:
        with self._transaction() as sql:
            sql.execute(_SAVE_DETAILS, (_details_text(details), table_id))

    def save_series(self, series_id: str, notes: Json, tables: dict[str, Details]) -> None:
        with self._transaction() as sql:
            for name, value in notes.items():
                row = series_id, name, json.dumps(value)
                sql.execute("INSERT OR REPLACE INTO series_notes VALUES (?, ?, ?)", row)
            for table_id, details in tables.items():
                sql.execute(_SAVE_DETAILS, (_details_text(details), table_id))

    def series_notes(self, series_id: str) -> Json:
        with self._transaction() as sql, _refusing_damage():
            query = "SELECT name, CAST(value AS BLOB) FROM series_notes WHERE series_id = ?"
            return {name: json.loads(value) for name, value in sql.execute(query, (series_id,))}

    def latest_table(self, series_id: str) -> tuple[str, Details]:
        with self._transaction() as sql, closing(sql.cursor()) as rows:
            for latest in _readable(rows.execute(_DETAILS_IN_SERIES, (series_id,))):
                return latest
        raise damaged()

    def tables_of(self, series_id: str) -> dict[str, Details]:
        with self._transaction() as sql:
            return dict(_readable(sql.execute(_DETAILS_IN_SERIES, (series_id,))))

    def details_of(self, table_id: str) -> Details:
        with self._transaction() as sql, _refusing_damage():
            query = "SELECT CAST(details AS BLOB) FROM tables WHERE id = ?"
            return _details_from(sql.execute(query, (table_id,)).fetchone()[0])

    def rated_tables(self) -> list[str]:
        with self._transaction() as sql:
            query = """SELECT id FROM tables WHERE instr(details, '"feedback": [{') """
            return [table_id for (table_id,) in sql.execute(query)]

    def add_plays(self, table_id: str, plays: Iterable[Play], notes: Json) -> None:
        with self._transaction() as sql:
            for name, value in notes.items():
                sql.execute(_SAVE_NOTE, (table_id, name, json.dumps(value)))
            for play in plays:
                row = table_id, play.number, play.seat, json.dumps(play.steps), play.trace
                sql.execute("INSERT INTO plays VALUES (?, ?, ?, ?, ?)", row)
                if play.stand_in:
                    marked = table_id, play.number, play.stand_in
                    sql.execute("INSERT INTO stand_ins VALUES (?, ?, ?)", marked)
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

    def remove(self, table_id: str, series_id: str) -> None:
        with self._transaction() as sql:
            query = """DELETE FROM series_notes WHERE series_id = ?
                AND NOT EXISTS (SELECT 1 FROM series WHERE id = series_id)"""
            sql.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            sql.execute(query, (series_id,))

    def holds(self, table_id: str) -> bool:
        with self._transaction() as sql:
            query = "SELECT 1 FROM tables WHERE id = ?"
            return sql.execute(query, (table_id,)).fetchone() is not None

    def load(self, table_id: str) -> Saved | None:
        with self._transaction() as sql:
            # As bytes, so that text that is no longer UTF-8 counts as this table's damage.
            query = """SELECT CAST(opening AS BLOB), CAST(details AS BLOB), touched, series.id
                FROM tables LEFT JOIN progress ON progress.table_id = tables.id
                LEFT JOIN series ON series.table_id = tables.id WHERE tables.id = ?"""
            row = sql.execute(query, (table_id,)).fetchone()
            query = """SELECT number, seat, CAST(steps AS BLOB), trace, reason
                FROM plays LEFT JOIN stand_ins USING (table_id, number)
                WHERE table_id = ? ORDER BY 1"""
            plays = sql.execute(query, (table_id,)).fetchall()
            query = "SELECT name, CAST(value AS BLOB) FROM notes WHERE table_id = ?"
            notes = sql.execute(query, (table_id,)).fetchall()
        if row is None:
            return None
        with _refusing_damage():
            return _saved_from(row, plays, notes)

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


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise damaged() from None


def _make_private(path: Path) -> None:
    """It holds the deals of games in play. SQLite gives its other files the same permissions."""
    # SQLite says why, if there can be no such file; and some disks have no permissions.
    with suppress(OSError):
        path.touch(0o600, exist_ok=False)
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            Path(f"{path}{suffix}").chmod(0o600)


def _details_from(text: bytes) -> Details:
    stored = dict(json.loads(text))
    return _DETAILS.validate_python(stored | {"occupants": stored[_OCCUPANTS_KEY]})


def _readable(rows: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Details]]:
    """A damaged table must not close the others of its series."""
    for table_id, text in rows:
        try:
            details = _details_from(text)
        except _DAMAGE:
            continue
        yield table_id, details


def _saved_from(row: Any, plays: list[Any], notes: list[Any]) -> Saved:
    opening = record_format.checked(json.loads(row[0]))
    saved = _SAVED.validate_python(
        {
            "opening": opening,
            "details": _details_from(row[1]),
            "plays": [
                {"number": number, "seat": seat, "steps": json.loads(steps)}
                | {"trace": trace, "stand_in": reason}
                for number, seat, steps, trace, reason in plays
            ],
            "notes": {name: json.loads(value) for name, value in notes},
            "touched": row[2],
            "series": row[3],
        }
    )
    _RESULT.validate_python(saved.notes.get(RESULT))
    seats = range(len(opening["seats"]))
    if len(saved.details.occupants) != len(seats) or any(p.seat not in seats for p in saved.plays):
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
