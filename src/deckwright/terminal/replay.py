"""`deckwright replay`: the story of a recorded game, with every card shown."""

from pathlib import Path

from rich.text import Text

from ..engine.api import load_record, position_of
from ..engine.present.manual import changed_rules
from ..engine.present.views import view_of
from ..kit.journal import REFEREE
from .frames import Frames
from .looks import layout_for
from .screen import Screen


def replay(record: Path, moved_to: str | None) -> None:
    game = load_record(record, game=moved_to, compiled=False)
    position, names = position_of(game), [seat.name for seat in game.seats]
    screen, layout = Screen(), layout_for(game)
    frames = Frames(screen, layout)
    canvas = frames.canvases()[-1]
    opening, last = (view_of(each, REFEREE, names) for each in (position.rewound(0), position))
    screen.print(
        frames.title("the deal"),
        *map(layout.words, changed_rules(position.rulebook, position.rules)),
        layout.table(opening, canvas),
        "",
        frames.title("the play"),
    )
    screen.write(frames.story(last["log"], names))
    if game.to_move is None:
        screen.print("", frames.title("the end"), layout.ending(last, canvas))
    else:
        stop = Text("The game is unfinished.", "bold")
        screen.print("", frames.title("so far"), layout.table(last, canvas), "", stop)
