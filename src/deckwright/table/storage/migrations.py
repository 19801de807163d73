"""The steps that bring a database of any version up to date."""

import json
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from ...engine.present.events import Json

_TABLES = """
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
"""
_NOTES = """
    CREATE TABLE notes (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (table_id, name)
    );
"""
_SERIES_AND_STAND_INS = """
    CREATE TABLE series (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        id TEXT NOT NULL,
        place INTEGER NOT NULL,
        UNIQUE (id, place)
    ) WITHOUT ROWID;
    CREATE TABLE series_notes (
        series_id TEXT NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (series_id, name)
    );
    CREATE TABLE stand_ins (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        reason TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
"""
_DAMAGE = ValueError, TypeError, KeyError, AttributeError, RecursionError


def new_series_id() -> str:
    return secrets.token_hex(8)


def _join_series(sql: sqlite3.Connection) -> None:
    """Until version 3, a table only named its rematch, and had messages of its own."""
    series: dict[str, str] = {}
    query = "SELECT rowid, id, CAST(details AS BLOB) FROM tables ORDER BY rowid DESC"
    for place, table_id, details in sql.execute(query).fetchall():
        series[table_id] = new_series_id()
        with suppress(*_DAMAGE):
            series[table_id] = series[json.loads(details)["sequel"]["id"]]
        sql.execute("INSERT INTO series VALUES (?, ?, ?)", (table_id, series[table_id], place))

    messages: dict[str, list[Json]] = {}
    query = """SELECT table_id, id, CAST(value AS BLOB) FROM notes JOIN series USING (table_id)
        WHERE name = 'messages' ORDER BY place"""
    for table_id, series_id, value in sql.execute(query).fetchall():
        # A damaged note stays where it is.
        with suppress(*_DAMAGE):
            kept = messages.setdefault(series_id, [])
            kept += [
                each | {"number": n} for n, each in enumerate(json.loads(value), len(kept) + 1)
            ]
            sql.execute("DELETE FROM notes WHERE table_id = ? AND name = 'messages'", (table_id,))
    rows = [(series_id, json.dumps(kept)) for series_id, kept in messages.items()]
    sql.executemany("INSERT INTO series_notes VALUES (?, 'messages', ?)", rows)
    sql.execute(
        """INSERT INTO series_notes SELECT id, name, value
        FROM notes JOIN series AS own USING (table_id)
        WHERE name = 'silent' AND place = (SELECT max(place) FROM series WHERE id = own.id)"""
    )
    sql.execute("DELETE FROM notes WHERE name IN ('silent', 'moving')")


# A database of version N has run the first N of these. Add to the list; never edit it.
MIGRATIONS: list[tuple[str, Callable[[sqlite3.Connection], None] | None]] = [
    (_TABLES, None),
    (_NOTES, None),
    (_SERIES_AND_STAND_INS, _join_series),
]


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Each step is one transaction."""
    for number, (script, convert) in enumerate(MIGRATIONS[version:], start=version + 1):
        with connection:
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number};")
            if convert:
                convert(connection)
