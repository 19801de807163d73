"""Refusing `card == OWL` where there are several owls. One card never equals all its copies."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from ..kit.deck import Deck
from .faults import LocatedError
from .sources import SourceFile

_ONE_CARD = ("top", "bottom", "best", "draw", "at", "turn_up", "first", "highest", "lowest")


def refuse_compared_copies(file: SourceFile, top_level: Mapping[str, Any]) -> None:
    for function in ast.walk(ast.parse(file.text)):
        if not isinstance(function, ast.FunctionDef):
            continue
        singles = set(_single_cards(function))
        for card, other in _compared(function):
            last = ast.unparse(getattr(card, "func", card)).rpartition(".")
            is_single = last[2] in _ONE_CARD if last[0] else last[2] in singles
            if is_single and (cards := _value_of(other, top_level)).bit_count() > 1:
                one, several = ast.unparse(card), ast.unparse(other)
                raise LocatedError(
                    f"{file.path}, line {card.lineno}: {several} is {cards.bit_count()} cards, so "
                    f"one card never equals it; write {one} & {several}"
                )


def _single_cards(function: ast.FunctionDef) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case (
                ast.arg(arg=name, annotation=ast.expr() as declared)
                | ast.AnnAssign(target=ast.Name(id=name), annotation=declared)
            ) if ast.unparse(declared) in ("Card", "kit.Card"):
                yield name
            case (
                ast.For(target=ast.Name(id=name), iter=ast.Call(func=called))
                | ast.comprehension(target=ast.Name(id=name), iter=ast.Call(func=called))
            ) if ast.unparse(called) in ("each", "kit.each"):
                yield name
    if any("CARD" in ast.unparse(each) for each in function.decorator_list):
        yield from (parameter.arg for parameter in function.args.args[1:])


def _compared(function: ast.FunctionDef) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in ast.walk(function):
        match node:
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
                yield from ((left, right), (right, left))
            case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()], comparators=[among]):
                yield from ((left, each) for each in getattr(among, "elts", []))


def _value_of(node: ast.expr, top_level: Mapping[str, Any]) -> int:
    """Of a constant, or of `DECK.named("Owl")`. Anything else is 0."""
    match node:
        case ast.Name(id=name) if name.isupper() and isinstance(top_level.get(name), int):
            return int(top_level[name])
        case ast.Call(
            func=ast.Attribute(value=ast.Name(id=name), attr="named"), args=[ast.Constant() as card]
        ) if isinstance(deck := top_level.get(name), Deck):
            return deck.named(card.value)
    return 0
