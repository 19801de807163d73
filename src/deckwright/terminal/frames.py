"""Fitting a title, the table, the log and a question onto one screen."""

import re
from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from ..engine.present.events import Json
from .cards import FAINT, Canvas
from .layout import Layout
from .screen import Screen
from .story import paragraphs

COMMANDS = "help · hint · rules · quit"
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
        return [Canvas(screen.width, height, screen.coloured) for height in range(tallest, 0, -1)]

    def title(self, aside: str = "") -> Text:
        name, colour = self.layout.rulebook.about.title, self.layout.colour
        title = Text("━━ ", colour) + self.layout.words(f"{name} ", f"bold {colour}")
        aside = f" {aside}" if aside and len(title) + len(aside) + 3 <= self.screen.width else ""
        rule = "━" * (self.screen.width - title.cell_len - len(aside))
        return title.append(rule).append(aside, FAINT)

    def story(self, log: Sequence[Json], names: Sequence[str], old: bool = False) -> list[str]:
        """Lines of the log, each paragraph hanging from its first line."""
        lines: list[str] = []
        for paragraph in paragraphs(log, names, self.layout.routine):
            text = self.layout.words(paragraph)
            text.highlight_regex(rf"^({'|'.join(map(re.escape, names))})(?=[ :])", "bold")
            lines += self.screen.hanging(Text(text.plain, FAINT) if old else text)
        return lines

    def show(self, view: Json, news: int, question: Sequence[RenderableType]) -> None:
        """Draw the table. The log is news from line `news` on, and fills the room that is left."""
        screen = self.screen
        for canvas in self.canvases():
            top = screen.lines(self.title(COMMANDS), self.layout.table(view, canvas))
            top += [""] if top[-1] and "▀" not in top[-1] else []
            bottom = screen.lines("", *self.layout.hand(view, canvas), *question)
            room = screen.height - 1 - len(top) - len(bottom)
            if room >= LEAST_LOG_LINES:
                break
        if not screen.draws_frames:
            screen.write(["", *(top if top[-1] else top[:-1]), *bottom])
            return
        screen.draw(top + self._log(view, news, min(room, MOST_LOG_LINES)) + bottom)

    def _log(self, view: Json, news: int, room: int) -> list[str]:
        if room <= 0:
            return []
        log, names = view["log"], view["names"]
        fresh = self.story(log[news:], names)
        if len(fresh) > room > 1:
            more = self.screen.lines(Text("… type log for more" if view["prompt"] else "…", FAINT))[
                :1
            ]
            return more + fresh[1 - room :]
        lines = (self.story(log[max(0, news - 4 * room) : news], names, old=True) + fresh)[-room:]
        return lines + [""] * (room - len(lines))
