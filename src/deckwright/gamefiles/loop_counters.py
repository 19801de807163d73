"""Planting `kit.loop_limits` in a game's code, so that an endless loop is an error with a line."""

import ast

PRELUDE = """\
from deckwright.kit.loop_limits import Recursion as _Recursion, lap as _lap
_RECURSION = _Recursion()
"""


def guarded(module: ast.Module) -> ast.Module:
    guard = _Guard(_recursive_functions(module))
    guard.visit(module)
    if guard.planted:
        insert_prelude(module, PRELUDE)
    return ast.fix_missing_locations(module)


def insert_prelude(module: ast.Module, code: str) -> None:
    futures = sum(
        isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in module.body
    )
    start = futures + (ast.get_docstring(module) is not None)
    module.body[start:start] = parsed_at(code, ast.parse("pass").body[0])


def parsed_at(code: str, place: ast.stmt) -> list[ast.stmt]:
    """Statements that tracebacks attribute to the first line of `place`."""
    module = ast.parse(code)
    for node in ast.walk(module):
        if isinstance(node, ast.stmt | ast.expr | ast.alias | ast.arg | ast.keyword):
            node.lineno = node.end_lineno = place.lineno
            node.col_offset = node.end_col_offset = 0
    return module.body


def _called_name(call: ast.Call) -> str:
    match call.func:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def _own_calls(function: ast.FunctionDef) -> set[str]:
    """What a function calls by a bare name or on `self`."""
    return {
        _called_name(node)
        for node in ast.walk(function)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).removeprefix("self.").isidentifier()
    }


def _recursive_functions(module: ast.Module) -> set[str]:
    calls: dict[str, set[str]] = {}
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef):
            calls.setdefault(node.name, set()).update(_own_calls(node))

    def reaches_itself(start: str) -> bool:
        reached: set[str] = set()
        waiting = list(calls[start])
        while waiting:
            name = waiting.pop()
            if name not in reached:
                reached.add(name)
                waiting += calls.get(name, ())
        return start in reached

    return set(filter(reaches_itself, calls))


class _Guard(ast.NodeTransformer):
    def __init__(self, recursive: set[str]) -> None:
        self._recursive = recursive
        self.planted = 0

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        self.generic_visit(node)
        yields = any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in ast.walk(node))
        if node.name in self._recursive and not yields:
            self.planted += 1
            enter, attempt = parsed_at(
                "_RECURSION.enter()\ntry: pass\nfinally: _RECURSION.leave()", node
            )
            assert isinstance(attempt, ast.Try)
            attempt.body, node.body = node.body, [enter, attempt]
        return node

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        self.generic_visit(node)
        return self._count_laps(node)

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        self.generic_visit(node)
        if isinstance(node.iter, ast.Call):
            unbounded = _called_name(node.iter) in ("count", "cycle", "repeat", "iter")
        else:
            # A list that grows as it is read.
            unbounded = any(
                isinstance(inner, ast.Call)
                and _called_name(inner) in ("append", "extend", "insert")
                for inner in ast.walk(node)
            )
        return self._count_laps(node) if unbounded else [node]

    def _count_laps(self, loop: ast.While | ast.For) -> list[ast.stmt]:
        self.planted += 1
        laps = f"_laps_{self.planted}"
        start, count = parsed_at(f"{laps} = 0\n{laps} = _lap({laps})", loop)
        loop.body.insert(0, count)
        return [start, loop]
