"""The one identity of a version of a game or of a user's bot: its code, and the files it reads.

The files are those that the code names, and those that it is seen to open (see `watching`). So a
version can grow: a file that is first read in the middle of a game joins it then. The cache
remembers such names, so that the next command has them from its start.
"""

import hashlib
import os
import re
import site
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from importlib.util import decode_source
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import quote, unquote
from weakref import WeakValueDictionary, proxy

from ..kit.declared_cards import DeclaredCards
from ..kit.errors import SetupError
from . import named_files
from .cache import cache_folder
from .data_files import (
    DataFile,
    digest_at,
    is_listing,
    lay_out,
    listed,
    read_data_file,
    room_for_copy,
)

MOST_FILES = 2_000
WRITTEN = "written"

_serials = count()
_live: WeakValueDictionary[int, "VersionFiles"] = WeakValueDictionary()
_arrived: WeakValueDictionary[int, "VersionFiles"] = WeakValueDictionary()


class VersionFiles:
    """A game or bot that was loaded with one of these may be reused for that same object alone.

    `code` has the text of each file that Deckwright runs, by name, and `home` is their folder.
    With `is_kept`, the version is known to outlive the files there, as a studio's does.
    """

    def __init__(
        self, home: Path, code: Mapping[str, str], data: Iterable[DataFile], is_kept: bool = False
    ) -> None:
        self.home, self.code, self.is_kept = home, dict(code), is_kept
        self.data = {file.name: file for file in data}
        # The modules that the code has imported from its folder, which no other version shares.
        self.modules: dict[str, ModuleType] = {}
        # Weakly, so that a version is freed as soon as nothing uses it.
        weak_self = proxy(self)
        self.declared_cards = DeclaredCards(lambda: weak_self.folder)
        # The files that joined it after it was found.
        self.learned: set[str] = set()
        self.listed_folders: set[str] = set()
        self.written: set[str] = set()
        # A file that the code opened when it was no longer as in this version.
        self.changed_file: str | None = None
        # In a worker: the files that the sender knew of, and the sender's working folder.
        self.sent_names: frozenset[str] | None = None
        self.sent_from: str | None = None
        self._serial = next(_serials)
        _live[self._serial] = self

    def __repr__(self) -> str:
        return f"<files {self._serial} of {self.home}>"

    def __reduce__(self) -> tuple[Any, ...]:
        data = list(self.data.values())
        return _received, (self.home, self.code, data, self.is_kept, _working_folder())

    @property
    def _entry(self) -> Path:
        return self.home / next(iter(self.code))

    # Identity

    @property
    def digest(self) -> str:
        return self._digest_with(self.data.values())

    @property
    def code_digest(self) -> str:
        """Without the data, which a build does not depend on."""
        return self._digest_with(self.data[name] for name in self._helpers())

    @property
    def record_digest(self) -> str:
        """Without the look, which cannot change how a recorded game went."""
        return self._digest_with(self._outside_look())

    def _outside_look(self) -> list[DataFile]:
        return [file for file in self.data.values() if not file.name.startswith("look/")]

    def had_record_digest(self, digest: object) -> bool:
        """Whether it is this version's, now or before the version grew."""
        files = self._outside_look()
        return any(digest == self._digest_with(files[:end]) for end in range(len(files), -1, -1))

    @property
    def rules_digest(self) -> str:
        """Of the first file alone. It is the whole digest where there is no other."""
        return hashlib.sha256(next(iter(self.code.values())).encode()).hexdigest()

    def _digest_with(self, files: Iterable[DataFile]) -> str:
        others = [*list(self.code.values())[1:], *sorted((f.name, f.digest) for f in files)]
        if not others:
            return self.rules_digest
        return hashlib.sha256(ascii([self.rules_digest, others]).encode()).hexdigest()

    def is_current(self) -> bool:
        """Whether the data files at home are still those of this version."""
        return not self.changed_file and not self._differing(self.data.values())

    def _differing(self, files: Iterable[DataFile]) -> set[str]:
        return {file.name for file in files if digest_at(self.home, file.name) != file.digest}

    # Where the code finds its files

    @cached_property
    def folder(self) -> Path:
        """Home, or a copy of this version's files where those at home cannot be relied on."""
        finds_files = self.data or any("__file__" in text for text in self.code.values())
        if not (self.is_kept and finds_files):
            differing = self._differing(self.data.values())
            if not differing or differing <= set(self._notes(WRITTEN)):
                return self.home
        copy = room_for_copy(self.digest).joinpath(*self.home.parts[1:])
        lay_out(copy, self.data.values(), self.home)
        return copy

    def link_if_outside(self, path: str) -> None:
        """Code that runs in a copy may reach out of its folder. It then gets the real file."""
        if self.folder == self.home:
            return
        root, wanted = self.folder.parents[len(self.home.parts) - 2], Path(os.path.abspath(path))  # noqa: PTH100
        if wanted.is_relative_to(root) and not wanted.is_relative_to(self.folder):
            with suppress(OSError):
                wanted.parent.mkdir(parents=True, exist_ok=True)
                wanted.symlink_to(self.home.anchor / wanted.relative_to(root))

    @cached_property
    def helper_names(self) -> set[str]:
        """What `import` finds in the folder."""
        return {name.partition("/")[0].removesuffix(".py") for name in self._helpers()}

    def _helpers(self) -> list[str]:
        imported = named_files.imported_by(self._texts())
        return [
            name
            for name in self.data
            if name.endswith(".py") and name.partition("/")[0].removesuffix(".py") in imported
        ]

    def python_texts(self) -> dict[str, str]:
        texts = dict(self.code)
        for file in list(self.data.values()):
            if file.name.endswith(".py") and file.data:
                with suppress(SyntaxError, UnicodeError):
                    texts[file.name] = decode_source(file.data)
        return texts

    @property
    def may_have_deck(self) -> bool:
        """As far as can be told without running the code."""
        return any(re.search(r"\bDeck\b", text) for text in self._texts())

    def _texts(self) -> list[str]:
        return list(self.python_texts().values())

    def name_of(self, path: str, folder: Path) -> str | None:
        """Its name within `folder`, unless it is outside, or is Python's or Deckwright's own."""
        full, inside = os.path.abspath(path) + os.sep, os.path.join(folder, "")  # noqa: PTH100, PTH118
        if not full.startswith(inside):
            return None
        for library in (*_libraries(), str(cache_folder())):
            if full.startswith(library + os.sep) and not inside.startswith(library + os.sep):
                return None
        name = full[len(inside) : -1].replace(os.sep, "/")
        return None if name in self.code or "__pycache__" in name else name

    # Growing

    def add(self, names: Iterable[str]) -> None:
        """Take in these files as they now are at home."""
        for name in names:
            if name in self.data:
                continue
            if len(self.data) >= MOST_FILES:
                raise SetupError(
                    f"{self._entry} reads too many files from its folder: "
                    f"the limit is {MOST_FILES:,}"
                )
            # A new dictionary, since another thread may be going through the old one.
            self.data = self.data | {name: self._read(name)}
            if vars(self).get("folder", self.home) != self.home:
                lay_out(self.folder, [self.data[name]], self.home)
            if is_listing(name):
                self.add(listed(self.home, name))

    def _read(self, name: str) -> DataFile:
        """A loop over `new_game` finds the same files each time, and need not read them again."""
        for other in with_same_code(self.home, self.code):
            if name in other.data and other.data[name].digest == digest_at(self.home, name):
                return other.data[name]
        return read_data_file(self.home, name)

    def learn(self, names: Iterable[str]) -> None:
        """Take in files that the code has opened, now and whenever this code is next found."""
        new = [name for name in names if name not in self.data]
        known = set(self.data)
        self.add(new)
        self.learned |= self.data.keys() - known
        for name in new:
            self._remember(self._digest_with([]), name)

    def note_written(self, name: str) -> None:
        """The code writes this file, as a log perhaps, so naming it does not mean reading it."""
        if name not in self.written:
            self.written.add(name)
            self._remember(WRITTEN, name)

    def add_named_and_remembered(self, also: Sequence[Path]) -> None:
        def names(paths: Iterable[Path]) -> list[str]:
            return [name for path in paths if (name := self.name_of(str(path), self.home))]

        self.add(names(also))
        known = -1
        # A helper may import another.
        while known < (known := len(self.data)):
            self.add(names(named_files.helper_files(self.home, self._texts())))
        homes = [self.home, *((self.home / name).parent for name in self.data)]
        named = named_files.data_files(dict.fromkeys(homes), self._entry.stem, self._texts())
        self.add_unless_written(names(named))
        self.add(self._notes(self._digest_with([])))

    def add_unless_written(self, names: Iterable[str]) -> None:
        written = self._notes(WRITTEN)
        self.add(name for name in names if name not in written)

    def _notes(self, topic: str) -> list[str]:
        try:
            lines = self._notes_path(topic).read_bytes().splitlines()
        except OSError:
            return []
        return [unquote(line, errors="surrogateescape") for line in lines if line]

    def _remember(self, topic: str, name: str) -> None:
        # Without the note, the file is found again when it is next read.
        with suppress(OSError):
            if name not in self._notes(topic):
                self._notes_path(topic).parent.mkdir(parents=True, exist_ok=True)
                with self._notes_path(topic).open("a", encoding="ascii") as notes:
                    notes.write(quote(name, errors="surrogateescape") + "\n")

    def _notes_path(self, topic: str) -> Path:
        about = ascii([str(self._entry), topic])
        return cache_folder() / "files-read" / hashlib.sha256(about.encode()).hexdigest()[:24]


def find_files(home: Path, code: Mapping[str, str], also: Sequence[Path] = ()) -> VersionFiles:
    """The version that is on the disk now. `also` are files that Deckwright runs for the code."""
    found = VersionFiles(home, code, [])
    found.add_named_and_remembered(also)
    return shared(found)


def shared(files: VersionFiles) -> VersionFiles:
    """The object that this process already has for the same version, if it has one."""
    for known in with_same_code(files.home, files.code):
        if known.is_kept != files.is_kept or known.changed_file:
            continue
        if any(known.data.get(name) != file for name, file in files.data.items()):
            continue
        later = [file for name, file in known.data.items() if name not in files.data]
        if any(file.name not in known.learned for file in later):
            continue
        # One that has begun to read from home may go on only while nothing there changes.
        is_at_home = vars(known).get("folder") == known.home
        changed = known._differing(known.data.values() if is_at_home else later)
        if not changed or changed <= known.written - {file.name for file in later}:
            return known
    return files


def with_same_code(home: Path, code: Mapping[str, str]) -> list[VersionFiles]:
    alive = [reference() for reference in _live.valuerefs()]
    return [files for files in alive if files and files.home == home and files.code == code]


def newly_received() -> list[VersionFiles]:
    """Those that have arrived in this process since the last call."""
    arrived = list(_arrived.values())
    _arrived.clear()
    return arrived


def _received(
    home: Path, code: dict[str, str], data: list[DataFile], is_kept: bool, sent_from: str
) -> VersionFiles:
    files = shared(VersionFiles(home, code, data, is_kept))
    files.sent_names, files.sent_from = frozenset(file.name for file in data), sent_from
    _arrived[id(files)] = files
    return files


def _working_folder() -> str:
    try:
        return str(Path.cwd())
    except OSError:
        return ""


def _libraries() -> list[str]:
    return [
        str(Path(__file__).resolve().parents[1]),
        sys.prefix,
        sys.base_prefix,
        site.getusersitepackages(),
    ]
