"""Loading a look. It stays out of the game's build, so that editing it needs no compiling."""

import hashlib
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from types import ModuleType
from typing import get_args

from ...gamefiles.faults import blaming_files
from ...gamefiles.rulebook import Rulebook, interpret, per_rulebook
from ...gamefiles.sources import GameSource, SourceFile
from ...kit.card_list import CardList
from ...kit.errors import RulesError, SetupError, quoted, unknown
from ...kit.game import Game
from ...kit.look import Cue, Face, Finale, Lesson, Look, Order, Plan, Role, column_names
from ...kit.moves import CARD, NOTHING, NUMBER, RANK
from ...kit.zones import ROW
from .colours import colour_in

DECLARATIONS = "__init__"


def look_folder(source: GameSource) -> Path | None:
    folder = source.path / "look"
    return folder if source.in_folder and folder.is_dir() else None


@per_rulebook
def look_of(rulebook: Rulebook) -> Look:
    """The look as it was when first asked for, checked against the rules; or an empty one."""
    module = look_module(rulebook, DECLARATIONS)
    for home in (module, sys.modules[rulebook.game_class.__module__]):
        found = [thing for thing in vars(home).values() if isinstance(thing, Look)] if home else []
        if found:
            try:
                if len(found) > 1:
                    raise SetupError(f"a game has one Look, not {len(found)}")
                _check(found[0], interpret(rulebook.source))
            except SetupError as error:
                path = module.__file__ if module and home is module else rulebook.source.rules.path
                raise RulesError(f"{path}: {error}") from None
            return found[0]
    return Look()


@per_rulebook
def look_module(rulebook: Rulebook, name: str) -> ModuleType | None:
    """Run `look/NAME.py`, if there is one. Its `..rules` are this rulebook's, compiled or not."""
    source = rulebook.source
    if not source.in_folder:
        return None
    folder = source.files.folder / "look"
    # Games with the same rules share a compiled package, and may still look different.
    digest = hashlib.sha256(ascii(source.files).encode()).hexdigest()[:12]
    package = f"{rulebook.game_class.__module__.rpartition('.')[0]}.look_{digest}"
    if name == DECLARATIONS:
        module = ModuleType(package)
        module.__path__ = [str(folder)]
    else:
        look_module(rulebook, DECLARATIONS)
        module = ModuleType(f"{package}.{name}")
    path = folder / f"{name}.py"
    module.__package__, module.__file__ = package, str(path)
    sys.modules[module.__name__] = module
    if (file := source.look_file(name)) is None:
        return None
    blame = blaming_files([file, *_python_files(source)], None if source.built_in else source.files)
    with blame, source.files.declared_cards:
        exec(compile(file.text, file.path, "exec", dont_inherit=True), vars(module))
    return module


def ranks_in(look: Look) -> list[str]:
    """From the highest down."""
    return look.ranks.upper().replace(",", " ").split()


def blaming_look(source: GameSource) -> AbstractContextManager[None]:
    """Wrap a call to one of a look's functions."""
    return _LookBlame(source)


class _LookBlame:
    """A class, since each view has several, and a generator costs three times as much."""

    def __init__(self, source: GameSource) -> None:
        self._source = source

    def __enter__(self) -> None:
        self._source.files.declared_cards.__enter__()

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._source.files.declared_cards.__exit__(kind, error, trace)
        if error is not None:
            # Only now are the files listed, which would take a tenth of every view's time.
            with blaming_files([*_python_files(self._source), self._source.rules]):
                raise error


def _python_files(source: GameSource) -> list[SourceFile]:
    folder = look_folder(source)
    return [SourceFile(path, "") for path in sorted(folder.glob("*.py"))] if folder else []


def _check(look: Look, rulebook: Rulebook) -> None:
    for part in ("roles", "labels", "buttons", "places", "taps", "counters", "recommends"):
        if not isinstance(getattr(look, part), Mapping):
            raise SetupError(f"a look's {part} are a dictionary, by name")
    if not isinstance(look.plans, Sequence) or not all(isinstance(p, Plan) for p in look.plans):
        raise SetupError("a look's plans are a list of kit.Plan")
    if not isinstance(look.lesson, Lesson | None):
        raise SetupError("a look's lesson is a kit.Lesson")
    for part in ("caution", "forecast", "extras", "more_to_pass", "reason"):
        if getattr(look, part) is not None and not callable(getattr(look, part)):
            raise SetupError(f"a look's {part} is a function")
    for words in (
        look.goal,
        look.notice,
        look.advice,
        look.leaflet,
        *(words for plan in look.plans for words in (plan.help, plan.avoids)),
        look.scoring,
        *look.labels.values(),
        *look.buttons.values(),
        *look.taps.values(),
    ):
        if not isinstance(words, str) and not callable(words):
            raise SetupError(f"a look's words are text or a function, not {words!r}")
    if not isinstance(look.finale, Finale | None):
        raise SetupError("a look's finale is a kit.Finale")
    games = list(_blanks(rulebook))
    zones = [zone for game in games for zone in game.kit.zones]
    counters = [counter.name for game in games for counter in game.kit.counters]
    zone_names = [zone.name for zone in zones]

    def verbs(wanted: Callable[[int], bool]) -> list[str]:
        return [verb.name for verb in rulebook.verbs if wanted(verb.takes)]

    _require("zone", look.roles, zone_names)
    _require("role", look.roles.values(), get_args(Role))
    _require("zone or counter", look.labels, zone_names + counters)
    _require("counter", look.counters, counters)
    _require(
        "verb", [str(move).partition(" ")[0] for move in look.buttons], verbs(lambda takes: True)
    )
    _require("verb with a number", look.places, verbs(lambda takes: takes == NUMBER))
    _require("row", look.places.values(), [zone.name for zone in zones if zone.shape == ROW])
    _require("zone", look.taps, zone_names)
    tapped = [verb for verb in look.taps.values() if isinstance(verb, str)]
    _require("verb with a card", tapped, verbs(lambda takes: takes in (CARD, RANK)))
    if look.decline not in ("", Look.decline):
        _require("verb without a choice", [look.decline], verbs(lambda takes: takes == NOTHING))
    if look.sort is not None:
        _require("order", [look.sort], get_args(Order))
    if not isinstance(look.ranks, str) or not isinstance(look.example, str):
        raise SetupError("a look's ranks and example are text")
    if not isinstance(look.scoring_cards, int):
        raise SetupError("a look's scoring_cards are a set of cards, such as kit.HEARTS")
    listed = rulebook.card_list
    _require("rank", ranks_in(look), [rank.text.upper() for rank in listed.ranks])
    if len(set(ranks_in(look))) < len(ranks_in(look)):
        raise SetupError("a look's ranks name each rank once")
    if look.finale:
        _require("zone", [look.finale.zone], zone_names)
        variables = [name for game in games for name in game.kit.variables]
        _require("variable or counter", look.finale.spoilers, variables + counters)
    if look.plans and games[0].kit.sides > 1:
        raise SetupError("plans are for a game in which everyone is on one side")
    if look.advice and isinstance(look.advice, str):
        _require("plan", [look.advice], [plan.name for plan in look.plans])
    cues = [cue for cue in look.lesson.script if isinstance(cue, Cue)] if look.lesson else []
    _require("plan", [cue.plan for cue in cues if cue.plan], [plan.name for plan in look.plans])
    _require("preset", look.recommends, [preset.name for preset in rulebook.presets])
    for card in look.poster:
        listed.named(str(card))
    _check_face(look.face, listed)


def _check_face(face: Face, listed: CardList) -> None:
    if not isinstance(face, Face):
        raise SetupError("a look's face is a kit.Face")
    if face == Face():
        return
    if listed.is_standard:
        raise SetupError("a look's face is for a game with a kit.Deck")
    if not isinstance(face.colours, Mapping) or not isinstance(face.labels, Mapping):
        raise SetupError("a face's colours and labels are a dictionary, by name")
    headers = [header for kind in listed.kinds for header in kind.columns]
    for part, stated in (vars(face) | {"colours": None, "labels": [*face.labels]}).items():
        if part in ("colour", "picture", "back") and not isinstance(stated, str | None):
            raise SetupError(f"a face's {part} is the name of one column")
        if not isinstance(stated, Sequence | None):
            raise SetupError(f"a face's {part} is the name of a column, or a list of them")
        _require("column", [name for name in column_names(stated) if name], headers)
    if len(column_names(face.corners)) > 4:
        raise SetupError("a card has four corners; put the other columns in the face's details")
    cells = [cell for kind in listed.kinds for cell in (kind.name, *kind.columns.values())]
    coloured = [str(value).casefold() for value in face.colours]
    _require("cell", coloured, [str(cell).casefold() for cell in cells if cell is not None])
    for colour in face.colours.values():
        if colour_in(colour) is None:
            raise SetupError(f'in the look, {quoted(colour)} is no colour like "teal" or "#14767c"')


def _require(kind: str, names: Collection[str], known: Collection[str]) -> None:
    for name in [names] if isinstance(names, str) else names:
        if name not in known:
            raise SetupError(f"in the look, {unknown(kind, name, list(dict.fromkeys(known)))}")


def _blanks(rulebook: Rulebook) -> Iterator[Game]:
    """Enough tables to meet a zone that only some option brings."""
    usual = rulebook.settle()
    yield rulebook.blank(usual)
    for option in rulebook.options:
        for value in {*option.values[:8], option.values[-1]} - {option.default}:
            with suppress(SetupError):
                yield rulebook.blank(usual | {option.name: value})
