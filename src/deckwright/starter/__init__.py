"""The games that `deckwright new` hands to a designer."""

import json
import os
import re
from pathlib import Path

from ..engine.records.files import replace_text
from ..kit.errors import SetupError

TEMPLATE = Path(__file__).with_name("sealed_bids.py")
CARDS_TEMPLATE = Path(__file__).with_name("beachcombers")


def write_starter(path: Path) -> Path:
    """Write a new game's file, titled after its name, and return where it went."""
    if path.suffix.lower() != ".py":
        if os.path.isdir(path) or path.name in ("", ".."):  # noqa: PTH112 (Path.is_dir can raise)
            raise SetupError(f"{path} is a folder; name a file, such as {path / 'my_game.py'}")
        path = path.with_name(f"{path.name}.py")
    _write(path, {path: _titled(TEMPLATE, "Sealed Bids", path.stem)})
    return path


def write_cards_starter(folder: Path) -> Path:
    """The same, for a folder with a list of cards."""
    if folder.suffix.lower() == ".py":
        folder = folder.with_suffix("")
    names = ("cards.csv", "rules.md", "rules.py")
    texts = {
        folder / name: _titled(CARDS_TEMPLATE / name, "Beachcombers", folder.name) for name in names
    }
    _write(folder, texts)
    return folder


def _titled(template: Path, old_title: str, name: str) -> str:
    title = " ".join(re.findall(r"[^\W_]+", name)).title()[:60] or "My Game"
    text = template.read_text(encoding="utf-8")
    return text.replace(f'"{old_title}"', json.dumps(title, ensure_ascii=False))


def _write(game: Path, texts: dict[Path, str]) -> None:
    if os.path.lexists(game):
        raise SetupError(f"{game} already exists; choose another name")
    try:
        for path, text in texts.items():
            replace_text(path, text)
    except OSError as error:
        raise SetupError(f"cannot write {game}: {error.strerror}") from None
