"""Finding where a game's code asks what two zones have in common, which is never a copy."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .card_origins import CardOrigins, Origin, Scope, only
from .card_types import own_nodes

_CONTENTS = ("cards", "shown", "face_up", "top_cards")
_ONLY_LOOKING = ("left_of", "right_of", "range", "len", "enumerate", "announce", "peek", "show")


class _Reading(NamedTuple):
    """A side of an `&` that is what a zone holds at that moment, or with `~` all else."""

    code: str
    zone: ast.expr
    is_inverted: bool


class ZoneOverlaps:
    """Those of one function. Cards that were read earlier and may have moved since are none."""

    def __init__(self, origins: CardOrigins, scope: Scope) -> None:
        self._origins = origins
        self._scope = scope
        self._nodes = list(own_nodes(scope))
        self._loops = [n for n in self._nodes if isinstance(n, ast.For | ast.While)]

    def faults(self) -> Iterator[tuple[int, str]]:
        for node in self._nodes:
            match node:
                case (
                    ast.BinOp(op=ast.BitAnd(), left=left, right=right)
                    | ast.AugAssign(op=ast.BitAnd(), target=left, value=right)
                ):
                    for one in self._readings(left):
                        for other in self._readings(right):
                            if fault := self._fault(one, other):
                                yield node.lineno, fault

    def _fault(self, one: _Reading, other: _Reading) -> str:
        one, other = (other, one) if one.is_inverted else (one, other)
        if one.is_inverted or ast.unparse(one.zone) == ast.unparse(other.zone):
            return ""
        if not other.is_inverted:
            return (
                f"`{one.code} & {other.code}` is always empty, as no copy is in two zones; "
                f"write `{one.code} & DECK.copies({other.code})` for the cards that both have"
            )
        # A loop over all the zones may leave one of them out in this way.
        if self._is_looped(one.zone):
            return ""
        return (
            f"`{one.code} & ~{other.code}` leaves nothing out, as no copy is in two zones; "
            f"write `{one.code} & ~DECK.copies({other.code})` for the cards that the other lacks"
        )

    def _readings(self, cards: ast.expr) -> list[_Reading]:
        code = ast.unparse(cards)
        match cards:
            case ast.BinOp(op=ast.BitAnd(), left=left, right=right):
                return self._readings(left) + self._readings(right)
            case ast.UnaryOp(op=ast.Invert(), operand=inner):
                found = [each for each in self._readings(inner) if not each.is_inverted]
                return [_Reading(ast.unparse(inner), each.zone, True) for each in found]
            case (
                ast.Attribute(value=zone, attr=name)
                | ast.Call(func=ast.Attribute(value=zone, attr=name))
            ) if name in _CONTENTS and only(self._origins.of(zone, self._scope), [Origin.ZONE]):
                return [_Reading(code, self._value_of(zone) or zone, False)]
            case ast.Name() if (value := self._value_of(cards)) and self._is_fresh(value, cards):
                found = [each for each in self._readings(value) if not each.is_inverted]
                return [_Reading(code, each.zone, False) for each in found]
        return []

    def _value_of(self, name: ast.expr) -> ast.expr | None:
        """What a variable was given on an earlier line, if since then it has only been narrowed."""
        if not isinstance(name, ast.Name):
            return None
        values = [
            value
            for value in self._origins.given_to(name.id, self._scope)
            if not (isinstance(value, ast.BinOp) and isinstance(value.op, ast.BitAnd))
            or ast.unparse(value.left) != name.id
        ]
        if len(values) != 1 or not any(values[0] is node for node in self._assigned()):
            return None
        return values[0] if values[0].lineno < name.lineno else None

    def _assigned(self) -> Iterator[ast.expr]:
        """Neither a loop's items nor the parts of a list that is unpacked."""
        for node in self._nodes:
            match node:
                case ast.Assign(targets=[ast.Tuple()], value=ast.Tuple(elts=values)):
                    yield from values
                case (
                    ast.Assign(targets=[ast.Name()], value=value)
                    | ast.AnnAssign(value=ast.expr() as value)
                ):
                    yield value

    def _is_fresh(self, value: ast.expr, use: ast.expr) -> bool:
        """Whether nothing between the reading and its use can move a card."""
        start = value.lineno
        ends = [n.end_lineno or 0 for n in self._loops if start < n.lineno <= use.lineno]
        end = max([use.lineno - 1, *ends])
        calls = [
            n.func for n in self._nodes if isinstance(n, ast.Call) and start <= n.lineno <= end
        ]
        return all(
            self._origins.is_kit(called)
            or ast.unparse(called).partition(".")[0].isupper()
            or ast.unparse(called).rpartition(".")[2] in (*_ONLY_LOOKING, *_CONTENTS)
            for called in calls
        )

    def _is_looped(self, zone: ast.expr) -> bool:
        targets = [n.target for n in self._nodes if isinstance(n, ast.For | ast.comprehension)]
        looped = {n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)}
        return any(isinstance(n, ast.Name) and n.id in looped for n in ast.walk(zone))
