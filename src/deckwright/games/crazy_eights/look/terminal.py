"""Crazy Eights in a terminal."""

from deckwright.terminal.skin import Layout


class CrazyEightsLayout(Layout):
    example = "play 8d hearts plays the 8♦ and calls hearts."
