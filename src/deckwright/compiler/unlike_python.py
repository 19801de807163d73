"""Finding what compiled code cannot do as Python does. A file that has any runs interpreted."""

import ast
from collections.abc import Iterator

from ..gamefiles.sources import GameSource
from .same_results import lazy_generators
from .toolchain import GameDoesNotCompile

# A compiled object has no dictionary of its attributes, and a compiled call has no frame.
FUNCTIONS = ("vars", "locals", "globals", "dir", "eval", "exec", "delattr")
MEMBERS = ("cached_property", "__dict__", "_getframe", "currentframe")
CHANGING = ("append", "extend", "insert", "add", "update", "setdefault")
METHODS = ("__del__", "__getattribute__", "__set_name__")


def refuse_what_differs(source: GameSource) -> None:
    for file in source.modules.values():
        for line, what in sorted(differences(ast.parse(file.text)))[:1]:
            raise GameDoesNotCompile(
                f"{file.path}, line {line} {what}, which compiled code cannot do as Python does"
            )


def differences(module: ast.Module) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    nodes = list(ast.walk(module))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    own = {function.name for function in functions}
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS and name not in own:
                yield node.lineno, f"calls {name}"
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in MEMBERS:
                yield node.lineno, f"uses {name}"
            case ast.alias(name=name, asname=str()) if name in MEMBERS:
                yield node.lineno, f"uses {name}"
            case ast.FunctionDef(name=name) if name in METHODS:
                yield node.lineno, f"defines {name}"
    classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    classes |= {"cls", "type(self)", "self.__class__"}
    for node in nodes:
        match node:
            case ast.Attribute(value=owner, ctx=ast.Store()) if ast.unparse(owner) in classes:
                yield node.lineno, "changes a class after it is made"
    changed = _changed_in_place(nodes)
    for holder in (node for node in nodes if isinstance(node, ast.ClassDef)):
        for node in holder.body:
            match node:
                case (
                    ast.Assign(targets=[ast.Name(id=name)])
                    | ast.AnnAssign(
                        target=ast.Name(id=name), value=ast.List() | ast.Dict() | ast.Set()
                    )
                ) if name in changed:
                    yield node.lineno, f"lets a class's objects share {name}"
    for generator in lazy_generators(module):
        targets = [inner for clause in generator.generators for inner in ast.walk(clause.target)]
        if any(isinstance(target, ast.Starred) for target in targets):
            yield generator.lineno, "unpacks with * in a generator"
        if any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(generator)):
            yield generator.lineno, "assigns with := in a generator"


def _changed_in_place(nodes: list[ast.AST]) -> set[str]:
    """The attributes whose contents are changed, and which are never assigned."""
    changed, assigned = set(), set()
    for node in nodes:
        match node:
            case ast.Attribute(attr=name, ctx=ast.Store()):
                assigned.add(name)
            case ast.Subscript(value=ast.Attribute(attr=name), ctx=ast.Store()):
                changed.add(name)
            case ast.Attribute(value=ast.Attribute(attr=name), attr=method) if method in CHANGING:
                changed.add(name)
    return changed - assigned
