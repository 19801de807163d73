"""Where games are saved, and which of them are unfinished."""

import os
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..engine.api import Game, load_record, position_of
from ..engine.present.events import Json
from ..engine.records import record_format
from ..engine.records.folders import data_folder
from ..games import BUILT_IN
from ..kit.errors import DeckwrightError, RecordError

RECENT_SAVES = 10


def saves_folder() -> Path:
    return data_folder() / "saves"


def fresh_path(game: Game) -> Path:
    """A name in the saves folder that no other game has, nor will take."""
    stem = f"{position_of(game).rulebook.source.stem}-{time.strftime('%Y%m%d-%H%M%S')}"
    for attempt in count(1):
        path = saves_folder() / f"{stem}{f'-{attempt}' if attempt > 1 else ''}.json"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
        except OSError:
            if os.path.lexists(path):
                continue
        # Any other fault is reported by the first save.
        break
    return path


def unfinished_games() -> Iterator[tuple[Path, Game]]:
    """Among the latest saves, newest first. Browsing never runs a designer's file."""
    try:
        paths = sorted(saves_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return
    for path in paths[:RECENT_SAVES]:
        try:
            record = record_format.read_file(path)
            if record["game"]["name"] in BUILT_IN:
                game = load_record(record, compiled=False)
                if game.to_move is not None:
                    yield path, game
        except DeckwrightError:
            continue


class SaveFile:
    """A failed save does not stop the game: `fault` says why, and the next move tries again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = ""
        self._unsaved: Json | None = None

    def keep(self, game: Game) -> None:
        self._unsaved = game.record()
        self.flush()

    def flush(self) -> None:
        """Finish a save that failed, or that Ctrl-C cut short."""
        if self._unsaved is None:
            return
        try:
            record_format.write_file(self._unsaved, self.path)
            self._unsaved, self.fault = None, ""
        except RecordError as error:
            self.fault = str(error)
