"""Importing a finished build."""

import json
import sys
import threading
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..gamefiles.faults import blaming, original_lines
from ..gamefiles.rulebook import Rulebook, read_declarations
from ..gamefiles.sources import GameSource
from .layout import LINES, SHARED_MODULES

_changing_the_path = threading.Lock()


@dataclass(frozen=True)
class BuildFolders:
    """The kit's package and the game's, each with the folder that holds it."""

    source: GameSource
    kit: str
    kit_folder: Path
    package: str
    folder: Path


def import_build(built: BuildFolders) -> Rulebook:
    for shared in SHARED_MODULES:
        sys.modules[f"{built.kit}.{shared}"] = import_module(f"deckwright.{shared}")
    original_lines.update(json.loads((built.folder / LINES).read_bytes()))
    folders = [str(built.kit_folder), str(built.folder)]
    with _changing_the_path:
        sys.path[:0] = folders
        try:
            for name in ("kit", "bots.search.searching", "batch.runner"):
                import_module(f"{built.kit}.{name}")
            with blaming(built.source):
                modules = _import_game(built)
        finally:
            for folder in folders:
                sys.path.remove(folder)
                sys.path_importer_cache.pop(folder, None)
    return read_declarations(built.source, built.kit, modules)


def _import_game(built: BuildFolders) -> list[ModuleType]:
    game, modules = import_module(f"{built.package}.game"), []
    for name, file in built.source.modules.items():
        module, location = f"{game.__name__}.{name}", str(built.source.location_of(file))
        game.SOURCE_FILES[module] = location
        modules.append(import_module(module))
        # It may have been imported before, for the same version in another place.
        modules[-1].__file__ = location
    return modules
