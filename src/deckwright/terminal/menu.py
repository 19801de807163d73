"""Choosing what to play when the command line names no game."""

import time
from itertools import islice
from pathlib import Path

from rich.text import Text

from ..engine.api import position_of
from ..kit.drawing import ACCENT, FAINT, columns, counted
from ..kit.errors import nearest
from ..kit.options import tidy_name
from .pages import built_in_games
from .saves import unfinished_games
from .screen import Screen

SAVES_OFFERED = 3


def pick(screen: Screen, offer_saves: bool) -> str | Path | None:
    """A game's name, the path of a saved game, or None to leave."""
    entries: list[tuple[str | Path, str, str]] = [
        (book.source.name, book.about.title, book.about.summary) for book in built_in_games()
    ]
    by_name = {tidy_name(word): name for name, title, _ in entries for word in (name, title)}
    for path, game in islice(unfinished_games(), SAVES_OFFERED if offer_saves else 0):
        when = time.strftime("%d %b at %H:%M", time.localtime(path.stat().st_mtime))
        title = f"Resume {position_of(game).rulebook.about.title}"
        entries.append((path, title, f"{counted(len(game.moves), 'move')} in, saved {when}"))
    table = columns("", "")
    for number, (_, title, detail) in enumerate(entries, start=1):
        table.add_row(
            Text(f"{number})", ACCENT), Text.assemble((title, "bold"), (f"\n{detail}", FAINT))
        )
    screen.print(Text("What would you like to play?", "bold"), "", table, "")
    picks = {str(number): entry[0] for number, entry in enumerate(entries, start=1)} | by_name
    while True:
        try:
            typed = tidy_name(screen.ask("Number (Enter for 1, or quit): ").lstrip("\ufeff")) or "1"
        except EOFError:
            return None
        if typed in picks or typed in ("q", "quit", "exit"):
            return picks.get(typed)
        guess = "" if typed.isdigit() else f" Did you mean {nearest(typed, by_name)}?"
        screen.print(f"Pick a number from 1 to {len(entries)}.{guess}")
