"""Making declared cards read as cards where a game prints them or puts them into words."""

import ast
from collections.abc import Iterator

from ..kit.moves import CARD, RANK, SUIT
from ..kit.readable import CARDS, Type
from .card_types import CardTypes, own_nodes
from .lazy_words import NARROWING, WORDING
from .loop_counters import insert_prelude

PRELUDE = "from deckwright.kit.readable import readable as _readable"
# Calls whose text is for reading. Elsewhere it may be a key, or be parsed again.
SPEAKING = ("print", "announce", "debug", "info", "warning", "error", *NARROWING, *WORDING)
WORDS_METHODS = ("prompt", "why_not")


def with_readable_cards(module: ast.Module, types: CardTypes) -> ast.Module:
    scopes = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef | ast.Module)]
    wrapper = _Wrapper(
        {
            value: code
            for scope in scopes
            for value in _spoken_values(scope)
            if (code := _type_code(value, scope, types))
        }
    )
    if wrapper.type_codes:
        wrapper.visit(module)
        insert_prelude(module, PRELUDE)
    return module


def _spoken_values(scope: ast.FunctionDef | ast.Module) -> Iterator[ast.expr]:
    """The values that are printed, or formatted for somebody to read."""
    spoken: list[ast.AST] = [scope] if getattr(scope, "name", "") in WORDS_METHODS else []
    for node in own_nodes(scope):
        called = ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
        if called in SPEAKING or isinstance(node, ast.Raise | ast.Assert):
            spoken.append(node)
    for node in (inner for outer in spoken for inner in (outer, *own_nodes(outer))):
        match node:
            case ast.FormattedValue(value=value, format_spec=None):
                yield value
            case ast.Call(func=ast.Name(id="print"), args=values):
                yield from values


def _type_code(value: ast.expr, scope: ast.FunctionDef | ast.Module, types: CardTypes) -> str:
    """Python for the value's type, or nothing if it holds no cards."""
    if isinstance(scope, ast.FunctionDef) and scope.name in ("apply", "why_not"):
        names = [parameter.arg for parameter in scope.args.args]
        if names[2:] == [ast.unparse(value)]:
            return f"{CARDS!r} if {names[1]}.takes in {CARD, RANK, SUIT} else None"
    found = types.of(value, types.names_in(scope))
    return repr(found) if _holds_cards(found) else ""


def _holds_cards(found: Type) -> bool:
    return any(map(_holds_cards, found[1:])) if isinstance(found, tuple) else found == CARDS


class _Wrapper(ast.NodeTransformer):
    def __init__(self, type_codes: dict[ast.expr, str]) -> None:
        self.type_codes = type_codes

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node, ast.expr) or node not in self.type_codes:
            return node
        call = ast.parse(f"_readable(0, {self.type_codes[node]})", mode="eval").body
        assert isinstance(call, ast.Call)
        for part in ast.walk(call):
            ast.copy_location(part, node)
        call.args[0] = node
        return call
