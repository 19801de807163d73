"""What one viewer knows about one zone.

Each card that the viewer cannot name is a slot: the set of cards that it might be. "No queens"
narrows the slots of a hand, and a later draw adds a slot that was never narrowed.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from .bits import bit_count
from .card_array import CardArray, appended, copied, without_place
from .cards import NO_CARDS, Card, Cards, each
from .zones import ROW, STACK


@final
@mypyc_attr(acyclic=True)
class AtLeast:
    """So many of a zone's unnamed cards are among these."""

    def __init__(self, number: int, cards: Cards) -> None:
        self.number: int = number
        self.cards: Cards = cards


@final
@mypyc_attr(acyclic=True)
class ZoneKnowledge:
    """A stack or row has a slot for each place; a set has one for each unnamed card or ghost.

    A ghost is a card that left a set when more than one slot could have been that card. Keeping
    it as a card that some slot must be loses nothing, where picking a slot would.
    """

    def __init__(self, shape: int, places: int) -> None:
        self.shape: Final = shape
        self.named: Cards = NO_CARDS
        self.ghosts: Cards = NO_CARDS
        self.slots: CardArray = CardArray([NO_CARDS] * (places if shape == ROW else 0))
        self.facts: list[AtLeast] = []
        # No unnamed card is one of so many of a kind here, until another arrives. 0 says nothing.
        self.no_hidden_sets: int = 0

    def copy(self) -> "ZoneKnowledge":
        twin = ZoneKnowledge(self.shape, 0)
        twin.named, twin.ghosts, twin.slots = self.named, self.ghosts, copied(self.slots)
        twin.facts = [AtLeast(fact.number, fact.cards) for fact in self.facts]
        twin.no_hidden_sets = self.no_hidden_sets
        return twin

    def size(self) -> int:
        """Of a set."""
        return len(self.slots) + bit_count(self.named) - bit_count(self.ghosts)

    def take_in(self, other: "ZoneKnowledge") -> None:
        """All the cards of another set come into this one, with all that is known of them."""
        if other.size():
            self.no_hidden_sets = 0 if self.size() else other.no_hidden_sets
        self.named |= other.named
        self.ghosts |= other.ghosts
        self.facts += other.facts
        for place in range(len(other.slots)):
            self.slots = appended(self.slots, other.slots[place])

    def possible(self) -> Cards:
        """Every card that might be here."""
        cards: Cards = NO_CARDS
        for place in range(len(self.slots)):
            cards |= self.slots[place]
        return cards & ~self.ghosts | self.named

    def rule_out(self, cards: Cards) -> None:
        slots = self.slots
        for place in range(len(slots)):
            slots[place] &= ~cards
        for fact in self.facts:
            fact.cards &= ~cards

    def treats_alike(self, copies: Cards) -> bool:
        """Whether all that is known here is the same for each of these."""
        for place in range(len(self.slots)):
            slot = self.slots[place]
            if slot & copies and copies & ~slot:
                return False
        return not any(fact.cards & copies and copies & ~fact.cards for fact in self.facts)

    def slots_for(self, card: Card) -> int:
        fitting = 0
        for place in range(len(self.slots)):
            if self.slots[place] & card:
                fitting += 1
        return fitting

    def widen(self, cards: Cards, more: Cards) -> None:
        """Whatever might be one of `cards` might as well be one of `more`."""
        slots = self.slots
        for place in range(len(slots)):
            if slots[place] & cards:
                slots[place] |= more
        self.widen_facts(cards, more)

    def widen_facts(self, cards: Cards, more: Cards) -> None:
        for fact in self.facts:
            if fact.cards & cards:
                fact.cards |= more

    def require_one(self, cards: Cards) -> None:
        if not cards & self.named and not any(fact.cards & ~cards == 0 for fact in self.facts):
            self.facts.append(AtLeast(1, cards))

    def lose_unnamed(self, cards: Cards) -> None:
        """Weaken the facts, since an unnamed card that is among these is one no longer."""
        if self.facts:
            for fact in self.facts:
                if fact.cards & cards:
                    fact.number -= 1
            self.facts = [fact for fact in self.facts if fact.number > 0]

    def add(self, cards: Cards, place: int) -> None:
        if self.shape == ROW:
            self.slots[place] = cards
        elif self.shape == STACK and place < len(self.slots):
            # A vector has no insert.
            self.slots = appended(self.slots, NO_CARDS)
            for above in range(len(self.slots) - 1, place, -1):
                self.slots[above] = self.slots[above - 1]
            self.slots[place] = cards
        else:
            self.slots = appended(self.slots, cards)

    def remove(self, place: int) -> Cards:
        cards = self.slots[place]
        if self.shape == ROW:
            self.slots[place] = NO_CARDS
        else:
            self.slots = without_place(self.slots, place)
        return cards

    def identify(self, card: Card) -> None:
        """In a set, learn that one of the unnamed cards is this one."""
        place = self._narrowest(card)
        slots, narrowest = self.slots, self.slots[place]
        if all(not slots[at] & card or not narrowest & ~slots[at] for at in range(len(slots))):
            # Any other slot that fits could trade cards with this one, so nothing is lost.
            self.remove(place)
            self.rule_out(card)
        else:
            self.ghosts |= card
            for fact in self.facts:
                fact.cards &= ~card
        if len(self.slots) == bit_count(self.ghosts):
            self.slots = CardArray([NO_CARDS] * 0)
            self.ghosts = NO_CARDS

    def drop_one(self, among: Cards) -> None:
        """In a set, remove a slot without knowing which: another may hold what that one did."""
        dropped = self.remove(self._narrowest(among))
        widened: list[Cards] = []
        for place in range(len(self.slots)):
            slot = self.slots[place]
            if slot & among and slot not in widened:
                widened.append(slot)
                self.slots[place] = slot | dropped

    def dismiss_ghosts(self, cards: Cards) -> None:
        for ghost in each(self.ghosts & cards):
            self.drop_one(ghost)
            self.rule_out(ghost)
            self.ghosts ^= ghost

    def _narrowest(self, among: Cards) -> int:
        best, fewest = 0, 256
        for place in range(len(self.slots)):
            slot = self.slots[place]
            if slot & among and bit_count(slot) < fewest:
                best, fewest = place, bit_count(slot)
        return best
