"""Cards as text: `10H` for programs, "the 10 of hearts" for people."""

import re
from functools import cache, lru_cache

from .bits import lowest_index
from .cards import ACES, CLUBS, EVERY_CARD, JOKER, JOKERS, Card, Cards, each, rank_number
from .errors import SetupError, unknown

RANK_TEXTS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = ("ace", *RANK_TEXTS[1:10], "jack", "queen", "king")
SUIT_TEXTS = ("C", "D", "H", "S")
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = ("♣", "♦", "♥", "♠")

_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


@cache
def card_text(card: Card) -> str:
    if card > 0 and card & JOKERS == card:
        return "JOKER" if card & JOKER else "JOKER2"
    return rank_text(card) + SUIT_TEXTS[lowest_index(card) // 13]


def card_texts(cards: Cards) -> list[str]:
    return list(_texts(cards))


def cards_text(cards: Cards) -> str:
    """A set as a designer would write it: "2C QS"."""
    return " ".join(_texts(cards)) or "no cards"


@lru_cache(maxsize=8192)
def _texts(cards: Cards) -> tuple[str, ...]:
    return tuple(map(card_text, each(cards)))


def rank_text(cards: Cards) -> str:
    return RANK_TEXTS[rank_number(cards) - 1]


def suit_name(cards: Cards) -> str:
    return SUIT_WORDS[lowest_index(cards) // 13]


def rank_name(cards: Cards) -> str:
    """A rank in the plural: "queens", "7s"."""
    return RANK_WORDS[rank_number(cards) - 1] + "s"


def card_name(card: Card) -> str:
    """A card as one would say it: "the 9 of clubs"."""
    if card > 0 and card & JOKERS == card:
        return "the joker" if card & JOKER else "the second joker"
    return f"the {RANK_WORDS[rank_number(card) - 1]} of {suit_name(card)}"


def with_symbol(text: str) -> str:
    """`10H` as `10♥`."""
    if text.startswith("JOKER"):
        return text.title()
    return text[:-1] + SUIT_SYMBOLS[SUIT_TEXTS.index(text[-1])]


def _tidy(typed: str) -> str:
    return typed.strip().translate(_SUIT_LETTERS).upper()


_CARDS = {card_text(card): card for card in each(EVERY_CARD)}
_RANKS = {
    spelling.upper(): ACES << index
    for index, (text, word) in enumerate(zip(RANK_TEXTS, RANK_WORDS, strict=True))
    for spelling in (text, word, word + "s")
} | {"T": ACES << 9}
_SUITS = {
    spelling.upper(): CLUBS << 13 * index
    for index, word in enumerate(SUIT_WORDS)
    for spelling in (word[0], word, word[:-1])
}


def card_named(typed: str) -> Card:
    """The card written as `10H`, `th` or `T♥`."""
    tidy = re.sub("^T", "10", _tidy(typed))
    if tidy not in _CARDS:
        raise SetupError(unknown("card", typed, _CARDS))
    return _CARDS[tidy]


def rank_named(typed: str) -> Cards:
    """The rank written as `Q`, `queen` or `queens`."""
    if _tidy(typed) not in _RANKS:
        raise SetupError(unknown("rank", typed, RANK_TEXTS))
    return _RANKS[_tidy(typed)]


def suit_named(typed: str) -> Cards:
    """The suit written as `H`, `♥` or `hearts`."""
    if _tidy(typed) not in _SUITS:
        raise SetupError(unknown("suit", typed, SUIT_WORDS))
    return _SUITS[_tidy(typed)]
