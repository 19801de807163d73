"""`deckwright replay`: the story of a recorded game, with every card shown."""

import warnings
from itertools import pairwise
from pathlib import Path

from rich.text import Text

from ..engine.api import Game, load_record, position_of
from ..engine.present.manual import changed_rules
from ..engine.present.presenter import present
from ..engine.present.shapes import View
from ..engine.records.credits import Credits
from ..engine.records.record_format import read_file
from ..kit.journal import REFEREE
from .frames import Frames
from .looks import blaming_layout, layout_for
from .news import News
from .screen import Screen


def replay(record: Path, moved_to: str | None) -> None:
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as doubts:
        game = load_record(record, game=moved_to, compiled=False)
    with blaming_layout(game):
        _tell(game, Credits(read_file(record)["seats"]))
    for doubt in doubts:
        Screen().print(Text(f"Note: {doubt.message}.", "bold"))


def _tell(game: Game, credits: Credits) -> None:
    position, names = position_of(game), [seat.name for seat in game.seats]
    screen, layout = Screen(), layout_for(game)
    frames = Frames(screen, layout)
    canvas = frames.canvases()[-1]
    news = News(game, credits)
    last = news.view(REFEREE)
    cuts = [0, *(line + 1 for _, line in news.of(REFEREE).deal_ends.values()), None]
    changes = changed_rules(position.rulebook, position.rules)
    for opening, (start, end) in zip(_openings(game), pairwise(cuts), strict=False):
        deal = opening["deal"]
        screen.print(
            frames.title(f"deal {deal['number']}" if deal else "the deal"),
            *map(layout.words, changes),
            layout.table(opening, canvas),
            "",
            frames.title("the play"),
        )
        screen.write([*frames.story(last["log"][start:end], names), ""])
        changes = []
    if game.to_move is None:
        screen.print(frames.title("the end"), layout.ending(last, canvas))
    else:
        stop = Text("The game is unfinished.", "bold")
        screen.print(frames.title("so far"), layout.table(last, canvas), "", stop)


def _openings(game: Game) -> list[View]:
    """The table as each deal began."""
    position, names = position_of(game).rewound(0), [seat.name for seat in game.seats]
    found, deals = [present(position, REFEREE, names)], position.state.kit.deals
    for move in position_of(game).moves:
        position.step(move)
        while deals and deals.number > len(found):
            found.append(present(position, REFEREE, names, position.events_visible(REFEREE)))
    return found
