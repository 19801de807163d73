"""In a game with a deck of its own, the kit's functions become methods of that deck's table."""

import ast

from ..gamefiles.card_types import names_from_kit
from ..gamefiles.loop_counters import insert_prelude
from ..kit.list_functions import LIST_FUNCTIONS

PRELUDE = (
    "from deckwright.kit.card_table import table_here as _table_here\n_CARD_TABLE = _table_here()"
)


def with_own_cards(module: ast.Module) -> ast.Module:
    _TableCalls(module).visit(module)
    insert_prelude(module, PRELUDE)
    return ast.fix_missing_locations(module)


def _of_table(name: str, at: ast.expr) -> ast.expr:
    table = ast.copy_location(ast.Name("_CARD_TABLE", ast.Load()), at)
    return ast.copy_location(ast.Attribute(table, name, ast.Load()), at)


def _bound_in(scope: ast.AST) -> set[str]:
    """Its parameters, and the names that it assigns outside any scope within it."""
    found: set[str] = set()
    for child in ast.iter_child_nodes(scope):
        if isinstance(child, ast.arg):
            found.add(child.arg)
        elif isinstance(child, ast.Name) and isinstance(vars(child).get("ctx"), ast.Store):
            found.add(child.id)
        elif isinstance(child, ast.FunctionDef | ast.ClassDef):
            found.add(child.name)
        elif not isinstance(child, _SCOPES):
            found |= _bound_in(child)
    return found


_SCOPES = ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class _TableCalls(ast.NodeTransformer):
    def __init__(self, module: ast.Module) -> None:
        self._from_kit = names_from_kit(module)
        # Names such as `rank` and `count` are often a function's own too.
        self._hidden = _bound_in(module)

    def visit(self, node: ast.AST) -> ast.AST:
        outer = self._hidden
        if isinstance(node, ast.FunctionDef | _SCOPES):
            self._hidden = outer | _bound_in(node)
        changed: ast.AST = super().visit(node)
        self._hidden = outer
        return changed

    def _kit_name(self, node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return node.attr if self._from_kit.get(ast.unparse(node.value)) == "kit" else ""
        is_free = isinstance(node, ast.Name) and node.id not in self._hidden
        return self._from_kit.get(ast.unparse(node), "") if is_free else ""

    def visit_For(self, node: ast.For) -> ast.AST:
        match node.target, node.iter:
            case ast.Name(), ast.Call(func=each, args=[_], keywords=[]) as call if (
                self._kit_name(each) == "each"
            ):
                self.generic_visit(node)
                # It stays `each`, so that it still becomes a loop over bits.
                within = ast.Call(_of_table("within", call), call.args, [])
                call.func, call.args = each, [ast.copy_location(within, call)]
                return node
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = self._kit_name(node.func)
        self.generic_visit(node)
        if name == "readable":
            node.args.append(_of_table("card_list", node))
        return node

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        name = self._kit_name(node)
        return _of_table(name, node) if name in LIST_FUNCTIONS else self.generic_visit(node)

    visit_Attribute = visit_Name
