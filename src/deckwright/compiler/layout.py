"""What a build is made from, what it is called, and the rewritten copy that mypyc is given."""

import ast
import hashlib
import json
import re
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from ..gamefiles.named_files import modules_named
from ..gamefiles.rulebook import Rulebook
from ..gamefiles.sources import PACKAGE, GameSource
from .rewrite import rewrite
from .toolchain import processor_flags
from .variable_copies import copied_variables

# The compiled copy uses these as they are, so that their classes are the same in every copy.
SHARED_MODULES = (
    "kit.errors",
    "kit.options",
    "kit.about",
    "kit.names",
    "kit.declaring",
    "kit.readable",
    "kit.look",
    "kit.card_rows",
    "kit.card_list",
    "kit.listing",
    "kit.declared_cards",
    "kit.deck_columns",
    "kit.list_functions",
)
COPIED_PACKAGES = ("kit", "bots", "batch", "training/compiled")
# These decide what the copy becomes, so a change in them calls for new builds too.
REWRITING_PACKAGES = ("compiler", "gamefiles")
OPEN_CLASSES = r"^(?=class (Game|Strategy)\b)"
OPENING = "from mypy_extensions import mypyc_attr\n@mypyc_attr(allow_interpreted_subclasses=True)\n"
# Only a game's look imports this, and a look is never compiled.
TERMINAL_DRAWING = PACKAGE / "kit" / "drawing.py"
# Only `card_rows` uses these. They stay out of the copy, or mypyc would read their libraries too.
FILE_READERS = (PACKAGE / "kit" / "sheets", PACKAGE / "kit" / "text.py")
CARD_ARRAYS = PACKAGE / "kit" / "card_array.py"
LINES = "lines.json"
VARIABLES = "variables.txt"


@dataclass(frozen=True)
class GameFile:
    path: Path
    original_lines: list[int]

    def place(self, compiled_line: int) -> str:
        return f"{self.path}, line {self.original_lines[compiled_line - 1]}"


def copied_files() -> list[Path]:
    found = (path for part in COPIED_PACKAGES for path in (PACKAGE / part).rglob("*.py"))
    return sorted(path for path in found if path != TERMINAL_DRAWING)


def _laid_out_files() -> list[Path]:
    return [path for path in copied_files() if not any(map(path.is_relative_to, FILE_READERS))]


def current_kit_name() -> str:
    """It stands for Deckwright's source as it is now, the tools and the processor."""
    rewriting = (path for part in REWRITING_PACKAGES for path in (PACKAGE / part).glob("*.[ph]*"))
    digest = hashlib.sha256()
    for path in [*copied_files(), *sorted(rewriting)]:
        digest.update(path.read_bytes())
    tools = [metadata.version(name) for name in ("mypy", "librt")]
    platform = [sys.version, sysconfig.get_config_var("EXT_SUFFIX"), processor_flags()]
    digest.update(repr(tools + platform).encode())
    return "_dw_kit_" + digest.hexdigest()[:16]


kit_name = cache(current_kit_name)


def data_of(source: GameSource) -> list[tuple[str, str]]:
    """The name and the digest of each file that a game's rules may read."""
    files = source.files.data.values()
    return sorted((file.name, file.digest) for file in files if not file.name.startswith("look/"))


def shared_kit_name(words: int) -> str:
    """That of the kit which split builds of this width share."""
    return kit_name() if words == 1 else f"{kit_name()}w{words}"


def package_name(source: GameSource, whole: bool = True, words: int = 1) -> str:
    """A split build serves any data. A whole one cannot be imported twice, so it serves its own."""
    files, data = source.files, data_of(source)
    is_tied_to_folder = data or any("__file__" in text for text in files.code.values())
    parts = [shared_kit_name(words), source.code_version]
    if whole and is_tied_to_folder:
        parts += [ascii(data), str(files.home)]
    digest = hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]
    return f"_dw_{digest}" if whole else f"_dw_game_{digest}"


def lay_out_kit(folder: Path, package: str, words: int, alone: bool) -> None:
    """A kit that is compiled `alone` must allow for subclasses that it has not seen."""
    for parent in {Path(part).parent for part in COPIED_PACKAGES}:
        _write(folder, f"{package}/{parent}/__init__.py", "")
    compiled = kit_files(package)
    arrays = Path(__file__).with_name("narrow_arrays.py" if words == 1 else "wide_arrays.py")
    for path in _laid_out_files():
        name = f"{package}/{path.relative_to(PACKAGE).as_posix()}"
        text = (arrays if path == CARD_ARRAYS else path).read_text(encoding="utf-8")
        if path.stem == "card_rows":
            text = "# mypy: ignore-errors\n" + text
        if alone:
            text = re.sub(OPEN_CLASSES, OPENING, text, flags=re.M)
        _write(folder, name, rewrite(text, package).text if name in compiled else text)


def kit_files(package: str) -> list[str]:
    """Those that are compiled."""
    return [
        f"{package}/{path.relative_to(PACKAGE).as_posix()}"
        for path in _laid_out_files()
        if path.stem != "__init__" and f"{path.parent.name}.{path.stem}" not in SHARED_MODULES
    ]


def lay_out_game(
    folder: Path, package: str, kit: str, words: int, rulebook: Rulebook
) -> dict[str, GameFile]:
    """`rulebook` is the interpreted game. In a whole build, `package` is the `kit` too."""
    _write(folder, f"{package}/__init__.py", "")
    _write(folder, f"{package}/game/__init__.py", "SOURCE_FILES: dict[str, str] = {}\n")
    source, files = rulebook.source, {}
    variables, has_own_cards = copied_variables(rulebook), not rulebook.card_list.is_standard
    for module, file in source.modules.items():
        name = f"{package}/game/{module}.py"
        text = _with_untyped_helpers(file.text, source.files.helper_names)
        rewritten = rewrite(
            text, kit, rulebook.game_class, variables, source.aliases, has_own_cards, words > 1
        )
        _write(folder, name, rewritten.text)
        files[name] = GameFile(file.path, rewritten.original_lines)
    _write(folder, VARIABLES, repr(variables))
    _write(folder, LINES, json.dumps({name: file.original_lines for name, file in files.items()}))
    return files


def _with_untyped_helpers(text: str, helpers: set[str]) -> str:
    """The modules beside the rules stay plain Python, which the type checker is not shown."""
    lines = text.split("\n")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom) and modules_named(node) & helpers:
            lines[node.lineno - 1] += "  # type: ignore"
    return "\n".join(lines)


def _write(folder: Path, name: str, text: str) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
