"""Pointing a game's imports at its own files, and at its own copy of the kit."""

import ast
from collections.abc import Mapping


def with_own_imports(module: ast.Module, aliases: Mapping[str, str]) -> ast.Module:
    """`aliases` gives, for each name that a designer would try, the one that the file has."""
    _RelativeImports(aliases).visit(module)
    return module


class _RelativeImports(ast.NodeTransformer):
    """The rules and the strategies are one package. Any other module beside them stands alone."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = aliases

    def _is_helper(self, name: str) -> bool:
        return name not in self._aliases and not name.endswith("strategies")

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | list[ast.stmt]:
        if node.level != 1:
            return node
        if node.module:
            node.level = 0 if self._is_helper(node.module) else 1
            node.module = self._aliases.get(node.module, node.module)
            return node
        return [ast.copy_location(self._importing(alias), node) for alias in node.names]

    def _importing(self, alias: ast.alias) -> ast.stmt:
        if self._is_helper(alias.name):
            return ast.Import([alias])
        if alias.name in self._aliases:
            alias.name, alias.asname = self._aliases[alias.name], alias.asname or alias.name
        return ast.ImportFrom(None, [alias], 1)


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
