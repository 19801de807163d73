"""Go Fish in a terminal."""

from deckwright.terminal.skin import Layout


class GoFishLayout(Layout):
    example = "seek q ada asks Ada for queens."
