"""What a move tells of a hand, by getting past a `prefer`.

The move's choices are asked about made-up hands: the largest that there could be, and the smallest.
Those are the same whatever the seat really holds. So a preference that itself rests on a secret
gives different answers for them, and tells nothing.
"""

from .bits import bit_count
from .cards import NO_CARDS, Cards, each
from .choices import Hearing
from .declaring import Declaration
from .game import Game
from .journal import ANSWERED, Event
from .moves import CARD, RANK, SUIT, Verb
from .stages import declaration_now
from .zones import SET, Zone


def denials(game: Game, verb: Verb, choice: int) -> list[Event]:
    """Ask before a legal move is made. They follow only for those who see what it names."""
    if verb.takes != CARD and verb.takes != RANK and verb.takes != SUIT:
        return []
    move = declaration_now(game, game.kit.declared, verb)
    if move is None or not move.chooser:
        return []
    named = game.kit.table.copies(choice)
    for zone in game.kit.zones:
        zone.consulted = False
    if not _hear(game, move, Hearing(named, False)).passed_over:
        return []
    secrets = [zone for zone in game.kit.zones if zone.consulted and zone.held != zone.shown]
    if len(secrets) != 1 or secrets[0].shape != SET:
        return []
    hand, found = secrets[0], []
    least = hand.shown | (choice & hand.held if verb.takes == CARD else NO_CARDS)
    for cards in _lacked(game, move, named, hand, least):
        event = Event(ANSWERED, cards)
        event.zone = hand.index
        found.append(event)
    return found


def _lacked(game: Game, move: Declaration, named: Cards, hand: Zone, least: Cards) -> list[Cards]:
    """For each preference, the cards of which one would have barred the move."""
    table, most = game.kit.table, game.kit.cards
    largest = _hear_with(game, move, named, hand, most)
    smallest = _hear_with(game, move, named, hand, least)
    # Unless the smallest hand has a card to show it, nothing says that the choices are the hand.
    is_plain = least != hand.shown and _differ_only_in_hands(largest, most, smallest, least)
    found: list[Cards] = []
    told: Cards = NO_CARDS
    for passed_over in largest.passed_over:
        cards: Cards = passed_over & ~table.copies(most & ~passed_over)
        if not is_plain:
            for card in each(table.first_copies(cards)):
                copies: Cards = table.copies(card) & most
                heard = _hear_with(game, move, named, hand, least | copies & -copies)
                if not any(copies & other for other in heard.passed_over):
                    cards &= ~copies
        # Only rules that single out some hands between the two can make it untrue.
        if cards & ~told and not cards & hand.held:
            found.append(cards)
            told |= cards
    return found


def _differ_only_in_hands(one: Hearing, hand: Cards, other: Hearing, other_hand: Cards) -> bool:
    if len(one.statements) != len(other.statements):
        return False
    for index in range(len(one.statements)):
        ours, theirs = one.statements[index], other.statements[index]
        if ours != theirs and (ours != hand or theirs != other_hand):
            return False
    return True


def _hear_with(game: Game, move: Declaration, named: Cards, hand: Zone, cards: Cards) -> Hearing:
    """As if the hand held these cards. Its size is no secret, and stays what it is."""
    held = hand.held
    hand.held, hand.made_up = cards, bit_count(cards) - bit_count(held)
    try:
        return _hear(game, move, Hearing(named, True))
    except Exception:
        # The rules need not make sense of a hand that nobody could hold.
        return Hearing(named, True)
    finally:
        hand.held, hand.made_up = held, 0


def _hear(game: Game, move: Declaration, hearing: Hearing) -> Hearing:
    choices = game.kit.choices
    choices.start(move.takes)
    choices.hearing = hearing
    try:
        getattr(game, move.chooser)(choices)
    finally:
        choices.hearing = None
    return hearing
