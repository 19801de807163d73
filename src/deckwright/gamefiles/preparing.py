"""The changes that a game's code gets whether it is compiled or not."""

import ast
from collections.abc import Mapping

from .card_types import CardTypes
from .lazy_words import with_lazy_words
from .loop_counters import guarded
from .own_imports import with_own_imports
from .readable_cards import with_readable_cards
from .single_deck import with_single_deck


def prepared(module: ast.Module, aliases: Mapping[str, str]) -> ast.Module:
    module = with_own_imports(module, aliases)
    types = CardTypes(module)
    module = with_single_deck(with_readable_cards(module, types), types)
    return guarded(with_lazy_words(module))
