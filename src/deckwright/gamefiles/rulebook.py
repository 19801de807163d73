"""A loaded game: its class and its declarations, on the interpreted kit or on a compiled copy."""

import ast
import hashlib
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial, wraps
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar, TypeVarTuple, cast

from .. import kit
from ..kit import driver, pace, rounds
from ..kit.about import About, Display, Metric, Preset
from ..kit.card_list import CardList
from ..kit.declared_cards import first_run
from ..kit.declaring import Declaration, declarations_of
from ..kit.errors import RulesError, SetupError
from ..kit.game import Game, Pace
from ..kit.list_functions import LIST_FUNCTIONS, for_game, for_list
from ..kit.moves import MOST_VERBS, Verb
from ..kit.options import Choice, Number, Option, Rules, Switch, Value, settle_rules
from ..kit.strategy import Strategy
from .card_stores import CardStores, card_stores
from .compared_copies import unclear_copies
from .faults import LocatedError, blaming
from .outside_state import RulesModules
from .own_imports import with_kit_from
from .preparing import prepared
from .sources import GameSource
from .standard_sets import refuse_standard_sets
from .variables import fixed_attributes, variables_of

T = TypeVar("T")
Given = TypeVarTuple("Given")

INTERPRETED = "deckwright"
MOST_REMEMBERED = 512
RULES_ARE_A_MAPPING = "rules are a mapping from each option's name to its value"

# The named strategies of every game loaded so far.
strategy_names: set[str] = set()
interpreted: dict[GameSource, "Rulebook"] = {}


@dataclass(frozen=True, eq=False)
class Rulebook:
    source: GameSource
    package: str
    modules: RulesModules
    game_class: type[Game]
    card_list: CardList
    about: About
    options: Sequence[Option]
    verbs: Sequence[Verb]
    declared: Sequence[Declaration]
    metrics: Sequence[Metric]
    displays: Sequence[Display]
    presets: Sequence[Preset]
    strategies: Mapping[str, type[Strategy[Any]]]
    playout: type[Strategy[Any]] | None
    remembered: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def compiled(self) -> bool:
        return self.package != INTERPRETED

    def own(self, thing: T) -> T:
        """This game's copy of a function or class from the kit, the bots or the batch."""
        try:
            copy: T = self.remembered[thing]
        except KeyError:
            named = cast("type", thing)
            module = import_module(self.package + named.__module__.removeprefix(INTERPRETED))
            copy = self.remembered[thing] = getattr(module, named.__name__)
        return copy

    def settle(self, chosen: Mapping[str, object] | None = None) -> dict[str, Value]:
        """Every option's value, refused if no table can be laid with them."""
        if chosen is not None and not isinstance(chosen, Mapping):
            raise SetupError(RULES_ARE_A_MAPPING)
        rules = settle_rules(self.options, chosen or {})
        self.blank(rules)
        return rules

    def blank(self, rules: Rules) -> Game:
        """A game that has not been dealt."""
        overrides_wins = self.game_class.wins is not self.own(Game).wins
        with blaming(self.source):
            game: Game = cast("Any", self.game_class)(rules)
            self.own(driver.settle)(game, self.about, overrides_wins)
            if any(each.stages for each in self.declared) and not hasattr(game, "stage"):
                raise RulesError("moves are declared by stage, so __init__ must set self.stage")
        game.kit.verbs[:], game.kit.declared = self.verbs, list(self.declared)
        if any(each.together for each in self.declared):
            self.own(rounds.add_rounds)(game)
        if game.kit.deals is not None:
            game.kit.deals.find_pace = partial(_pace, self, tuple(rules.items()))
        game.kit.modules, game.kit.constants = self.modules.names, self.modules.constants
        game.kit.has_preferences = _has_preferences(self)
        if self.card_list.has_copies:
            stores = _card_stores(self)
            game.kit.card_variables, game.kit.card_fields = stores.variables, stores.fields
        if not self.compiled:
            key = fixed_attributes, *rules.items()
            if key not in self.remembered:
                game.kit.fixed = fixed_attributes(game, rules, self.source.rules.text)
                self.remembered[key] = game.kit.fixed, variables_of(game)
            game.kit.fixed, game.kit.variables = self.remembered[key]
        return game


def per_rulebook(function: Callable[[Rulebook, *Given], T]) -> Callable[[Rulebook, *Given], T]:
    """A cache that lies in the rulebook, and so does not keep a forgotten game in memory."""

    @wraps(function)
    def cached(rulebook: Rulebook, *given: *Given) -> T:
        if function not in rulebook.remembered:
            bound = partial(cast("Callable[..., T]", function), rulebook)
            rulebook.remembered[function] = lru_cache(MOST_REMEMBERED)(bound)
        found: T = rulebook.remembered[function](*given)
        return found

    return cached


@per_rulebook
def _has_preferences(rulebook: Rulebook) -> bool:
    return any("prefer" in file.text for file in rulebook.source.modules.values())


@per_rulebook
def _card_stores(rulebook: Rulebook) -> CardStores:
    classes = [each.__name__ for each in rulebook.game_class.__mro__]
    return card_stores([file.text for file in rulebook.source.modules.values()], classes)


@per_rulebook
def _pace(rulebook: Rulebook, chosen: tuple[tuple[str, Value], ...]) -> Pace:
    game, blank = rulebook.blank(dict(chosen)), rulebook.blank(dict(chosen))
    with blaming(rulebook.source):
        playout = rulebook.playout() if rulebook.playout else None
        return rulebook.own(pace.measured_pace)(game, blank, playout)


def interpret(source: GameSource) -> Rulebook:
    """The game as ordinary Python. Its files run once, or again after `forget`."""
    if source not in interpreted:
        try:
            interpreted[source] = _run_files(source)
        except BaseException:
            forget(source)
            raise
    return interpreted[source]


def forget(source: GameSource) -> None:
    """Let an interpreted game be freed. No position of it may be used afterwards."""
    interpreted.pop(source, None)
    package = _package_of(source)
    for name in [name for name in list(sys.modules) if name.startswith(package)]:
        del sys.modules[name]


def _package_of(source: GameSource) -> str:
    return "_deckwright_" + hashlib.sha256(repr(source).encode()).hexdigest()[:16]


def _run_files(source: GameSource) -> Rulebook:
    package = _package_of(source)
    sys.modules[package] = ModuleType(package)
    sys.modules[package].__path__ = []
    kit_home = f"{package}_home"
    own_kit = _make_plain_kit(kit_home, source)
    modules, files = [], source.files
    for name, file in source.modules.items():
        module = ModuleType(f"{package}.{name}")
        module.__package__, module.__file__ = package, str(source.location_of(file))
        # The usual `exit` and `quit` would close standard input before they could be caught.
        vars(module).update(exit=sys.exit, quit=sys.exit)
        sys.modules[module.__name__] = module
        with blaming(source), first_run():
            tree = prepared(ast.parse(file.text, file.path), source.aliases, files.may_have_deck)
            tree = with_kit_from(tree, kit_home, with_parts=False)
            exec(compile(tree, file.path, "exec", dont_inherit=True), vars(module))
            if files.declared_cards.has_decks:
                cards = files.declared_cards.card_list
                for line, fault in unclear_copies(file.text, vars(module), cards)[:1]:
                    raise LocatedError(f"{file.path}, line {line}: {fault}")
        modules.append(module)
    rulebook = read_declarations(source, INTERPRETED, modules)
    _bind_functions(own_kit, modules, rulebook.card_list)
    return rulebook


def _bind_functions(own_kit: ModuleType, modules: list[ModuleType], card_list: CardList) -> None:
    """Now that the list of cards is complete, no call need ask for it."""
    bound = {id(getattr(own_kit, name)): for_list(name, card_list) for name in LIST_FUNCTIONS}
    for names in map(vars, (*modules, own_kit)):
        names.update(
            {name: bound[id(thing)] for name, thing in names.items() if id(thing) in bound}
        )


def _make_plain_kit(name: str, source: GameSource) -> ModuleType:
    """The package `name`, whose kit gives plain integers as that of a compiled game does."""
    package, own_kit = ModuleType(name), ModuleType(f"{name}.kit")
    vars(own_kit).update(vars(kit), **for_game(source.files.declared_cards))
    top = sys.modules[INTERPRETED]
    vars(package).update(__path__=[], kit=own_kit, __getattr__=partial(getattr, top))
    sys.modules.update({name: package, f"{name}.kit": own_kit})
    return own_kit


def _with_helpers(rules: ModuleType, source: GameSource) -> list[ModuleType]:
    """The rules' module, and those from its folder that it uses."""
    found = [rules]
    if source.built_in:
        return found
    with blaming(source):
        for module in found:
            for value in list(vars(module).values()):
                is_module = isinstance(value, ModuleType)
                name = value.__name__ if is_module else str(getattr(value, "__module__", ""))
                helper = sys.modules.get(name)
                if name.partition(".")[0] in source.files.helper_names and helper not in found:
                    found += [helper] if helper else []
    return found


def read_declarations(source: GameSource, package: str, modules: Sequence[ModuleType]) -> Rulebook:
    """Collect what a game's modules define at their top level, in the order written."""
    own_kit = import_module(f"{package}.kit")
    card_list = source.files.declared_cards.close("the game has been loaded")
    if not card_list.is_standard:
        refuse_standard_sets(source.files)
    declared = list({id(thing): thing for thing in top_level(modules[0])}.values())
    games = _subclasses(modules[:1], own_kit.Game)
    if len(games) != 1:
        raise RulesError(f"{source.rules.path} must define one subclass of Game, not {len(games)}")
    with blaming(source):
        verbs = import_module(f"{package}.kit.stages").verbs_of(games[0])
    verbs += [thing for thing in declared if isinstance(thing, own_kit.Verb) and thing not in verbs]
    if not 0 < len({verb.name for verb in verbs}) == len(verbs) <= MOST_VERBS:
        raise RulesError(
            f"{source.rules.path} must declare 1 to {MOST_VERBS} differently named moves"
        )
    table = import_module(f"{package}.kit.card_table").table_of(card_list)
    for index, verb in enumerate(verbs):
        verb.index, verb.table = index, table
        if verb.takes in (kit.RANK, kit.SUIT):
            column = "rank" if verb.takes == kit.RANK else "suit"
            card_list.require(column, f"{source.rules.path}: the move {verb.name}")
    strategies = {_bot_name(cls): cls for cls in _subclasses(modules, own_kit.Strategy)}
    strategy_names.update(strategies.keys() - {"playout"})
    untitled = About(source.stem.replace("_", " ").replace("-", " ").title())
    return Rulebook(
        source=source,
        package=package,
        modules=RulesModules(_with_helpers(modules[0], source)),
        game_class=games[0],
        card_list=card_list,
        about=next((thing for thing in declared if isinstance(thing, About)), untitled),
        options=[thing for thing in declared if isinstance(thing, Choice | Switch | Number)],
        verbs=verbs,
        declared=declarations_of(games[0]),
        metrics=[thing for thing in declared if isinstance(thing, Metric)],
        displays=[thing for thing in declared if isinstance(thing, Display)],
        presets=[thing for thing in declared if isinstance(thing, Preset)],
        playout=strategies.pop("playout", None),
        strategies=strategies,
    )


def top_level(module: ModuleType) -> Iterator[Any]:
    for thing in vars(module).values():
        yield from thing if isinstance(thing, tuple | list) else [thing]


def _subclasses(modules: Sequence[ModuleType], base: type) -> list[Any]:
    return [
        thing
        for module in modules
        for name, thing in vars(module).items()
        if isinstance(thing, type)
        and issubclass(thing, base)
        and thing.__module__ == module.__name__
        and not name.startswith("_")
    ]


def _bot_name(strategy: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "-", strategy.__name__).lower()
