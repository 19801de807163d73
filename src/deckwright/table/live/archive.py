"""Finished games as record files, which is all that the lab knows of the table."""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...engine.present.events import Json
from ...engine.records.files import clear_partial_files
from ...engine.records.record_format import FORMAT, write_file
from ...kit.errors import RecordError
from ..limits import Refusal
from ..storage.store import Store
from .hooks import Hooks
from .table import Table

log = logging.getLogger("deckwright.table")


class Archive:
    def __init__(self, folder: Path, store: Store, hooks: Sequence[Hooks]) -> None:
        self._hooks = hooks
        self._folder = folder
        self._store = store
        # One at a time, so that an older version cannot land on top of a newer one.
        self._writing = asyncio.Lock()
        # A file's name is its table's link, so even the list of them is private.
        with suppress(OSError):
            folder.mkdir(mode=0o700, exist_ok=True)
            folder.chmod(0o700)
        clear_partial_files(folder)

    def record(self, table: Table) -> Json:
        """A finished game as its players may download it, so without their ratings."""
        record = table.record()
        for hooks in self._hooks:
            record |= hooks.recorded(table)
        return record

    async def keep(self, table: Table) -> None:
        """Write a table's record once. It counts as unfinished until that has worked."""
        if not self._store.is_finished(table.id):
            await self.rewrite(table)
            self._store.mark_finished(table.id)

    async def rewrite(self, table: Table) -> None:
        """Only the ratings change in a file that is there: it says which rules were played."""
        async with self._writing:
            record = await asyncio.to_thread(self._read, table.id) or self.record(table)
            await self._write(table.id, record | {"feedback": table.details.feedback})

    async def repair(self) -> None:
        """A kill can come between storing a rating and adding it to its record."""
        for table_id in self._store.rated_tables():
            try:
                async with self._writing:
                    record = await asyncio.to_thread(self._read, table_id)
                    feedback = self._store.details_of(table_id).feedback
                    if record and record.get("feedback") != feedback:
                        await self._write(table_id, record | {"feedback": feedback})
            except Refusal as refusal:
                log.warning("The ratings of table %s were not checked: %s", table_id, refusal)

    def _read(self, table_id: str) -> Json | None:
        """In the format that it was written in."""
        try:
            record = json.loads((self._folder / f"{table_id}.json").read_bytes())
        except (OSError, ValueError, RecursionError):
            return None
        return record if isinstance(record, dict) and record.get("format") == FORMAT else None

    async def _write(self, table_id: str, record: Json) -> None:
        try:
            await asyncio.to_thread(write_file, record, self._folder / f"{table_id}.json")
        except RecordError as error:
            cause = str(error).rpartition(": ")[2]
            raise Refusal("storage", f"the server cannot write the record: {cause}") from None
