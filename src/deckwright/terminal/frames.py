"""Fitting a title, the table, the log and a question onto one screen."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from rich.console import RenderableType
from rich.text import Text

from ..engine.present.shapes import LogLine, SheetRow, View
from ..engine.present.wording import capital
from ..kit.drawing import FAINT, Canvas
from .layout import Layout
from .scores import deal_tallies, score_sheet
from .screen import Screen
from .zones import played_blocks, zone_block

LEAST_LOG_LINES = 2
MOST_LOG_LINES = 12


class Frames:
    def __init__(self, screen: Screen, layout: Layout) -> None:
        self.screen = screen
        self.layout = layout

    def canvases(self) -> list[Canvas]:
        """The ways to draw that may suit the screen, the roomiest first."""
        screen = self.screen
        tallest = 1
        if screen.coloured and screen.unicode and screen.width >= 68:
            tallest = 3 if screen.height >= 36 else 2 if screen.height >= 24 else 1
        plain = [Canvas(screen.width, height, screen.coloured) for height in range(tallest, 0, -1)]
        described = [replace(canvas, describes=True) for canvas in plain]
        return described + plain if self.layout.describes_cards else plain

    def title(self, *asides: str) -> Text:
        """The game's title on a rule, with the first of the `asides` that fits."""
        name, colour = self.layout.about.title, self.layout.colour
        title = Text("━━ ", colour) + self.layout.words(f"{name} ", f"bold {colour}")
        room = self.screen.width - title.cell_len
        aside = next((f" {aside}" for aside in asides if len(aside) + 3 <= room), "")
        return title.append("━" * (room - len(aside))).append(aside, FAINT)

    def story(self, log: Sequence[LogLine], names: Sequence[str], old: bool = False) -> list[str]:
        """Lines of the log, each paragraph hanging from its first line."""
        lines: list[str] = []
        for paragraph in _paragraphs(self.layout.retold(log, names), names):
            text = self.layout.words(paragraph)
            text.highlight_regex(rf"^({'|'.join(map(re.escape, names))})(?=[ :])", "bold")
            lines += self.screen.hanging(Text(text.plain, FAINT) if old else text)
        return lines

    def show(self, view: View, news: int, question: Sequence[RenderableType]) -> None:
        """Draw the table. The log is news from line `news` on, and fills the room that is left."""
        screen = self.screen
        commands = "help · hint · score · rules · quit"
        if not view["deal"]:
            commands = "help · hint · rules · quit"
        for canvas in self.canvases():
            top = screen.lines(self.title(commands, "help"), self.layout.table(view, canvas))
            top += [""] if top[-1] and "▀" not in top[-1] else []
            bottom = screen.lines("", *self.layout.hand(view, canvas), *question)
            room = screen.height - 1 - len(top) - len(bottom)
            if room >= LEAST_LOG_LINES:
                break
        if not screen.draws_frames:
            screen.write(["", *(top if top[-1] else top[:-1]), *bottom])
            return
        frame = top + self._log(view, news, min(room, MOST_LOG_LINES)) + bottom
        screen.draw([line for line in frame if line] if room < 0 else frame)

    def deal_result(
        self, view: View, row: SheetRow, story: Sequence[str], height: int
    ) -> list[str]:
        """How a deal ended. Its `story` and the earlier deals give way to fit the `height`."""
        screen, canvas = self.screen, self.canvases()[-1]
        sheet = (view["sheet"] or [])[: row["number"]]
        title = screen.lines(self.title(f"deal {row['number']}"))
        played = played_blocks(view, row["played"], canvas) if row["played"] else []
        shown = [zone_block(view, held, canvas) for held in row["shown"]]
        middle = screen.lines(*canvas.side_by_side(shown), *canvas.side_by_side(played), "")
        if row["tallies"]:
            middle += screen.lines(deal_tallies(view, row), "")
        room = height - len(title) - len(middle)
        for first in range(len(sheet)):
            scores = screen.lines(score_sheet(view, sheet[first:], screen.width))
            if len(scores) + min(len(story), 6) <= room:
                break
        told = story[max(0, len(story) + len(scores) - room) :]
        return [*title, *_whole(told), *middle, *scores]

    def _log(self, view: View, news: int, room: int) -> list[str]:
        if room <= 0:
            return []
        log, names = view["log"], view["names"]
        # However long the game, only its end can fit.
        start = max(0, len(log) - 8 * room)
        fresh = self.story(log[max(start, news) :], names)
        if len(fresh) > room > 1:
            more = Text("… type log for more" if view["prompt"] else "…", FAINT)
            return self.screen.lines(more)[:1] + fresh[1 - room :]
        lines = _whole((self.story(log[start:news], names, old=True) + fresh)[-room:])
        return lines + [""] * (room - len(lines))


def _whole(lines: Sequence[str]) -> list[str]:
    """Without the tail of a paragraph whose start was cut off, unless that is all there is."""
    return list(dropwhile(lambda line: line.startswith(" "), lines)) or list(lines)


def _paragraphs(log: Sequence[LogLine], names: Sequence[str]) -> list[str]:
    """A paragraph for each seat's run of plays, which does not keep repeating that seat's name."""
    found: list[str] = []
    seat, opening = None, ""
    for line in log:
        joins = seat is not None and line["seat"] == seat
        text, seat = line["text"], line["seat"]
        same_start = re.match(opening, text) if joins and opening else None
        if joins:
            found[-1] += f" {capital(text[same_start.end() :]) if same_start else text}"
        else:
            found.append(text)
        # "Ada and Ben" keeps its Ada, and so does a sentence after one about somebody else.
        own = "" if seat is None else rf"{re.escape(names[seat])}:? (?!and )"
        opening = own if re.match(own, text) else ""
    return found
