"""Reads one sheet of an XLSX or ODS workbook."""

import io
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..errors import SetupError, quoted, unknown
from .cells import MOST_CELLS, Line, Sheet, column_letters, one_line, tidied
from .workbook_survey import Survey, is_ods, survey

LARGEST_UNPACKED = 20_000_000
_DAMAGE = (BadZipFile, zlib.error, EOFError, ParseError, CalamineError, LookupError, RuntimeError)


def read_workbook(label: str, data: bytes, sheet: str | None) -> Sheet:
    try:
        surveys = _surveys(label, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = book.sheets_metadata
        shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        name = _chosen(label, surveys, shown, sheet)
        _require_small(label, name, surveys[name])
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except SetupError:
        raise
    except (*_DAMAGE, ValueError):
        raise SetupError(
            f"{label} cannot be read as a workbook: it is damaged, half saved, locked with a "
            "password or of another kind; save it again as .xlsx, .ods or .csv"
        ) from None
    label = f"{label}, sheet {quoted(name)}" if len(surveys) > 1 else label
    return Sheet(label, _lines(rows, surveys[name]))


def _surveys(label: str, data: bytes) -> dict[str, Survey]:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise SetupError(
                f"{label} unpacks to more than {LARGEST_UNPACKED // 1_000_000} MB, which is the "
                "limit; save the list of cards in a file of its own"
            )
        # This also finds a part that is larger than it claims to be.
        if archive.testzip():
            raise BadZipFile
        surveys = survey(archive)
        # Calamine reads every sheet of an ODS file as it opens it.
        for name in surveys if is_ods(archive) else ():
            _require_small(label, name, surveys[name])
    return surveys


def _require_small(label: str, name: str, found: Survey) -> None:
    if found.is_too_large:
        raise SetupError(
            f"{label}: the sheet {quoted(name)} reaches row {found.height} and column "
            f"{column_letters(found.width - 1)}, and the limit is {MOST_CELLS:,} cells; "
            "delete what lies beyond the list"
        )


def _chosen(label: str, surveys: dict[str, Survey], shown: list[str], asked: str | None) -> str:
    if asked is not None:
        for name in surveys:
            if one_line(name).casefold() == one_line(asked).casefold():
                return name
        raise SetupError(f"{label}: {unknown('sheet', asked, surveys)}")
    filled = [name for name, found in surveys.items() if found.height]
    names = [name for name in filled if name in shown] or filled or list(surveys)[:1]
    if len(names) > 1:
        raise SetupError(
            f"{label} has several sheets ({', '.join(map(quoted, names[:12]))}); "
            f"say which holds the cards, as in sheet={quoted(names[0])}"
        )
    return names[0]


def _lines(rows: Sequence[Sequence[object]], found: Survey) -> list[Line]:
    grid = [[tidied(cell) for cell in row] for row in rows]
    grid += [[] for _ in range(found.height - len(grid))]
    for cells in grid:
        cells += [None] * (found.width - len(cells))
    for (row, column), fault in found.faults.items():
        grid[row][column] = fault
    # A cell that is merged down several rows belongs to each, unless it is all that they have.
    for (top, column), bottom in found.merged.items():
        for cells in grid[top + 1 : bottom + 1]:
            if column < found.width and any(cell is not None for cell in cells):
                cells[column] = grid[top][column]
    return [line for row, cells in enumerate(grid, 1) if (line := Line(row, cells)).filled]
