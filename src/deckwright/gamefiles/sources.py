"""Finding a game's files."""

import os
import re
import unicodedata
from dataclasses import dataclass
from importlib.util import decode_source
from keyword import iskeyword
from os import PathLike
from pathlib import Path

from ..games import BUILT_IN
from ..kit.errors import SetupError, quoted, unknown
from ..kit.options import tidy_name
from ..kit.text import decoded
from .version import VersionFiles, find_files

PACKAGE = Path(__file__).resolve().parents[1]
RULES = "rules.py"
STRATEGIES = "strategies.py"
LARGEST_FILE = 1_000_000


@dataclass(frozen=True)
class SourceFile:
    path: Path
    text: str


@dataclass(frozen=True)
class GameSource:
    """A game's files as they were when read, so that an edit cannot change a game under way."""

    name: str
    rules: SourceFile
    strategies: SourceFile | None
    in_folder: bool
    files: VersionFiles
    # Its number, if a studio keeps it.
    studio_version: int | None = None

    @property
    def version(self) -> str:
        """A digest of the game's code and of every file that it reads from its folder."""
        return self.files.digest

    @property
    def code_version(self) -> str:
        """All of the version that a build is made from."""
        return f"{' '.join(self.modules)} {self.files.code_digest}"

    def location_of(self, file: SourceFile) -> Path:
        """What its code sees as `__file__`, and so where it looks for this version's data."""
        return self.files.folder / file.path.name

    @property
    def path(self) -> Path:
        """The game's folder, or its one file."""
        return self.rules.path.parent if self.in_folder else self.rules.path

    @property
    def stem(self) -> str:
        """The game's short name: its folder's, or its file's without the suffix."""
        return self.path.name if self.in_folder else self.path.stem

    @property
    def built_in(self) -> bool:
        return self.name in BUILT_IN

    @property
    def modules(self) -> dict[str, SourceFile]:
        """Each file by the name that it is imported as, the rules first."""
        stem = self.rules.path.stem
        # A compiled module's name is part of a name in C.
        stem = stem if stem.isascii() and stem.isidentifier() and not iskeyword(stem) else "rules"
        strategies = "strategies" if self.in_folder else f"{stem}_strategies"
        return {stem: self.rules} | ({strategies: self.strategies} if self.strategies else {})

    @property
    def aliases(self) -> dict[str, str]:
        """Other names for the rules in an import: `my_game` for my-game.py, `_2048` for 2048.py."""
        spelt = re.sub(r"\W", "_", unicodedata.normalize("NFKC", self.rules.path.stem))
        return dict.fromkeys(["rules", spelt, f"_{spelt}"], next(iter(self.modules)))

    @property
    def rules_hash(self) -> str:
        """Of the rules' own file alone, by which the first format of records knows a game."""
        return self.files.rules_digest

    def look_file(self, name: str) -> SourceFile | None:
        """One of the look's Python files as it was when the game was read, if there is one."""
        file = self.files.data.get(f"look/{name}.py") if self.in_folder else None
        if file is None or file.data is None:
            return None
        return _as_source(self.path / file.name, file.data)

    def rules_page(self) -> str:
        """The rules for players, from the Markdown file beside the code, if there is one."""
        folder = self.path if self.in_folder else self.path.parent
        page = folder / self.rules.path.with_suffix(".md").name
        if not page.is_file():
            return ""
        data = _read_bytes(page)
        try:
            return decoded(data)
        except SetupError as error:
            raise SetupError(f"cannot read {page}: {error}") from None


def find_game(game: str | PathLike[str] | GameSource) -> GameSource:
    """A built-in game by name, or a designer's by the path of its Python file or its folder."""
    if isinstance(game, GameSource):
        return game
    if tidy_name(game) in BUILT_IN and not isinstance(game, PathLike):
        name = tidy_name(game)
        return _read_game(name, PACKAGE / "games" / name.replace("-", "_"), in_folder=True)
    path = full_path(game)
    if str(game).lower().endswith(".py") and not os.path.isdir(path):  # noqa: PTH112
        if not _belongs_to_folder(path):
            return _read_game(str(path), path, in_folder=False)
        path = path.parent
    if os.path.isfile(path / RULES):  # noqa: PTH113 (Path.is_file can raise)
        return _read_game(str(path), path, in_folder=True)
    if tidy_name(game) in BUILT_IN:
        return find_game(str(game))
    if str(game).strip() and os.path.isdir(path):  # noqa: PTH112
        raise SetupError(f"the folder {path} is not a game: it has no {RULES}")
    raise SetupError(unknown("game", str(game), BUILT_IN))


def _belongs_to_folder(path: Path) -> bool:
    """A lone game may be called rules.py too, so the name alone does not say."""
    if path.name != RULES:
        return False
    strategies = path.with_name(STRATEGIES)
    imports_rules = strategies.is_file() and "from .rules " in read_source(strategies).text
    return imports_rules or path.with_name("look").is_dir()


def _read_game(name: str, path: Path, in_folder: bool) -> GameSource:
    rules = read_source(path / RULES if in_folder else path)
    # A record names a file to run, so nothing that is plainly not a game may be run.
    if not re.search(r"deckwright(\.kit| +import[\w\s(,]{0,200}\bkit\b)", rules.text):
        raise SetupError(f"{rules.path} is not a game: it does not import deckwright.kit")
    beside = strategies_path(rules.path, in_folder)
    strategies = read_source(beside) if beside.is_file() else None
    # A look declares things that the bots and the lab use.
    look = sorted(path.glob("look/[!.]*.py")) if in_folder else []
    files = find_files(rules.path.parent, code_of(rules, strategies), look)
    return GameSource(name, rules, strategies, in_folder, files)


def strategies_path(rules: Path, in_folder: bool) -> Path:
    return rules.with_name(STRATEGIES if in_folder else f"{rules.stem}_{STRATEGIES}")


def code_of(*files: SourceFile | None) -> dict[str, str]:
    return {file.path.name: file.text for file in files if file}


def full_path(typed: str | PathLike[str]) -> Path:
    try:
        return Path(typed).expanduser().resolve()
    except (OSError, ValueError, RuntimeError):
        raise SetupError(f"{quoted(str(typed))} is not a path on this machine") from None


def read_source(path: Path) -> SourceFile:
    return _as_source(path, _read_bytes(path))


def _as_source(path: Path, data: bytes) -> SourceFile:
    try:
        return SourceFile(path, decode_source(data))
    except (SyntaxError, UnicodeError):
        raise SetupError(f"cannot read {path}: it is not UTF-8 text") from None


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise SetupError(f"{path} is too large: the limit is 1 MB")
    return data
