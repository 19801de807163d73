"""A small game with copies, and ways to edit its list."""

import shutil
from pathlib import Path

import deckwright
from deckwright.engine.loading.loader import load

HEDGEROW = Path(__file__).parent / "fixtures" / "hedgerow"
ROWS = (HEDGEROW / "cards.csv").read_text().splitlines()[1:]


def with_rows(folder, rows):
    game = shutil.copytree(HEDGEROW, folder)
    (game / "cards.csv").write_text("\n".join(["name,count,family,points", *rows]))
    return game


def dealt(theirs, ours, game=HEDGEROW, later=False):
    """Each has five cards, and seat 0 has seen the first of `theirs`."""
    listed = load(game, compiled=False).card_list
    top = [*theirs[1:], theirs[0], *ours] if later else [*theirs, *ours]
    rest = listed.texts(listed.cards)
    for card in top:
        rest.remove(card)
    return deckwright.new_game(game, {"later": later}, deck=top + rest, compiled=False)
