"""What calamine does not tell of a workbook, read from the XML in its zip.

It gives a blank for an error and for a formula with no saved value, and it takes memory for every
cell up to the last, however far off that is.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from .cells import MOST_CELLS, Fault, error_cell

Spot = tuple[int, int]
UNSAVED = Fault(
    "has a formula with no saved value; open the file in a spreadsheet program and save it"
)


@dataclass
class Survey:
    """Of one sheet. A spot is a row and a column, from 0. `merged` maps a top to its last row."""

    height: int = 0
    width: int = 0
    faults: dict[Spot, Fault] = field(default_factory=dict)
    merged: dict[Spot, int] = field(default_factory=dict)

    @property
    def is_too_large(self) -> bool:
        return self.height * self.width > MOST_CELLS

    def reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)


def survey(archive: ZipFile) -> dict[str, Survey]:
    return dict(_ods(archive) if is_ods(archive) else _xlsx(archive))


def is_ods(archive: ZipFile) -> bool:
    return "content.xml" in archive.namelist()


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(key): value for key, value in element.items()}


def _spot(reference: str) -> Spot:
    column = 0
    for letter in re.sub(r"[^A-Z]", "", reference.upper()):
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(re.sub(r"\D", "", reference)) - 1, column - 1


def _xlsx(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        found, row = Survey(), -1
        for _, element in iterparse(archive.open(parts[_attributes(sheet)["id"]][1:])):
            if _local(element.tag) == "row":
                row = int(element.get("r", row + 2)) - 1
                _xlsx_row(found, row, element)
                if found.is_too_large:
                    break
                element.clear()
            elif _local(element.tag) == "mergeCell":
                corners = element.get("ref", "").split(":")
                found.merged[_spot(corners[0])] = _spot(corners[-1])[0]
        yield sheet.get("name", ""), found


def _xlsx_row(found: Survey, row: int, element: Element) -> None:
    column = -1
    for cell in element:
        column = _spot(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        inner = {_local(child.tag): child.text for child in cell}
        if not inner:
            continue
        found.reach(row, column)
        is_text = "is" in inner or (cell.get("t") == "str" and "v" in inner)
        if cell.get("t") == "e":
            found.faults[row, column] = error_cell(inner.get("v") or "#N/A")
        elif "f" in inner and not inner.get("v") and not is_text:
            found.faults[row, column] = UNSAVED


def _ods(archive: ZipFile) -> Iterator[tuple[str, Survey]]:
    found, row = Survey(), 0
    for _, element in iterparse(archive.open("content.xml")):
        if _local(element.tag) == "table-row":
            repeats = int(_attributes(element).get("number-rows-repeated", 1))
            _ods_row(found, row, repeats, element)
            row += repeats
            element.clear()
        elif _local(element.tag) == "table":
            yield _attributes(element).get("name", ""), found
            found, row = Survey(), 0


def _ods_row(found: Survey, row: int, repeats: int, element: Element) -> None:
    column = 0
    for cell in element:
        about = _attributes(cell)
        after = column + int(about.get("number-columns-repeated", 1))
        shown = cell.find("{*}p")
        if "value-type" in about or "formula" in about:
            found.reach(row + repeats - 1, after - 1)
        if any(_local(key) == "value-type" and kind == "error" for key, kind in cell.items()):
            found.faults[row, column] = error_cell("" if shown is None else shown.text or "")
        elif (
            "formula" in about and shown is None and not any(key.endswith("value") for key in about)
        ):
            found.faults[row, column] = UNSAVED
        if "number-rows-spanned" in about:
            found.merged[row, column] = row + int(about["number-rows-spanned"]) - 1
        column = after
