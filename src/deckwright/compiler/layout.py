"""What a build is made from, what it is called, and the rewritten copy that mypyc is given."""

import hashlib
import json
import re
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from ..gamefiles.rulebook import Rulebook
from ..gamefiles.sources import PACKAGE, GameSource
from .rewrite import rewrite
from .tables import copied_variables
from .toolchain import processor_flags

# The compiled copy uses these as they are, so that their classes are the same in every copy.
SHARED_MODULES = (
    "kit.errors",
    "kit.options",
    "kit.about",
    "kit.names",
    "kit.declaring",
    "kit.readable",
    "kit.look",
)
# What shapes the compiled code, apart from the sources themselves.
SHAPING = (
    *("gamefiles/preparing.py", "gamefiles/loop_counters.py", "gamefiles/lazy_words.py"),
    *("gamefiles/readable_cards.py", "gamefiles/own_imports.py"),
    *("compiler/rewrite.py", "compiler/quick_choices.py"),
    *("compiler/layout.py", "compiler/run_mypyc.py", "compiler/mypy_plugin.py"),
    *("compiler/to_c.py", "compiler/intrinsics.h"),
)
# These bear on a game alone, so a change in them leaves the compiled kit as it is.
JUDGING = (
    *("compiler/same_results.py", "compiler/unlike_python.py", "compiler/doomed_reads.py"),
    *(
        "compiler/declared_moves.py",
        "compiler/stale_types.py",
        "compiler/tables.py",
        "compiler/trial.py",
    ),
)
OPEN_CLASSES = r"^(?=class (Game|Strategy)\b)"
OPENING = "from mypy_extensions import mypyc_attr\n@mypyc_attr(allow_interpreted_subclasses=True)\n"
# Only a game's look imports this, and a look is never compiled.
TERMINAL_DRAWING = PACKAGE / "kit" / "drawing.py"
LINES = "lines.json"


@dataclass(frozen=True)
class GameFile:
    path: Path
    original_lines: list[int]

    def place(self, compiled_line: int) -> str:
        return f"{self.path}, line {self.original_lines[compiled_line - 1]}"


def copied_files() -> list[Path]:
    found = (path for part in ("kit", "bots", "batch") for path in (PACKAGE / part).rglob("*.py"))
    return sorted(path for path in found if path != TERMINAL_DRAWING)


@cache
def _digest(names: tuple[str, ...]) -> bytes:
    digest = hashlib.sha256()
    for path in [*copied_files(), *[PACKAGE / name for name in names]]:
        digest.update(path.read_bytes())
    tools = [metadata.version(name) for name in ("mypy", "librt")]
    platform = [sys.version, sysconfig.get_config_var("EXT_SUFFIX"), processor_flags()]
    digest.update(repr(tools + platform).encode())
    return digest.digest()


def compiler_name() -> str:
    """It changes whenever the same game would get another build."""
    return _digest(SHAPING + JUDGING).hex()[:16]


def kit_name() -> str:
    return "_dw_kit_" + _digest(SHAPING).hex()[:16]


def package_name(source: GameSource, whole: bool = True) -> str:
    texts = repr([(name, file.text) for name, file in source.modules.items()])
    digest = hashlib.sha256(_digest(SHAPING + JUDGING) + texts.encode()).hexdigest()[:20]
    return f"_dw_{digest}" if whole else f"_dw_game_{digest}"


def lay_out_kit(folder: Path, package: str, alone: bool) -> None:
    """A kit that is compiled `alone` must allow for subclasses that it has not seen."""
    _write(folder, f"{package}/__init__.py", "")
    compiled = kit_files(package)
    for path in copied_files():
        name = f"{package}/{path.relative_to(PACKAGE).as_posix()}"
        text = path.read_text(encoding="utf-8")
        if alone:
            text = re.sub(OPEN_CLASSES, OPENING, text, flags=re.M)
        _write(folder, name, rewrite(text, package).text if name in compiled else text)


def kit_files(package: str) -> list[str]:
    """Those that are compiled."""
    return [
        f"{package}/{path.relative_to(PACKAGE).as_posix()}"
        for path in copied_files()
        if path.stem != "__init__" and f"{path.parent.name}.{path.stem}" not in SHARED_MODULES
    ]


def lay_out_game(folder: Path, package: str, kit: str, rulebook: Rulebook) -> dict[str, GameFile]:
    """`rulebook` is the interpreted game. In a whole build, `package` is the `kit` too."""
    _write(folder, f"{package}/__init__.py", "")
    _write(folder, f"{package}/game/__init__.py", "")
    source, files = rulebook.source, {}
    variables = copied_variables(rulebook)
    for module, file in source.modules.items():
        name = f"{package}/game/{module}.py"
        rewritten = rewrite(file.text, kit, rulebook.game_class, variables, source.aliases)
        _write(folder, name, rewritten.text)
        files[name] = GameFile(file.path, rewritten.original_lines)
    _write(folder, LINES, json.dumps({name: file.original_lines for name, file in files.items()}))
    return files


def _write(folder: Path, name: str, text: str) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
