"""Importing a finished build."""

import json
import shutil
import sys
import tempfile
import threading
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import count
from pathlib import Path
from types import ModuleType

from ..gamefiles.cache import cache_folder
from ..gamefiles.faults import blaming, original_lines
from ..gamefiles.rulebook import Rulebook, interpret, read_declarations
from ..gamefiles.sources import GameSource
from .layout import LINES, SHARED_MODULES, VARIABLES, data_of
from .toolchain import CannotCompile
from .variable_copies import copied_variables

_changing_the_path = threading.RLock()
# The version whose top level has run, for each build that this process has imported.
_imported_for: dict[str, GameSource] = {}
_copies = count()


@dataclass(frozen=True)
class BuildFolders:
    """The kit's package and the game's, each with the folder that holds it."""

    source: GameSource
    kit: str
    kit_folder: Path
    package: str
    folder: Path


def import_build(built: BuildFolders) -> Rulebook:
    source = built.source
    if source.files.may_have_deck:
        # Compiled code takes the whole list of cards at its start, before its decks are declared.
        interpret(source)
    if data_of(source):
        # Which attributes are copied is the one thing in a build that its data could decide.
        made_with = (built.folder / VARIABLES).read_text(encoding="utf-8")
        if made_with != repr(copied_variables(interpret(source))):
            raise CannotCompile(
                "an edit to its data changed which variables it has; edit the rules' file too"
            )
    with _changing_the_path:
        is_first = _imported_for.setdefault(built.package, source) == source
        return _import(built) if is_first or built.package == built.kit else _import_again(built)


def _import_again(built: BuildFolders) -> Rulebook:
    """For another version with the same code. A library runs its top level once, so copy it."""

    def take_modules() -> dict[str, ModuleType]:
        names = [name for name in list(sys.modules) if name.startswith(built.package)]
        return {name: sys.modules.pop(name) for name in names}

    earlier = take_modules()
    try:
        with tempfile.TemporaryDirectory(dir=cache_folder(), ignore_cleanup_errors=True) as copy:
            shutil.copytree(built.folder, copy, dirs_exist_ok=True)
            rulebook = _import(replace(built, folder=Path(copy)))
    finally:
        modules = take_modules()
        sys.modules.update(earlier)
    # A look finds its rules through the name of the game's module.
    prefix = f"_copy{next(_copies)}"
    sys.modules.update({prefix + name: module for name, module in modules.items()})
    rulebook.game_class.__module__ = prefix + rulebook.game_class.__module__
    rulebook.modules.names |= {rulebook.game_class.__module__}
    return rulebook


def _import(built: BuildFolders) -> Rulebook:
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
