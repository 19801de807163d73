"""A twin for each method that narrows a `Choices`, which keeps what is left in an integer.

Offering moves calls the twin, and explaining one calls the method as it was written. A method that
does anything unusual with its `Choices` gets no twin.
"""

import ast
from collections import Counter
from copy import deepcopy

from ..gamefiles.lazy_words import NARROWING, choices_parameter
from ..gamefiles.loop_counters import insert_prelude, parsed_at

PREFIX = "_quick_"
PRELUDE = """\
from deckwright.kit.choices import as_bits as _as_bits
from deckwright.kit.choices import preferring as _preferring, span as _span
"""
# The kit's own methods that take a `Choices`.
KIT_METHODS = ("follow_suit",)
_WORD_FLAGS = ("wording", "lacks_reason", "hearing")
_NARROWED = {
    "only": "_left & _as_bits(_takes, {0})",
    "without": "_left & ~_as_bits(_takes, {0})",
    "prefer": "_preferring(_left, _as_bits(_takes, {0}))",
    "require": "_left if ({0}) else 0",
    "between": "_left & _span(_takes, {0}, {1})",
}


def add_quick_twins(module: ast.Module) -> set[str]:
    """Returns the names of the methods that got one."""
    defined = Counter(node.name for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
    methods = [
        (owner, method)
        for owner in module.body
        if isinstance(owner, ast.ClassDef)
        for method in owner.body
        if isinstance(method, ast.FunctionDef) and choices_parameter(method)
    ]
    names = {method.name for _, method in methods if defined[method.name] == 1}
    while True:
        callable_names = names | {name for name in KIT_METHODS if not defined[name]}
        twins = [
            (owner, method.name, twin)
            for owner, method in methods
            if method.name in names and (twin := _twin(method, callable_names))
        ]
        if len(twins) == len(names):
            break
        names = {name for _, name, _ in twins}
    for owner, _, twin in twins:
        owner.body.append(twin)
    if twins:
        insert_prelude(module, PRELUDE)
    return names


def _twin(method: ast.FunctionDef, twinned: set[str]) -> ast.FunctionDef | None:
    choices, twin = choices_parameter(method), deepcopy(method)
    parameters = twin.args.args
    if any(getattr(each, "attr", "") != "choices" for each in twin.decorator_list):
        return None
    if twin.args.defaults or [each.arg for each in parameters[1:2]] != [choices]:
        return None
    _Simplifier(choices, twinned).generic_visit(twin)
    for node in (inner for statement in twin.body for inner in ast.walk(statement)):
        is_nested = isinstance(node, ast.Lambda | ast.FunctionDef | ast.Yield)
        if is_nested or getattr(node, "id", "") == choices:
            return None
    twin.name, twin.decorator_list, twin.returns = PREFIX + method.name, [], ast.Name("int")
    parameters[1:2] = [ast.arg(name, ast.Name("int")) for name in ("_left", "_takes")]
    twin.body += parsed_at("return _left", method)
    return twin


class _Simplifier(ast.NodeTransformer):
    def __init__(self, choices: str, twinned: set[str]) -> None:
        self._choices = choices
        self._twinned = twinned

    def visit_If(self, node: ast.If) -> ast.AST:
        is_words = ast.unparse(node.test) in (f"{self._choices}.{flag}" for flag in _WORD_FLAGS)
        if is_words and not node.orelse:
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        # One that returns a value keeps its mention of the parameter, and so gets no twin.
        name = self._choices if node.value else "_left"
        return ast.copy_location(ast.Return(ast.Name(name)), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if ast.unparse(node) == f"{self._choices}.left":
            return ast.Name("_left", node.ctx)
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self.generic_visit(node)
        match node.value:
            case ast.Call(func=ast.Attribute(value=owner, attr=method), args=args, keywords=[]):
                given = [ast.unparse(argument) for argument in args]
            case _:
                return node
        if ast.unparse(owner) == self._choices and len(given) >= NARROWING.get(method, 99):
            value = _NARROWED[method].format(*given)
        elif method in self._twinned and given[:1] == [self._choices]:
            passed = ", ".join(["_left", "_takes", *given[1:]])
            value = f"{ast.unparse(owner)}.{PREFIX}{method}({passed})"
        else:
            return node
        return parsed_at(f"_left = {value}", node)[0]
