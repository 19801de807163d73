"""The layout that a game's look brings, or else the usual one."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.api import Game, position_of
from ..engine.loading.looks import look_module
from ..gamefiles.faults import blaming_files
from ..gamefiles.sources import SourceFile
from ..kit.errors import RulesError
from .layout import Layout


def layout_for(game: Game) -> Layout:
    rulebook = position_of(game).rulebook
    module = look_module(rulebook, "terminal")
    if module is None:
        return Layout(rulebook.about, game.seats)
    own = [
        thing
        for thing in vars(module).values()
        if isinstance(thing, type) and issubclass(thing, Layout)
        if thing.__module__ == module.__name__
    ]
    if len(own) != 1:
        raise RulesError(f"{module.__file__}: it needs one subclass of Layout, not {len(own)}")
    return own[0](rulebook.about, game.seats)


@contextmanager
def blaming_layout(game: Game) -> Iterator[None]:
    """Report a fault in a look's own drawing at its line."""
    path = position_of(game).rulebook.source.path / "look" / "terminal.py"
    try:
        yield
    except Exception as error:
        if all(frame.filename != str(path) for frame in traceback.extract_tb(error.__traceback__)):
            raise
        with blaming_files([SourceFile(path, "")]):
            raise
