"""Dealing, and playing on when the deck is too small, so that one fault hides no other."""

from dataclasses import replace
from functools import cache
from typing import Any

from ..engine.play.position import Position
from ..gamefiles.rulebook import Rulebook
from ..kit.cards import NO_CARDS, Card, count
from ..kit.errors import RulesError
from ..kit.stack import Stack
from ..kit.zones import Zone
from .findings import Fault, Kind, fault, found, is_empty_draw


def try_deal(position: Position, seed: int) -> tuple[Rulebook | None, Fault | None]:
    """The rules to play this deal by, if it can be played, and what was wrong with its setup."""
    try:
        return position.deal(seed, []).rulebook, None
    except RulesError as error:
        if not is_empty_draw(error) or position.state.deck.size:
            return None, fault(error, position)
        place = str(error).partition(": ")[0]
    lenient, missing = _lenient(position.rulebook)
    missing.clear()
    cards = count(position.state.deck.starts_with)
    try:
        short = Position(lenient, position.rules).deal(seed, [])
    except RulesError:
        short = None
    if not missing:
        empty = f"{place}: the setup draws from a pile that is empty."
        return None, found(Kind.EMPTY_PILE, position, empty, place)
    needed = f"{cards + len(missing)}" if short else f"more than {cards}"
    explanation = f"{place}: the setup deals {needed} cards, and the deck has {cards}."
    if short:
        explanation += " Other findings here come from dealing as far as the deck goes."
    return lenient if short else None, found(Kind.TOO_FEW_CARDS, position, explanation, place)


@cache
def _lenient(rulebook: Rulebook) -> tuple[Rulebook, list[Zone]]:
    """The game with a setup that skips each draw from the empty deck, and the zones left short."""
    missing: list[Zone] = []

    def set_up(game: Any) -> None:
        def draw(to: Zone, openly: bool = False) -> Card:
            if game.deck.size:
                return Stack.draw(game.deck, to, openly)
            missing.append(to)
            return NO_CARDS

        game.deck.draw = draw
        try:
            rulebook.game_class.set_up(game)
        finally:
            del game.deck.draw

    rules = rulebook.game_class
    lenient = type(rules.__name__, (rules,), {"set_up": set_up, "__module__": rules.__module__})
    return replace(rulebook, game_class=lenient), missing
