"""Which copy of a card a rule is handed, when a move allows several."""

from .cards import NO_CARDS, Card, Cards, first
from .game import Game
from .zones import SET, STACK, Zone


def preferred_copy(game: Game, allowed: Cards) -> Card:
    """One of these copies, picked by where it lies and never by which copy it is.

    The mover's own zones come first. A move that allows copies which the mover cannot see only
    names the card, as a guess does, so it gets the first copy wherever that lies.
    """
    if not allowed & allowed - 1:
        return allowed
    seen: Cards = NO_CARDS
    for zone in game.kit.zones:
        seen |= zone.held if zone.viewers >> game.turn & 1 else zone.shown
    if allowed & ~seen:
        return first(allowed)
    return nearest_copy(game, allowed)


def nearest_copy(game: Game, copies: Cards) -> Card:
    """For a game whose cards the mover may know: it sees them, or the game is imagined."""
    for zone in game.kit.zones:
        if zone.owner == game.turn and zone.held & copies:
            return _copy_in(zone, copies)
    for zone in game.kit.zones:
        if zone.held & copies:
            return _copy_in(zone, copies)
    return first(copies)


def _copy_in(zone: Zone, copies: Cards) -> Card:
    """In a hand, one that all have seen. If that stayed behind, they would know of a second."""
    if zone.shape == SET:
        return first(zone.shown & copies or zone.held & copies)
    places = len(zone.order)
    for step in range(places):
        card: Card = zone.order[places - 1 - step if zone.shape == STACK else step]
        if card & copies & zone.held:
            return card
    return NO_CARDS
