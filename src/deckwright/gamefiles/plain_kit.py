"""The kit as an interpreted game imports it: with plain integers, as a compiled game has."""

import builtins
import sys
from types import ModuleType
from typing import Any

from .. import kit
from ..kit.readable import CARD_NAMES, plain

_PACKAGE = sys.modules["deckwright"]
_PLAIN_KIT = ModuleType(kit.__name__)
vars(_PLAIN_KIT).update(vars(kit), **{name: plain(getattr(kit, name)) for name in CARD_NAMES})
_PLAIN_PACKAGE = ModuleType(_PACKAGE.__name__)
vars(_PLAIN_PACKAGE).update(vars(_PACKAGE), kit=_PLAIN_KIT)


def _import(*arguments: Any) -> ModuleType:
    module = __import__(*arguments)
    return {kit: _PLAIN_KIT, _PACKAGE: _PLAIN_PACKAGE}.get(module, module)


# The usual `exit` and `quit` would close standard input before they could be caught.
GAME_BUILTINS = vars(builtins) | {"__import__": _import, "exit": sys.exit, "quit": sys.exit}
