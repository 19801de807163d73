"""`deckwright replay`: the story of a recorded game, with every card shown."""

import warnings
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from rich.text import Text

from ..engine.api import Game, load_record, position_of
from ..engine.present.events import Json
from ..engine.present.manual import changed_rules
from ..engine.present.presenter import present
from ..engine.present.shapes import LogLine, View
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


@dataclass(frozen=True)
class _Moment:
    """An example's table, and how many lines of the log come before it and before its lead-in."""

    view: View
    line: int
    lead_in: int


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
    log, changes = last["log"], changed_rules(position.rulebook, position.rules)
    cuts = [0, *(line + 1 for _, line in news.of(REFEREE).deal_ends.values()), len(log)]
    moment = _moment(game, watch["step"], log) if watch else None
    first = moment.lead_in if moment and not whole else 0
    caption = Text(one_line(watch["caption"]) if watch else "", "bold")
    if watch:
        left_out = ["The start of the game is left out. Add --whole to see it."] if first else []
        screen.print(frames.title("an example"), caption, *_players(game), *left_out, "")
    for opening, (start, end) in zip(_openings(game), pairwise(cuts), strict=False):
        if first and end <= first:
            continue
        deal, rules, changes = opening["deal"], map(layout.words, changes), []
        if start < first:
            screen.print(frames.title("just before"), *rules)
            start = first
        else:
            title = frames.title(f"deal {deal['number']}" if deal else "the deal")
            screen.print(title, *rules, layout.table(opening, canvas), "", frames.title("the play"))
        if moment and start < moment.line <= end:
            screen.write([*frames.story(log[start : moment.line], names), ""])
            table = layout.table(moment.view, canvas)
            screen.print(frames.title("the moment"), table, "", caption, "")
            start = moment.line
        screen.write([*frames.story(log[start:end], names), ""])
    if game.to_move is None:
        screen.print(frames.title("the end"), layout.ending(last, canvas))
    elif moment and moment.line == len(log):
        screen.print(Text("The game is unfinished.", "bold"))
    else:
        stop = Text("The game is unfinished.", "bold")
        screen.print(frames.title("so far"), layout.table(last, canvas), "", stop)


def _moment(game: Game, step: int, log: list[LogLine]) -> _Moment | None:
    """It is put before the play that holds the step. The deal is shown anyway, so it is none."""
    position, names = position_of(game), [seat.name for seat in game.seats]
    view = present(position.rewound(position.rewound(step).settled), REFEREE, names)
    play = max((event["play"] for event in view["events"]), default=0)
    line, lead_in = (sum(each["play"] <= at for each in log) for at in (play, play - PLAYS_BEFORE))
    if play <= PLAYS_BEFORE or lead_in == line:
        lead_in = 0
    return _Moment(view, line, lead_in) if play else None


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
