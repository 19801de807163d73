"""Where two versions of a game do not correspond, so that a comparison can say so."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ...engine.play.notation import KIND_NAMES
from ...engine.play.position import Position
from ...engine.players.batches import Run
from ...engine.players.bot_names import SIMULATIONS
from ...gamefiles.rulebook import Rulebook
from ...kit.card_list import CardKind
from ...kit.card_rows import name_key
from ...kit.cards import count
from ...kit.errors import RulesError
from ...kit.options import value_text
from ..reports.parts import Finding
from ..reports.words import counted, listed
from ..setup import GameSetup, setup_of

DEALS_TRIED = 5
MOST_CARDS_NAMED = 12

# By what it is about: the headline, and what follows for the figures.
CONSEQUENCES = {
    "deck": (
        "The decks differ, so the two versions did not play the same deals.",
        "The luck of the cards does not cancel, and the likely ranges allow for that.",
    ),
    "seats": (
        "The tables differ.",
        "Wins are compared through each table's fair share, and only for places that both have.",
    ),
    "aim": (
        "The versions are not played for the same thing.",
        "A score or a win may not mean the same in both.",
    ),
    "bots": (
        "The bots differ too.",
        "A difference may come from how they play, and not from the rules.",
    ),
    "dealing": (
        "The shuffles are the same, but the players start with other cards.",
        "Less of the luck of the cards cancels, and the likely ranges allow for that.",
    ),
    "cards": ("Some cards say something else.", ""),
    "options": ("The options do not correspond.", ""),
    "moves": ("The moves do not correspond.", "A move that one version lacks is not compared."),
    "endings": (
        "The endings do not correspond.",
        "An ending that one version lacks is not compared, but takes games from the others.",
    ),
    "metrics": (
        "The game's own measures do not correspond.",
        "A measure that one version lacks is shown, and not compared.",
    ),
}
WARNINGS = ("deck", "seats", "aim", "bots")


@dataclass(frozen=True)
class ComparedGame:
    label: str
    rulebook: Rulebook
    run: Run
    preset: str | None = None

    @property
    def name(self) -> str:
        return f"“{self.label}”"

    @cached_property
    def setup(self) -> GameSetup:
        return setup_of(self.rulebook, self.run.rules)

    @cached_property
    def kinds(self) -> dict[str, CardKind]:
        """The game's cards by name, each with as many copies as it plays with."""
        cards = self.rulebook.blank(self.run.rules).kit.cards
        return {
            name_key(kind.text): replace(kind, count=count(kind.cards & cards))
            for kind in self.rulebook.card_list.kinds_in(cards)
        }

    @property
    def deck(self) -> list[str]:
        """A name for each card, in the order that a shuffle starts from."""
        return [name for name, kind in self.kinds.items() for _ in range(kind.count)]


def mismatches(old: ComparedGame, new: ComparedGame) -> list[Finding]:
    """Those that bear on every figure come first, as warnings."""
    alike = old.deck == new.deck and len(old.setup.seats) == len(new.setup.seats)
    points = {
        "deck": _decks(old, new),
        "seats": _contrast(old, new, _table(old.setup), _table(new.setup)),
        "aim": _contrast(old, new, _aim(old.setup), _aim(new.setup)),
        "bots": _bots(old, new),
        "dealing": _dealing(old, new) if alike else (),
        "cards": _cells(old, new),
        "options": _options(old, new),
        "moves": _named(old, new, "the move", _moves(old), _moves(new)),
        "endings": _named(old, new, "the ending", _endings(old), _endings(new)),
        "metrics": _named(old, new, "the measure", _metrics(old), _metrics(new)),
    }
    return [
        Finding(
            "mismatch",
            about,
            "warning" if about in WARNINGS else "note",
            *CONSEQUENCES[about],
            said,
        )
        for about, found in points.items()
        if (said := list(found))
    ]


def _contrast(old: ComparedGame, new: ComparedGame, before: str, after: str) -> Iterator[str]:
    if before != after:
        yield f"{old.name} {before}, and {new.name} {after}"


def _named(
    old: ComparedGame,
    new: ComparedGame,
    noun: str,
    before: Mapping[str, str],
    after: Mapping[str, str],
) -> Iterator[str]:
    """Each mapping describes its things by name."""
    for version, own, others in ((old, before, after), (new, after, before)):
        yield from (f"Only {version.name} has {noun} “{n}”" for n in own if n not in others)
    for name, was in before.items():
        if (now := after.get(name, was)) != was:
            yield f"{noun.capitalize()} “{name}” {was} in {old.name}, and {now} in {new.name}"


def _decks(old: ComparedGame, new: ComparedGame) -> Iterator[str]:
    sizes = [f"has {counted(len(version.deck), 'card')}" for version in (old, new)]
    yield from _contrast(old, new, *sizes)
    for version, other in ((old, new), (new, old)):
        extra = [kind for name, kind in version.kinds.items() if name not in other.kinds]
        if 0 < len(extra) <= MOST_CARDS_NAMED and version.rulebook.card_list.is_standard:
            yield f"Only {version.name} has {' '.join(kind.text for kind in extra)}"
        elif 0 < len(extra) <= MOST_CARDS_NAMED:
            yield f"Only {version.name} has {listed([kind.name for kind in extra])}"
        elif extra:
            yield f"{sum(kind.count for kind in extra)} cards are only in {version.name}"
    yield from _few(
        f"{now.name} has a count of {was.count} in {old.name}, and {now.count} in {new.name}"
        for was, now in _in_both(old, new)
        if was.count != now.count
    )
    if old.deck != new.deck and sorted(old.deck) == sorted(new.deck):
        yield "The cards are the same, but are listed in another order"


def _cells(old: ComparedGame, new: ComparedGame) -> Iterator[str]:
    def cell(kind: CardKind, column: str) -> str:
        value = kind.columns.get(column)
        return "blank" if value is None else f"“{value}”" if isinstance(value, str) else str(value)

    if old.rulebook.card_list.is_standard == new.rulebook.card_list.is_standard:
        yield from _few(
            f"The “{column}” of {now.name} is {cell(was, column)} in {old.name}, "
            f"and {cell(now, column)} in {new.name}"
            for was, now in _in_both(old, new)
            for column in {**was.columns, **now.columns}
            if was.columns.get(column) != now.columns.get(column)
        )


def _in_both(old: ComparedGame, new: ComparedGame) -> list[tuple[CardKind, CardKind]]:
    return [(kind, new.kinds[name]) for name, kind in old.kinds.items() if name in new.kinds]


def _few(points: Iterable[str]) -> list[str]:
    found = list(points)
    more = len(found) - MOST_CARDS_NAMED
    return found if more <= 1 else [*found[:MOST_CARDS_NAMED], f"There are {more} more like these"]


def _table(setup: GameSetup) -> str:
    seats = f"has {counted(len(setup.seats), 'seat')}"
    if setup.partners:
        return f"{seats}, as {listed([side.in_full for side in setup.sides])}"
    return f"{seats} in one team" if setup.team and len(setup.seats) > 1 else seats


def _aim(setup: GameSetup) -> str:
    best = "lowest" if setup.lowest_wins else "highest"
    aim = f"the {best} score" if setup.for_score else f"the win, with the {best} score best"
    return f"is {'a match' if setup.match else 'one deal'} played for {aim}"


def _hands(version: ComparedGame) -> Iterator[list[list[str]]]:
    for seed in range(DEALS_TRIED):
        position = Position(version.rulebook, version.run.rules)
        position.deal(seed, [])
        held = [0] * position.state.seats
        for zone in position.state.kit.zones:
            if zone.owner >= 0:
                held[zone.owner] |= zone.held
        yield [[*map(name_key, version.rulebook.card_list.texts(cards))] for cards in held]


def _dealing(old: ComparedGame, new: ComparedGame) -> Iterator[str]:
    try:
        deals = list(zip(_hands(old), _hands(new), strict=True))
    except RulesError:
        # The run meets this fault too, and saves a record of it.
        return
    if any(before != after for before, after in deals):
        sizes = [f"deals {counted(sum(map(len, held)), 'card')} to them" for held in deals[0]]
        yield from list(_contrast(old, new, *sizes)) or ["The cards go to other places"]


def _options(old: ComparedGame, new: ComparedGame) -> Iterator[str]:
    for version, other in ((old, new), (new, old)):
        for name, value in version.run.rules.items():
            if name not in other.run.rules:
                played = f"{name}={value_text(value)}"
                yield f"Only {version.name} has the option “{name}”, and it played with {played}"
        if version.preset and not other.preset:
            yield f"Only {version.name} has the preset “{version.preset}”"
    for name, value in old.run.rules.items():
        if (was := value_text(value)) != (now := value_text(new.run.rules.get(name, value))):
            yield f"{old.name} played with {name}={was}, and {new.name} with {name}={now}"
    before, after = ({o.name: set(o.values) for o in v.rulebook.options} for v in (old, new))
    for name, values in before.items():
        if after.get(name, values) != values:
            yield f"The option “{name}” has other values to choose from"


def _moves(version: ComparedGame) -> dict[str, str]:
    return {
        verb.name: f"takes a {KIND_NAMES[verb.takes]}" if verb.takes else "takes nothing"
        for verb in version.rulebook.verbs
    }


def _endings(version: ComparedGame) -> dict[str, str]:
    return dict.fromkeys(version.rulebook.about.outcomes, "")


def _metrics(version: ComparedGame) -> dict[str, str]:
    return {
        metric.name: f"is {'the rate ' if metric.rate else ''}“{metric.help}”"
        for metric in version.rulebook.metrics
    }


def _bots(old: ComparedGame, new: ComparedGame) -> Iterator[str]:
    before, after = _strategies(old), _strategies(new)
    for name in dict.fromkeys([*before, *after]):
        if name not in before or name not in after:
            owner, other = (old, new) if name in before else (new, old)
            yield f"{owner.name} has its own “{name}” strategy, which {other.name} plays without"
        elif before[name] != after[name]:
            yield f"The “{name}” strategy was edited"


def _strategies(version: ComparedGame) -> dict[str, list[str]]:
    """The code of each one that these bots follow, by name."""
    rulebook, kinds = version.rulebook, {bot.kind for bot in version.run.bots}
    used = {name: kind for name, kind in rulebook.strategies.items() if name in kinds}
    if rulebook.playout and kinds & SIMULATIONS.keys():
        used["playout"] = rulebook.playout
    return {name: list(_code(rulebook, kind.__mro__)) for name, kind in used.items()}


def _code(rulebook: Rulebook, classes: Iterable[type]) -> Iterator[str]:
    names = {each.__name__ for each in classes}
    for file in rulebook.source.modules.values():
        for node in ast.parse(file.text).body:
            is_helper = file is rulebook.source.strategies and isinstance(
                node, ast.FunctionDef | ast.Assign | ast.AnnAssign
            )
            if is_helper or (isinstance(node, ast.ClassDef) and node.name in names):
                yield ast.dump(node)
