"""Moves and decks as text. What is typed is read forgivingly; what is written is canonical."""

import re
from collections.abc import Iterable, Sequence, Set
from itertools import islice

from ...batch.stepping import MoveTexts
from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.cards import MOST_CARDS, Card, Cards, count
from ...kit.errors import SetupError, UnreadableMove, quoted, unknown
from ...kit.moves import (
    CARD,
    LARGEST_NUMBER,
    MOVE_NUMBERS,
    NOTHING,
    NUMBER,
    RANK,
    SEAT,
    SUIT,
    Move,
    Verb,
    pack_move,
    verb_index,
)
from ...kit.names import (
    SUIT_TEXTS,
    SUIT_WORDS,
    card_named,
    card_text,
    card_texts,
    rank_named,
    rank_text,
    suit_name,
    suit_named,
)

LONGEST_LINE = 200
MOST_CARDS_READ = 1_000
KIND_NAMES = {NOTHING: "", CARD: "CARD", RANK: "RANK", SUIT: "SUIT", SEAT: "SEAT", NUMBER: "N"}
_WANTED = {
    CARD: "a card, such as 10H",
    RANK: "a rank, such as Q",
    SUIT: "a suit, such as hearts",
    SEAT: "a player's name or seat number",
    NUMBER: "a number",
}


def usage(verb: Verb) -> str:
    """A verb as a manual would show it: `take CARD`."""
    return f"{verb.name} {KIND_NAMES[verb.takes]}".strip()


def choice_text(kind: int, choice: int) -> str:
    if kind == CARD:
        return card_text(choice)
    if kind == RANK:
        return rank_text(choice)
    if kind == SUIT:
        return SUIT_TEXTS[SUIT_WORDS.index(suit_name(choice))]
    return "" if kind == NOTHING else str(choice)


def move_text(verbs: Sequence[Verb], move: Move) -> str:
    verb = verbs[verb_index(move)]
    return f"{verb.name} {choice_text(verb.takes, verb.choice(move))}".strip()


@per_rulebook
def move_texts(rulebook: Rulebook, seats: int) -> MoveTexts:
    """It writes any number as a seat, as faulty rules may offer one, but reads only real seats."""
    choices = {NOTHING: 1, CARD: MOST_CARDS, RANK: 13, SUIT: 4}
    texts, readable = [""] * MOVE_NUMBERS, []
    for verb in rulebook.verbs:
        for choice in range(choices.get(verb.takes, LARGEST_NUMBER + 1)):
            move = pack_move(verb.index, choice)
            texts[move] = move_text(rulebook.verbs, move)
            if verb.takes != SEAT or choice < seats:
                readable.append(move)
    return rulebook.own(MoveTexts)(texts, readable)


def words_of(line: object) -> list[str]:
    if not isinstance(line, str):
        raise UnreadableMove(f"a move is text, such as 'pass', not {quoted(line)}")
    if len(line) > LONGEST_LINE:
        raise UnreadableMove(f"a move has at most {LONGEST_LINE} characters")
    words = _split(line)
    if not words:
        raise UnreadableMove("no move was given")
    return words


def _split(text: str) -> list[str]:
    return re.findall(r"[^\s,;+\ufeff]+", text.casefold())


def take_move(
    words: list[str], verbs: Sequence[Verb], implied: Verb | None, names: Sequence[str]
) -> Move:
    """Remove one move from the front of `words`. The `implied` verb may be left out."""
    verb = next((verb for verb in verbs if verb.name.casefold() == words[0]), None)
    if verb is not None:
        words.pop(0)
    elif implied is not None:
        verb = implied
    else:
        raise UnreadableMove(unknown("move", words[0], [verb.name for verb in verbs]))
    if verb.takes == NOTHING:
        return verb.move(0)
    if not words:
        raise UnreadableMove(f"{verb.name} needs {_WANTED[verb.takes]}")
    try:
        return verb.move(_take_choice(words, verb, names))
    except SetupError as error:
        raise UnreadableMove(str(error)) from None


def starts_with_choice(words: list[str], verb: Verb, names: Sequence[str]) -> bool:
    """Whether a line that names no verb is meant as a choice for this one, even if misspelt."""
    try:
        _take_choice(words.copy(), verb, names)
    except SetupError:
        # A longer word is more likely a mistyped verb, and should be told so.
        return "of" in words[1:3] or (len(words[0]) <= 3 and not words[0].isalpha())
    return True


def _take_choice(words: list[str], verb: Verb, names: Sequence[str]) -> int:
    if verb.takes == SEAT:
        return _take_seat(words, names)
    if verb.takes == CARD:
        return _take_card(words)
    word = words.pop(0)
    if verb.takes != NUMBER:
        return rank_named(word) if verb.takes == RANK else suit_named(word)
    if not re.fullmatch("[0-9]+", word) or int(word) > LARGEST_NUMBER:
        raise SetupError(f"{verb.name} needs a number up to {LARGEST_NUMBER}, not {quoted(word)}")
    return int(word)


def _take_card(words: list[str]) -> Card:
    """One word, or a card's whole name: "the queen of spades"."""
    found = re.match(r"(the )?(second joker\b|\S+ of \S+|\S+)", " ".join(words))
    end = len(found[0].split()) if found else 1
    name = " ".join(words[:end])
    del words[:end]
    return card_named(name)


def _take_seat(words: list[str], names: Sequence[str]) -> int:
    spelt = [_split(name) for name in names]
    for seat in sorted(range(len(names)), key=lambda seat: -len(spelt[seat])):
        by_number = len(spelt[seat]) == 1 and spelt[seat][0].isdigit()
        if spelt[seat] and words[: len(spelt[seat])] == spelt[seat] and not by_number:
            del words[: len(spelt[seat])]
            return seat
    word = words.pop(0)
    if re.fullmatch("-?[0-9]+", word):
        if not 0 <= int(word) < len(names):
            raise SetupError(f"there is no seat {word}: they run from 0 to {len(names) - 1}")
        return int(word)
    starting = [seat for seat, name in enumerate(names) if name.casefold().startswith(word)]
    if len(starting) != 1:
        raise SetupError(unknown("player", word, names))
    return starting[0]


def read_deck(deck: Iterable[str], cards: Cards) -> list[Card]:
    """A stacked deck, top card first, which must hold each of the game's `cards` once."""
    # A set has no order that would be the same on the next run.
    is_listed = isinstance(deck, Iterable) and not isinstance(deck, str | Set)
    texts = list(islice(deck, MOST_CARDS_READ)) if is_listed else []
    if not is_listed or not all(isinstance(text, str) for text in texts):
        raise SetupError('a deck is a list of cards, such as ["7H", "2C", ...]')
    order: list[Card] = []
    seen = repeated = 0
    for text in texts:
        card = card_named(text)
        repeated |= seen & card
        seen |= card
        order.append(card)
    faults = [
        f"{fault} {_listed(which)}"
        for fault, which in (
            ("repeats", repeated),
            ("lacks", cards & ~seen),
            ("should not hold", seen & ~cards),
        )
        if which
    ]
    if faults:
        raise SetupError(
            f"the deck {' and '.join(faults)}; it needs each of {count(cards)} cards once"
        )
    return order


def _listed(cards: Cards) -> str:
    texts = card_texts(cards)
    return ", ".join(texts[:5]) + (f" and {len(texts) - 5} more" if len(texts) > 5 else "")
