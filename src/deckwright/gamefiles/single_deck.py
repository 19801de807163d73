"""Refusing a second copy of a card at the line that asks for one.

Twice the standard deck is just another integer, and a possible deck, so only the code can tell.
"""

import ast

from ..kit.readable import CARDS
from .card_types import CardTypes, own_nodes
from .loop_counters import insert_prelude

PRELUDE = "from deckwright.kit.cards import joined as _joined, one_copy as _one_copy"


def with_single_deck(module: ast.Module, types: CardTypes) -> ast.Module:
    in_deck = _parts_of_the_deck(module)
    sums, is_changed = set(), False
    for scope in ast.walk(module):
        if not isinstance(scope, ast.FunctionDef | ast.Module):
            continue
        for node in list(own_nodes(scope)):
            if isinstance(node, ast.BinOp):
                sides = {"left": node.left, "right": node.right}
            elif isinstance(node, ast.AugAssign):
                sides = {"target": node.target, "value": node.value}
            else:
                continue
            is_whole_deck = any(types.kit_name(side) == "STANDARD_DECK" for side in sides.values())
            if not isinstance(node.op, ast.Mult | ast.Add) or not (
                is_whole_deck or node in in_deck
            ):
                continue
            names = types.names_in(scope)
            numbers = [name for name, side in sides.items() if not _is_set(side, types, names)]
            if isinstance(node.op, ast.Mult) and numbers in (["left"], ["right"], ["value"]):
                if not isinstance(sides[numbers[0]], ast.List | ast.Tuple):
                    setattr(node, numbers[0], _call("_one_copy", sides[numbers[0]]))
                    is_changed = True
            elif isinstance(node.op, ast.Add) and not numbers:
                sums.add(node)
    if is_changed or sums:
        _Joiner(sums).visit(module)
        insert_prelude(module, PRELUDE)
    return module


def _is_set(value: ast.expr, types: CardTypes, names: dict[str, object]) -> bool:
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Mult):
        return _is_set(value.left, types, names) or _is_set(value.right, types, names)
    return bool(types.of(value, names) == CARDS)


def _parts_of_the_deck(module: ast.Module) -> set[ast.AST]:
    """The code that works out the `cards` of a game or a stack, followed back through its names."""
    sources: dict[str, list[ast.AST]] = {}
    waiting: list[ast.AST] = []
    for node in ast.walk(module):
        match node:
            case ast.Call(func=ast.Attribute(attr="__init__"), args=given, keywords=named):
                waiting += [*given[1:], *(each.value for each in named if each.arg == "cards")]
            case ast.Call(func=ast.Attribute(attr="stack"), keywords=named):
                waiting += [each.value for each in named if each.arg == "cards"]
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                sources.setdefault(ast.unparse(target), []).append(node)
            case ast.AugAssign(target=target):
                sources.setdefault(ast.unparse(target), []).append(node)
            case ast.FunctionDef(name=name):
                sources.setdefault(name, []).append(node)
    found: set[ast.AST] = set()
    while waiting:
        for node in ast.walk(waiting.pop()):
            found.add(node)
            if isinstance(node, ast.Name):
                waiting += sources.pop(node.id, [])
    return found


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(function, ast.Load()), arguments[0])
    return ast.copy_location(ast.Call(name, list(arguments), []), arguments[0])


class _Joiner(ast.NodeTransformer):
    def __init__(self, sums: set[ast.BinOp | ast.AugAssign]) -> None:
        self._sums = sums

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _call("_joined", node.left, node.right) if node in self._sums else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if node in self._sums:
            so_far = ast.parse(ast.unparse(node.target), mode="eval").body
            for part in ast.walk(so_far):
                ast.copy_location(part, node)
            node.op, node.value = ast.BitOr(), _call("_joined", so_far, node.value)
        return node
