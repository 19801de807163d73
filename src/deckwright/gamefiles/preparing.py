"""The changes that a game's code gets whether it is compiled or not."""

import ast
from collections.abc import Mapping

from .card_types import CardTypes
from .compared_copies import with_alike_copies
from .lazy_words import with_lazy_words
from .loop_counters import guarded
from .own_imports import with_own_imports
from .readable_cards import with_readable_cards
from .single_deck import with_single_deck


def prepared(module: ast.Module, aliases: Mapping[str, str], has_deck: bool) -> ast.Module:
    module = with_own_imports(module, aliases)
    if has_deck:
        module = with_alike_copies(module)
    types = CardTypes(module)
    module = with_single_deck(with_readable_cards(module, types), types)
    return guarded(with_lazy_words(module))
