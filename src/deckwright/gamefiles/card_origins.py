"""Telling where the cards in an expression come from, and so whether it is one card.

`card_types.py` says whether something is cards at all. This follows names back to their values,
and takes a collection to have the origins of all that is put in it.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto

from ..kit.readable import CARDS, Type
from .card_stores import types_through_calls
from .card_types import GAME_METHODS, REORDERING, own_nodes

Scope = ast.FunctionDef | ast.Module
# A variable with its function or module, or an attribute with None.
Key = tuple[Scope | None, str]


class Origin(Enum):
    GUESSED = auto()  # One card, which a move names and does not pick from a zone.
    PICKED = auto()  # One card, which a move picks.
    FOUND = auto()  # One card, such as a stack's top.
    BEST = auto()  # The card that leads a trick, which an equal card does not.
    LOOPED = auto()  # Each copy of a set in turn.
    GUESSES = auto()  # Several that were GUESSED.
    HELD = auto()  # Some copies, such as those in a zone.
    SHOWN = auto()  # The copies in a zone that are on show.
    LISTED = auto()  # Whole kinds, as a deck gives them.
    ZONE = auto()  # No cards, but a place for them.
    UNKNOWN = auto()


Origins = frozenset[Origin]
ONE_CARD = frozenset([Origin.GUESSED, Origin.PICKED, Origin.FOUND])
ONLY_NAMED = frozenset([Origin.GUESSED, Origin.GUESSES])

_OF_MEMBERS = {
    **dict.fromkeys(("top", "bottom", "draw", "at", "turn_up", "shows_first"), Origin.FOUND),
    **dict.fromkeys(("first", "highest", "lowest", "one_of"), Origin.FOUND),
    **dict.fromkeys(("cards", "top_cards", "shows_all", "left"), Origin.HELD),
    **dict.fromkeys(("shown", "face_up"), Origin.SHOWN),
    **dict.fromkeys(("named", "where", "copies", "card_named"), Origin.LISTED),
    "best": Origin.BEST,
    "each": Origin.LOOPED,
}


def only(origins: Origins, allowed: Iterable[Origin]) -> bool:
    return bool(origins) and origins <= set(allowed)


class CardOrigins:
    def __init__(self, module: ast.Module) -> None:
        self._types = types_through_calls(module)
        functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
        self._functions = {function.name: function for function in functions}
        self.scopes: list[Scope] = [module, *functions]
        self._given: dict[Key, list[tuple[ast.expr, Scope]]] = defaultdict(list)
        self._found: dict[Key, Origins] = {}
        self._following: set[Key] = set()
        for scope in self.scopes:
            self._note_values(scope)
        self._parameters: dict[Key, Origin | None] = {
            (function, each.arg): self._of_parameter(function, each)
            for function in functions
            for each in function.args.args
        }

    def type_of(self, value: ast.expr, scope: Scope) -> Type:
        return self._types.of(value, self._types.names_in(scope))

    def of(self, value: ast.expr, scope: Scope) -> Origins:
        match value:
            case ast.Constant() | ast.Name(id="NO_CARDS") | ast.Attribute(attr="NO_CARDS"):
                return frozenset()
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(id=name)) if name.isupper():
                return frozenset([Origin.LISTED])
            case ast.Name(id=name):
                is_own = (scope, name) in self._given or (scope, name) in self._parameters
                return self._of_key((scope if is_own else self.scopes[0], name))
            case ast.Attribute(attr=name) if name in _OF_MEMBERS and not self._is_own(value):
                return frozenset([_OF_MEMBERS[name]])
            case ast.Attribute(attr="deck") if self._is_own(value):
                return frozenset([Origin.ZONE])
            case ast.Attribute(attr=name):
                return self._of_key((None, name))
            case ast.Call():
                return self._of_call(value, scope)
            case ast.BinOp(op=ast.BitAnd(), left=left, right=right):
                return _of_overlap(self.of(left, scope), self.of(right, scope))
            case ast.BinOp(op=ast.BitOr() | ast.BitXor(), left=left, right=right):
                return frozenset(map(_joined, self._of_all([left, right], scope)))
            case ast.BinOp(op=ast.Add() | ast.Mult(), left=left, right=right):
                return self._of_parts([left, right], scope)
            case ast.IfExp(body=first, orelse=second):
                return self._of_all([first, second], scope)
            case ast.BoolOp(values=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
                return self._of_all(parts, scope)
            case ast.Tuple(elts=parts) | ast.Dict(values=parts):
                return self._of_parts(parts, scope)
            case (
                ast.Subscript(value=inner)
                | ast.NamedExpr(value=inner)
                | ast.DictComp(value=inner)
                | ast.ListComp(elt=inner)
                | ast.SetComp(elt=inner)
                | ast.GeneratorExp(elt=inner)
            ):
                return self.of(inner, scope)
        return frozenset([Origin.UNKNOWN])

    def _is_own(self, member: ast.Attribute) -> bool:
        return ast.unparse(member.value) in ("self", "game")

    def _of_all(self, values: Iterable[ast.expr], scope: Scope) -> Origins:
        return frozenset(origin for value in values for origin in self.of(value, scope))

    def _of_parts(self, parts: Iterable[ast.expr], scope: Scope) -> Origins:
        """Without the seats and numbers that lie among them."""
        return self._of_all((part for part in parts if self.type_of(part, scope)), scope)

    def _of_call(self, call: ast.Call, scope: Scope) -> Origins:
        name = ast.unparse(call.func).rpartition(".")[2]
        if function := self._own_function(call):
            return self._of_key((function, "return"))
        if name in _OF_MEMBERS:
            return frozenset([_OF_MEMBERS[name]])
        if name in GAME_METHODS:
            return frozenset([Origin.ZONE])
        if name in ("min", "max", "next"):
            found = self._of_all(call.args, scope)
            return frozenset(Origin.FOUND if each is Origin.LOOPED else each for each in found)
        if name in (*REORDERING, "enumerate"):
            return self._of_all(call.args[:1], scope)
        return frozenset([Origin.UNKNOWN])

    def _own_function(self, call: ast.Call) -> ast.FunctionDef | None:
        owner, _, name = ast.unparse(call.func).rpartition(".")
        return self._functions.get(name) if owner in ("", "self", "game") else None

    def _of_key(self, key: Key) -> Origins:
        if key in self._found or key in self._following:
            return self._found.get(key, frozenset())
        self._following.add(key)
        found = {
            each for value, scope in self._given.get(key, ()) for each in self.of(value, scope)
        }
        self._following.remove(key)
        if origin := self._parameters.get(key):
            found.add(origin)
        elif key not in self._given:
            found.add(Origin.UNKNOWN)
        if not self._following:
            self._found[key] = frozenset(found)
        return frozenset(found)

    def _note_values(self, scope: Scope) -> None:
        def give(target: ast.expr, value: ast.expr) -> None:
            match target, value:
                case ast.Tuple(elts=parts), ast.Tuple(elts=values) if len(parts) == len(values):
                    for part, each in zip(parts, values, strict=True):
                        give(part, each)
                case ast.Tuple(elts=parts), _:
                    for part in parts:
                        give(part, value)
                case ast.Subscript(value=whole), _:
                    give(whole, value)
                case ast.Name(id=name), _:
                    self._given[scope, name].append((value, scope))
                case ast.Attribute(attr=name), _:
                    self._given[None, name].append((value, scope))

        for node in own_nodes(scope):
            match node:
                case ast.Assign(targets=targets, value=value):
                    for each in targets:
                        give(each, value)
                case ast.AugAssign(target=target, op=op, value=value):
                    give(target, ast.BinOp(target, op, value))
                case (
                    ast.AnnAssign(target=target, value=ast.expr() as value)
                    | ast.NamedExpr(target=target, value=value)
                    | ast.For(target=target, iter=value)
                    | ast.comprehension(target=target, iter=value)
                    | ast.Call(
                        func=ast.Attribute(value=target, attr="append" | "add" | "extend"),
                        args=[value],
                    )
                ):
                    give(target, value)
                case ast.Return(value=ast.expr() as value):
                    self._given[scope, "return"].append((value, scope))
                case ast.Call(args=values, keywords=named) if function := self._own_function(node):
                    names = [each.arg for each in function.args.args if each.arg != "self"]
                    passed = [*zip(names, values, strict=False), *((k.arg, k.value) for k in named)]
                    for name, value in passed:
                        self._given[function, name or ""].append((value, scope))

    def _of_parameter(self, function: ast.FunctionDef, parameter: ast.arg) -> Origin | None:
        """What it is handed from outside the file."""
        marks = [node for each in function.decorator_list for node in ast.walk(each)]
        if "CARD" in (self._types.kit_name(each) for each in marks if isinstance(each, ast.expr)):
            return Origin.PICKED if self._picks(function) else Origin.GUESSED
        annotation = parameter.annotation
        if annotation and self._types.kit_name(annotation) in ("Zone", "Stack", "Row"):
            return Origin.ZONE
        is_card = annotation and self._types.kit_name(annotation) == "Card"
        return Origin.PICKED if is_card and (function, parameter.arg) not in self._given else None

    def _picks(self, move: ast.FunctionDef) -> bool:
        """Whether its choices may depend on where the cards lie."""
        for chooser in self._functions.values():
            if f"{move.name}.choices" not in map(ast.unparse, chooser.decorator_list):
                continue
            choices = chooser.args.args[-1].arg
            for call in (node for node in own_nodes(chooser) if isinstance(node, ast.Call)):
                given = [*call.args, *(each.value for each in call.keywords)]
                if choices in map(ast.unparse, given):
                    return True
                owner, _, name = ast.unparse(call.func).rpartition(".")
                is_keeping = name in ("only", "prefer") or "~" in ast.unparse(call)
                if owner == choices and is_keeping and given and not _is_fixed(given[0]):
                    return True
        return False

    def is_cards(self, value: ast.expr, scope: Scope) -> bool:
        return bool(self.type_of(value, scope) == CARDS and self.of(value, scope))

    def given_to(self, name: str, scope: Scope) -> list[ast.expr]:
        return [value for value, _ in self._given.get((scope, name), ())]

    def is_kit(self, value: ast.expr) -> bool:
        return bool(self._types.kit_name(value))


def _is_fixed(cards: ast.expr) -> bool:
    return all(node.id.isupper() for node in ast.walk(cards) if isinstance(node, ast.Name))


def _joined(origin: Origin) -> Origin:
    if origin in ONLY_NAMED:
        return Origin.GUESSES
    return origin if origin in (Origin.LISTED, Origin.UNKNOWN, Origin.SHOWN) else Origin.HELD


def _of_overlap(left: Origins, right: Origins) -> Origins:
    for origin in (Origin.HELD, Origin.SHOWN):
        if origin in left | right:
            return frozenset([origin])
    ones = [side for side in (left, right) if only(side, {*ONE_CARD, Origin.LOOPED})]
    return ones[0] if ones else left | right
