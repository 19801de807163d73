"""Telling which expressions in a game's code are declared to be cards.

A set of cards is an integer, so only the code can say: by an annotation, a `Display`, the kind of
choice that a move takes, or what the kit is known to return. In doubt, a value is not cards.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator

from .. import kit
from ..kit.readable import CARD_NAMES, CARDS, ITEMS, KEYED, PLACED, Type

# A zone, a trick, a `Values`, a `Deck`, a `Choices` or an `Offers`.
KIT_OBJECT = "kit object"
# The number 0, None or an empty collection, which agrees with whatever else a name is given.
EMPTY = "empty"

KIT_CLASSES = ("Zone", "Stack", "Row", "Trick", "Values", "Deck", "Choices", "Offers")
KIT_ATTRIBUTES = ("cards", "shown", "top", "bottom", "face_up", "led", "best", "trumps")
KIT_METHODS = (
    *("draw", "at", "turn_up", "top_cards", "parts_of", "at_most", "beating", "suit_of", "cards"),
    *("shows_first", "shows_all", "shows_of_a_kind", "highest", "lowest"),
)
# Other objects have methods of these names, so these count only on one that is known to be a deck.
DECK_METHODS: dict[str, Type] = dict.fromkeys(("named", "where", "copies", "one_of_each"), CARDS)
DECK_METHODS |= {"groups": (KEYED, None, CARDS), "values": KIT_OBJECT}
GAME_METHODS: dict[str, Type] = dict.fromkeys(("zone", "stack", "row"), KIT_OBJECT)
GAME_METHODS["zone_each"] = (ITEMS, KIT_OBJECT)
COLLECTIONS = ("list", "set", "frozenset", "deque", "Sequence", "Iterable", "Iterator")
REORDERING = ("list", "set", "frozenset", "tuple", "sorted", "reversed", "deque")
CHOICES_OF_CARDS = ("CARD", "RANK", "SUIT")

Names = dict[str, Type]
# For each name, the values that it is given, each with the way from the value to the name.
Given = dict[str, list[tuple[ast.expr | None, tuple[int | None, ...]]]]


class CardTypes:
    """The types of one module's expressions."""

    def __init__(self, module: ast.Module) -> None:
        self._from_kit = names_from_kit(module)
        functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
        self._own_members = _own_members(module)
        self._card_choosers = {f"{f.name}.choices" for f in functions if self._takes_cards(f)}
        returned = defaultdict(set)
        for function in functions:
            returned[function.name].add(self.annotated(function.returns))
        self._returned = {name: _agreed(types) for name, types in returned.items()}
        self._fields = self._annotated_fields(module)
        self._top_level: Names = {}
        self._top_level = self._solve([module], {})
        self._attributes: Names = {"deck": KIT_OBJECT}
        self._locals: dict[ast.AST, Names] = {}
        methods = [
            method
            for owner in _game_classes(module)
            for method in owner.body
            if isinstance(method, ast.FunctionDef)
        ]
        self._methods = set(methods)
        self._solve_attributes(_game_classes(module), methods, set(self._displayed(module)))

    @property
    def card_attributes(self) -> dict[str, int]:
        """The variables that hold sets of cards, each with how deep in lists or dictionaries."""
        depths = {}
        for name, found in self._attributes.items():
            depth = 0
            while isinstance(found, tuple) and found[0] in (ITEMS, KEYED):
                depth, found = depth + 1, found[-1]
            if found == CARDS:
                depths[name] = depth
        return depths

    def names_in(self, scope: ast.FunctionDef | ast.Module) -> Names:
        if isinstance(scope, ast.Module):
            return self._top_level
        if scope not in self._locals:
            outer = self._top_level
            if scope in self._methods:
                outer = outer | {f"self.{name}": each for name, each in self._attributes.items()}
            self._locals[scope] = self._solve([scope], outer, dict(self._parameters(scope)))
        return self._locals[scope]

    def kit_name(self, node: ast.expr) -> str:
        """The name by which the kit knows this, or nothing."""
        prefix, _, name = ast.unparse(node).rpartition(".")
        if prefix:
            return name if self._from_kit.get(prefix) == "kit" else ""
        return self._from_kit.get(name, "")

    def annotated(self, annotation: ast.expr | None) -> Type:
        match annotation:
            case ast.Constant(value=None):
                return EMPTY
            case ast.BinOp(left=left, right=right):
                return _agreed([self.annotated(left), self.annotated(right)])
            case ast.Subscript(value=outer, slice=inner):
                name = ast.unparse(outer).rpartition(".")[2]
                parts = [self.annotated(each) for each in getattr(inner, "elts", [inner])]
                if name in COLLECTIONS or ast.unparse(inner).endswith("..."):
                    return ITEMS, parts[0]
                if name == "tuple":
                    return PLACED, *parts
                if name in ("dict", "defaultdict", "Mapping", "Counter"):
                    return KEYED, *[*parts, None][:2]
                return parts[0] if name in ("Final", "Optional", "ClassVar") else None
            case ast.Name() | ast.Attribute():
                name = self.kit_name(annotation)
                if name in KIT_CLASSES:
                    return KIT_OBJECT
                return CARDS if name in ("Card", "Cards") else None
        return None

    def of(self, value: ast.expr | None, names: Names) -> Type:
        match value:
            case ast.Constant(value=None | 0) if value.value is not False:
                return EMPTY
            case ast.Name() | ast.Attribute() if ast.unparse(value) in names:
                return names[ast.unparse(value)]
            case ast.Name() | ast.Attribute() if name := self.kit_name(value):
                return CARDS if name in CARD_NAMES and name.isupper() else None
            case ast.Attribute(value=owner, attr=name) if name in KIT_ATTRIBUTES:
                return CARDS if self._is_kit_object(owner, name, names) else self._fields.get(name)
            case ast.Attribute(value=owner, attr="kinds") if self.of(owner, names) == KIT_OBJECT:
                return ITEMS, CARDS
            case ast.Attribute(attr=name):
                return self._fields.get(name)
            case ast.Call():
                return self._of_call(value, names)
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr() | ast.BitXor(), left=left, right=right):
                sides = [self.of(left, names), self.of(right, names)]
                has_number = isinstance(left, ast.Constant) or isinstance(right, ast.Constant)
                return CARDS if CARDS in sides and not has_number else None
            case ast.BinOp(op=ast.Add() | ast.Sub(), left=left, right=right):
                both = _agreed([self.of(left, names), self.of(right, names)])
                return both if both in (CARDS, EMPTY, (ITEMS, CARDS)) else None
            case ast.UnaryOp(op=ast.Invert(), operand=operand):
                return CARDS if self.of(operand, names) == CARDS else None
            case ast.BinOp(op=ast.Mult(), left=ast.List() as items):
                return self.of(items, names)
            case ast.BoolOp(values=values):
                return _agreed([self.of(each, names) for each in values])
            case ast.IfExp(body=first, orelse=second):
                return _agreed([self.of(first, names), self.of(second, names)])
            case ast.List(elts=items) | ast.Set(elts=items):
                return (ITEMS, _agreed([self.of(each, names) for each in items]))
            case ast.Tuple(elts=items) if not any(isinstance(e, ast.Starred) for e in items):
                return (PLACED, *[self.of(each, names) for each in items])
            case ast.Dict(keys=keys, values=values):
                rows = [_agreed([self.of(each, names) for each in row]) for row in (keys, values)]
                return (KEYED, *rows)
            case ast.ListComp(elt=item) | ast.SetComp(elt=item) | ast.GeneratorExp(elt=item):
                return (ITEMS, self.of(item, names))
            case ast.DictComp(key=key, value=item):
                return (KEYED, self.of(key, names), self.of(item, names))
            case ast.Subscript(value=whole, slice=index):
                return _indexed(self.of(whole, names), index)
        return None

    def _of_call(self, call: ast.Call, names: Names) -> Type:
        name = self.kit_name(call.func) if ast.unparse(call.func) not in names else ""
        if name == "each":
            return ITEMS, CARDS
        if name:
            return CARDS if name in CARD_NAMES else KIT_OBJECT if name in KIT_CLASSES else None
        match call.func, call.args:
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(id="self"), attr=name), _ if (
                name in self._returned
            ):
                return self._returned[name]
            case ast.Attribute(value=ast.Name(id="self"), attr=name), _:
                return GAME_METHODS.get(name)
            case ast.Name(id=name), [] if name in REORDERING:
                return ITEMS, EMPTY
            case ast.Name(id=name), [items] if name in REORDERING:
                return ITEMS, _item_of(self.of(items, names))
            case ast.Name(id="min" | "max" | "next"), [items]:
                return _item_of(self.of(items, names))
            case ast.Name(id="enumerate"), [items, *_]:
                return ITEMS, (PLACED, None, _item_of(self.of(items, names)))
            case ast.Attribute(value=owner, attr=name), _ if name in KIT_METHODS:
                return CARDS if self._is_kit_object(owner, name, names) else None
            case ast.Attribute(value=owner, attr=name), _ if name in DECK_METHODS:
                # A deck that another file declares has no known type, but has a constant's name.
                is_deck = self.of(owner, names) == KIT_OBJECT or (
                    ast.unparse(owner).isupper()
                    and ast.unparse(owner) not in names
                    and name != "values"
                )
                return DECK_METHODS[name] if is_deck else None
        return None

    def _is_kit_object(self, owner: ast.expr, member: str, names: Names) -> bool:
        """An object of no known type is, if the file has no other use for the member's name."""
        if self.of(owner, names) == KIT_OBJECT:
            return True
        return member not in self._own_members and ast.unparse(owner) not in ("self", "game")

    def _annotated_fields(self, module: ast.Module) -> Names:
        """By name, the attributes that every class with such a member annotates alike."""
        types = defaultdict(list)
        for owner in (node for node in ast.walk(module) if isinstance(node, ast.ClassDef)):
            declared, given = self._assignments([owner])
            members = set(given)
            for method in (node for node in owner.body if isinstance(node, ast.FunctionDef)):
                annotated, given = self._assignments([method])
                declared |= {n[5:]: each for n, each in annotated.items() if n.startswith("self.")}
                members |= {method.name, *(n[5:] for n in given if n.startswith("self."))}
            for name in members:
                types[name].append(declared.get(name))
        return {name: _agreed(each) for name, each in types.items()}

    def _parameters(self, function: ast.FunctionDef) -> Iterator[tuple[str, Type]]:
        names = [parameter.arg for parameter in function.args.args]
        for parameter in [*function.args.args, *function.args.kwonlyargs]:
            yield parameter.arg, self.annotated(parameter.annotation)
        if len(names) == 2 and self._takes_cards(function):
            yield names[1], CARDS
        if len(names) == 2 and self._card_choosers & set(map(ast.unparse, function.decorator_list)):
            yield from ((f"{names[1]}.{member}", CARDS) for member in ("left", "asked"))

    def _takes_cards(self, function: ast.FunctionDef) -> bool:
        return any(
            self.kit_name(given) in CHOICES_OF_CARDS
            for call in function.decorator_list
            if isinstance(call, ast.Call) and self.kit_name(call.func) == "move"
            for given in (*call.args, *(keyword.value for keyword in call.keywords))
        )

    def _displayed(self, module: ast.Module) -> Iterator[str]:
        """The variables that a `Display` shows as cards."""
        for call in ast.walk(module):
            if isinstance(call, ast.Call) and self.kit_name(call.func) == "Display":
                match [*call.args, *(keyword.value for keyword in call.keywords)]:
                    case [ast.Constant(value=str(name)), *rest]:
                        if any(self.kit_name(each) in CHOICES_OF_CARDS for each in rest):
                            yield name

    def _solve(self, scope: list[ast.AST], outer: Names, parameters: Names | None = None) -> Names:
        """`outer`, and each name of the scope with the type that all of its values agree on."""
        declared, given = self._assignments(scope)
        own = {name: values for name, values in given.items() if name.isidentifier()}
        starts = (parameters or {}) | {n: t for n, t in declared.items() if n.isidentifier()}
        names = outer | dict.fromkeys(own, EMPTY) | starts
        for _ in range(len(own) + 1):
            found = {
                name: _agreed([starts.get(name, EMPTY), *self._types_given(values, names)])
                for name, values in own.items()
                if name not in declared
            }
            if found.items() <= names.items():
                break
            names |= found
        return names

    def _solve_attributes(
        self, owners: list[ast.ClassDef], methods: list[ast.FunctionDef], displayed: set[str]
    ) -> None:
        declared = dict(self._attributes)
        given = {method: self._assignments([method]) for method in methods}
        for owner in owners:
            declared |= self._assignments([owner])[0]
        for annotated, _ in given.values():
            declared |= {n[5:]: each for n, each in annotated.items() if n.startswith("self.")}
        for name in displayed:
            firsts = [
                each[f"self.{name}"][0] for _, each in given.values() if f"self.{name}" in each
            ]
            shapes = [declared.get(name), *self._types_given(firsts, {})]
            collection = next((shape for shape in shapes if isinstance(shape, tuple)), None)
            declared[name] = _of_cards(collection)
        stored = {n[5:] for _, values in given.values() for n in values if n.startswith("self.")}
        self._attributes = dict.fromkeys(stored, EMPTY) | declared
        for _ in range(len(stored) + 1):
            self._locals = {}
            types: dict[str, list[Type]] = defaultdict(list)
            for method, (_, values) in given.items():
                for name in stored - declared.keys():
                    if f"self.{name}" in values:
                        names = self.names_in(method)
                        types[name] += self._types_given(values[f"self.{name}"], names)
            found = {name: _agreed(each) for name, each in types.items()}
            if found.items() <= self._attributes.items():
                break
            self._attributes |= found

    def _types_given(
        self, values: list[tuple[ast.expr | None, tuple[int | None, ...]]], names: Names
    ) -> Iterator[Type]:
        for value, way in values:
            found = self.of(value, names)
            for place in way:
                found = _item_of(found) if place is None else _indexed(found, ast.Constant(place))
            yield found

    def _assignments(self, scope: list[ast.AST]) -> tuple[Names, Given]:
        """The names that are annotated as holding cards, and all that each name is given."""
        declared: Names = {}
        given: Given = defaultdict(list)
        seen: set[ast.AST] = set()

        def give(target: ast.expr, value: ast.expr | None, *way: int | None) -> None:
            seen.add(target)
            if isinstance(target, ast.Tuple | ast.List):
                has_star = any(isinstance(part, ast.Starred) for part in target.elts)
                for place, part in enumerate(target.elts):
                    give(part, None if has_star else value, *way, place)
            elif isinstance(target, ast.Subscript):
                whole = ast.List([value or target]) if not way else None
                given[ast.unparse(target.value)].append((whole, ()))
            else:
                given[ast.unparse(target)].append((value, way))

        for node in (inner for outer in scope for inner in own_nodes(outer)):
            match node:
                case ast.AnnAssign(target=target, value=value):
                    if found := self.annotated(node.annotation):
                        declared[ast.unparse(target)] = found
                    give(target, value if ast.unparse(node.annotation).endswith("Final") else None)
                case ast.Assign(targets=targets, value=value):
                    for target in targets:
                        give(target, value)
                case ast.AugAssign(target=target, op=op, value=value):
                    is_product = isinstance(op, ast.Mult)
                    give(target, target if is_product else ast.BinOp(target, op, value))
                case ast.NamedExpr(target=target, value=value):
                    give(target, value)
                case (
                    ast.For(target=target, iter=value)
                    | ast.comprehension(target=target, iter=value)
                ):
                    give(target, value, None)
                case ast.Call(func=ast.Attribute(value=whole, attr=method), args=[*_, item]):
                    if method in ("append", "appendleft", "add", "insert"):
                        given[ast.unparse(whole)].append((ast.List([item]), ()))
                    elif method in ("extend", "update", "setdefault"):
                        given[ast.unparse(whole)].append((item, ()))
                case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()) if node not in seen:
                    give(node, None)
                case ast.Lambda(args=parameters):
                    for parameter in parameters.args:
                        given[parameter.arg].append((None, ()))
        return declared, given


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Outer ones first, and none from a function or a class within."""
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
            yield from own_nodes(child)


def _agreed(types: Iterable[Type]) -> Type:
    found = list(dict.fromkeys(each for each in types if each != EMPTY))
    if len(found) <= 1:
        return found[0] if found else EMPTY
    shapes = [each for each in found if isinstance(each, tuple)]
    if len(shapes) < len(found) or len({(each[0], len(each)) for each in shapes}) > 1:
        return None
    return (shapes[0][0], *[_agreed(parts) for parts in list(zip(*shapes, strict=True))[1:]])


def _of_cards(shape: Type) -> Type:
    """The same shape, with cards as its items, or as its values if it has keys."""
    if not isinstance(shape, tuple):
        return CARDS
    kept = 2 if shape[0] == KEYED else 1
    return (*shape[:kept], *map(_of_cards, shape[kept:]))


def _item_of(whole: Type) -> Type:
    """What a loop over it gives."""
    if not isinstance(whole, tuple):
        return EMPTY if whole == EMPTY else None
    return _agreed(whole[1:]) if whole[0] == PLACED else whole[1]


def _indexed(whole: Type, index: ast.expr) -> Type:
    if not isinstance(whole, tuple):
        return EMPTY if whole == EMPTY else None
    if isinstance(index, ast.Slice):
        return ITEMS, _item_of(whole)
    if whole[0] == PLACED and getattr(index, "value", None) in range(len(whole) - 1):
        return whole[1 + ast.literal_eval(index)]
    return whole[2] if whole[0] == KEYED else _item_of(whole)


def names_from_kit(module: ast.Module) -> dict[str, str]:
    """Each of the module's names for one of the kit's, or for the "kit" itself."""
    found: dict[str, str] = {}
    for node in ast.walk(module):
        match node:
            case ast.Import(names=aliases):
                named = [each for each in aliases if each.name.partition(".")[0] == "deckwright"]
                found |= {each.asname or "deckwright.kit": "kit" for each in named}
            case ast.ImportFrom(module="deckwright", names=aliases):
                found |= {each.asname or "kit": "kit" for each in aliases if each.name == "kit"}
            case ast.ImportFrom(module="deckwright.kit", names=[ast.alias(name="*")]):
                found |= {name: name for name in kit.__all__}
            case ast.ImportFrom(module=str(name), names=aliases) if name.startswith("deckwright."):
                found |= {each.asname or each.name: each.name for each in aliases}
    own = {node.name for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return {name: meant for name, meant in found.items() if name not in own}


def _own_members(module: ast.Module) -> set[str]:
    """The names of attributes and methods that the file gives to objects of its own."""
    games, found = _game_classes(module), set()
    for node in ast.walk(module):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Store()):
                found.add(name)
            case ast.ClassDef(body=body) if node not in games:
                found |= {getattr(each, "name", "") for each in body}
                found |= {each.id for each in own_nodes(node) if isinstance(each, ast.Name)}
            case ast.Call(func=called) if ast.unparse(called).endswith(("Namespace", "namedtuple")):
                found |= {name for name in KIT_ATTRIBUTES if name in ast.unparse(node)}
    return found


def _game_classes(module: ast.Module) -> list[ast.ClassDef]:
    found: list[ast.ClassDef] = []
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            bases = {ast.unparse(base).rpartition(".")[2] for base in node.bases}
            if bases & {"Game", *(owner.name for owner in found)}:
                found.append(node)
    return found
