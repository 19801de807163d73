"""The mechanical changes that make plain Python fast under mypyc. None alters a result.

- `int` means a 64-bit machine integer, and so does a variable that starts as a whole number.
- An UPPERCASE name that a module assigns once is `Final`.
- `for card in each(cards)` becomes a loop over bits, with no generator.
- The game's class gets a `copy_variables` that assigns each variable.
- `deckwright.kit` means the private copy that is compiled alongside.
"""

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..guarding import guarded, insert_prelude, parsed_at

PRELUDE = "from typing import Final as _Final\nfrom mypy_extensions import i64 as int"


@dataclass(frozen=True)
class Rewritten:
    text: str
    # For each line of `text`, the number of the line that it came from.
    original_lines: list[int]


def rewrite(
    text: str, package: str, game_class: str = "", variables: Sequence[str] = ()
) -> Rewritten:
    module = guarded(ast.parse(text)) if game_class else ast.parse(text)
    module.body = [_as_constant(statement, module) for statement in module.body]
    module = _Rewriter(package, game_class, variables).visit(module)
    insert_prelude(module, PRELUDE)
    ast.fix_missing_locations(module)

    output = ast.unparse(module)
    pairs = zip(_statements(ast.parse(output)), _statements(module), strict=True)
    lines = output.split("\n")
    source_lines = text.split("\n")
    original_lines = [1] * len(lines)
    for new, old in pairs:
        # Outer statements come first, so inner ones overwrite their part.
        for index in range(new.lineno - 1, new.end_lineno or new.lineno):
            original_lines[index] = old.lineno
        if "# type: ignore" in source_lines[old.lineno - 1]:
            lines[new.lineno - 1] += "  # type: ignore"
    return Rewritten("\n".join(lines) + "\n", original_lines)


def _statements(module: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(module) if isinstance(node, ast.stmt)]


def _as_constant(statement: ast.stmt, module: ast.Module) -> ast.stmt:
    match statement:
        case ast.Assign(targets=[ast.Name(id=name) as target], value=value):
            annotation: ast.expr = ast.Name("_Final")
        case ast.AnnAssign(target=ast.Name(id=name) as target, value=ast.expr() as value):
            if "Final" in ast.unparse(statement.annotation):
                return statement
            annotation = ast.Subscript(ast.Name("_Final"), statement.annotation)
        case _:
            return statement
    if not name.isupper() or _is_type_variable(value) or _assignments(module)[name] > 1:
        return statement
    return ast.copy_location(ast.AnnAssign(target, annotation, value, simple=1), statement)


def _is_type_variable(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and ast.unparse(value.func).endswith("TypeVar")


def _assignments(module: ast.Module) -> Counter[str]:
    return Counter(
        node.id
        for node in ast.walk(module)
        if isinstance(node, ast.Name) and isinstance(getattr(node, "ctx", None), ast.Store)
    )


def _is_whole_number(value: ast.expr) -> bool:
    match value:
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _is_whole_number(operand)
        case ast.Name(id=name):
            return name in ("NO_CARDS", "NO_SEAT")
    return isinstance(value, ast.Constant) and type(value.value) is int


class _Rewriter(ast.NodeTransformer):
    def __init__(self, package: str, game_class: str, variables: Sequence[str]) -> None:
        self._package = package
        self._game_class = game_class
        self._variables = variables
        self._function_depth = 0
        self._loops = 0
        self._each: str | None = None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        module = node.module or ""
        from_kit = module == "deckwright.kit" or module.startswith("deckwright.kit.")
        if from_kit:
            node.module = self._package + module.removeprefix("deckwright")
        for alias in node.names:
            is_ours = from_kit or (node.level and module.endswith("cards"))
            if alias.name in ("each", "*") and is_ours:
                self._each = alias.asname or "each"
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        self._function_depth += 1
        self.generic_visit(node)
        self._function_depth -= 1
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        if self._function_depth and _is_whole_number(node.value):
            node.value = ast.Call(ast.Name("int"), [node.value], [])
        return node

    def visit_For(self, node: ast.For) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        match node.target, node.iter:
            case ast.Name(id=card), ast.Call(
                func=ast.Name(id=self._each), args=[cards], keywords=[]
            ):
                self._loops += 1
                rest = f"_rest_{self._loops}"
                start, loop = parsed_at(
                    f"{rest}: int = ({ast.unparse(cards)}) & {(1 << 53) - 1}\n"
                    f"while {rest}:\n {card} = {rest} & -{rest}\n {rest} &= {rest} - 1",
                    node,
                )
                assert isinstance(loop, ast.While)
                loop.body += node.body
                loop.orelse = node.orelse
                return [start, loop]
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        if node.name != self._game_class:
            return node
        copies = "".join(f"\n self.{name} = other.{name}" for name in self._variables)
        node.body += parsed_at(
            "def copy_variables(self, other: _Game) -> None:\n"
            f" assert isinstance(other, {node.name}){copies}",
            node,
        )
        return [*parsed_at(f"from {self._package}.kit import Game as _Game", node), node]
