"""Finding a game's files."""

import hashlib
import io
import re
import tokenize
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ..kit.errors import SetupError, quoted, unknown
from ..kit.options import tidy_name

PACKAGE = Path(__file__).resolve().parent.parent
BUILT_IN = ("twenty-below", "seven-minutes", "hearts", "go-fish", "crazy-eights")
LARGEST_FILE = 1_000_000


@dataclass(frozen=True)
class SourceFile:
    path: Path
    text: str


@dataclass(frozen=True)
class GameSource:
    """A game's code as it was when read, so that an edit cannot change a game under way."""

    name: str
    rules: SourceFile
    strategies: SourceFile | None

    @property
    def built_in(self) -> bool:
        return self.name in BUILT_IN

    @property
    def modules(self) -> dict[str, SourceFile]:
        """Each file by the name that it is imported as, the rules first."""
        stem = self.rules.path.stem if self.rules.path.stem.isidentifier() else "rules"
        return {stem: self.rules} | (
            {f"{stem}_strategies": self.strategies} if self.strategies else {}
        )

    @property
    def rules_hash(self) -> str:
        return hashlib.sha256(self.rules.text.encode()).hexdigest()

    def rules_page(self) -> str:
        """The rules for players, from the Markdown file beside the code, if there is one."""
        page = self.rules.path.with_suffix(".md")
        return page.read_text(encoding="utf-8-sig", errors="replace") if page.is_file() else ""


def find_game(game: str | PathLike[str]) -> GameSource:
    """A built-in game by name, or a designer's by the path of its Python file."""
    if tidy_name(game) in BUILT_IN:
        name = tidy_name(game)
        path = PACKAGE / "games" / f"{name.replace('-', '_')}.py"
    elif str(game).lower().endswith(".py"):
        path = full_path(game)
        name = str(path)
    else:
        raise SetupError(unknown("game", str(game), BUILT_IN))
    rules = read_source(path)
    # A record names a file to run, so nothing that is plainly not a game may be run.
    if not re.search(r"deckwright(\.kit| +import[\w\s(,]{0,200}\bkit\b)", rules.text):
        raise SetupError(f"{path} is not a game: it does not import deckwright.kit")
    strategies = path.with_name(f"{path.stem}_strategies.py")
    return GameSource(name, rules, read_source(strategies) if strategies.is_file() else None)


def full_path(typed: str | PathLike[str]) -> Path:
    try:
        return Path(typed).expanduser().resolve()
    except (OSError, ValueError, RuntimeError):
        raise SetupError(f"{quoted(str(typed))} is not a path on this machine") from None


def read_source(path: Path) -> SourceFile:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise SetupError(f"{path} is too large: the limit is 1 MB")
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return SourceFile(path, io.TextIOWrapper(io.BytesIO(data), encoding).read())
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None
    except (SyntaxError, UnicodeError):
        raise SetupError(f"cannot read {path}: it is not UTF-8 text") from None
