"""Making cards read as cards where a game prints them or puts them into words.

A set of cards is an integer, so its kind is told from the code: from annotations, and from what
the kit is known to return. `kit.readable` judges the rest by its size.
"""

import ast
import re
from collections.abc import Iterable, Iterator

from ..kit.moves import CARD, RANK, SUIT
from ..kit.readable import CARD_NAMES
from .lazy_words import NARROWING, WORDING
from .loop_counters import insert_prelude

PRELUDE = "from deckwright.kit.readable import readable as _readable"
KIT_NAMES = tuple(name if name.isupper() else f"{name}()" for name in CARD_NAMES)
KIT_MEMBERS = (
    *("cards", "shown", "top", "bottom", "face_up", "led", "best", "trumps"),
    *("draw()", "at()", "turn_up()", "top_cards()", "parts_of()", "at_most()", "beating()"),
    *("shows_first()", "shows_all()", "shows_fours()", "shows_of_a_kind()", "suit_of()"),
)
# Calls whose f-strings are for reading. Elsewhere one may be a key, or be parsed again.
SPEAKING = ("print", "announce", "debug", "info", "warning", "error", *NARROWING, *WORDING)
CARD_TYPE = r"((list|tuple|set)\[)?(kit\.)?Cards?(, \.\.\.)?\]?"
WORDS_METHODS = ("prompt", "why_not")


def with_readable_cards(module: ast.Module) -> ast.Module:
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    shared = {f"{function.name}()" for function in functions if _means_cards(function.returns)}
    at_top = [node for node in module.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    shared = _holding_cards(at_top, {*KIT_NAMES, *shared})
    shared |= {name for name in _holding_cards([module], shared) if name.startswith("self.")}
    changed = False
    for function in functions:
        known = _holding_cards([function], {*shared, *_card_parameters(function)})
        for holder, field in list(_spoken_values(function)):
            value = holder[field] if isinstance(holder, list) else holder.value
            if not isinstance(value, ast.Constant | ast.JoinedStr | ast.Starred):
                wrapped = _wrapped(value, known, function)
                if isinstance(holder, list):
                    holder[field] = wrapped
                else:
                    holder.value = wrapped
                changed = True
    if changed:
        insert_prelude(module, PRELUDE)
    return module


def _wrapped(value: ast.expr, known: set[str], function: ast.FunctionDef) -> ast.expr:
    is_cards = str(_is_cards(value, known))
    names = [parameter.arg for parameter in function.args.args]
    if function.name in ("apply", "why_not") and names[2:] == [ast.unparse(value)]:
        is_cards = f"{names[1]}.takes in {CARD, RANK, SUIT}"
    call = ast.parse(f"_readable(0, {is_cards})", mode="eval").body
    assert isinstance(call, ast.Call)
    for node in ast.walk(call):
        ast.copy_location(node, value)
    call.args[0] = value
    return call


def _spoken_values(
    function: ast.FunctionDef,
) -> Iterator[tuple[list[ast.expr] | ast.FormattedValue, int]]:
    """The places of the values that are printed, or formatted for somebody to read."""
    spoken: list[ast.AST] = [function] if function.name in WORDS_METHODS else []
    for node in ast.walk(function):
        called = _last_name(node.func) if isinstance(node, ast.Call) else ""
        if called in SPEAKING or isinstance(node, ast.Raise | ast.Assert):
            spoken.append(node)
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "print":
            yield from ((node.args, place) for place in range(len(node.args)))
    for node in dict.fromkeys(inner for outer in spoken for inner in ast.walk(outer)):
        if isinstance(node, ast.FormattedValue) and node.format_spec is None:
            yield node, 0


def _card_parameters(function: ast.FunctionDef) -> Iterator[str]:
    declared = " ".join(map(ast.unparse, function.decorator_list))
    names_cards = re.search(r"\bmove\(.*\b(CARD|RANK|SUIT)\b", declared)
    for place, parameter in enumerate(function.args.args):
        if _means_cards(parameter.annotation) or (names_cards and place == 1):
            yield parameter.arg


def _holding_cards(scope: Iterable[ast.AST], known: set[str]) -> set[str]:
    """`known`, and the variables that are given cards and never anything else."""
    given: dict[str, list[ast.expr]] = {}
    known = set(known)
    for node in (inner for outer in scope for inner in ast.walk(outer)):
        match node:
            case ast.AnnAssign(target=target) if _means_cards(node.annotation):
                known.add(ast.unparse(target))
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    given.setdefault(ast.unparse(target), []).append(value)
            case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
                given.setdefault(ast.unparse(target), []).append(value)
    while found := {
        name
        for name, values in given.items()
        if name not in known
        and any(_is_cards(value, known) for value in values)
        and all(_is_cards(value, known | {name}) or ast.unparse(value) == "0" for value in values)
    }:
        known |= found
    return known


def _is_cards(value: ast.expr, known: set[str]) -> bool:
    """Also true of a list of cards."""
    match value:
        case ast.BinOp(op=ast.BitAnd() | ast.BitOr() | ast.BitXor(), left=left, right=right):
            return _is_cards(left, known) or _is_cards(right, known)
        case ast.BoolOp(values=values) | ast.List(elts=values) | ast.Tuple(elts=values):
            return all(_is_cards(each, known) for each in values) and bool(values)
        case ast.IfExp(body=first, orelse=second):
            return _is_cards(first, known) and _is_cards(second, known)
        case ast.ListComp(elt=inner) | ast.Call(func=ast.Name(id="list" | "sorted"), args=[inner]):
            return _is_cards(inner, known)
        case ast.Name(id=name):
            return name in known
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(value=ast.Name(id="self"), attr=name)):
            return f"{name}()" in known
        case ast.Attribute(value=ast.Name(id="self")):
            return ast.unparse(value) in known
        case ast.Call(func=ast.Attribute(attr=name)):
            return f"{name}()" in (*KIT_MEMBERS, *KIT_NAMES)
        case ast.Attribute(attr=name):
            return name in (*KIT_MEMBERS, *KIT_NAMES)
    return False


def _means_cards(annotation: ast.expr | None) -> bool:
    return annotation is not None and bool(re.fullmatch(CARD_TYPE, ast.unparse(annotation)))


def _last_name(node: ast.expr) -> str:
    return ast.unparse(node).rpartition(".")[2]
