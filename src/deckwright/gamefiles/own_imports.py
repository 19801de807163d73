"""Letting a game's files import each other by any name that a designer would try."""

import ast
from collections.abc import Mapping


def with_own_imports(module: ast.Module, aliases: Mapping[str, str]) -> ast.Module:
    """`aliases` gives, for each such name, the one that the file is really imported as."""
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
