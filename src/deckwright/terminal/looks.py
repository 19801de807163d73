"""Which layout draws which game."""

from ..engine.api import Game, position_of
from .layout import Layout
from .seven_minutes import SevenMinutesLayout
from .twenty_below import TwentyBelowLayout

_LOOKS: dict[str, type[Layout]] = {
    "twenty-below": TwentyBelowLayout,
    "seven-minutes": SevenMinutesLayout,
}


def layout_for(game: Game) -> Layout:
    rulebook = position_of(game).rulebook
    return _LOOKS.get(rulebook.source.name, Layout)(rulebook, game.seats)
