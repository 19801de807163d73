"""What a rule of thumb can notice about the cards on offer, in any game."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...kit.bits import bit_count, lowest_index
from ...kit.card_array import CardArray
from ...kit.cards import NO_CARDS, Card, Cards, card_at, first
from ...kit.game import Game
from ...kit.tricks import Trick, trick_of
from ...kit.zones import STACK

# A rule applies these in this order, and ignores any that would leave it no card.
WINS_THE_TRICK = 0
IN_LONGEST_SUIT = 1
MATCHES_HAND = 2
RUNS_WITH_HAND = 3
MATCHES_TABLEAU = 4
TRAITS = 5

NO_ZONE = -1
MOST_HEIGHTS = 4


@final
class CardTraits:
    """By kind, `families` has the cards of its suit, and each of `heights` a number to sort by."""

    def __init__(self, game: Game, heights: list[list[float]], families: list[Cards]) -> None:
        table, zones = game.kit.table, game.kit.zones
        self._game: Final = game
        self.trick: Final[Trick | None] = trick_of(game)
        cards = [card_at(index) for index in range(table.size)]
        kinds = [table.kind_index(card) for card in cards]
        self.heights: Final = [
            vec[float]([each[kind] for kind in kinds]) for each in heights[:MOST_HEIGHTS]
        ]
        self._suits: Final = CardArray([suit for suit in dict.fromkeys(families) if suit])
        # By card: the others of its rank or kind, and its neighbours in its suit.
        self._alike: Final = CardArray([0] * table.size)
        self._beside: Final = CardArray([0] * table.size)
        # By card: the number of its rank, or of its kind where it has none.
        self.sorts: Final = vec[i64]([0] * table.size)
        for index in range(table.size):
            card, rank = cards[index], table.rank_index(cards[index])
            self._alike[index] = (
                table.copies(card) if rank < 0 else table.rank_cards(rank)
            ) & ~card
            self.sorts[index] = lowest_index(self._alike[index] | card)
            for near in (rank - 1, rank + 1):
                if rank >= 0 and 0 <= near < table.ranks:
                    self._beside[index] |= table.rank_cards(near) & families[kinds[index]]
        self._hands: Final = vec[i64]([NO_ZONE] * game.seats)
        self._tableaus: Final = vec[i64]([NO_ZONE] * game.seats)
        self._pile: int = NO_ZONE
        for zone in reversed(zones):
            if zone.owner < 0:
                self._pile = zone.index if zone.open and zone.shape == STACK else self._pile
            elif zone.open:
                self._tableaus[zone.owner] = zone.index
            elif zone.viewers >> zone.owner & 1:
                self._hands[zone.owner] = zone.index

    def can_tell(self, trait: int) -> bool:
        """Whether the game has what a trait is about."""
        has_tricks = self.trick is not None
        if trait == WINS_THE_TRICK:
            return has_tricks
        if trait == MATCHES_TABLEAU:
            return self._tableaus[0] != NO_ZONE and not has_tricks and _any(self._alike)
        if self._hands[0] == NO_ZONE:
            return False
        if trait == IN_LONGEST_SUIT:
            return len(self._suits) > 1
        return not has_tricks and _any(self._alike if trait == MATCHES_HAND else self._beside)

    def has_pile(self) -> bool:
        return self._pile != NO_ZONE and self._hands[0] != NO_ZONE

    def having(self, trait: int, cards: Cards) -> Cards:
        """Those of these cards that have a trait, for the seat to move."""
        if trait == WINS_THE_TRICK:
            return self._winning(cards)
        if trait == MATCHES_TABLEAU:
            return _related(cards, self._alike, self._held(self._tableaus[self._game.turn]))
        hand = self._held(self._hands[self._game.turn])
        if trait == IN_LONGEST_SUIT:
            return cards & self._longest_suits(hand)
        return _related(cards, self._alike if trait == MATCHES_HAND else self._beside, hand)

    def pile_fits(self) -> bool:
        """Whether the face-up pile's top card makes three alike or in a row with the hand."""
        pile = self._game.kit.zones[self._pile]
        if not pile.held:
            return False
        top, hand = (
            lowest_index(pile.order[pile.size - 1]),
            self._held(self._hands[self._game.turn]),
        )
        beside: Cards = self._beside[top] & hand
        if bit_count(self._alike[top] & hand) > 1 or bit_count(beside) > 1:
            return True
        return beside != 0 and self._beside[lowest_index(beside)] & hand != 0

    def _held(self, zone: int) -> Cards:
        if zone == NO_ZONE:
            return NO_CARDS
        return self._game.kit.zones[zone].held

    def _winning(self, cards: Cards) -> Cards:
        """None, while a partner has the lead."""
        game, trick = self._game, self.trick
        if trick is None or not trick.led:
            return cards
        if game.kit.has_partners and game.side_of(trick.winner) == game.side_of(game.turn):
            return NO_CARDS
        return trick.beating(cards)

    def _longest_suits(self, hand: Cards) -> Cards:
        found: Cards = NO_CARDS
        most = 0
        for index in range(len(self._suits)):
            suit: Cards = self._suits[index]
            length = bit_count(hand & suit)
            if length > most:
                found, most = suit, length
            elif length == most:
                found |= suit
        return found


def _related(cards: Cards, relations: CardArray, among: Cards) -> Cards:
    found: Cards = NO_CARDS
    while cards:
        card: Card = first(cards)
        found |= card & -(1 if relations[lowest_index(cards)] & among else 0)
        cards ^= card
    return found


def _any(relations: CardArray) -> bool:
    return any(relations[index] != 0 for index in range(len(relations)))
