"""What a move tells of a hand, by getting past a `prefer`.

The move's choices are asked about made-up hands: the largest that there could be, and the smallest.
Those are the same whatever the seat really holds. So a preference that itself rests on a secret
gives different answers for them, and tells nothing.
"""

from typing import Final, final

from .bits import bit_count
from .cards import NO_CARDS, Cards, each, first
from .choices import Hearing
from .game import Game
from .journal import ANSWERED, Event
from .moves import CARD, SUIT, Verb
from .zones import SET, Zone

NO_DENIALS: list[Event] = []


@final
class _Trial:
    """A move's choices, asked about made-up hands. No `prefer` bars the cards that are `named`."""

    def __init__(self, game: Game, verb: Verb, named: Cards, hand: Zone) -> None:
        self.game: Final = game
        self.hand: Final = hand
        self._verb: Final = verb
        self._named: Final = named

    def hear(self, cards: Cards) -> Hearing:
        """The hand's size is no secret, and stays what it is."""
        hand, held = self.hand, self.hand.held
        hand.held, hand.made_up = cards, bit_count(cards) - bit_count(held)
        try:
            return _hear(self.game, self._verb, Hearing(self._named, True))
        except Exception:
            # The rules need not make sense of a hand that nobody could hold.
            return Hearing(self._named, True)
        finally:
            hand.held, hand.made_up = held, 0

    def is_barred_by(self, cards: Cards, others: Cards) -> bool:
        return any(cards & preferred for preferred in self.hear(others | cards).passed_over)


def denials(game: Game, verb: Verb, choice: int) -> list[Event]:
    """Ask before a legal move is made. They follow only for those who see what it names."""
    kit = game.kit
    if not kit.has_preferences or not CARD <= verb.takes <= SUIT:
        return NO_DENIALS
    named = kit.table.copies(choice)
    if not _hear(game, verb, kit.first_hearing.again(named)).passed_over:
        return NO_DENIALS
    for zone in kit.zones:
        zone.consulted = False
    _hear(game, verb, kit.first_hearing.again(named))
    secrets = [zone for zone in game.kit.zones if zone.consulted and zone.held != zone.shown]
    if len(secrets) != 1 or secrets[0].shape != SET:
        return []
    hand, found = secrets[0], []
    least = hand.shown | (choice & hand.held if verb.takes == CARD else NO_CARDS)
    for cards in _lacked(_Trial(game, verb, named, hand), least):
        event = Event(ANSWERED, cards)
        event.zone, event.inferred = hand.index, True
        found.append(event)
    return found


def _lacked(trial: _Trial, least: Cards) -> list[Cards]:
    """For each preference, the cards of which one would have barred the move."""
    kit, hand = trial.game.kit, trial.hand
    table, most = kit.table, kit.cards
    smallest = trial.hear(least)
    if not smallest.passed_over:
        return []
    largest = trial.hear(most)
    # Unless the smallest hand has a card to show it, nothing says that the choices are the hand.
    is_plain = least != hand.shown and _differ_only_in_hands(largest, most, smallest, least)
    found: list[Cards] = []
    told: Cards = NO_CARDS
    for passed_over in largest.passed_over:
        cards: Cards = passed_over & ~table.copies(most & ~passed_over)
        if not is_plain:
            for card in each(table.first_copies(cards)):
                if not trial.is_barred_by(first(table.copies(card) & most), least):
                    cards &= ~table.copies(card)
        # A rule may excuse a hand that has only one or two of them.
        one, two = first(cards), first(cards) | first(cards & cards - 1)
        is_sure = cards != 0 and trial.is_barred_by(one, least) and trial.is_barred_by(two, least)
        # Only rules that single out still other hands can make it untrue. `check` reports those.
        if is_sure and cards & ~told and not cards & hand.held:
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


def _hear(game: Game, verb: Verb, hearing: Hearing) -> Hearing:
    choices = game.kit.choices
    choices.start(verb.takes)
    choices.hearing = hearing
    try:
        game.run_move_choices(verb)
    finally:
        choices.hearing = None
    return hearing
