"""A row for each game, as Parquet or CSV, written a chunk at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..experiments.chunks import SAMPLED_COLUMNS, WORKINGS, Chunk, Rows
from ..experiments.traits import PREFIX
from ..measures import bot_label
from ..simulator import Simulator
from ..tally import Tally

ROW_FORMATS = ("parquet", "csv")
ROWS_PER_WRITE = 20_000


def as_plain_text(text: str) -> str:
    """A cell that a spreadsheet would run as a formula gets a quote in front."""
    risky = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r", "\n"))
    return f"'{text}" if risky else text


def write_rows(simulator: Simulator, tallies: Mapping[str, Tally], row_format: str) -> None:
    import pyarrow as pa
    from pyarrow.csv import CSVWriter
    from pyarrow.parquet import ParquetWriter

    assert simulator.folder is not None
    # Tables of different sizes have different columns.
    columns = [name for tally in tallies.values() for name in simulator.rows(tally.chunks[0])]
    columns = [name for name in columns if not name.startswith(PREFIX)]
    names = [name for name in dict.fromkeys([*columns, *SAMPLED_COLUMNS]) if name not in WORKINGS]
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
        simulator.folder.writing(f"games.{row_format}") as path,
        (CSVWriter if is_csv else ParquetWriter)(str(path), schema) as writer,
    ):
        waiting: list[Any] = []
        for label, tally in tallies.items():
            for chunk in tally.chunks:
                arrays = _arrays(label, chunk, simulator.rows(chunk), names, is_csv)
                waiting.append(pa.record_batch(arrays, schema=schema))
                if sum(map(len, waiting)) >= ROWS_PER_WRITE:
                    writer.write_table(pa.Table.from_batches(waiting))
                    waiting = []
        writer.write_table(pa.Table.from_batches(waiting, schema))


def _arrays(label: str, chunk: Chunk, rows: Rows, names: list[str], is_csv: bool) -> list[Any]:
    import pyarrow as pa

    run, text = chunk.run, as_plain_text if is_csv else str
    numbers = np.arange(chunk.first_game, chunk.first_game + chunk.games)
    seatings = [
        text(" | ".join(map(bot_label, run.seated(shift)))) for shift in range(run.games_per_deal)
    ]
    missing = pa.nulls(chunk.games, pa.float64())
    return [
        pa.repeat(text(label), chunk.games),
        pa.array(seatings * chunk.deals),
        pa.array(numbers),
        pa.array(numbers // run.games_per_deal),
        *(pa.array(rows[name], from_pandas=True) if name in rows else missing for name in names),
    ]
