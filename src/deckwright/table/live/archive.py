"""Finished games as record files, which is all that the lab knows of the table."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from ...engine.present.events import Json
from ...engine.records.record_format import write_file
from ...kit.errors import RecordError
from ..limits import Refusal
from ..storage.store import Store
from .hooks import Hooks
from .table import Table


class Archive:
    def __init__(self, folder: Path, store: Store, hooks: Sequence[Hooks]) -> None:
        self._hooks = hooks
        self._folder = folder
        self._store = store
        # One at a time, so that an older version cannot land on top of a newer one.
        self._writing = asyncio.Lock()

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
        async with self._writing:
            record = self.record(table) | {"feedback": table.details.feedback}
            try:
                await asyncio.to_thread(write_file, record, self._folder / f"{table.id}.json")
            except RecordError as error:
                cause = str(error).rpartition(": ")[2]
                raise Refusal("storage", f"the server cannot write the record: {cause}") from None
