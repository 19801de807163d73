"""For a look's `terminal.py` that takes over the whole layout, as a subclass of `Layout`."""

from ..kit.drawing import Canvas, Tile, counted, zone
from .layout import Layout

__all__ = ["Canvas", "Layout", "Tile", "counted", "zone"]
