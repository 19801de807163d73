"""A chart of cards with their faces. It is part of the page, since a face is drawn by styles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from ...engine.present.faces.drawing import face_html, faces_head, standard_html
from ..statistics import Estimate
from .parts import CardBars, Cell
from .words import change_cell


@dataclass(frozen=True)
class Line:
    """`face` is HTML, and `style` places the bar and its range along the line."""

    name: str
    face: str
    figure: Cell
    style: str
    is_loss: bool
    marked: bool


def worth_cell(worth: Estimate, rate: bool) -> Cell:
    """Its heading gives the unit."""
    cell = change_cell(worth if worth.deals else None, rate, False)
    return Cell(cell.text.removesuffix(" pts"), cell.aside)


def head_of(charts: Sequence[CardBars]) -> str:
    faces = [face for chart in charts for face in chart.faces.values()]
    listed = [face for face in faces if not isinstance(face, str)]
    return faces_head(listed, standard=len(listed) < len(faces)) if faces else ""


def lines_of(chart: CardBars) -> Iterator[Line]:
    least = min(0.0, *(found.low for found in chart.bars.values()))
    width = max(0.0, *(found.high for found in chart.bars.values())) - least or 1.0
    for name, found in chart.bars.items():
        ends = {"zero": 0.0, "from": min(found.mean, 0), "to": max(found.mean, 0)}
        ends |= {"low": found.low, "high": found.high}
        style = ";".join(f"--{end}:{(at - least) / width:.1%}" for end, at in ends.items())
        figure = worth_cell(found, chart.rate)
        yield Line(name, _face(chart, name), figure, style, found.mean < 0, name in chart.marked)


def _face(chart: CardBars, name: str) -> str:
    if (face := chart.faces.get(name)) is None:
        return escape(chart.texts[name])
    if isinstance(face, str):
        return f'<span class="card-face" aria-hidden="true">{standard_html(face)}</span>'
    return face_html(face)
