"""The decks that a game declares, and whose cards are meant by the code that is running.

A set of cards is a bare integer, so `card_name(card)` cannot tell from its argument which list
it is of. The engine therefore says, round every call into a game's code, which game that is.
"""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from .card_list import STANDARD, CardList
from .card_rows import MOST_CARDS, CardRow, column_key, name_key, read_rows, rows_from
from .errors import RulesError, SetupError, quoted, unknown
from .listing import ListedRow, list_of

Listed = tuple[ListedRow, ...]


class DeclaredCards:
    """One version of a game's decks, each after the one before. With none, the standard deck.

    A game's files may run several times, interpreted and compiled. A deck that is declared again
    gets the cards that it had.
    """

    def __init__(self, folder: Callable[[], Path] = Path, card_list: CardList = STANDARD) -> None:
        self.folder = folder
        self.card_list = card_list
        self._decks: list[Listed] = []
        self._read: dict[str, list[CardRow]] = {}
        # What has relied on the list as it is, after which no deck may join it.
        self._closed_by = ""

    @property
    def has_decks(self) -> bool:
        return not self.card_list.is_standard

    @property
    def is_closed(self) -> bool:
        return self._closed_by != ""

    def __enter__(self) -> None:
        running.games.append(self)

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        running.games.pop()

    def close(self, by: str) -> CardList:
        self._closed_by = self._closed_by or by
        return self.card_list

    def rows_of(self, file: str | PathLike[str], options: dict[str, Any]) -> list[CardRow]:
        """As they first were. A build may be imported after the file has been saved again."""
        key = repr((str(file), options))
        if key not in self._read:
            self._read[key] = read_rows(self.folder() / file, **options)
        return self._read[key]

    def add(self, rows: list[CardRow], rank: str, suit: str) -> Listed:
        for deck in self._decks:
            if deck == _listed(rows, rank, suit, _start_of(deck)):
                return deck
        if self._closed_by:
            raise RulesError(
                f"this deck comes too late, after {self._closed_by}; declare every kit.Deck "
                "at the top of the rules' file"
            )
        start = self.card_list.size if self._decks else 0
        if (size := start + sum(row.count for row in rows)) > MOST_CARDS:
            raise RulesError(
                f"with {rows[0].source} the game's decks have {size} cards, and a game may have "
                f"{MOST_CARDS} at most"
            )
        self._decks.append(_listed(rows, rank, suit, start))
        self.card_list = list_of([row for deck in self._decks for row in deck])
        return self._decks[-1]

    def can_add(self, rows: list[CardRow]) -> bool:
        """In a session, a deck that would clash is an earlier one that has been edited."""
        names = {name_key(each.row.name) for deck in self._decks for each in deck}
        has_room = self.card_list.size + sum(row.count for row in rows) <= MOST_CARDS
        return has_room and not self._closed_by and not names & {name_key(r.name) for r in rows}


def _start_of(deck: Listed) -> int:
    cards = sum(each.cards for each in deck)
    return cards.bit_length() - cards.bit_count()


def _listed(rows: list[CardRow], rank: str, suit: str, start: int) -> Listed:
    found = []
    for row in rows:
        cards = (1 << row.count) - 1 << start
        found.append(ListedRow(row, cards, row.columns.get(rank), row.columns.get(suit)))
        start += row.count
    return tuple(found)


class _Running(threading.local):
    def __init__(self) -> None:
        # Those whose code is running, the innermost last.
        self.games: list[DeclaredCards] = []
        # While one of a game's files is run for the first time: the decks met so far.
        self.met: list[Listed] | None = None


running = _Running()
_adding = threading.Lock()
# Outside any game, as after a plain import or at Python's prompt: by the name of the module.
_of_modules: dict[str, DeclaredCards] = {}
# The code that last declared a deck in each: its file, or one line or cell of a session.
_last_run: dict[str, CodeType] = {}


@contextmanager
def first_run() -> Iterator[None]:
    """Within it, to declare one deck twice is a slip."""
    outer, running.met = running.met, []
    try:
        yield
    finally:
        running.met = outer


def declared_here() -> DeclaredCards:
    """Those of the game that is running, or else those that the calling code has declared."""
    if running.games:
        return running.games[-1]
    if _of_modules:
        seen = _callers_frame().f_globals
        for name in (seen.get("__name__", ""), *map(_module_of, list(seen.values()))):
            if name in _of_modules:
                return _of_modules[name]
    return DeclaredCards()


def _module_of(thing: object) -> str:
    """Where it comes from, if it is a module or a class: `import rules`, `from rules import Go`."""
    if isinstance(thing, ModuleType):
        return thing.__name__
    return thing.__module__ if isinstance(thing, type) else ""


def _callers_frame() -> FrameType:
    """The innermost outside the kit."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("deckwright.kit"):
        frame = frame.f_back
    return frame


def declare(cards: object, options: Mapping[str, Any]) -> tuple[DeclaredCards, Listed]:
    """Read a deck, and give it its place among the cards of its game."""
    reading = {key: value for key, value in options.items() if key not in ("rank", "suit")}
    try:
        rows = _read(cards, reading)
        rank, suit = (_column(rows, key, options.get(key)) for key in ("rank", "suit"))
    except SetupError as error:
        # As a fault of the rules, it gets their line.
        raise (RulesError(str(error)) if running.games else error) from None
    declared = running.games[-1] if running.games else _of_caller(rows)
    with _adding:
        deck = declared.add(rows, rank, suit)
    if running.met is not None:
        if deck in running.met:
            raise RulesError(
                f"{rows[0].source} is already a deck of this game; use that one, or for more "
                "copies of each card give it count=2"
            )
        running.met.append(deck)
    return declared, deck


def _read(cards: Any, options: dict[str, Any]) -> list[CardRow]:
    if isinstance(cards, str | PathLike):
        if running.games:
            return running.games[-1].rows_of(cards, options)
        beside = Path(_callers_frame().f_globals.get("__file__", "")).parent
        return read_rows(beside / cards, **options)
    if isinstance(cards, Mapping) or not isinstance(cards, Iterable):
        raise SetupError(
            f"kit.Deck takes the name of a file or a list of dictionaries, not {quoted(cards)}"
        )
    return rows_from(cards, **options)


def _column(rows: list[CardRow], usual: str, typed: object) -> str:
    headers = {column_key(header): header for header in rows[0].columns}
    if typed is not None and column_key(str(typed)) not in headers:
        raise SetupError(f"{rows[0].source}: {unknown('column', typed, headers.values())}")
    return headers.get(column_key(usual if typed is None else str(typed)), "")


def _of_caller(rows: list[CardRow]) -> DeclaredCards:
    """A module's decks follow one another, as a game's do. One made in a function stands alone."""
    frame = _callers_frame()
    if frame.f_code.co_name != "<module>":
        return DeclaredCards()
    name = frame.f_globals.get("__name__", "?")
    is_same_run = _last_run.get(name) is frame.f_code
    if name not in _of_modules or not (is_same_run or _of_modules[name].can_add(rows)):
        _of_modules[name] = DeclaredCards()
    _last_run[name] = frame.f_code
    return _of_modules[name]
