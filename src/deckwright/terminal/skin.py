"""For a look's `terminal.py` that takes over the whole layout, as a subclass of `Layout`."""

from ..engine.present.shapes import LogLine, View
from ..kit.drawing import (
    BACK,
    FAINT,
    GAP,
    Canvas,
    Tile,
    by_rank,
    columns,
    counted,
    face,
    is_red,
    offered_cards,
    rank_of,
    short_name,
    spoken,
    zone,
)
from ..kit.drawing import ZoneView as Zone
from .layout import Layout
from .scores import score_text

__all__ = [
    "BACK",
    "FAINT",
    "GAP",
    "Canvas",
    "Layout",
    "LogLine",
    "Tile",
    "View",
    "Zone",
    "by_rank",
    "columns",
    "counted",
    "face",
    "is_red",
    "offered_cards",
    "rank_of",
    "score_text",
    "short_name",
    "spoken",
    "zone",
]
