"""Importing a finished build."""

import json
import sys
import threading
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from ..gamefiles.faults import original_lines
from ..gamefiles.rulebook import Rulebook, read_declarations
from ..gamefiles.sources import GameSource
from .layout import LINES, SHARED_MODULES

_changing_the_path = threading.Lock()


@dataclass(frozen=True)
class Built:
    """The kit's package and the game's, each with the folder that holds it."""

    source: GameSource
    kit: str
    kit_folder: Path
    package: str
    folder: Path


def import_build(built: Built) -> Rulebook:
    for shared in SHARED_MODULES:
        sys.modules[f"{built.kit}.{shared}"] = import_module(f"deckwright.{shared}")
    folders = [str(built.kit_folder), str(built.folder)]
    with _changing_the_path:
        sys.path[:0] = folders
        try:
            for name in ("kit", "bots.search.searching", "batch.runner"):
                import_module(f"{built.kit}.{name}")
            modules = [import_module(f"{built.package}.game.{n}") for n in built.source.modules]
        finally:
            for folder in folders:
                sys.path.remove(folder)
                sys.path_importer_cache.pop(folder, None)
    original_lines.update(json.loads((built.folder / LINES).read_bytes()))
    return read_declarations(built.source, built.kit, modules)
