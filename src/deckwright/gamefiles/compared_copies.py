"""Making a game's code treat the copies of a card as one card, as its writer does.

Each copy is a bit of its own, so `played == guessed` and `hand.cards & guessed` would otherwise ask
about one particular copy. The few forms that could mean either are refused.
"""

import ast
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from ..kit.card_list import CardList
from ..kit.readable import CARDS, ITEMS
from .card_origins import ONE_CARD, ONLY_NAMED, CardOrigins, Origin, Scope, only
from .card_types import own_nodes
from .loop_counters import insert_prelude
from .zone_overlaps import ZoneOverlaps

PRELUDE = "from deckwright.kit.alike import Alike as _Alike\n_ALIKE = _Alike()"
_ANY_ONE = {*ONE_CARD, Origin.LOOPED, Origin.BEST}
_CHANGING = ("draw", "turn_up", "pop", "popleft", "popitem", "next")
_TAKING_KEYS = ("get", "pop", "setdefault", "add", "discard", "remove", "index")


def with_alike_copies(module: ast.Module) -> ast.Module:
    finder = _Finder(CardOrigins(module))
    if finder.changes:
        _Planter(finder.changes).visit(module)
        insert_prelude(module, PRELUDE)
    return ast.fix_missing_locations(module)


def unclear_copies(
    text: str, top_level: Mapping[str, Any], cards: CardList
) -> list[tuple[int, str]]:
    """Each fault with its line. The file must have run, so that its constants are known."""
    origins = CardOrigins(ast.parse(text))
    finder = _Finder(origins)
    faults = finder.never_true
    if cards.has_copies:
        faults += finder.unclear
        faults += [
            each for scope in origins.scopes for each in ZoneOverlaps(origins, scope).faults()
        ]
    for card, name, is_zone in finder.equal_to_constants:
        if not isinstance(value := top_level.get(name), int):
            continue
        kinds, advice = len(cards.kinds_in(value)), f"write {ast.unparse(card)} & {name}"
        if is_zone and kinds == 1 < value.bit_count():
            reason = (
                f"{name} is all {value.bit_count()} copies, so a zone with one does not equal it"
            )
            faults.append((card.lineno, f"{reason}; {advice}, and count them if that matters"))
        elif not is_zone and kinds > 1:
            reason = f"{name} is {kinds} different cards, so one card never equals it"
            faults.append((card.lineno, f"{reason}; {advice}"))
    return sorted(faults)


class _Finder:
    """Each change is code for a node, in which `_0` stands for the node and `_1`... for others."""

    def __init__(self, origins: CardOrigins) -> None:
        self._origins = origins
        self.changes: dict[ast.expr, tuple[str, list[ast.expr]]] = {}
        self.unclear: list[tuple[int, str]] = []
        self.never_true: list[tuple[int, str]] = []
        self.equal_to_constants: list[tuple[ast.expr, str, bool]] = []
        self._scope: Scope
        for self._scope in origins.scopes:
            for node in own_nodes(self._scope):
                self._look_at(node)

    def _is_cards(self, value: ast.expr) -> bool:
        return self._origins.is_cards(value, self._scope)

    def _is(self, value: ast.expr, *origins: Origin) -> bool:
        return self._is_cards(value) and only(self._origins.of(value, self._scope), origins)

    def _may_be(self, value: ast.expr, origin: Origin) -> bool:
        return origin in self._origins.of(value, self._scope)

    def _change(self, node: ast.expr, code: str, *parts: ast.expr) -> None:
        self.changes.setdefault(node, (code, list(parts)))

    def _widen(self, card: ast.expr) -> None:
        self._change(card, "_ALIKE.copies(_0)")

    def _look_at(self, node: ast.AST) -> None:
        if isinstance(node, ast.Compare):
            for left, op, right in zip(
                [node.left, *node.comparators], node.ops, node.comparators, strict=False
            ):
                self._look_at_pair(left, op, right)
        match node:
            case ast.Compare(left=left, ops=[ast.In() | ast.NotIn() as op], comparators=[among]):
                if self._is_cards(left):
                    negation = "not " * isinstance(op, ast.NotIn)
                    self._change(node, f"{negation}_ALIKE.is_among(_1, _2)", left, among)
                    self._note_constants(left, getattr(among, "elts", []))
            case ast.Compare(ops=ops) if all(isinstance(op, ast.Eq | ast.NotEq) for op in ops):
                self._look_at_equality(node)
            case ast.If(test=ast.Compare(ops=[ast.Eq()]) as test, body=[ast.Continue()]):
                self._note_if_skipping(test, test.left, test.comparators[0])
            case ast.BinOp(op=ast.BitAnd(), left=left, right=right):
                self._look_at_overlap(left, right)
            case ast.UnaryOp(op=ast.Invert(), operand=cards) if self._is(cards, *ONLY_NAMED):
                self._widen(cards)
            case ast.Subscript(value=whole, slice=key):
                self._look_up(key, whole)
            case ast.Call(func=ast.Attribute(value=owner, attr=method), args=[_, *_]):
                self._look_at_method(node, owner, method)
        self._look_at_hashing(node)

    def _look_at_pair(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> None:
        for card, other in ((left, right), (right, left)):
            if self._is(card, *_ANY_ONE) and (fault := _mismatch(card, op, other)):
                self.never_true.append((card.lineno, fault))
        is_order = isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        is_by_kind = all(self._is(s, *_ANY_ONE) or self._is_zone(s) for s in (left, right))
        if is_order and is_by_kind and not self._share_a_loop(left, right):
            self._widen(left)
            self._widen(right)

    def _is_zone(self, cards: ast.expr) -> bool:
        return getattr(cards, "attr", "") == "cards" and self._is(cards, Origin.HELD)

    def _share_a_loop(self, left: ast.expr, right: ast.expr) -> bool:
        """As when a rule goes through the pairs of cards in a hand."""
        return self._loop_over(left) == self._loop_over(right) != ""

    def _look_at_equality(self, node: ast.Compare) -> None:
        sides = [node.left, *node.comparators]
        if not any(map(self._is_cards, sides)) or not all(map(self._could_be_cards, sides)):
            return
        tests = []
        for index, op in enumerate(node.ops):
            test = self._test_of(sides[index], sides[index + 1])
            if not test:
                return
            if isinstance(op, ast.NotEq):
                self._note_if_skipping(node, sides[index], sides[index + 1])
            negation = "not " * isinstance(op, ast.NotEq)
            tests.append(negation + test.format(f"_{index + 1}", f"_{index + 2}"))
        # The middle of a chain is worked out twice, so it must not be a draw.
        if all(map(_is_repeatable, sides[1:-1])):
            self._change(node, " and ".join(tests), *sides)

    def _could_be_cards(self, side: ast.expr) -> bool:
        return bool(self._origins.of(side, self._scope))

    def _test_of(self, left: ast.expr, right: ast.expr) -> str:
        """Nothing where the very same copy is meant."""
        if self._share_a_loop(left, right):
            return ""
        for card, other, order in ((left, right, "{0}, {1}"), (right, left, "{1}, {0}")):
            self._note_constants(card, [other])
            if not self._is(card, *_ANY_ONE):
                continue
            match other:
                case ast.BinOp(op=ast.BitAnd(), left=one, right=two) if ast.unparse(card) in map(
                    ast.unparse, (one, two)
                ):
                    return f"_ALIKE.is_within({order})"
            if only(self._origins.of(other, self._scope), [Origin.LISTED, Origin.UNKNOWN]):
                return f"_ALIKE.is_card({order})"
        is_of_trick = self._is(left, Origin.BEST) or self._is(right, Origin.BEST)
        is_named = self._is(left, Origin.GUESSED) or self._is(right, Origin.GUESSED)
        return "" if is_of_trick and not is_named else "_ALIKE.same({0}, {1})"

    def _loop_over(self, value: ast.expr) -> str:
        """The code of the set whose copies a variable goes through."""
        if not isinstance(value, ast.Name) or not self._is(value, Origin.LOOPED):
            return ""
        loops = (n for n in own_nodes(self._scope) if isinstance(n, ast.For | ast.comprehension))
        return next((ast.unparse(n.iter) for n in loops if ast.unparse(n.target) == value.id), "")

    def _note_constants(self, card: ast.expr, others: list[ast.expr]) -> None:
        if (is_zone := self._is_zone(card)) or self._is(card, *_ANY_ONE):
            names = [other.id for other in others if isinstance(other, ast.Name)]
            self.equal_to_constants += [(card, name, is_zone) for name in names if name.isupper()]

    def _note_if_skipping(self, test: ast.Compare, left: ast.expr, right: ast.expr) -> None:
        """A loop over "the other cards" may or may not be meant to meet a second copy."""
        for looped, card in ((left, right), (right, left)):
            if self._loop_over(looped) and self._is(card, Origin.PICKED, Origin.FOUND):
                each, one = ast.unparse(looped), ast.unparse(card)
                fault = (
                    f"`{ast.unparse(test)}` may leave out one copy of the card or all of them; "
                    f"loop over `cards & ~{one}` for one, or test `{each} & DECK.copies({one})`"
                )
                self.unclear.append((test.lineno, fault))

    def _look_at_overlap(self, left: ast.expr, right: ast.expr) -> None:
        for card, other in ((right, left), (left, right)):
            is_one = self._is(card, *ONE_CARD)
            if self._is(card, *ONLY_NAMED):
                is_by_kind = self._is(other, Origin.LOOPED) or self._may_be(other, Origin.SHOWN)
            elif not is_one:
                continue
            else:
                # `row.at(place) & row.face_up` asks about the card in that place.
                is_by_kind = self._is(card, Origin.PICKED) and self._may_be(other, Origin.SHOWN)
            if is_by_kind or self._may_be(other, Origin.HELD) or self._is(other, *ONE_CARD):
                self._widen(card)
                return
            match other:
                case ast.UnaryOp(op=ast.Invert(), operand=held) if self._may_be(held, Origin.HELD):
                    self._widen(held)

    def _look_up(self, key: ast.expr, whole: ast.expr) -> None:
        if self._is_cards(key) and _is_repeatable(whole):
            self._change(key, "_ALIKE.key(_0, _1)", whole)

    def _look_at_method(self, call: ast.Call, owner: ast.expr, method: str) -> None:
        given, last = call.args[0], call.args[-1]
        if method in _TAKING_KEYS:
            self._look_up(given, owner)
        elif method == "count" and self._is_cards(given) and not self._origins.is_kit(call.func):
            if not ast.unparse(owner).endswith(("self", "game")):
                self._change(call, "_ALIKE.count(_1, _2)", given, owner)
        elif method in ("show", "peek") and self._is(last, *ONLY_NAMED):
            self._widen(last)
        elif method in ("only", "prefer", "without") and self._is(given, *ONE_CARD, *ONLY_NAMED):
            if method == "without" and not self._is(given, *ONLY_NAMED):
                one = ast.unparse(given)
                fault = (
                    f"`without({one})` may rule out one copy of the card or all of them; write "
                    f"`without(DECK.copies({one}))` for all, or `only(~{one})` for one"
                )
                self.unclear.append((call.lineno, fault))
            self._widen(given)

    def _look_at_hashing(self, node: ast.AST) -> None:
        match node:
            case ast.Call(func=called, args=[cards]) if ast.unparse(called).rpartition(".")[2] in (
                "set",
                "frozenset",
                "Counter",
            ) and self._origins.type_of(cards, self._scope) == (ITEMS, CARDS):
                self._change(cards, "_ALIKE.merged(_0)")
            case ast.Set(elts=[item, *_]) | ast.SetComp(elt=item) if self._is_cards(item):
                self._change(node, "set(_ALIKE.merged(_0))")
            case ast.DictComp(key=key) if self._is_cards(key):
                self._change(node, "_ALIKE.keyed(_0)")


def _mismatch(card: ast.expr, op: ast.cmpop, other: ast.expr) -> str:
    """Why this comparison of one card cannot be what its writer meant, or nothing."""
    one = ast.unparse(card)
    for each in getattr(other, "elts", [other]):
        match each:
            case ast.Constant(value=str(name)):
                return f"{one} is a card and not its name; write {one} & DECK.named({name!r})"
            case ast.Constant(value=int(number)) if number:
                return f"{one} is a card and not its number; read that with DECK.values(column)"
    if isinstance(op, ast.Is | ast.IsNot) and not isinstance(other, ast.Constant):
        return "cards are compared with == and !=, not with `is`"
    return ""


def _is_repeatable(value: ast.expr) -> bool:
    calls = (node for node in ast.walk(value) if isinstance(node, ast.Call))
    return not any(ast.unparse(call.func).rpartition(".")[2] in _CHANGING for call in calls)


class _Planter(ast.NodeTransformer):
    def __init__(self, changes: dict[ast.expr, tuple[str, list[ast.expr]]]) -> None:
        self._changes = changes
        self._done: dict[ast.AST, ast.AST] = {}

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node, ast.expr) or node not in self._changes:
            return node
        code, parts = self._changes[node]
        values = [_as_listed(node, code), *(self._done.get(part, part) for part in parts)]
        planted = ast.parse(code, mode="eval")
        for inner in list(ast.walk(planted)):
            ast.copy_location(inner, node)
            if isinstance(inner, ast.Call):
                inner.args = list(_filled(inner.args, values))
        self._done[node] = planted.body
        return planted.body


def _filled(arguments: list[ast.expr], values: list[Any]) -> Iterator[ast.expr]:
    for each in arguments:
        # A part may come twice, and later passes change each place by itself.
        yield deepcopy(values[int(each.id[1:])]) if isinstance(each, ast.Name) else each


def _as_listed(node: ast.expr, code: str) -> ast.expr:
    """A dictionary's pairs, in order, before any key has replaced another."""
    if isinstance(node, ast.DictComp) and "keyed" in code:
        return ast.ListComp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
    return node
