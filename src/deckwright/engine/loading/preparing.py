"""The changes that a game's code gets whether it is compiled or not."""

import ast

from .lazy_words import with_lazy_words
from .loop_counters import guarded
from .readable_cards import with_readable_cards


def prepared(module: ast.Module) -> ast.Module:
    return guarded(with_lazy_words(with_readable_cards(module)))
