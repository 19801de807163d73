"""Kinds of move, and the moves that one step offers."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .bits import bit_count, lowest_index, nth_bit
from .card_array import CardArray
from .card_table import CardTable, table_here
from .cards import NO_CARDS, Cards, card_at
from .errors import RulesError
from .rng import Rng

# A verb's index and a choice's, in one number. Only the three functions below know how.
Move = int

NOTHING = 0
CARD = 1
RANK = 2
SUIT = 3
SEAT = 4
NUMBER = 5

VERB_BITS = 5
MOST_VERBS = 1 << VERB_BITS
MOST_CHOICES = 256
# The length of a table that has a place for every move.
MOVE_NUMBERS = MOST_VERBS * MOST_CHOICES
LARGEST_NUMBER = 250
# Numbers are kept in words of this many bits. A move that states no bounds offers the first word.
WORD = 62
WORDS = LARGEST_NUMBER // WORD + 1
NO_LIMIT = -1
NO_LEGAL_MOVE = "the seat to move has no legal move"


def pack_move(verb: int, choice: int) -> Move:
    """From a verb's index and a choice's.

    Seeds and stored policies depend on the numbers of the moves with the first 64 choices. So the
    two bits that the other choices need lie above the verb, and moves do not sort by verb.
    """
    return (choice & 192) << VERB_BITS | verb << 6 | choice & 63


def verb_index(move: Move) -> int:
    return move >> 6 & MOST_VERBS - 1


def choice_index(move: Move) -> int:
    return move >> VERB_BITS & 192 | move & 63


def number_error(number: int) -> RulesError:
    advice = "limit it with max(0, ...)" if number < 0 else "count in larger steps, such as tens"
    return RulesError(
        f"a move's number runs from 0 to {LARGEST_NUMBER}, and this allows {number}; {advice}"
    )


def check_limit(name: str, takes: int, up_to: object) -> None:
    if up_to == NO_LIMIT:
        return
    if takes != NUMBER:
        raise RulesError(f"up_to is for a move that takes a NUMBER, and {name} does not")
    if up_to not in range(LARGEST_NUMBER + 1) or isinstance(up_to, float):
        raise RulesError(f"up_to is a whole number from 0 to {LARGEST_NUMBER}, not {up_to!r}")


@final
class Verb:
    """A kind of move, such as `Verb("take", CARD, "Capture a card")`."""

    def __init__(
        self, name: str, takes: int = NOTHING, help: str = "", up_to: int = NO_LIMIT
    ) -> None:
        check_limit(name, takes, up_to)
        self.name: Final = name
        self.takes: Final = takes
        self.help: Final = help
        self.up_to: Final = up_to
        # These two are set when the game is loaded.
        self.index: int = -1
        self.table: CardTable = table_here()

    def __repr__(self) -> str:
        return f"Verb({self.name!r})"

    def move(self, choice: int = 0) -> Move:
        """This verb with a card, rank, suit, seat or number, as a strategy returns it.

        Every copy of a card gives the same move.
        """
        takes, table = self.takes, self.table
        if takes == CARD:
            return pack_move(self.index, lowest_index(table.first_copies(table.within(choice))))
        if takes == NOTHING:
            return pack_move(self.index, 0)
        if takes == RANK:
            return pack_move(self.index, lowest_index(table.rank_bits(choice)))
        if takes == SUIT:
            return pack_move(self.index, lowest_index(table.suit_bits(choice)))
        if choice < 0 or choice > LARGEST_NUMBER:
            raise RulesError(f"a move's number runs from 0 to {LARGEST_NUMBER}, not {choice}")
        return pack_move(self.index, choice)

    def choice(self, move: Move) -> int:
        """The card, rank, suit, seat or number that a move names. A card is its first copy."""
        takes, index = self.takes, choice_index(move)
        if takes == CARD:
            return card_at(index)
        if takes == RANK:
            return self.table.rank_cards(index)
        if takes == SUIT:
            return self.table.suit_cards(index)
        return index

    def every_move(self, cards: Cards, seats: int, largest: int = LARGEST_NUMBER) -> list[Move]:
        """In a game with these cards and so many seats, legal or not."""
        takes, table = self.takes, self.table
        if takes == CARD:
            kinds = table.first_copies(cards)
            return [pack_move(self.index, at) for at in range(table.size) if kinds >> at & 1]
        numbers = (largest if self.up_to == NO_LIMIT else self.up_to) + 1
        choices = {NOTHING: 1, RANK: table.ranks, SUIT: table.suits, SEAT: seats, NUMBER: numbers}
        return [pack_move(self.index, choice) for choice in range(choices.get(takes, 1))]


@final
class Offers:
    """The legal moves of one step: a bit set of choices for each verb.

    All the copies of a card are one choice, which has the bit of the first.
    """

    def __init__(self, table: CardTable) -> None:
        self.total: int = 0
        self.verbs: int = 0
        self.narrowed: bool = False
        # Whether these are the offers of the position that the game is in. The driver keeps it.
        self.is_current: bool = False
        # The verbs with numbers past the first word, whose other words are in `_more`.
        self.large: int = 0
        self._table: Final = table
        self._has_copies: Final[bool] = table.has_copies
        self._choices: Final = CardArray([0] * MOST_VERBS)
        self._copies: Final = CardArray([0] * MOST_VERBS)
        self._more: Final = vec[i64]([0] * (MOST_VERBS * WORDS))

    def has(self, verb: Verb) -> bool:
        return self.verbs >> verb.index & 1 == 1

    def cards(self, verb: Verb) -> Cards:
        """The cards on offer with a verb, every allowed copy included, or its ranks or suits."""
        bits = self.bits(verb.index)
        if verb.takes == RANK:
            return self._table.cards_of_ranks(bits)
        if verb.takes == SUIT:
            return self._cards_of_suits(bits)
        if self._has_copies and verb.takes == CARD and bits:
            return self._copies[verb.index]
        return bits

    def numbers(self, verb: Verb) -> list[int]:
        """The seats or numbers on offer with a verb, lowest first."""
        found: list[int] = []
        for place in range(WORDS):
            bits = self._word(verb.index, place)
            while bits:
                found.append(place * WORD + lowest_index(bits))
                bits &= bits - 1
        return found

    def allows(self, move: Move) -> bool:
        if not 0 <= move < MOVE_NUMBERS:
            return False
        index, choice = verb_index(move), choice_index(move)
        if self.large >> index & 1:
            return self._word(index, choice // WORD) >> choice % WORD & 1 == 1
        # A shift past the end of a machine word would wrap round.
        is_near = choice < WORD or choice < self._table.size
        return is_near and self.bits(index) >> choice & 1 == 1

    def random(self, rng: Rng) -> Move:
        """Any one of the moves, each as likely as the next."""
        return self.nth(rng.pick(self.total))

    def random_of(self, verb: Verb, rng: Rng) -> Move:
        """Any one of the moves of a verb that is on offer."""
        if self.large >> verb.index & 1:
            numbers = self.numbers(verb)
            return pack_move(verb.index, numbers[rng.below(len(numbers))])
        return pack_move(verb.index, lowest_index(rng.one_of(self.bits(verb.index))))

    def nth(self, skipped: int) -> Move:
        if self.large:
            return self._nth_of_large(skipped)
        verbs = self.verbs
        while verbs:
            index = lowest_index(verbs)
            bits = self._choices[index]
            if skipped < bit_count(bits):
                return pack_move(index, lowest_index(nth_bit(bits, skipped)))
            skipped -= bit_count(bits)
            verbs &= verbs - 1
        raise RulesError(NO_LEGAL_MOVE)

    def moves(self) -> list[Move]:
        return [self.nth(skipped) for skipped in range(self.total)]

    # What the kit uses.

    def bits(self, index: int) -> int:
        """Of a verb that is `large`, only the first word."""
        return self._choices[index] if self.verbs >> index & 1 else 0

    def copies(self, index: int) -> Cards:
        """In a list that has copies: those that the rules allowed with a verb that takes a card."""
        return self._copies[index]

    def clear(self) -> None:
        self.total = 0
        self.verbs = 0
        self.large = 0
        self.narrowed = False
        self.is_current = False

    def add(self, index: int, bits: int) -> None:
        before = self.bits(index)
        self._choices[index] = before | bits
        self.verbs |= min(bits, 1) << index
        self.total += bit_count(bits & ~before)

    def add_choices(self, index: int, takes: int, choices: int) -> None:
        """Cards, ranks and suits come as a set of cards, and anything else as its bits."""
        if takes == RANK:
            choices = self._table.rank_bits(choices)
        elif takes == SUIT:
            choices = self._table.suit_bits(choices)
        elif takes == CARD and self._has_copies:
            choices = self._note_copies(index, choices)
        self.add(index, choices)

    def add_numbers(self, index: int, place: int, bits: int) -> None:
        """The numbers of one word."""
        if place == 0:
            self.add(index, bits)
        elif bits:
            if not self.large >> index & 1:
                self.add(index, 0)
                self.verbs |= 1 << index
                self.large |= 1 << index
                for other in range(WORDS):
                    self._more[index * WORDS + other] = 0
            self.total += bit_count(bits & ~self._more[index * WORDS + place])
            self._more[index * WORDS + place] |= bits

    def offer(self, verb: Verb, choice: int) -> None:
        """What `Game.offer` does."""
        takes = verb.takes
        if takes == NOTHING:
            self.add(verb.index, 1)
        elif takes < SEAT:
            self.add_choices(verb.index, takes, self._table.within(choice))
        elif choice < 0 or choice > LARGEST_NUMBER:
            raise number_error(choice)
        elif verb.up_to == NO_LIMIT or choice <= verb.up_to:
            self.add_numbers(verb.index, choice // WORD, 1 << choice % WORD)

    def keep_only(self, verbs: int) -> None:
        """Strike out every move of the other verbs."""
        struck = self.verbs & ~verbs
        while struck:
            for place in range(WORDS if self.large else 1):
                self.total -= bit_count(self._word(lowest_index(struck), place))
            struck &= struck - 1
        self.verbs &= verbs
        self.large &= verbs
        self.narrowed = True

    def take_moves(self, other: "Offers") -> None:
        """Offer just what `other` does. Which copies the rules allowed here stays as it is."""
        self.total, self.verbs, self.large = other.total, other.verbs, other.large
        self.narrowed = other.narrowed
        for index in range(MOST_VERBS):
            self._choices[index] = other._choices[index]
        for at in range(len(self._more) if self.large else 0):
            self._more[at] = other._more[at]

    def _note_copies(self, index: int, cards: Cards) -> Cards:
        if self.verbs >> index & 1:
            cards |= self._copies[index]
        self._copies[index] = cards
        return self._table.first_copies(cards)

    def _cards_of_suits(self, bits: int) -> Cards:
        cards: Cards = NO_CARDS
        for index in range(self._table.suits):
            if bits >> index & 1:
                cards |= self._table.suit_cards(index)
        return cards

    def _word(self, index: int, place: int) -> int:
        if place == 0:
            return self.bits(index)
        if self.large >> index & 1:
            return self._more[index * WORDS + place]
        return 0

    def _nth_of_large(self, skipped: int) -> Move:
        verbs = self.verbs
        while verbs:
            index = lowest_index(verbs)
            for place in range(WORDS):
                bits = self._word(index, place)
                if skipped < bit_count(bits):
                    return pack_move(index, place * WORD + lowest_index(nth_bit(bits, skipped)))
                skipped -= bit_count(bits)
            verbs &= verbs - 1
        raise RulesError(NO_LEGAL_MOVE)
