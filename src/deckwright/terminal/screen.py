"""The terminal itself: whole frames where the cursor can move, and running text anywhere else."""

import io
import os
import select
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from ..engine.present.wording import printable

WIDEST = 100
NARROWEST = 20
LONGEST_INPUT = 1_000
PROMPT = "> "

_HOME, _ERASE_LINE, _ERASE_BELOW = "\x1b[H", "\x1b[2K", "\x1b[J"


class Screen:
    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        plain = bool(os.environ.get("NO_COLOR"))
        self._console = Console(
            color_system=None if plain else "auto", markup=False, highlight=False, emoji=False
        )
        self.coloured = self._console.color_system is not None
        self.unicode = self._console.encoding.startswith("utf")
        self.has_keyboard = sys.stdin is not None and sys.stdin.isatty()
        self.draws_frames = (
            self.has_keyboard
            and sys.stdout.isatty()
            and not (self._console.is_dumb_terminal or self._console.legacy_windows)
        )

    @property
    def width(self) -> int:
        return max(NARROWEST, min(self._console.width, WIDEST))

    @property
    def height(self) -> int:
        return self._console.height

    def lines(self, *parts: RenderableType) -> list[str]:
        """The parts as they would be printed, with nothing in them that steers the terminal."""
        console = self._console
        options = console.options.update(width=self.width)
        segments = [
            Segment(printable(segment.text), segment.style)
            for part in parts
            for segment in console.render(part, options)
        ]
        with console.capture() as captured:
            console.print(Segments(segments), width=self.width)
        return [line.rstrip() for line in captured.get().splitlines()]

    def hanging(self, text: Text) -> list[str]:
        """A paragraph whose later lines are indented."""
        first, *rest = text.wrap(self._console, self.width - 2)
        return self.lines(first, *(Text("  ") + line for line in rest))

    def print(self, *parts: RenderableType) -> None:
        self.write(self.lines(*parts))

    def write(self, lines: Sequence[str]) -> None:
        self._send("".join(f"{line}\n" for line in lines))

    def draw(self, lines: Sequence[str]) -> None:
        """Replace all that is on the screen, or add to it where nothing can be erased."""
        if self.draws_frames:
            self._send(_HOME + "".join(f"{_ERASE_LINE}{line}\n" for line in lines) + _ERASE_BELOW)
        else:
            self.write(lines)

    def page(self, *parts: RenderableType) -> str:
        """Show a long text, a screenful at a time. Returns any line but q that closed it."""
        lines = self.lines(*parts)
        if not self.draws_frames:
            self.write(lines)
            return ""
        room = max(1, self.height - 2)
        for start in range(0, len(lines), room):
            self.draw([*lines[start : start + room], ""])
            is_last = start + room >= len(lines)
            typed = self.ask("Enter to go back " if is_last else "Enter for more, q to go back ")
            if typed.strip():
                return "" if typed.strip().casefold() == "q" else typed.strip()
        return ""

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Use the alternate screen, which has no scrollback in which a hand could be found."""
        if not self.draws_frames:
            yield
            return
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing)
        try:
            self._send("\x1b[?1049h")
            yield
        finally:
            self._send(f"{_HOME}{_ERASE_BELOW}\x1b[?1049l")

    def forget(self) -> None:
        """Put what the last player saw and typed out of the next one's reach."""
        if "readline" in sys.modules:
            sys.modules["readline"].clear_history()
        if self.has_keyboard and not self.draws_frames:
            self.write([""] * 2 * self.height)

    def ask(self, prompt: str = PROMPT) -> str:
        """A typed line. Raises EOFError at the end of input."""
        if self.draws_frames:
            return input(prompt)
        self._send(prompt)
        line = ""
        # Reading from a terminal that has been closed is an error, not an end.
        with suppress(OSError):
            line = rest = sys.stdin.readline(LONGEST_INPUT) if sys.stdin else ""
            while rest and not rest.endswith("\n"):
                rest = sys.stdin.readline(LONGEST_INPUT)
        if not self.has_keyboard or not line:
            self.write([printable(line.strip()[: self.width])])
        if not line:
            raise EOFError
        return line

    def confirm(self, prompt: str) -> str:
        """Wait for a fresh Enter: one typed ahead does not count. A script is not kept waiting."""
        if not self.has_keyboard:
            return ""
        with suppress(ImportError):
            import termios

            # A terminal that has been closed has nothing to throw away.
            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)
        return self.ask(prompt)

    def pause(self, seconds: float) -> None:
        """Give a person time to look. A line typed ahead cuts it short."""
        if not (self.draws_frames and seconds > 0):
            return
        if sys.platform == "win32":
            time.sleep(seconds)
        else:
            select.select([sys.stdin], [], [], seconds)

    def _send(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()
