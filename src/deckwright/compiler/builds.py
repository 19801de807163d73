"""The two kinds of build.

A whole build compiles a game together with its own copy of the kit, which is the fastest to run.
A split one compiles the game alone, against a kit that all games share, which takes seconds:

    _dw_HASH/                      a whole build
    _dw_kit_HASH/types/            the kit as C, with what mypyc must know to compile against it
    _dw_kit_HASH/library/          the kit, compiled
    _dw_kit_HASH/games/_dw_game_HASH/

Each width of whole numbers has its own builds, and its own shared kit.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..gamefiles.cache import cache_folder
from ..gamefiles.rulebook import Rulebook, interpret, interpreted
from ..gamefiles.sources import GameSource
from ..kit.errors import RulesError
from .cache import evict, is_intact, make_once, mark_as_used
from .importing import BuildFolders, import_build
from .layout import (
    current_kit_name,
    data_of,
    kit_name,
    lay_out_game,
    lay_out_kit,
    package_name,
    shared_kit_name,
)
from .processes import run_mypyc, working_compiler
from .toolchain import CannotCompile, GameDoesNotCompile
from .trial import require_agreement
from .unlike_python import refuse_what_differs
from .widths import WIDTHS, words_for

MOST_WHOLE_BUILDS = 40
MOST_KITS = 12
MOST_GAMES_OF_A_KIT = 200
REFUSAL = "refusal.txt"


class Build:
    """One kind of build of one version of a game, made or not. Its methods raise CannotCompile."""

    def __init__(self, source: GameSource, whole: bool) -> None:
        self.source, self.whole = source, whole
        self._cache, self._release = cache_folder(), kit_name()
        self._names = {words: package_name(source, whole, words) for words in WIDTHS}
        # What to call it before its width is known.
        self.label = self._names[WIDTHS[0]]
        # Only the game's code can count its cards, and a program that asks after a build may not
        # run that. So a build keeps a receipt for each version of the data that it holds.
        data = data_of(source) if source.files.may_have_deck else None
        self._receipt = data and f"holds-{hashlib.sha256(ascii(data).encode()).hexdigest()[:16]}"
        self._choose_width()

    def _choose_width(self) -> None:
        """The narrowest build that holds the cards, or a wider one that has been made already."""
        rulebook = interpreted.get(self.source)
        needed = words_for(rulebook.card_list.size) if rulebook else WIDTHS[0]
        receipt = "" if rulebook else self._receipt or ""
        wide_enough = WIDTHS[WIDTHS.index(needed) :]
        made = (words for words in wide_enough if (self._folder_of(words) / receipt).exists())
        self.words = next(made, needed)
        self.name, self.folder = self._names[self.words], self._folder_of(self.words)
        self._kit = self.name if self.whole else shared_kit_name(self.words)
        self._home = self._cache / self._kit
        self._types = self._home / "types"
        self._library = self._home if self.whole else self._home / "library"

    def _folder_of(self, words: int) -> Path:
        parent = self._cache if self.whole else self._cache / shared_kit_name(words) / "games"
        return parent / self._names[words]

    @property
    def _is_made(self) -> bool:
        self._choose_width()
        if self._receipt and self.source not in interpreted:
            return (self.folder / self._receipt).is_file() and is_intact(self.folder)
        return is_intact(self.folder)

    @property
    def is_ready(self) -> bool:
        return self._is_made and not self._is_refused and self.has_kit

    @property
    def is_settled(self) -> bool:
        """Whether it is made, or known to be impossible."""
        return self._is_made and (self._is_refused or self.has_kit)

    @property
    def has_kit(self) -> bool:
        return is_intact(self._library)

    @property
    def _is_refused(self) -> bool:
        return (self.folder / REFUSAL).is_file()

    @property
    def has_compiler(self) -> bool:
        with suppress(CannotCompile):
            self.require_compiler()
            return True
        return False

    def require_compiler(self) -> None:
        working_compiler(self.name, shared_kit_name(self.words))

    def make(self) -> None:
        with using_the_cache():
            if not self.is_settled:
                # That tells how wide a build is needed.
                interpret(self.source)
            if not self.is_settled:
                self.require_compiler()
                self._make_once(self.folder, self._fill)
                if not self._is_refused:
                    self._make_library()
                self._evict()
            if self._receipt:
                with suppress(OSError):
                    (self.folder / self._receipt).touch()
            if self._is_refused:
                refusal = (self.folder / REFUSAL).read_text(encoding="utf-8")
                raise GameDoesNotCompile(refusal.replace("{folder}", self._source_folder))

    def load(self) -> Rulebook:
        self.make()
        with using_the_cache():
            for folder in (self._home, self.folder):
                mark_as_used(folder)
            try:
                return import_build(self._folders(self.folder))
            except RulesError as error:
                raise CannotCompile(f"its build could not be loaded ({error})") from None

    def check(self) -> None:
        """Find what would stop a split build. The kit is not compiled just for that."""
        interpret(self.source)
        if self.is_settled or self.has_kit:
            self.make()
            return
        self.require_compiler()
        with using_the_cache():
            self._home.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(".partial-check", dir=self._home) as scratch:
                self._compile_game(Path(scratch), "check")

    def _make_once(self, folder: Path, fill: Callable[[Path], None]) -> None:
        def fill_and_confirm(partial: Path) -> None:
            fill(partial)
            if current_kit_name() != self._release:
                raise CannotCompile("Deckwright has changed since this program started")

        make_once(folder, fill_and_confirm)

    def _fill(self, partial: Path) -> None:
        try:
            self._compile_game(partial, "whole" if self.whole else "game")
            _remove_by_products(partial)
            self._make_library()
            self._try(partial)
        except GameDoesNotCompile as refusal:
            shutil.rmtree(partial)
            partial.mkdir()
            # The same text may later be loaded from another folder.
            portable = str(refusal).replace(self._source_folder, "{folder}")
            (partial / REFUSAL).write_text(portable, encoding="utf-8")

    def _try(self, partial: Path) -> None:
        try:
            require_agreement(self._folders(partial))
        except GameDoesNotCompile as refusal:
            if data_of(self.source):
                # The fault may lie in the data, so it is not held against the code.
                raise CannotCompile(str(refusal)) from None
            raise

    def _compile_game(self, folder: Path, step: str) -> None:
        refuse_what_differs(self.source)
        files = lay_out_game(folder, self.name, self._kit, self.words, interpret(self.source))
        if self.whole:
            lay_out_kit(folder, self._kit, self.words, alone=False)
        else:
            self._make_types()
            shutil.copytree(self._types, folder, dirs_exist_ok=True)
        run_mypyc(step, folder, self._kit, self.words, self.name, files)
        if not self.whole:
            shutil.rmtree(folder / self._kit)

    def _make_types(self) -> None:
        def fill(partial: Path) -> None:
            lay_out_kit(partial, self._kit, self.words, alone=True)
            run_mypyc("types", partial, self._kit, self.words)

        self._make_once(self._types, fill)

    def _make_library(self) -> None:
        def fill(partial: Path) -> None:
            self._make_types()
            shutil.copytree(self._types, partial, dirs_exist_ok=True)
            run_mypyc("library", partial, self._kit, self.words)
            _remove_by_products(partial)

        if not self.whole:
            self._make_once(self._library, fill)

    def _folders(self, folder: Path) -> BuildFolders:
        library = folder if self.whole else self._library
        return BuildFolders(self.source, self._kit, library, self.name, folder)

    def _evict(self) -> None:
        mark_as_used(self._home)
        evict(self._home.parent, "_dw_[!k]*", MOST_WHOLE_BUILDS)
        evict(self._home.parent, "_dw_kit_*", MOST_KITS)
        evict(self._home.parent, "requests-*", 2 * MOST_KITS)
        evict(self._home / "games", "_dw_game_*", MOST_GAMES_OF_A_KIT)

    @property
    def _source_folder(self) -> str:
        return str(self.source.rules.path.parent)


@contextmanager
def using_the_cache() -> Iterator[None]:
    try:
        yield
    except (OSError, ImportError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotCompile(
            f"the cache {cache_folder()} cannot be used ({cause}); "
            "set DECKWRIGHT_CACHE to a folder that you can write to"
        ) from None


def _remove_by_products(folder: Path) -> None:
    for name in ("build", ".mypy_cache", "runtime"):
        shutil.rmtree(folder / name, ignore_errors=True)
    # Without these, a damaged build fails to import instead of quietly running slowly.
    for path in list(folder.rglob("*.py")):
        if path.stem != "__init__":
            path.unlink()
