"""The changes that a game's code gets whether it is compiled or not."""

import ast
from collections.abc import Mapping

from .lazy_words import with_lazy_words
from .loop_counters import guarded
from .own_imports import with_own_imports
from .readable_cards import with_readable_cards


def prepared(module: ast.Module, aliases: Mapping[str, str]) -> ast.Module:
    module = with_own_imports(module, aliases)
    return guarded(with_lazy_words(with_readable_cards(module)))
