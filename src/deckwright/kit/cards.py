"""Cards and sets of cards.

A set is one integer, combined with `|`, `&` and `& ~`. A card is a set of one, a rank is the set
of its four cards and a suit the set of its thirteen, so `card & HEARTS` asks whether a card is a
heart. Card order is clubs, diamonds, hearts, spades, each from ace to king, then the jokers.
"""

from collections.abc import Iterator

from .bits import bit_count, highest_index, lowest_index
from .errors import RulesError

Cards = int
Card = int

NO_CARDS = 0
STANDARD_SIZE = 54

CLUBS = (1 << 13) - 1
DIAMONDS = CLUBS << 13
HEARTS = CLUBS << 26
SPADES = CLUBS << 39
STANDARD_DECK = CLUBS | DIAMONDS | HEARTS | SPADES
JOKER = 1 << 52
SECOND_JOKER = 1 << 53
JOKERS = JOKER | SECOND_JOKER
EVERY_CARD = STANDARD_DECK | JOKERS
# What a game has room for unless its deck holds the second joker. Records and observations
# depend on that.
USUAL_CARDS = STANDARD_DECK | JOKER

ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
JACKS = ACES << 10
QUEENS = ACES << 11
KINGS = ACES << 12
FACE_CARDS = JACKS | QUEENS | KINGS
BELOW_KINGS = STANDARD_DECK ^ KINGS


def card_at(index: int) -> Card:
    return 1 << index


def _bounded(cards: Cards) -> Cards:
    """A bare `~cards` has no end. With a deck of its own, first use `CardTable.within`."""
    if cards < 0:
        return cards & USUAL_CARDS
    return cards


def count(cards: Cards) -> int:
    return bit_count(_bounded(cards))


def first(cards: Cards) -> Card:
    """The first of these cards in card order, or NO_CARDS."""
    return cards & -cards


def each(cards: Cards) -> Iterator[Card]:
    """These cards one by one, in card order. `for card in each(...)` compiles to a bare loop."""
    rest = _bounded(cards)
    while rest:
        card = rest & -rest
        rest ^= card
        yield card


# The rest is for the standard deck alone. A `CardTable` has the same for any list.


def real_cards(cards: Cards) -> Cards:
    """A set without its stray bits. A bare `~cards` is negative, and has no second joker."""
    return cards & (EVERY_CARD ^ cards >> 10 & SECOND_JOKER)


def count_standard(cards: Cards) -> int:
    return bit_count(real_cards(cards))


def each_standard(cards: Cards) -> Iterator[Card]:
    return each(real_cards(cards))


def rank(number: int) -> Cards:
    """The four cards of a rank, from 1 for aces to 13 for kings. Any other number has none."""
    return ACES << (number - 1) if 1 <= number <= 13 else NO_CARDS


def rank_number(card: Card) -> int:
    """1 for an ace, up to 13 for a king; 0 for a joker."""
    return lowest_index(rank_bits(card)) + 1


def rank_bits(cards: Cards) -> int:
    """One bit for each rank that occurs among these cards."""
    suited = cards & STANDARD_DECK
    return (suited | suited >> 13 | suited >> 26 | suited >> 39) & CLUBS


def ranks_of(cards: Cards) -> Cards:
    """Every card that shares its rank with one of these."""
    return rank_bits(cards) * ACES


def suits_of(cards: Cards) -> Cards:
    """Every card that shares its suit with one of these."""
    # Adding 0xFFF to a suit's lower twelve bits carries into its king's bit if any is set.
    kings = ((cards & BELOW_KINGS) + BELOW_KINGS | cards) & KINGS
    return (kings >> 12) * CLUBS


def paired(cards: Cards) -> Cards:
    """Those of these cards whose rank occurs among them more than once."""
    clubs, diamonds = cards & CLUBS, cards >> 13 & CLUBS
    hearts, spades = cards >> 26 & CLUBS, cards >> 39 & CLUBS
    twice = (clubs | diamonds) & (hearts | spades) | clubs & diamonds | hearts & spades
    return cards & twice * ACES


def of_a_kind(cards: Cards, least: int) -> Cards:
    """Those of these cards whose rank occurs among them at least so many times."""
    if least <= 2:
        return paired(cards) if least == 2 else cards & STANDARD_DECK
    clubs, diamonds = cards & CLUBS, cards >> 13 & CLUBS
    hearts, spades = cards >> 26 & CLUBS, cards >> 39 & CLUBS
    if least == 3:
        thrice = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
        return cards & thrice * ACES
    return (clubs & diamonds & hearts & spades) * ACES if least == 4 else NO_CARDS


def highest(cards: Cards, aces_high: bool = False) -> Card:
    """The first card of the highest rank among these, or NO_CARDS."""
    ranks = rank_bits(cards)
    # An ace that is high counts as a fourteenth rank.
    top = highest_index(ranks | (ranks & 1) << 13 if aces_high else ranks)
    return first(cards & ACES << max(top, 0) % 13)


def lowest(cards: Cards, aces_high: bool = False) -> Card:
    """The first card of the lowest rank among these, or NO_CARDS."""
    ranks = rank_bits(cards)
    return first(cards & first(ranks & ~1 or ranks if aces_high else ranks) * ACES)


# The engine plants these where a game multiplies or adds sets to make its deck.

ONE_OF_EACH = (
    "a set holds each card at most once, so there can be no second copy of these cards; "
    'for several packs, list the cards by rank and suit, as in kit.Deck("pack.csv", count=2)'
)


def one_copy(copies: int) -> int:
    if not 0 <= copies <= 1:
        raise RulesError(ONE_OF_EACH)
    return copies


def joined(cards: Cards, more: Cards) -> Cards:
    if cards & more:
        raise RulesError(ONE_OF_EACH)
    return cards | more
