"""The cards that a game knows: their kinds, names, ranks and suits.

A card is one bit, in the order of the list, and the copies of a kind are neighbours.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from . import names
from .bits import lowest_index
from .card_rows import Cell, name_key
from .cards import ACES, CLUBS, EVERY_CARD, JOKERS, USUAL_CARDS, Card, Cards, each
from .errors import RulesError, SetupError, quoted, unknown


@dataclass(frozen=True)
class CardKind:
    """One row of a list. `name` is for people, and `text` for moves, views and records."""

    name: str
    text: str
    count: int
    cards: Cards
    columns: Mapping[str, Cell] = field(hash=False)
    # The standard card that it is drawn as, such as "QS", if it is one.
    standard: str = ""


@dataclass(frozen=True)
class Group:
    """A rank or a suit: `text` is "Q" or "H", and `name` is "queens" or "hearts"."""

    text: str
    name: str
    cards: Cards
    # A rank's height. It is None for a suit, and for ranks that have no order.
    number: int | None = None


class CardList:
    """`ranks` run from the lowest up, if they have an order. A list may have no ranks or suits."""

    def __init__(
        self, kinds: Iterable[CardKind], ranks: Iterable[Group] = (), suits: Iterable[Group] = ()
    ) -> None:
        self.kinds, self.ranks, self.suits = tuple(kinds), tuple(ranks), tuple(suits)
        self._kind_at = [kind for kind in self.kinds for _ in range(kind.count)]
        self._by_key = {name_key(kind.text): kind for kind in self.kinds}
        self.size = len(self._kind_at)
        self.cards: Cards = (1 << self.size) - 1
        # What `~cards` leaves, and what every game of this list has room for.
        self.usual: Cards = self.cards
        self.is_standard = False
        self.has_copies = self.size > len(self.kinds)
        self.has_standard_ranks = tuple(rank.text for rank in self.ranks) == names.RANK_TEXTS
        self.has_standard_suits = tuple(suit.text for suit in self.suits) == names.SUIT_TEXTS
        # Between cards that people read, where names may have several words.
        self.separator = " " if all(kind.text == kind.standard for kind in self.kinds) else ", "
        # This list's `CardTable` in each copy of the kit.
        self.tables: dict[object, Any] = {}
        self._rank_texts = {k.text: r.text for r in self.ranks for k in self.kinds_in(r.cards)}
        self._texts = lru_cache(maxsize=8192)(lambda cards: tuple(map(self.text, each(cards))))

    def __repr__(self) -> str:
        return f"<list of {self.size} cards>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        return "STANDARD" if self.is_standard else (CardList, (self.kinds, self.ranks, self.suits))

    def within(self, cards: Cards) -> Cards:
        """A set without the bits that are no cards."""
        return cards & (self.usual if cards < 0 else self.cards)

    def kind_of(self, card: Card) -> CardKind:
        """Of a set, that of its first card."""
        if not card & self.cards:
            raise RulesError("a card is needed here, and this is none")
        return self._kind_at[lowest_index(card)]

    def kinds_in(self, cards: Cards) -> list[CardKind]:
        found, rest = [], cards & self.cards
        while rest:
            found.append(self._kind_at[lowest_index(rest)])
            rest &= ~found[-1].cards
        return found

    def copies(self, cards: Cards) -> Cards:
        """These cards, and every other copy of them."""
        return sum(kind.cards for kind in self.kinds_in(cards)) if self.has_copies else cards

    def text(self, card: Card) -> str:
        return self.kind_of(card).text

    def texts(self, cards: Cards) -> list[str]:
        """One for each copy, in card order."""
        return list(self._texts(self.within(cards)))

    def line(self, cards: Cards) -> str:
        """A set as a designer would write it: "2C QS"."""
        return " ".join(self._texts(self.within(cards))) or "no cards"

    def name(self, card: Card) -> str:
        """As one would say it: "the 9 of clubs", "Sea Shell"."""
        return self.kind_of(card).name if card & self.cards else "no card"

    def label(self, card: Card) -> str:
        """As short as people can read it: "9♣", "Sea Shell"."""
        kind = self.kind_of(card)
        return names.with_symbol(kind.text) if kind.text == kind.standard else kind.name

    def written(self, typed: str) -> Cards:
        """As `named`, with no other spellings and no guess at what was meant."""
        kind = self._by_key.get(name_key(typed))
        return kind.cards if kind else 0

    def named(self, typed: str) -> Cards:
        """All the copies of a card, by its text in any case, with hyphens or spaces."""
        if cards := self.written(typed):
            return cards
        if self.is_standard:
            return names.card_named(typed)
        spelt = names.standard_text(typed)
        if spelt and (kind := self._by_key.get(name_key(spelt))) and kind.standard:
            return kind.cards
        raise SetupError(unknown("card", typed, [kind.text for kind in self.kinds]))

    def rank_of(self, cards: Cards) -> Group | None:
        """The lowest rank among these cards."""
        return next((rank for rank in self.ranks if rank.cards & cards), None)

    def suit_of(self, cards: Cards) -> Group | None:
        return next((suit for suit in self.suits if suit.cards & cards), None)

    def rank_text(self, card_text: str) -> str:
        """The rank of the card that a view writes so, or nothing."""
        return self._rank_texts.get(card_text, "")

    def rank_name(self, cards: Cards) -> str:
        """In the plural: "queens", "7s"."""
        return self._group_name(self.rank_of(cards), cards, "rank")

    def suit_name(self, cards: Cards) -> str:
        return self._group_name(self.suit_of(cards), cards, "suit")

    def rank_named(self, typed: str) -> Cards:
        if self.has_standard_ranks:
            return self.ranks[lowest_index(names.rank_named(typed))].cards
        return _group_named("rank", typed, self.ranks)

    def suit_named(self, typed: str) -> Cards:
        if self.has_standard_suits:
            return self.suits[lowest_index(names.suit_named(typed)) // 13].cards
        return _group_named("suit", typed, self.suits)

    def require(self, column: str, needed_by: str) -> None:
        """Refuse what needs a "rank" or a "suit" of cards that have none."""
        if not (self.ranks if column == "rank" else self.suits):
            raise RulesError(
                f"{needed_by} needs the cards' {column}s, and the list has no column {column!r}; "
                f'name the column that holds them, as in kit.Deck(..., {column}="...")'
            )

    def require_order(self, needed_by: str, advice: str = "use DECK.values(...)") -> None:
        self.require("rank", needed_by)
        if self.ranks[0].number is None:
            odd = next((rank for rank in self.ranks if not rank.text.isdigit()), self.ranks[0])
            raise RulesError(
                f"{needed_by} needs to know which ranks are higher, and {quoted(odd.text)} is "
                f"no whole number; number the ranks, or {advice}"
            )

    def _group_name(self, group: Group | None, cards: Cards, column: str) -> str:
        self.require(column, f"the name of a {column}")
        if group:
            return group.name
        is_joker = cards & self.cards and self.kind_of(cards).standard.startswith("JOKER")
        return "jokers" if is_joker else f"cards with no {column}"


def _group_named(column: str, typed: str, groups: Sequence[Group]) -> Cards:
    for spelling in ("text", "name"):
        for group in groups:
            if name_key(typed) == name_key(getattr(group, spelling)):
                return group.cards
    raise SetupError(unknown(column, typed, [group.text for group in groups]))


def standard_ranks(cards: Sequence[Cards]) -> list[Group]:
    """From the cards of each rank, ace to king."""
    words = zip(names.RANK_TEXTS, names.RANK_WORDS, cards, strict=True)
    return [Group(text, f"{word}s", own, at) for at, (text, word, own) in enumerate(words, 1)]


def standard_suits(cards: Sequence[Cards]) -> list[Group]:
    return list(map(Group, names.SUIT_TEXTS, names.SUIT_WORDS, cards))


def _standard_list() -> CardList:
    def kind(card: Card) -> CardKind:
        text = names.card_text(card)
        cells = (None, None) if card & JOKERS else (text[:-1], names.suit_name(card))
        columns = dict(zip(("rank", "suit"), cells, strict=True))
        return CardKind(names.card_name(card), text, 1, card, columns, text)

    found = CardList(
        map(kind, each(EVERY_CARD)),
        standard_ranks([ACES << index for index in range(13)]),
        standard_suits([CLUBS << 13 * index for index in range(4)]),
    )
    found.is_standard, found.usual = True, USUAL_CARDS
    return found


STANDARD = _standard_list()
