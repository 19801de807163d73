"""The layout that a game's look brings, or else the usual one."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from inspect import signature
from types import ModuleType

from ..engine.api import Game, position_of
from ..engine.loading.looks import look_module, look_of
from ..engine.play.seats import Seat
from ..gamefiles.faults import blaming_files
from ..gamefiles.sources import SourceFile
from ..kit.about import About
from ..kit.drawing import use_own_cards
from ..kit.errors import RulesError
from .layout import Layout
from .own_cards import own_cards

PARTS = ("table", "hand_tiles", "finale", "ending", "retold")


class _OwnLayout(Layout):
    """The usual layout, but for the parts that a look's `terminal.py` has functions for."""

    def __init__(self, module: ModuleType, about: About, seats: Sequence[Seat]) -> None:
        super().__init__(about, seats)
        usual = Layout(about, seats)
        self.colour = getattr(module, "COLOUR", self.colour)
        self.black_ink = usual.black_ink = getattr(module, "BLACK_INK", self.black_ink)
        for part in PARTS:
            if function := getattr(module, part, None):
                setattr(self, part, partial(function, usual=usual))


def layout_for(game: Game) -> Layout:
    rulebook = position_of(game).rulebook
    layout = _layout(look_module(rulebook, "terminal"), rulebook.about, game.seats)
    cards = own_cards(rulebook)
    use_own_cards(cards)
    layout.describes_cards = any(card.description for card in cards.values())
    layout.example = look_of(rulebook).example or layout.example
    return layout


def _layout(module: ModuleType | None, about: About, seats: Sequence[Seat]) -> Layout:
    if module is None:
        return Layout(about, seats)
    subclasses = [
        thing
        for thing in vars(module).values()
        if isinstance(thing, type) and issubclass(thing, Layout)
        if thing.__module__ == module.__name__
    ]
    if len(subclasses) > 1:
        raise RulesError(f"{module.__file__}: it has {len(subclasses)} subclasses of Layout")
    if subclasses:
        return subclasses[0](about, seats)
    if not vars(module).keys() & {*PARTS, "COLOUR", "BLACK_INK"}:
        raise RulesError(f"{module.__file__}: it defines none of {', '.join(PARTS)} or COLOUR")
    for part in vars(module).keys() & PARTS:
        function = getattr(module, part)
        if not callable(function) or list(signature(function).parameters)[2:] != ["usual"]:
            raise RulesError(f"{module.__file__}: {part} needs a third parameter, called usual")
    return _OwnLayout(module, about, seats)


@contextmanager
def blaming_layout(game: Game) -> Iterator[None]:
    """Report a fault in a look's own drawing at its line."""
    source = position_of(game).rulebook.source
    path = source.path / "look" / "terminal.py"
    try:
        with source.files.declared_cards:
            yield
    except Exception as error:
        if all(frame.filename != str(path) for frame in traceback.extract_tb(error.__traceback__)):
            raise
        with blaming_files([SourceFile(path, "")]):
            raise
