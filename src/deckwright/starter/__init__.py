"""The game that `deckwright new` hands to a designer."""

import json
import os
import re
from pathlib import Path

from ..engine.records.files import replace_text
from ..kit.errors import SetupError

TEMPLATE = Path(__file__).with_name("sealed_bids.py")


def write_starter(path: Path) -> Path:
    """Write a new game's file, titled after its name, and return where it went."""
    if path.suffix.lower() != ".py":
        if os.path.isdir(path) or path.name in ("", ".."):  # noqa: PTH112 (Path.is_dir can raise)
            raise SetupError(f"{path} is a folder; name a file, such as {path / 'my_game.py'}")
        path = path.with_name(f"{path.name}.py")
    title = " ".join(re.findall(r"[^\W_]+", path.stem)).title()[:60] or "My Game"
    text = TEMPLATE.read_text(encoding="utf-8").replace(
        '"Sealed Bids"', json.dumps(title, ensure_ascii=False)
    )
    if os.path.lexists(path):
        raise SetupError(f"{path} already exists; choose another name")
    try:
        replace_text(path, text)
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None
    return path
