"""The mechanical changes that make plain Python fast under mypyc. None alters a result.

- `int` means a machine integer, and so does a variable that starts as a whole number.
- An UPPERCASE name that a module assigns once is `Final`.
- `for card in each(cards)` becomes a loop over bits, with no generator.
- `for _ in range(n)` counts in a machine integer, where mypyc would make an object for each lap.
- The game's class gets a `copy_variables` that assigns or copies each variable.
- Declared moves become plain methods, which a written-out `offer_moves` and `apply` call.
- `deckwright.kit` means the private copy that is compiled alongside.
"""

import ast
import symtable
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .. import kit
from ..gamefiles.loop_counters import insert_prelude, parsed_at
from ..gamefiles.own_imports import with_kit_from
from ..gamefiles.preparing import prepared
from ..kit.cards import EVERY_CARD, SECOND_JOKER, USUAL_CARDS
from ..kit.game import Game
from .declared_moves import compile_moves
from .own_cards import with_own_cards
from .same_results import with_same_results
from .variable_copies import CopiedVariable, add_variable_copies

PRELUDE = "from typing import Final as _Final\nfrom mypy_extensions import i64 as int"


@dataclass(frozen=True)
class Rewritten:
    text: str
    # For each line of `text`, the number of the line that it came from.
    original_lines: list[int]


def rewrite(
    text: str,
    package: str,
    game_class: type[Game] | None = None,
    variables: Mapping[str, CopiedVariable | None] | None = None,
    aliases: Mapping[str, str] | None = None,
    has_own_cards: bool = False,
    is_wide: bool = False,
) -> Rewritten:
    module = ast.parse(text)
    if game_class:
        module = prepared(module, aliases or {}, has_own_cards)
    compile_moves(module, game_class)
    if game_class:
        module = with_same_results(ast.fix_missing_locations(module))
        add_variable_copies(module, game_class, variables or {})
    _spell_out_star_import(ast.fix_missing_locations(module))
    if has_own_cards:
        module = with_own_cards(module)
    if is_wide:
        _WideShifts().visit(module)
    module.body = [_as_constant(statement, module) for statement in module.body]
    _MachineIntegers(game_class is not None, has_own_cards).visit(module)
    with_kit_from(module, package, with_parts=True)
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


def _spell_out_star_import(module: ast.Module) -> None:
    """A game may use a name that the kit has too, which the type checker would refuse."""
    symbols = symtable.symtable(ast.unparse(module), "", "exec").get_symbols()
    own = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
    for node in module.body:
        match node:
            case ast.ImportFrom(module="deckwright.kit", names=[ast.alias(name="*")]):
                node.names = [ast.alias(name) for name in kit.__all__ if name not in own]


def _statements(module: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(module) if isinstance(node, ast.stmt)]


def _own_statements(node: ast.AST) -> Iterator[ast.AST]:
    """Everything within a function, apart from the functions and classes that it defines."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
            yield from _own_statements(child)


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
        node.id for node in ast.walk(module) if isinstance(node, ast.Name) and _is_stored(node)
    )


def _is_stored(name: ast.Name) -> bool:
    return isinstance(getattr(name, "ctx", None), ast.Store)


def _is_whole_number(value: ast.expr, constants: set[str]) -> bool:
    """Whether an expression is plainly an integer, and one that fits in 64 bits."""
    match value:
        case ast.UnaryOp(op=ast.USub() | ast.Invert(), operand=operand):
            return _is_whole_number(operand, constants)
        case ast.BinOp(op=ast.BitOr() | ast.BitAnd() | ast.BitXor(), left=left, right=right):
            return _is_whole_number(left, constants) and _is_whole_number(right, constants)
        case ast.Call(func=named) | (ast.Name() | ast.Attribute() as named):
            return ast.unparse(named) in constants
        case ast.Constant(value=int(number)):
            return not isinstance(number, bool) and number < 1 << 62
    return False


class _WideShifts(ast.NodeTransformer):
    """mypyc works out a shift of constants by itself, and would keep only 64 bits of it."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.LShift):
            node.left = ast.Call(ast.Name("int", ast.Load()), [node.left], [])
        return node


class _MachineIntegers(ast.NodeTransformer):
    def __init__(self, is_game: bool, has_own_cards: bool) -> None:
        self._is_game = is_game
        # What the `each` that a loop stands for does to its cards first.
        self._bounding = f"if {{0}} < 0: {{0}} &= {USUAL_CARDS}"
        if is_game and not has_own_cards:
            self._bounding = f"{{0}} &= {EVERY_CARD} ^ {{0}} >> 10 & {SECOND_JOKER}"
        self._function_depth = 0
        self._loops = 0
        self._may_rename_blank = False
        self._each: set[str] = set()
        # Names that stand for, or return, whole numbers.
        self._whole: set[str] = set()

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self._may_rename_blank = not any(
            isinstance(name, ast.Name) and name.id == "_" and not _is_stored(name)
            for name in ast.walk(node)
        )
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> ast.stmt:
        for alias in node.names:
            if alias.name == "deckwright.kit":
                self._learn_kit_names(f"{alias.asname or alias.name}.")
        return node

    def _learn_kit_names(self, prefix: str) -> None:
        for name in kit.__all__:
            self._learn_kit_name(name, prefix + name)

    def _learn_kit_name(self, name: str, spelling: str) -> None:
        if name == "each":
            self._each.add(spelling)
        elif name == "card_named" or isinstance(getattr(kit, name, None), int):
            self._whole.add(spelling)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        module = node.module or ""
        for alias in node.names:
            if (module, alias.name) == ("deckwright", "kit"):
                self._learn_kit_names(f"{alias.asname or 'kit'}.")
        from_kit = module == "deckwright.kit" or module.startswith("deckwright.kit.")
        if from_kit or (node.level and not self._is_game):
            for alias in node.names:
                self._learn_kit_name(alias.name, alias.asname or alias.name)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        self._function_depth += 1
        self.generic_visit(node)
        self._function_depth -= 1
        if node.returns and ast.unparse(node.returns) == "float":
            # A machine integer would otherwise be boxed on its way to being a float.
            for statement in list(_own_statements(node)):
                if isinstance(statement, ast.Return) and statement.value:
                    statement.value = ast.Call(ast.Name("float"), [statement.value], [])
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        self.generic_visit(node)
        is_constant = not self._function_depth and ast.unparse(node.annotation) == "_Final"
        if is_constant and node.value and _is_whole_number(node.value, self._whole):
            self._whole.add(ast.unparse(node.target))
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        node.value = self._as_machine_integer(node.value)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        # Branches of two integer types would be boxed.
        self.generic_visit(node)
        node.body, node.orelse = map(self._as_machine_integer, (node.body, node.orelse))
        return node

    def _as_machine_integer(self, value: ast.expr) -> ast.expr:
        if self._function_depth and _is_whole_number(value, self._whole):
            return ast.Call(ast.Name("int"), [value], [])
        return value

    def visit_For(self, node: ast.For) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        match node.target, node.iter:
            case ast.Name(id=card), ast.Call(func=called, args=[cards], keywords=[]) if (
                ast.unparse(called) in self._each
            ):
                self._loops += 1
                rest = f"_rest_{self._loops}"
                *start, loop = parsed_at(
                    f"{rest}: int = {ast.unparse(cards)}\n"
                    f"{self._bounding.format(rest)}\n"
                    f"while {rest}:\n {card} = {rest} & -{rest}\n {rest} &= {rest} - 1",
                    node,
                )
                assert isinstance(loop, ast.While)
                loop.body += node.body
                loop.orelse = node.orelse
                return [*start, loop]
            case ast.Name(id="_"), ast.Call(func=ast.Name(id="range")) if (
                self._may_rename_blank and self._function_depth
            ):
                self._loops += 1
                node.target = ast.Name(f"_lap_number_{self._loops}", ast.Store())
                return [*parsed_at(f"{node.target.id}: int", node), node]
        return node
