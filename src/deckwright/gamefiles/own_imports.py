"""Pointing a game's imports at its own files, and at its own copy of the kit."""

import ast
from collections.abc import Mapping


def with_own_imports(module: ast.Module, aliases: Mapping[str, str]) -> ast.Module:
    """`aliases` gives, for each name that a designer would try, the one that the file has."""
    for node in ast.walk(module):
        if not isinstance(node, ast.ImportFrom):
            continue
        if node.level == 1 and node.module and node.module in aliases:
            node.module = aliases[node.module]
        elif node.level == 1 and not node.module:
            for alias in node.names:
                if alias.name in aliases:
                    alias.name, alias.asname = aliases[alias.name], alias.asname or alias.name
    return module


def with_kit_from(module: ast.Module, package: str, with_parts: bool) -> ast.Module:
    """Import `package.kit` in place of `deckwright.kit`, and `with_parts` its modules too."""
    _KitImports(package, with_parts).visit(module)
    return ast.fix_missing_locations(module)


class _KitImports(ast.NodeTransformer):
    def __init__(self, package: str, with_parts: bool) -> None:
        self._package = package
        self._with_parts = with_parts

    def visit_Import(self, node: ast.Import) -> ast.stmt:
        for alias in list(node.names):
            if alias.name == "deckwright.kit":
                alias.name = f"{self._package}.kit"
                if not alias.asname:
                    node.names.append(ast.alias(self._package, "deckwright"))
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | list[ast.stmt]:
        module = node.module or ""
        if module == "deckwright":
            # Only `kit` has a copy, so each name gets an import of its own.
            homes = [self._package if each.name == "kit" else module for each in node.names]
            singles = zip(homes, node.names, strict=True)
            return [ast.copy_location(ast.ImportFrom(at, [name], 0), node) for at, name in singles]
        if module == "deckwright.kit" or (
            self._with_parts and module.startswith("deckwright.kit.")
        ):
            node.module = self._package + module.removeprefix("deckwright")
        return node
