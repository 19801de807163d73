"""Which of a game's variables may hold cards, for giving their copies a viewer's own numbers.

`card_types.py` answers "no" when in doubt, which suits printing. Here one line that stores cards
in an attribute is enough, since a copy that kept its number would lie in the wrong zone.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..kit.readable import CARDS, ITEMS, KEYED, PLACED, Type
from .card_types import CardTypes, Names, own_nodes

# How many of the rules' own functions a card is followed through, where they have no annotations.
CALLS_FOLLOWED = 3
ADDING_ONE = ("append", "appendleft", "add", "insert")
ADDING_MANY = ("extend", "update")


@dataclass(frozen=True)
class CardStores:
    """By name: where the cards are in the game's attributes, and in those of its other classes."""

    variables: Names
    fields: Names


class _TypesFromCalls(CardTypes):
    def __init__(self, module: ast.Module, passed: dict[tuple[str, object], Type]) -> None:
        self._passed = passed
        super().__init__(module)

    def _parameters(self, function: ast.FunctionDef) -> Iterator[tuple[str, Type]]:
        declared = dict(super()._parameters(function))
        for place, name in enumerate(name for name in declared if name != "self"):
            found = [self._passed.get((function.name, key)) for key in (place, name)]
            declared[name] = declared[name] or _merged(found)
        return iter(declared.items())


def types_through_calls(module: ast.Module) -> CardTypes:
    """One module's types, where a parameter with no annotation has that of what it is passed."""
    passed: dict[tuple[str, object], Type] = {}
    for _ in range(CALLS_FOLLOWED):
        types, before = _TypesFromCalls(module, dict(passed)), dict(passed)
        own = {node.name for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
        for _owner, scope in _scopes(module):
            names = types.names_in(scope) if isinstance(scope, ast.FunctionDef) else {}
            for key, found in _arguments(scope, types, names):
                if key[0] in own and _merged([found]):
                    passed[key] = _merged([passed.get(key), found])
        if passed == before:
            break
    return types


def card_stores(texts: Iterable[str], game_classes: Iterable[str]) -> CardStores:
    """`texts` are the sources of the rules and of their helpers."""
    modules, games = [ast.parse(text) for text in texts], set(game_classes)
    passed: dict[tuple[str, object], Type] = {}
    variables: Names = {}
    fields: Names = {}
    for _ in range(CALLS_FOLLOWED):
        for module in modules:
            types = _TypesFromCalls(module, dict(passed))
            for owner, scope in _scopes(module):
                names = types.names_in(scope) if isinstance(scope, ast.FunctionDef) else {}
                names = names | {f"self.{n}": t for n, t in variables.items() if owner in games}
                for key, found in _arguments(scope, types, names):
                    passed[key] = _merged([passed.get(key), found])
                for target, found in _stores(scope, types, names):
                    base, _, name = target.rpartition(".")
                    if base or isinstance(scope, ast.ClassDef):
                        is_games = (base in ("self", "") and owner in games) or base == "game"
                        store = variables if is_games else fields
                        store[name] = _merged([store.get(name), found])
            _note_constructed(module, passed, fields)
    fields = {name: found for name, found in fields.items() if found}
    # Any variable may hold an object that has one of the fields.
    return CardStores({n: found for n, found in variables.items() if found or fields}, fields)


def _scopes(module: ast.Module) -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
    """Each class and function, with the name of the class that it belongs to."""
    for outer in module.body:
        for node in ast.walk(outer):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                yield outer.name if isinstance(outer, ast.ClassDef) else "", node


def _arguments(
    scope: ast.AST, types: CardTypes, names: Names
) -> Iterator[tuple[tuple[str, object], Type]]:
    for call in (node for node in own_nodes(scope) if isinstance(node, ast.Call)):
        called = ast.unparse(call.func).rpartition(".")[2]
        given = [*enumerate(call.args), *((each.arg, each.value) for each in call.keywords)]
        for key, value in given:
            yield (called, key), types.of(value, names)


def _note_constructed(
    module: ast.Module, passed: dict[tuple[str, object], Type], fields: Names
) -> None:
    """What a class is called with goes to its `__init__`, or else to its listed fields."""
    for owner in (node for node in module.body if isinstance(node, ast.ClassDef)):
        listed = [ast.unparse(n.target) for n in owner.body if isinstance(n, ast.AnnAssign)]
        made_by = [n for n in owner.body if isinstance(n, ast.FunctionDef) and n.name == "__init__"]
        names = [each.arg for each in made_by[0].args.args[1:]] if made_by else listed
        for place, name in enumerate(names):
            found = _merged(passed.get((owner.name, key)) for key in (place, name))
            if made_by:
                passed["__init__", name] = _merged([passed.get(("__init__", name)), found])
            else:
                fields[name] = _merged([fields.get(name), found])


def _stores(scope: ast.AST, types: CardTypes, names: Names) -> Iterator[tuple[str, Type]]:
    def stored(target: ast.expr, found: Type) -> Iterator[tuple[str, Type]]:
        match target:
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                is_placed = isinstance(found, tuple) and found[0] == PLACED
                for place, part in enumerate(parts):
                    if is_placed and len(found) == len(parts) + 1:
                        yield from stored(part, found[place + 1])
                    else:
                        is_alike = isinstance(found, tuple) and not is_placed
                        yield from stored(part, found[1] if is_alike else None)
            case ast.Subscript(value=whole, slice=ast.Slice()):
                yield from stored(whole, found)
            case (
                ast.Subscript(value=whole, slice=key)
                | ast.Call(func=ast.Attribute(value=whole, attr="setdefault"), args=[key, *_])
            ):
                yield from stored(whole, (KEYED, types.of(key, names), found))
            case ast.Attribute() | ast.Name():
                yield ast.unparse(target), found

    for node in own_nodes(scope):
        match node:
            case ast.AnnAssign(target=target, value=value):
                found = [types.annotated(node.annotation), types.of(value, names)]
                yield from stored(target, _merged(found))
            case ast.Assign(targets=targets, value=value):
                for each in targets:
                    yield from stored(each, types.of(value, names))
            case ast.AugAssign(target=target, value=value):
                yield from stored(target, types.of(value, names))
            case ast.Call(func=ast.Attribute(value=whole, attr=method), args=[*_, item]):
                if method in ADDING_ONE:
                    yield from stored(whole, (ITEMS, types.of(item, names)))
                elif method in ADDING_MANY:
                    yield from stored(whole, types.of(item, names))
                elif method == "setdefault":
                    yield from stored(node, types.of(item, names))


def _merged(types: Iterable[Type]) -> Type:
    """Cards wherever any of these has them, or None."""
    found = [each for each in types if each == CARDS or isinstance(each, tuple)]
    shapes = [each for each in found if each != CARDS]
    if not shapes:
        return CARDS if found else None
    placed = [each for each in shapes if each[0] == PLACED]
    if len(placed) == len(shapes):
        places = defaultdict(list)
        for each in placed:
            for place, part in enumerate(each[1:]):
                places[place].append(part)
        kind, parts = PLACED, [_merged(each) for each in places.values()]
    else:
        keys = _merged(each[1] for each in shapes if each[0] == KEYED)
        items = _merged(each[-1] for each in shapes if each[0] != PLACED)
        kind, parts = (KEYED, [keys, items]) if keys else (ITEMS, [items])
    return (kind, *parts) if any(parts) else CARDS if CARDS in found else None
