"""Sets of cards by kind, so that no bot depends on which copy of a card is where."""

import hashlib
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..kit.bits import bit_count, lowest_index
from ..kit.card_rows import name_key
from ..kit.card_table import CardTable
from ..kit.cards import NO_CARDS, Cards, first
from ..kit.moves import CARD, RANK, SUIT, Move, Verb, choice_index
from ..kit.rng import MASK


@final
class CardKeys:
    """Numbers to hash in place of cards and moves.

    They come from names, so they outlast an edit of the list. The standard deck is never edited,
    and stored policies depend on its own numbers.
    """

    def __init__(self, table: CardTable) -> None:
        listed = table.card_list
        self._is_standard: Final[bool] = table.is_standard
        self._cards: Final[Cards] = table.cards
        self._of_card: Final = vec[i64]([_key(text) for text in listed.texts(table.cards)])
        self._of_rank: Final = vec[i64]([_key(rank.text) for rank in listed.ranks])
        self._of_suit: Final = vec[i64]([_key(suit.text) for suit in listed.suits])

    def of(self, cards: Cards) -> int:
        if self._is_standard:
            return cards
        key, rest = 0, cards & self._cards
        while rest:
            key = key + self._of_card[lowest_index(rest)] & MASK
            rest &= rest - 1
        return key

    def of_move(self, verb: Verb, move: Move) -> int:
        if self._is_standard:
            return move
        if verb.takes == CARD:
            return verb.index + self._of_card[choice_index(move)]
        if verb.takes == RANK:
            return verb.index + self._of_rank[choice_index(move)]
        if verb.takes == SUIT:
            return verb.index + self._of_suit[choice_index(move)]
        return move


def keys_of(table: CardTable) -> CardKeys:
    made = table.card_list.tables
    if CardKeys not in made:
        made[CardKeys] = CardKeys(table)
    keys: CardKeys = made[CardKeys]
    return keys


def _key(text: str) -> int:
    digest = hashlib.blake2b(name_key(text).encode(), digest_size=7).digest()
    return int.from_bytes(digest, "big")


def as_many(table: CardTable, cards: Cards, among: Cards) -> Cards:
    """For each of these cards a copy from `among`, the first ones, as far as there are any."""
    if not table.has_copies:
        return cards & among
    found: Cards = NO_CARDS
    while cards:
        copies = table.kind_cards(table.kind_index(cards))
        for _ in range(bit_count(cards & copies)):
            found |= first(among & copies & ~found)
        cards &= ~copies
    return found
