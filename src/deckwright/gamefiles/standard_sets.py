"""Refusing the standard deck's sets in a game that has cards of its own.

`kit.HEARTS` is just an integer, and would stand for some of the game's other cards.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..kit.readable import STANDARD_SETS
from .card_types import names_from_kit
from .faults import LocatedError
from .version import VersionFiles

_SUITS = ("CLUBS", "DIAMONDS", "HEARTS", "SPADES")


def refuse_standard_sets(files: VersionFiles) -> None:
    for name, text in files.python_texts().items():
        # Whoever runs a file reports its syntax errors.
        with suppress(SyntaxError):
            for line, used in sorted(_uses(ast.parse(text))):
                raise LocatedError(
                    f"{Path(files.home, name)}, line {line}: kit.{used} belongs to the standard "
                    f"deck, and this game's cards are those of its kit.Deck; write {_instead(used)}"
                )


def _uses(module: ast.Module) -> Iterator[tuple[int, str]]:
    from_kit = names_from_kit(module)
    nodes = list(ast.walk(module))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        match node:
            case ast.Name(id=name) if name not in own and from_kit.get(name) in STANDARD_SETS:
                yield node.lineno, from_kit[name]
            case ast.Attribute(value=owner, attr=name) if name in STANDARD_SETS:
                if from_kit.get(ast.unparse(owner)) == "kit":
                    yield node.lineno, name


def _instead(used: str) -> str:
    if used == "STANDARD_DECK":
        return "DECK.cards, and add any standard cards to a list, by their rank and suit"
    if used in _SUITS:
        return f'DECK.where(suit="{used.lower()}")'
    if "JOKER" in used:
        return 'DECK.named("Joker")'
    ranks = '["J", "Q", "K"]' if used == "FACE_CARDS" else f'"{used[0]}"'
    return f"DECK.where(rank={ranks})"
