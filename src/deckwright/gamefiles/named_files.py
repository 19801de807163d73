"""The files that a game's or a bot's code names, found without running it.

Watching the code as it runs would miss a file that it only tests for, reads once in a thousand
games, or hands to a library that is written in C.
"""

import ast
import os
import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_FILE_NAME = re.compile(r"[^\n\0*]{1,200}\.\w{1,12}")
_FOLDER_NAME = re.compile(r"[\w-][\w ./-]{0,100}")
_NEVER_HELPERS = {*sys.stdlib_module_names, "deckwright"}


def imported_by(texts: Iterable[str]) -> set[str]:
    return {module for text in texts for module in _names_in(text)[0]} - _NEVER_HELPERS


def modules_named(node: ast.Import | ast.ImportFrom) -> set[str]:
    """`from .scoring import bonus` names the module beside the rules too."""
    level, module = getattr(node, "level", 0), getattr(node, "module", None)
    names = {
        name.partition(".")[0] for name in ([module] if module else (a.name for a in node.names))
    }
    return set() if level > 1 else names - {"rules"} if level else names


def helper_files(folder: Path, texts: Iterable[str]) -> list[Path]:
    """The modules and packages in `folder` that the code imports."""
    found = []
    for name in sorted(imported_by(texts)):
        if os.path.isfile(folder / name / "__init__.py"):  # noqa: PTH113 (Path.is_file can raise)
            found += sorted((folder / name).rglob("*.py"))
        elif os.path.isfile(folder / f"{name}.py"):  # noqa: PTH113
            found.append(folder / f"{name}.py")
    return found


def data_files(homes: Iterable[Path], stem: str, texts: Iterable[str]) -> list[Path]:
    """The files whose names are strings in the code, in its `homes` or in folders that it names.

    A string may also be what follows the code's own `stem`, as in `with_suffix(".csv")`.
    """
    strings = sorted({string for text in texts for string in _names_in(text)[1]})
    endings = [stem + string for string in strings if string.startswith((".", "-", "_"))]
    names = [string for string in (*strings, *endings) if _FILE_NAME.fullmatch(string)]
    if not names:
        return []
    inner = [string for string in strings if _FOLDER_NAME.fullmatch(string) and ".." not in string]
    folders = list(homes)
    for outer in folders:
        paths = (outer / name for name in inner)
        folders += [path for path in paths if os.path.isdir(path) and not path.is_symlink()]  # noqa: PTH112
    return [path for each in folders for name in names if os.path.isfile(path := each / name)]  # noqa: PTH113


@lru_cache(64)
def _names_in(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """The modules that it imports, and its strings. Whoever runs it reports a syntax error."""
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return frozenset(), frozenset()
    modules, strings = set(), set()
    for node in nodes:
        match node:
            case ast.Import() | ast.ImportFrom():
                modules |= modules_named(node)
            case ast.Constant(value=str(string)):
                strings.add(string)
    return frozenset(modules), frozenset(strings)
