"""The cache of compiled games. A build appears by one rename, so whole or not at all."""

import hashlib
import json
import os
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module, metadata
from pathlib import Path

from platformdirs import user_cache_path

from ..faults import original_lines
from ..rulebook import Rulebook, interpret, read_declarations
from ..sources import GameSource
from .layout import LINES, SHARED_MODULES, copied_files
from .toolchain import CannotCompile, compiler_environment, processor_flags

PREPARING = ("preparing", "loop_counters", "lazy_words", "readable_cards")
MOST_BUILDS = 40
SIZES = "sizes.json"
REFUSAL = "refusal.txt"

Waiting = Callable[[str], AbstractContextManager[object]]


def cache_folder() -> Path:
    return Path(os.environ.get("DECKWRIGHT_CACHE") or user_cache_path("deckwright")).absolute()


@cache
def _toolchain_digest() -> bytes:
    digest, here = hashlib.sha256(), Path(__file__).parent
    compiler = [
        *[here.with_name(f"{name}.py") for name in PREPARING],
        *sorted(here.glob("*.[ph]*")),
    ]
    for path in [*copied_files(), *compiler]:
        digest.update(path.read_bytes())
    tools = [metadata.version(name) for name in ("mypy", "librt")]
    platform = [sys.version, sysconfig.get_config_var("EXT_SUFFIX"), processor_flags()]
    digest.update(repr(tools + platform).encode())
    return digest.digest()


def package_name(source: GameSource) -> str:
    texts = repr([(name, file.text) for name, file in source.modules.items()])
    return "_dw_" + hashlib.sha256(_toolchain_digest() + texts.encode()).hexdigest()[:20]


def load_compiled(source: GameSource, waiting: Waiting) -> Rulebook:
    """The compiled game, built first if need be. Raises CannotCompile."""
    package = package_name(source)
    folder = cache_folder() / package
    try:
        if not folder.is_dir():
            _build_once(source, folder, waiting)
        if (folder / REFUSAL).is_file():
            refusal = (folder / REFUSAL).read_text(encoding="utf-8")
            raise CannotCompile(refusal.replace("{folder}", str(source.rules.path.parent)))
        try:
            return _import(source, folder)
        except ImportError:
            # A cache cleaner or a full disk has damaged the build.
            shutil.rmtree(folder, ignore_errors=True)
            _build_once(source, folder, waiting)
            return _import(source, folder)
    except (OSError, ImportError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotCompile(
            f"the cache {folder.parent} cannot be used ({cause}); "
            "set DECKWRIGHT_CACHE to a folder that you can write to"
        ) from None


def _build_once(source: GameSource, folder: Path, waiting: Waiting) -> None:
    from filelock import FileLock

    from .build import GameDoesNotCompile, build

    rulebook = interpret(source)
    compiler_environment()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with waiting(rulebook.about.title), FileLock(folder.with_suffix(".lock")):
        if folder.is_dir():
            return
        for abandoned in folder.parent.glob(f"{folder.name}.partial-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        partial = Path(tempfile.mkdtemp(prefix=f"{folder.name}.partial-", dir=folder.parent))
        try:
            try:
                build(rulebook, folder.name, partial)
            except GameDoesNotCompile as refusal:
                # The same text may later be loaded from another folder.
                portable = str(refusal).replace(str(source.rules.path.parent), "{folder}")
                (partial / REFUSAL).write_text(portable, encoding="utf-8")
            _remove_by_products(partial)
            (partial / SIZES).write_text(json.dumps(_sizes(partial)), encoding="utf-8")
            partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    _evict_oldest(folder.parent)


def _remove_by_products(folder: Path) -> None:
    for name in ("build", ".mypy_cache"):
        shutil.rmtree(folder / name, ignore_errors=True)
    # Without these, a damaged build fails to import instead of quietly running slowly.
    for path in list(folder.rglob("*.py")):
        if path.stem != "__init__":
            path.unlink()


def _sizes(folder: Path) -> dict[str, int]:
    libraries = folder.rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}")
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in libraries}


def _evict_oldest(root: Path) -> None:
    builds = [path for path in root.glob("_dw_*") if not path.suffix]
    for path in sorted(builds, key=lambda path: path.stat().st_mtime)[:-MOST_BUILDS]:
        shutil.rmtree(path, ignore_errors=True)
        path.with_suffix(".lock").unlink(missing_ok=True)


def _import(source: GameSource, folder: Path) -> Rulebook:
    package = folder.name
    for shared in SHARED_MODULES:
        sys.modules[f"{package}.{shared}"] = import_module(f"deckwright.{shared}")
    sys.path.insert(0, str(folder))
    try:
        # Loading a library that has been cut short would crash the process.
        if json.loads((folder / SIZES).read_bytes()) != _sizes(folder):
            raise ImportError("its files have changed")
        modules = [import_module(f"{package}.game.{name}") for name in source.modules]
        for name in ("bots.search", "batch.runner"):
            import_module(f"{package}.{name}")
        original_lines.update(json.loads((folder / LINES).read_bytes()))
    except (ImportError, OSError, ValueError) as error:
        for name in [name for name in sys.modules if name.startswith(package)]:
            del sys.modules[name]
        raise ImportError(str(error)) from None
    finally:
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
    return read_declarations(source, package, modules)
