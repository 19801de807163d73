"""Marking the cards that everyone can tell go from one set to another without getting mixed.

That is so when a set gives all that it holds. But hands that go round one after another each get
new cards before they give up their old ones. The old ones still count as a packet, if the rules
settled on them beforehand. Rules that have looked at the hand since may have picked the same cards
by chance, which must tell nobody anything.
"""

from typing import Final, final

from .cards import NO_CARDS, Cards
from .journal import ALL_VIEWERS, CHOSE, GATHERED, MOVED, TRANSFERRED, Event, Journal


@final
class Arrival:
    """A set was given cards, the first of them in the journal's event `index`."""

    def __init__(self, journal: Journal, index: int, held_before: Cards) -> None:
        self.index: Final = index
        self.event: Final = journal.at(index)
        self.held_before: Final = held_before

    def is_undisturbed(self, journal: Journal, until: int) -> bool:
        """Whether in this step, up to that event, the set has only been given more."""
        if not journal.complete <= self.index < until or journal.at(self.index) is not self.event:
            return False
        # The moves of a round are all made in one step.
        is_round, zone = journal.at(journal.complete).kind == CHOSE, self.event.to
        for index in range(self.index, until):
            event = journal.at(index)
            if event.kind == GATHERED or (event.kind == MOVED and not is_round):
                return False
            if event.zone == zone or (event.to == zone and event.place >= 0):
                return False
        return True


def mark_packet(journal: Journal, is_emptied: bool, arrival: Arrival | None, is_read: bool) -> None:
    """For the transfers that end the journal, and any just before them that went the same way."""
    end = start = journal.length()
    last, cards = journal.at(end - 1), NO_CARDS
    while start > journal.complete and _goes_the_same_way(journal.at(start - 1), last):
        start -= 1
        cards |= journal.at(start).cards
    is_packet = is_emptied
    if arrival is not None and arrival.is_undisturbed(journal, start):
        is_chosen = cards & arrival.held_before != 0 and cards == _chosen_card(journal, start)
        is_settled = not is_read and (cards == arrival.held_before or is_chosen)
        arrival.event.kept_apart = is_settled
        is_packet = is_packet or is_settled
    for index in range(start, end):
        journal.at(index).packet = end - index if is_packet else 0


def _goes_the_same_way(event: Event, other: Event) -> bool:
    is_hidden = event.kind == TRANSFERRED and event.viewers != ALL_VIEWERS
    return is_hidden and event.zone == other.zone and event.to == other.to


def _chosen_card(journal: Journal, before: int) -> Cards:
    """The card that the move being made named, if any."""
    for index in range(before - 1, journal.complete - 1, -1):
        if journal.at(index).kind in (MOVED, GATHERED):
            return journal.at(index).cards
    return NO_CARDS
