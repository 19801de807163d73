"""Cards as text: `10H` for programs, "the 10 of hearts" for people."""

from difflib import get_close_matches
from functools import cache, lru_cache

from .bits import lowest_index
from .cards import (
    ACES,
    CLUBS,
    EVERY_CARD,
    JOKER,
    JOKERS,
    Card,
    Cards,
    each,
    rank_number,
    real_cards,
)
from .errors import SetupError, quoted, unknown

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
    return tuple(map(card_text, each(real_cards(cards))))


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
    return " ".join(typed.translate(_SUIT_LETTERS).upper().split())


_CARDS = {card_text(card): card for card in each(EVERY_CARD)} | {
    spelling: card
    for card, spellings in ((JOKER, ("JKR",)), (JOKERS & ~JOKER, ("JK2", "SECOND JOKER")))
    for spelling in spellings
}
_SHORT_RANKS = {text: ACES << index for index, text in enumerate(RANK_TEXTS)} | {"T": ACES << 9}
_NUMBERS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = _SHORT_RANKS | {
    spelling.upper(): ACES << index
    for index, word in enumerate(RANK_WORDS)
    for spelling in (word, word + "s", *_NUMBERS[index : index + 1])
}
_SUITS = {
    spelling.upper(): CLUBS << 13 * index
    for index, word in enumerate(SUIT_WORDS)
    for spelling in (word[0], word, word[:-1])
}


def standard_text(typed: str) -> str:
    """The text of the standard card that is meant, or nothing."""
    try:
        return card_text(card_named(typed.replace("-", " ")))
    except SetupError:
        return ""


def card_named(typed: str) -> Card:
    """The card written as `10H`, `th`, `T♥`, `H10`, `♥10` or `the ten of hearts`."""
    tidy = _tidy(typed).removeprefix("THE ")
    if tidy in _CARDS:
        return _CARDS[tidy]
    rank, of, suit = tidy.partition(" OF ")
    if not of:
        rank, suit = _split_short_name(tidy)
    if rank in _RANKS and suit in _SUITS:
        return _RANKS[rank] & _SUITS[suit]
    # The part that could be read is kept, so that no other suit or rank is ever suggested.
    meant = _likely(rank, _RANKS) & _likely(suit, _SUITS) & _likely(tidy, {"JOKER": JOKER})
    # A key that was pressed twice.
    meant = _CARDS.get("".join(dict.fromkeys(tidy)), meant)
    texts = card_texts(meant or EVERY_CARD)
    if len(texts) > 4:
        advice = "write one like 10H, QS or queen of spades"
    else:
        advice = f"did you mean {' or '.join(filter(None, [', '.join(texts[:-1]), texts[-1]]))}?"
    raise SetupError(f"there is no card {quoted(typed)}; {advice}")


def _split_short_name(tidy: str) -> tuple[str, str]:
    """A rank and a suit, written in either order. Any longer word can only be a rank."""
    for rank, suit in ((tidy[:-1].strip(), tidy[-1:]), (tidy[1:].strip(), tidy[:1])):
        if rank in _SHORT_RANKS and suit in _SUITS:
            return rank, suit
    if tidy in _RANKS or len(tidy) > 3:
        return tidy, ""
    # In "7X" the rank can be read. In "1S" it cannot, and nothing is guessed.
    rank = tidy[:-1]
    return (rank if rank in _SHORT_RANKS and not tidy.isdigit() else ""), ""


def _likely(word: str, spellings: dict[str, Cards]) -> Cards:
    """What a word names or nearly names. If it is like nothing, it could be any card."""
    close = get_close_matches(word[:20], list(spellings), n=1, cutoff=0.75)
    return spellings[close[0]] if close else EVERY_CARD


@lru_cache(maxsize=256)
def rank_named(typed: str) -> Cards:
    """The rank written as `Q`, `queen` or `queens`."""
    if _tidy(typed) not in _RANKS:
        raise SetupError(unknown("rank", typed, RANK_TEXTS))
    return _RANKS[_tidy(typed)]


def suit_named(typed: str) -> Cards:
    """The suit written as `H`, `♥` or `hearts`."""
    if _tidy(typed) not in _SUITS:
        meant = _likely(_tidy(typed), _SUITS)
        guess = "" if meant == EVERY_CARD else f"; did you mean {suit_name(meant)}?"
        raise SetupError(
            f"there is no suit {quoted(typed)}{guess} (choose from {', '.join(SUIT_WORDS)})"
        )
    return _SUITS[_tidy(typed)]


def times(name: str, copies: int) -> str:
    return f"{name} ×{copies}" if copies > 1 else name
