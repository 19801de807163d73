"""Making mypy forget what it knew of a variable, once a call may have changed it.

After `self.winner = None; self.play_trick()`, mypy still takes the winner to be None, and compiled
code would fail on finding a seat there.
"""

import ast
from collections.abc import Iterable

from ..gamefiles.loop_counters import parsed_at

# It never runs, but mypy cannot tell.
FORGETTING = "if _builtins.len(''): self.{0} = _builtins.getattr(self, {0!r})"


def forget_stale_types(module: ast.Module) -> None:
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    changes = _changes(functions, _set_to_none(ast.walk(module)) - {""})
    for function in functions:
        for holder in list(ast.walk(function)):
            for field in ("body", "orelse", "finalbody"):
                if isinstance(block := getattr(holder, field, None), list):
                    block[:] = [
                        each
                        for statement in block
                        for each in _followed(statement, function, changes)
                    ]


def _followed(
    statement: ast.stmt, function: ast.FunctionDef, changes: dict[str, set[str]]
) -> list[ast.stmt]:
    if not isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign | ast.AnnAssign):
        return [statement]
    changed = {name for method in _calls(statement) for name in changes.get(method, ())}
    if not changed:
        return [statement]
    nodes = [node for node in ast.walk(function) if isinstance(node, ast.stmt | ast.expr)]
    before = [node for node in nodes if node.lineno <= statement.lineno]
    after = [node for node in nodes if node.lineno > statement.lineno]
    # Code that does not ask again may be relying on what mypy knew.
    doubted = set(map(_own, after)) & _set_to_none(before) | set().union(*map(_tested, after))
    stale = sorted(changed & doubted & set(map(_own, before)))
    return [statement, *parsed_at("\n".join(map(FORGETTING.format, stale)), statement)]


def _own(node: ast.AST) -> str:
    """The name in `self.name`."""
    match node:
        case ast.Attribute(value=ast.Name(id="self"), attr=name):
            return name
    return ""


def _calls(scope: ast.AST) -> set[str]:
    return {_own(node.func) for node in ast.walk(scope) if isinstance(node, ast.Call)}


def _tested(node: ast.AST) -> set[str]:
    match node:
        case (
            ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test) | ast.Assert(test=test)
        ):
            return {_own(test)}
        case ast.UnaryOp(op=ast.Not(), operand=test) | ast.Match(subject=test):
            return {_own(test)}
        case ast.Compare(left=test, ops=[ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq()]):
            return {_own(test)}
        case ast.BoolOp(values=tests):
            return set(map(_own, tests))
    return set()


def _given(node: ast.AST) -> list[tuple[str, ast.expr]]:
    match node:
        case ast.Assign(targets=targets, value=value):
            return [(_own(target), value) for target in targets]
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            return [(_own(target), value)]
    return []


def _set_to_none(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes for name, value in _given(node) if ast.unparse(value) == "None"}


def _changes(functions: list[ast.FunctionDef], names: set[str]) -> dict[str, set[str]]:
    """Which of these variables each method may assign, itself or through others."""
    changes: dict[str, set[str]] = {function.name: set() for function in functions}
    calls = [(function.name, _calls(function)) for function in functions]
    for function in functions:
        stores = [n for n in ast.walk(function) if isinstance(getattr(n, "ctx", 0), ast.Store)]
        changes[function.name] |= names.intersection(map(_own, stores))
    while growing := [
        (caller, changes[callee])
        for caller, callees in calls
        for callee in callees & changes.keys()
        if changes[callee] - changes[caller]
    ]:
        for caller, more in growing:
            changes[caller] |= more
    return changes
