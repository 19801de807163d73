"""What a look's `terminal.py` draws with."""

from ..engine.present.shapes import LogLine, View, Zone
from .cards import (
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
    rank_of,
    short_name,
    spoken,
)
from .layout import Layout
from .scores import score_text
from .zones import offered_cards, zone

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
