"""`deckwright replay`: the story of a recorded game, with every card shown."""

import warnings
from itertools import pairwise
from pathlib import Path

from rich.text import Text

from ..engine.api import Game, load_record, position_of
from ..engine.present.events import Json
from ..engine.present.manual import changed_rules
from ..engine.present.presenter import present
from ..engine.present.shapes import View
from ..engine.present.wording import one_line
from ..engine.records.captions import watch_of
from ..engine.records.credits import Credits
from ..engine.records.record_format import read_file
from ..kit.journal import REFEREE
from .frames import Frames
from .looks import blaming_layout, layout_for
from .news import News
from .screen import Screen

# How many plays an example tells of those that led to its moment.
PLAYS_BEFORE = 4


def replay(record: Path, moved_to: str | None, whole: bool = False) -> None:
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as doubts:
        game = load_record(record, game=moved_to, compiled=False)
    fields = read_file(record)
    with blaming_layout(game):
        _tell(game, Credits(fields["seats"]), watch_of(fields), whole)
    for doubt in doubts:
        Screen().print(Text(f"Note: {doubt.message}.", "bold"))


def _tell(game: Game, credits: Credits, watch: Json | None, whole: bool) -> None:
    position, names = position_of(game), [seat.name for seat in game.seats]
    screen, layout = Screen(), layout_for(game)
    frames = Frames(screen, layout)
    canvas = frames.canvases()[-1]
    news = News(game, credits)
    last = news.view(REFEREE)
    cuts = [0, *(line + 1 for _, line in news.of(REFEREE).deal_ends.values()), None]
    changes = changed_rules(position.rulebook, position.rules)
    log, then = last["log"], position.rewound(watch["step"] if watch else 0)
    moment = present(then.rewound(then.settled), REFEREE, names)
    play = max((event["play"] for event in moment["events"]), default=0)
    # The line of the log before which an example's moment comes, unless that is the deal.
    mark = sum(line["play"] <= play for line in log) if then.settled else None
    first = 0 if whole or not mark else sum(line["play"] <= play - PLAYS_BEFORE for line in log)
    caption = Text(one_line(watch["caption"]) if watch else "", "bold")
    if watch:
        heading = [frames.title("an example"), caption, *_players(game), ""]
        if first:
            heading[-1:] = [Text("Its start is left out. Add --whole to see that too."), ""]
        screen.print(*heading)
    for opening, (start, cut) in zip(_openings(game), pairwise(cuts), strict=False):
        deal, end = opening["deal"], len(log) if cut is None else cut
        if first and end <= first:
            continue
        if start >= first:
            screen.print(
                frames.title(f"deal {deal['number']}" if deal else "the deal"),
                *map(layout.words, changes),
                layout.table(opening, canvas),
                "",
            )
            changes = []
        screen.print(frames.title("the play"), *map(layout.words, changes))
        start, changes = max(start, first), []
        if mark and start <= mark <= end:
            screen.write([*frames.story(log[start:mark], names), ""])
            screen.print(frames.title("the moment"), layout.table(moment, canvas), "", caption, "")
            start, mark = mark, None
        if start < end or not then.settled:
            screen.write([*frames.story(log[start:end], names), ""])
    if game.to_move is None:
        screen.print(frames.title("the end"), layout.ending(last, canvas))
    elif then.settled and then.settled == position.settled:
        screen.print(Text("The game is unfinished.", "bold"))
    else:
        stop = Text("The game is unfinished.", "bold")
        screen.print(frames.title("so far"), layout.table(last, canvas), "", stop)


def _players(game: Game) -> list[Text]:
    return [Text(one_line(f"{seat.name}: {seat.bot} bot")) for seat in game.seats if seat.bot]


def _openings(game: Game) -> list[View]:
    """The table as each deal began."""
    position, names = position_of(game).rewound(0), [seat.name for seat in game.seats]
    found, deals = [present(position, REFEREE, names)], position.state.kit.deals
    for move in position_of(game).moves:
        position.step(move)
        while deals and deals.number > len(found):
            found.append(present(position, REFEREE, names, position.events_visible(REFEREE)))
    return found
