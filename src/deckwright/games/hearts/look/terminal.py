"""Hearts in a terminal."""

from deckwright.terminal.skin import Layout


class HeartsLayout(Layout):
    example = "pass qs ah kh passes those three cards."
