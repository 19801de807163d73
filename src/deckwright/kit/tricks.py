"""Trick-taking: following suit, trumps, the order of ranks, and who takes the trick."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bits import bit_count, lowest_index
from .card_list import CardList
from .cards import JOKER, NO_CARDS, Card, Cards, each
from .choices import REASON_TO_FOLLOW, Choices
from .errors import RulesError
from .game import NO_SEAT, Game, Part
from .numbering import Numbering
from .zones import EVERYONE, SET, Zone

ACES_HIGH = "A K Q J 10 9 8 7 6 5 4 3 2"

# Following suit adds this to the strength that a card has from its rank, and a trump twice this.
FOLLOWING = 32
NOTHING_TO_BEAT = -1


def _from_the_top(card_list: CardList, ranks: str) -> list[Cards]:
    """The jokers, and then the cards of each rank."""
    card_list.require("suit", "a Trick")
    card_list.require("rank", "a Trick")
    jokers = sum([kind.cards for kind in card_list.kinds if kind.standard.startswith("JOKER")])
    if ranks or card_list.has_standard_ranks:
        texts = (ranks or ACES_HIGH).replace(",", " ").split()
        return [jokers, *[card_list.rank_named(text) for text in texts]]
    card_list.require_order("a Trick", 'list them from the highest down, as in ranks="..."')
    return [jokers, *[rank.cards for rank in card_list.ranks[::-1]]]


@final
class Trick(Part):
    """The trick being played. Made in a game's `__init__`, it adds a public zone at each seat.

    `ranks` lists the ranks from the highest down; jokers stand above them. The `trumps` make one
    suit, whatever cards they are. Where players need not follow suit, pass `must_follow=False`.
    Of equal cards, the first that was played wins.
    """

    def __init__(
        self,
        game: Game,
        trumps: Cards = NO_CARDS,
        ranks: str = "",
        must_follow: bool = True,
        name: str = "trick",
    ) -> None:
        self.zones: Final = game.zone_each(name, EVERYONE)
        self.trumps: Cards = trumps
        # All that has been played to it, the suit that was led, and the best card with its seat.
        self.cards: Cards = NO_CARDS
        self.led: Cards = NO_CARDS
        self.best: Card = NO_CARDS
        self.winner: int = NO_SEAT
        self._to_beat: int = NOTHING_TO_BEAT
        self._promoted: Cards = NO_CARDS
        self._top_trumps: list[Card] = []
        self._must_follow: Final = must_follow
        self._table: Final = game.kit.table
        self._by_rank: Final = vec[i64]([0] * self._table.size)
        order = _from_the_top(self._table.card_list, ranks)
        self._following: Final[int] = max(FOLLOWING, len(order) + 2)
        for place in range(len(order)):
            for card in each(order[place]):
                self._by_rank[lowest_index(card)] = len(order) - place
        if self._table.is_standard:
            self._by_rank[lowest_index(JOKER)] += 1
        game.kit.parts.append(self)

    @property
    def size(self) -> int:
        return bit_count(self.cards)

    def set_trumps(self, trumps: Cards, top: list[Card] | None = None) -> None:
        """The `top` cards, highest first, become trumps above the others, as Euchre's jacks do."""
        self._top_trumps, self._promoted = [] if top is None else top.copy(), NO_CARDS
        for card in self._top_trumps:
            self._promoted |= card
        self.trumps = trumps | self._promoted

    def suit_of(self, card: Card) -> Cards:
        """The cards that follow this one."""
        if card & self.trumps:
            return self.trumps
        return self._table.suits_of(card) & ~self.trumps

    def follow_suit(self, cards: Choices, hand: Zone) -> None:
        """Allow the cards of `hand`, and only those of the suit led if it holds any."""
        cards.only(hand.cards, "{card} is not in your hand")
        if self.led and self._must_follow:
            if cards.hearing:
                cards.hearing.suit_led = self.led
            cards.prefer(self.led, REASON_TO_FOLLOW)
            if cards.lacks_reason:
                suit = "trumps" if self.led & self.trumps else self._table.suit_name(self.led)
                cards.explain(f"you hold {suit}, so you must follow suit")

    def play(self, card: Card, hand: Zone) -> None:
        """Play a card for the owner of `hand`. Failing to follow suit tells all that it cannot."""
        if hand.owner == NO_SEAT:
            raise RulesError(f"the {hand.name} cannot play to a trick, since it has no owner")
        if not self.led:
            self.led = self.suit_of(card)
        elif hand.journal.keeping and self._must_follow and not card & self.led:
            # Here, since rules may hold a seat to the suit without `follow_suit`.
            hand.shows_any(self.led)
        if card & ~hand.held:
            card = hand.own_copy(card)
        hand.give(card, self.zones[hand.owner])
        self.cards |= card
        strength = self.strength(card)
        # All ones if the card takes the lead. A branch here would be mispredicted half the time.
        leads = -(1 if strength > self._to_beat else 0)
        self.best ^= (self.best ^ card) & leads
        self.winner ^= (self.winner ^ hand.owner) & leads
        self._to_beat = max(self._to_beat, strength)

    def strength(self, card: Card) -> int:
        """The stronger of two cards beats the other. One that cannot win has less than any lead."""
        if card & self._promoted:
            return self._promoted_strength(card)
        # Each is all ones or none, which saves two branches that would often be mispredicted.
        trumps, follows = -(1 if card & self.trumps else 0), -(1 if card & self.led else 0)
        standing = 2 * self._following & trumps | self._following & follows & ~trumps
        return standing + self._by_rank[lowest_index(card)]

    def _promoted_strength(self, card: Card) -> int:
        place = 0
        while not card & self._top_trumps[place]:
            place += 1
        return max(5 * self._following, 3 * self._following + len(self._top_trumps)) - place

    def beating(self, cards: Cards) -> Cards:
        """Those of these cards that would now take the lead."""
        found: Cards = NO_CARDS
        for card in each(self._table.within(cards)):
            found |= card if self.strength(card) > self._to_beat else NO_CARDS
        return found

    def give_to_winner(self, piles: list[Zone]) -> int:
        """Move the cards to the winner's pile, ready for the next trick, and return that seat."""
        winner = self.winner
        if winner == NO_SEAT:
            raise RulesError("nobody can take a trick that has no cards")
        pile = piles[winner]
        if pile.shape != SET or pile.journal.keeping:
            for zone in self.zones:
                zone.give(zone.held, pile)
        else:
            # The same, all at once, for a game whose history nobody will read.
            taken: Cards = NO_CARDS
            for zone in self.zones:
                taken |= zone.held
                zone.held = zone.shown = NO_CARDS
            pile.held |= taken
            pile.shown |= taken
        self.clear()
        return winner

    def clear(self) -> None:
        self.cards = self.led = self.best = NO_CARDS
        self.winner, self._to_beat = NO_SEAT, NOTHING_TO_BEAT

    def renumber(self, numbering: Numbering) -> None:
        self.cards, self.best = numbering.of(self.cards), numbering.of(self.best)

    def copy_from(self, other: Part) -> None:
        assert isinstance(other, Trick)
        self.trumps, self.cards, self.led = other.trumps, other.cards, other.led
        self.best, self.winner, self._to_beat = other.best, other.winner, other._to_beat
        self._promoted, self._top_trumps = other._promoted, other._top_trumps


def trick_of(game: Game) -> Trick | None:
    for part in game.kit.parts:
        if isinstance(part, Trick):
            return part
    return None
