"""A row for each game, as Parquet or CSV, written a chunk at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...engine.players.batches import Run
from ..experiments.chunks import Rows
from ..experiments.folder import RunFolder
from ..experiments.plain import INTERNAL_COLUMNS, SAMPLED_COLUMNS
from ..experiments.traits import PREFIX
from ..figures.measures import bot_label
from ..figures.tally import Tally

ROW_FORMATS = ("parquet", "csv")
ROWS_PER_WRITE = 20_000


def as_plain_text(text: str) -> str:
    """A cell that a spreadsheet would run as a formula gets a quote in front."""
    risky = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r", "\n"))
    return f"'{text}" if risky else text


def write_rows(folder: RunFolder, tallies: Mapping[str, Tally], row_format: str) -> None:
    import pyarrow as pa
    from pyarrow.csv import CSVWriter
    from pyarrow.parquet import ParquetWriter

    # Tables of different sizes have different columns.
    columns = [name for tally in tallies.values() for name in tally.sources[0]()]
    columns = [name for name in [*columns, *SAMPLED_COLUMNS] if not name.startswith(PREFIX)]
    names = [name for name in dict.fromkeys(columns) if name not in INTERNAL_COLUMNS]
    taken = {"variant", "bots", "game", "deal", *names}
    headings = {
        name: name if name.removeprefix("own.") in taken else name.removeprefix("own.")
        for name in names
    }
    schema = pa.schema(
        [
            ("variant", pa.string()),
            ("bots", pa.string()),
            ("game", pa.int64()),
            ("deal", pa.int64()),
        ]
        + [(heading, pa.float64()) for heading in headings.values()]
    )
    is_csv = row_format == "csv"
    with (
        folder.writing(f"games.{row_format}") as path,
        (CSVWriter if is_csv else ParquetWriter)(str(path), schema) as writer,
    ):
        waiting: list[Any] = []
        for label, tally in tallies.items():
            written = 0
            for read in tally.sources:
                arrays = _arrays(label, tally.run, written, read(), names, is_csv)
                waiting.append(pa.record_batch(arrays, schema=schema))
                written += len(waiting[-1])
                if sum(map(len, waiting)) >= ROWS_PER_WRITE:
                    writer.write_table(pa.Table.from_batches(waiting))
                    waiting = []
        writer.write_table(pa.Table.from_batches(waiting, schema))


def _arrays(
    label: str, run: Run, first: int, rows: Rows, names: list[str], is_csv: bool
) -> list[Any]:
    import pyarrow as pa

    games, text = len(rows["steps"]), as_plain_text if is_csv else str
    numbers = np.arange(first, first + games)
    seatings = [
        text(" | ".join(map(bot_label, run.seated(shift)))) for shift in range(run.games_per_deal)
    ]
    missing = pa.nulls(games, pa.float64())
    return [
        pa.repeat(text(label), games),
        pa.array(seatings * (games // run.games_per_deal)),
        pa.array(numbers),
        pa.array(numbers // run.games_per_deal),
        *(pa.array(rows[name], from_pandas=True) if name in rows else missing for name in names),
    ]
