"""Moves as text. What is typed is read forgivingly; what is written is canonical."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from ...batch.stepping import MoveTexts
from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.card_list import CardKind, CardList, Group
from ...kit.cards import NO_CARDS, Cards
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
    choice_index,
    pack_move,
    verb_index,
)

LONGEST_LINE = 200
MOST_WORDS_IN_NAME = 30
_SEPARATORS = r"\s,;+\ufeff"
KIND_NAMES = {NOTHING: "", CARD: "CARD", RANK: "RANK", SUIT: "SUIT", SEAT: "SEAT", NUMBER: "N"}
_WANTED = {
    CARD: "a card, such as 10H",
    RANK: "a rank, such as Q",
    SUIT: "a suit, such as hearts",
    SEAT: "a player's name",
    NUMBER: "a number",
}


def usage(verb: Verb) -> str:
    """A verb as a manual would show it: `take CARD`."""
    return f"{verb.name} {KIND_NAMES[verb.takes]}".strip()


def choice_text(verb: Verb, move: Move) -> str:
    card_list, index = verb.table.card_list, choice_index(move)
    if verb.takes == CARD:
        return card_list.text(verb.choice(move))
    if verb.takes in (RANK, SUIT):
        return (card_list.ranks if verb.takes == RANK else card_list.suits)[index].text
    return "" if verb.takes == NOTHING else str(index)


def move_text(verbs: Sequence[Verb], move: Move) -> str:
    verb = verbs[verb_index(move)]
    return f"{verb.name} {choice_text(verb, move)}".strip()


def named_move(verbs: Sequence[Verb], move: Move, names: Sequence[str]) -> str:
    """For people to read, or to type: a seat's number counts from 0, so its name stands for it."""
    verb, seat = verbs[verb_index(move)], choice_index(move)
    is_seat = verb.takes == SEAT and seat < len(names)
    return f"{verb.name} {names[seat]}" if is_seat else move_text(verbs, move)


@per_rulebook
def move_texts(rulebook: Rulebook, seats: int) -> MoveTexts:
    """It writes any number as a seat, as faulty rules may offer one, but reads only real seats."""
    texts, readable = [""] * MOVE_NUMBERS, []
    for verb in rulebook.verbs:
        numbered = [pack_move(verb.index, number) for number in range(LARGEST_NUMBER + 1)]
        is_number = verb.takes in (SEAT, NUMBER)
        for move in numbered if is_number else verb.every_move(rulebook.card_list.cards, seats):
            texts[move] = move_text(rulebook.verbs, move)
            if verb.takes != SEAT or choice_index(move) < seats:
                readable.append(move)
    return rulebook.own(MoveTexts)(texts, readable)


def words_of(line: object, card_list: CardList) -> list[str]:
    if not isinstance(line, str):
        raise UnreadableMove(f"a move is text, such as 'pass', not {quoted(line)}")
    if len(line) > LONGEST_LINE:
        raise UnreadableMove(f"a move has at most {LONGEST_LINE} characters")
    words = _word_pattern(card_list).findall(line.casefold())
    if not words:
        raise UnreadableMove("no move was given")
    return words


def _split(text: str) -> list[str]:
    return re.findall(f"[^{_SEPARATORS}]+", text.casefold())


@lru_cache(maxsize=32)
def _word_pattern(card_list: CardList) -> re.Pattern[str]:
    """A name such as "+2" or "Stop, Thief" is one word, although it holds a separator."""
    named: list[CardKind | Group] = [*card_list.kinds, *card_list.ranks, *card_list.suits]
    texts = [each.text.casefold() for each in named if re.search(f"[{_SEPARATORS}]", each.text)]
    whole = [
        rf"(?<![^{_SEPARATORS}])"
        + r"[\s-]+".join(map(re.escape, re.split("-+", text)))
        + f"(?![^{_SEPARATORS}])"
        for text in sorted(texts, key=len, reverse=True)
    ]
    return re.compile("|".join([*whole, f"[^{_SEPARATORS}]+"]))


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
        raise UnreadableMove(f"{verb.name} needs {_wanted(verb)}")
    try:
        return verb.move(_take_choice(words, verb, names))
    except SetupError as error:
        raise UnreadableMove(str(error)) from None


def _wanted(verb: Verb) -> str:
    card_list = verb.table.card_list
    if card_list.is_standard or verb.takes in (SEAT, NUMBER):
        return _WANTED[verb.takes]
    example = choice_text(verb, pack_move(verb.index, 0))
    return f"a {KIND_NAMES[verb.takes].lower()}, such as {example}"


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
    card_list = verb.table.card_list
    if verb.takes == CARD:
        return _take_card(words, card_list)
    if verb.takes != NUMBER:
        named = card_list.rank_named if verb.takes == RANK else card_list.suit_named
        return _take_longest(words, named, card_list) or named(words.pop(0))
    word = words.pop(0)
    if not re.fullmatch("[0-9]+", word) or int(word) > LARGEST_NUMBER:
        raise SetupError(f"{verb.name} needs a number up to {LARGEST_NUMBER}, not {quoted(word)}")
    return int(word)


def _take_longest(words: list[str], named: Callable[[str], Cards], card_list: CardList) -> Cards:
    """A name in a designer's list may be typed as several words. Nothing is taken if none fits."""
    for end in range(0 if card_list.is_standard else min(len(words), MOST_WORDS_IN_NAME), 0, -1):
        with suppress(SetupError):
            if cards := named(" ".join(words[:end])):
                del words[:end]
                return cards
    return NO_CARDS


def _take_card(words: list[str], card_list: CardList) -> Cards:
    """One word, or a card's whole name: "the queen of spades", "sea shell"."""
    if cards := _take_longest(words, card_list.written, card_list):
        return cards
    if not card_list.has_standard_suits:
        return card_list.named(" ".join(words))
    found = re.match(r"(the )?(second joker\b|\S+ of \S+|\S+)", " ".join(words))
    end = len(found[0].split()) if found else 1
    name = " ".join(words[:end])
    del words[:end]
    return card_list.named(name)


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
            raise SetupError(f"there is no such seat; the players are {', '.join(names)}")
        return int(word)
    starting = [seat for seat, name in enumerate(names) if name.casefold().startswith(word)]
    if len(starting) != 1:
        raise SetupError(unknown("player", word, names))
    return starting[0]
