"""Seeing which files a game or a bot opens, through Python's audit hook.

`enter` and `leave` go round every call into a user's code, and `faults.blaming` calls them.
"""

import ast
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import source_from_cache
from pathlib import Path, PurePosixPath
from types import CodeType, ModuleType
from typing import Any, TypeVar

from ..kit.errors import DeckwrightError, RulesError, SetupError
from .compared_copies import with_alike_copies
from .data_files import digest_at
from .version import VersionFiles, newly_received, with_same_code

T = TypeVar("T")

_LISTINGS = ("os.listdir", "os.scandir")
_EVENTS = frozenset(["open", "sqlite3.connect", *_LISTINGS])


class _Running(threading.local):
    def __init__(self) -> None:
        # Whose code is running, the innermost last. None while Deckwright reads for itself.
        self.versions: list[VersionFiles | None] = [None]
        # The modules whose names a version's helpers have taken, by its place in `versions`.
        self.set_aside: dict[int, dict[str, ModuleType]] = {}
        self.imported: set[str] = set()


_running = _Running()


def enter(files: VersionFiles) -> None:
    _start_watching()
    versions = _running.versions
    if files.helper_names and versions[-1] is not files:
        _running.set_aside[len(versions)] = _take_modules(files.helper_names)
        sys.modules.update(files.modules)
    versions.append(files)


def leave(files: VersionFiles) -> None:
    versions = _running.versions
    versions.pop()
    if (files.helper_names or _running.imported) and versions[-1] is not files:
        if _running.imported:
            files.helper_names.update(_modules_from(_running.imported))
            _running.imported.clear()
        files.modules.update(_take_modules(files.helper_names))
        sys.modules.update(_running.set_aside.pop(len(versions), {}))


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    """Each version has its own helper modules, so they are in `sys.modules` only while it runs."""
    taken = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    packages = tuple(f"{name}." for name, module in taken.items() if "__path__" in vars(module))
    if packages:
        taken |= {n: sys.modules.pop(n) for n in list(sys.modules) if n.startswith(packages)}
    return taken


def _modules_from(paths: set[str]) -> set[str]:
    return {
        name
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType) and vars(module).get("__file__") in paths
    }


@cache
def _start_watching() -> None:
    """A hook cannot be removed, so a process that plays only built-in games never gets one."""
    sys.addaudithook(_audit)
    sys.meta_path.insert(0, _HelperFinder())


class _HelperFinder:
    """Lets a game or a bot import the modules that lie beside it."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        files = _running.versions[-1]
        if files is None or name.partition(".")[0] not in files.helper_names:
            return None
        PathFinder.invalidate_caches()
        spec = PathFinder.find_spec(name, path or [str(files.folder)])
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.origin)
        return spec


class _SourceLoader(SourceFileLoader):
    """Python's cached bytecode would miss an edit that keeps the size, within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        tree, files = ast.parse(self.get_data(self.path), self.path), _running.versions[-1]
        if files and files.may_have_deck:
            tree = with_alike_copies(tree)
        return self.source_to_code(tree, self.path)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or (files := _running.versions[-1]) is None:
        return
    typed = "." if arguments[0] is None else arguments[0]
    if not isinstance(typed, str | bytes | os.PathLike):
        return
    _running.versions.append(None)
    try:
        path = os.fsdecode(typed)
        is_import = sys._getframe(1).f_globals.get("__name__", "").startswith("importlib")
        if event in _LISTINGS:
            if not is_import and (name := _name(files, path)) is not None:
                files.listed_folders.add(name)
        elif event == "open" and (arguments[2] & os.O_WRONLY or arguments[2] & os.O_TRUNC):
            if name := _name(files, path):
                files.note_written(name)
        elif is_import and path.endswith((".py", ".pyc")):
            with suppress(ValueError):
                path = source_from_cache(path)
            if _name(files, path):
                _running.imported.add(path)
                _see_read(files, path)
        elif path != ":memory:":
            _see_read(files, path)
    finally:
        _running.versions.pop()


def _name(files: VersionFiles, path: str) -> str | None:
    name = files.name_of(path, files.folder)
    if name is None:
        # A relative path means what it would to the command that sent the work.
        name = files.name_of(str(Path(files.sent_from or "", path)), files.home)
    return name


def _see_read(files: VersionFiles, path: str) -> None:
    files.link_if_outside(path)
    name = _name(files, path)
    if not name or name in files.written or os.path.isdir(path):  # noqa: PTH112
        return
    # Code that lists a folder and opens a file in it would open a new one of that kind too.
    inner = name.rpartition("/")[0]
    listing = PurePosixPath(inner, f"*{PurePosixPath(name).suffix}").as_posix()
    files.learn([name, listing] if inner in files.listed_folders else [name])
    if digest_at(Path(path).absolute().parent, Path(path).name) == files.data[name].digest:
        return
    files.changed_file = name
    if files.folder != files.home:
        raise RulesError(
            f"this opens {path}, which is not the {name} of the version being played; "
            f'open it as Path(__file__).parent / "{name}"'
        )


def call_on_same_files(call: Callable[..., Any], function: Callable[..., T], *given: object) -> T:
    """Have a worker's `call` run a function whose arguments hold games and bots.

    The answer rests on no file but those that their versions cover once this returns. If the worker
    opens another, the versions here grow, and the work is done again.
    """
    while True:
        answer, unknown = call(_checked, function, *given)
        if not unknown:
            result: T = answer
            return result
        for home, code, names in unknown:
            for files in with_same_code(home, code):
                files.learn(names)


def _checked(function: Callable[..., Any], *given: object) -> tuple[Any, list[Any]]:
    received = newly_received()
    answer, failure = None, None
    try:
        answer = function(*given)
    except DeckwrightError as error:
        # It may have failed for want of a file that only the sender has.
        failure = error
    unknown = [
        (files.home, files.code, names)
        for files in received
        if (names := [name for name in files.data if name not in (files.sent_names or ())])
    ]
    if unknown:
        return None, unknown
    if failure:
        raise failure
    for files in received:
        if files.changed_file:
            raise SetupError(
                f"{files.home / files.changed_file} changed while it was being played with; "
                "give the command again"
            )
    return answer, []
