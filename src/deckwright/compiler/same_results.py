"""Rewrites of a game's code, where mypyc would otherwise not do what Python does."""

import ast
from collections.abc import Iterable, Iterator

from ..gamefiles.loop_counters import insert_prelude
from .stale_types import forget_stale_types

PRELUDES = {
    "_builtins": "import builtins as _builtins",
    "_chain": "from itertools import chain as _chain",
}
# A game looks beside its source for its data, and not beside the build.
OWN_FILE = "from . import SOURCE_FILES as _SOURCE_FILES\n__file__ = _SOURCE_FILES[__name__]"
# These read the whole of a generator at once, or are ones that mypyc stops early itself.
READING_FUNCTIONS = (
    *("list", "tuple", "set", "frozenset", "dict", "sorted", "sum", "min", "max", "Counter"),
    *("any", "all", "next"),
)
READING_METHODS = ("join",)


def with_same_results(module: ast.Module) -> ast.Module:
    forget_stale_types(module)
    _keep_floats(module)
    _ExpressionRewriter(module).visit(module)
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    insert_prelude(module, "\n".join(code for name, code in PRELUDES.items() if name in used))
    if "__file__" in used:
        insert_prelude(module, OWN_FILE)
    return module


def lazy_generators(module: ast.Module) -> list[ast.GeneratorExp]:
    """The generator expressions that mypyc would wrongly run to their end at once."""
    own = {node.name for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
    read_at_once: set[ast.expr] = set()
    for node in ast.walk(module):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[first, *_]):
                if name in READING_FUNCTIONS and name not in own:
                    read_at_once.add(first)
            case ast.Call(func=ast.Attribute(attr=name), args=[first]):
                if name in READING_METHODS and name not in own:
                    read_at_once.add(first)
            case ast.Starred(value=first) | ast.Assign(targets=[ast.Tuple()], value=first):
                read_at_once.add(first)
    generators = [node for node in ast.walk(module) if isinstance(node, ast.GeneratorExp)]
    return [node for node in generators if node not in read_at_once]


def _expression(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


class _ExpressionRewriter(ast.NodeTransformer):
    def __init__(self, module: ast.Module) -> None:
        self._lazy = set(lazy_generators(module))
        self._items = 0

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.expr:
        """`map` and `filter` are as lazy as a generator should be."""
        self.generic_visit(node)
        if node not in self._lazy:
            return node
        result = node.elt
        for clause in reversed(node.generators):
            self._items += 1
            item, items = f"_item_{self._items}", ast.unparse(clause.iter)
            parts = _Renamer(dict(_parts(clause.target, item)))
            for test in clause.ifs:
                test_code = ast.unparse(parts.visit(test))
                items = f"_builtins.filter(lambda {item}: ({test_code}), ({items}))"
            code = f"_builtins.map(lambda {item}: ({ast.unparse(parts.visit(result))}), ({items}))"
            is_innermost = clause is node.generators[-1]
            result = _expression(code if is_innermost else f"_chain.from_iterable({code})")
        return result

    # Where `int` is a thing, and not a type, it must not mean the machine integer.

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        node.left, *node.comparators = map(_real_int, [node.left, *node.comparators])
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        node.value = _real_int(node.value)
        return node


def _real_int(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Tuple | ast.List):
        node.elts = list(map(_real_int, node.elts))
    return _expression("_builtins.int") if getattr(node, "id", "") == "int" else node


def _parts(target: ast.expr, whole: str) -> Iterator[tuple[str, str]]:
    """A lambda cannot unpack its argument, so each name is told as a part of it."""
    if isinstance(target, ast.Tuple | ast.List):
        for index, part in enumerate(target.elts):
            yield from _parts(part, f"{whole}[{index}]")
    else:
        yield ast.unparse(target), whole


class _Renamer(ast.NodeTransformer):
    def __init__(self, names: dict[str, str]) -> None:
        self._names = names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _expression(self._names[node.id]) if node.id in self._names else node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        node.args = self.visit(node.args)
        node.body = _Renamer({k: v for k, v in self._names.items() if k not in own}).visit(
            node.body
        )
        return node


def _keep_floats(module: ast.Module) -> None:
    """mypyc takes a float that was given a whole number for an integer, and fails to read it."""
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    floats = {f"{each.name}()" for each in functions if _says_float(each.returns)} | {"float()"}
    floats = _floats_in(_assignments([n for n in module.body if not hasattr(n, "body")]), floats)
    by_class: dict[str, set[str]] = {}
    for scope in module.body:
        bases = map(ast.unparse, getattr(scope, "bases", ()))
        inherited = floats.union(*(by_class.get(base, ()) for base in bases))
        in_scope = _floats_in(_assignments([scope]), inherited, settled=inherited)
        attributes = floats | {name for name in in_scope if name.startswith("self.")}
        by_class[getattr(scope, "name", "")] = attributes
        for function in set(ast.walk(scope)).intersection(functions):
            assert isinstance(function, ast.FunctionDef)
            given = {each.arg for each in function.args.args if _says_float(each.annotation)}
            others = [each.arg for each in function.args.args]
            assignments = _assignments([function])
            local = [each for each in assignments if _target(each).isidentifier()]
            known = _floats_in(local, attributes | given, settled=others)
            for each in assignments:
                if _target(each) in known and each.value and not _is_float(each.value, known):
                    each.value = ast.BinOp(ast.Constant(1.0), ast.Mult(), each.value)


def _assignments(scope: Iterable[ast.AST]) -> list[ast.Assign | ast.AnnAssign]:
    nodes = (node for outer in scope for node in ast.walk(outer))
    found = [node for node in nodes if isinstance(node, ast.Assign | ast.AnnAssign)]
    return sorted(found, key=lambda node: node.lineno)


def _target(node: ast.Assign | ast.AnnAssign) -> str:
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return " = ".join(map(ast.unparse, targets))


def _floats_in(
    assignments: list[ast.Assign | ast.AnnAssign], known: set[str], settled: Iterable[str] = ()
) -> set[str]:
    """`known`, and the variables that start as floats. The `settled` have a type already."""
    known, seen = set(known), set(settled)
    for each in assignments:
        if isinstance(each, ast.AnnAssign):
            is_float = _says_float(each.annotation)
        else:
            is_float = _is_float(each.value, known) and "[" not in _target(each)
        if _target(each) not in seen:
            (known.add if is_float else known.discard)(_target(each))
        seen.add(_target(each))
    return known


def _says_float(annotation: ast.expr | None) -> bool:
    return getattr(annotation, "id", "") == "float"


def _is_float(value: ast.expr, known: set[str]) -> bool:
    match value:
        case ast.Constant(value=constant):
            return isinstance(constant, float)
        case ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult(), left=left, right=right):
            return _is_float(left, known) or _is_float(right, known)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _is_float(operand, known)
        case ast.Call(func=called):
            return ast.unparse(called).removeprefix("self.") + "()" in known
    return ast.unparse(value) in known
