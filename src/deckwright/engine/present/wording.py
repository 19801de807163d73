"""A look's words, and the plain ones for what it leaves out."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...gamefiles.rulebook import Rulebook
from ...kit.card_list import CardList
from ...kit.errors import RulesError
from ...kit.look import Sight, Words
from ...kit.moves import CARD, RANK, SEAT, SUIT
from ...kit.names import SUIT_SYMBOLS, SUIT_TEXTS
from ..loading.looks import blaming_look, look_of
from ..play.private_counters import unless_private

YOU = "You"
# Control codes, the marks that would turn the text around them backwards, and half an emoji.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def said(words: Words, sight: Sight, rulebook: Rulebook) -> str:
    if isinstance(words, str):
        return words
    with blaming_look(rulebook.source):
        # In a list, so that a function which returns None is still refused.
        found = unless_private(sight.game, sight.seat, lambda: [words(sight)])
        text: object = found[0] if found else ""
        if not isinstance(text, str):
            raise RulesError(f"a look's function must return text, not {text!r}")
        return text


def label_of(name: str, sight: Sight, rulebook: Rulebook) -> str:
    """What people call a zone or a counter."""
    return said(look_of(rulebook).labels.get(name, ""), sight, rulebook) or capital(in_words(name))


def goal_of(sight: Sight, rulebook: Rulebook) -> str:
    goal = said(look_of(rulebook).goal, sight, rulebook)
    return goal or f"{rulebook.about.summary} {_best_score(sight)}".strip()


def scoring_of(sight: Sight, rulebook: Rulebook) -> str:
    return said(look_of(rulebook).scoring, sight, rulebook) or _best_score(sight)


def _best_score(sight: Sight) -> str:
    kit = sight.game.kit
    # A game with a `wins` of its own may be won in any way at all.
    best = "lowest" if kit.lowest_wins else "highest"
    return f"The {best} score wins." if kit.best_score_wins else ""


def spoken(kind: int, value: object, names: Sequence[str], card_list: CardList) -> str:
    """A card, rank, suit, seat or number, from its text in a move or a view."""
    text = str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if kind in (CARD, RANK, SUIT):
        return _spoken_cards(kind, text, card_list)
    is_seat = kind == SEAT and text.isdecimal() and int(text) < len(names)
    return names[int(text)] if is_seat else text


@lru_cache(maxsize=4096)
def _spoken_cards(kind: int, text: str, card_list: CardList) -> str:
    if kind == CARD:
        return card_list.label(card_list.named(text))
    groups = card_list.ranks if kind == RANK else card_list.suits
    name = next(group.name for group in groups if group.text == text)
    has_symbol = kind == SUIT and card_list.has_standard_suits
    return f"{name} {SUIT_SYMBOLS[SUIT_TEXTS.index(text)]}" if has_symbol else name


def printable(text: str) -> str:
    """Text that cannot steer a terminal, and that any file can hold. Line breaks stay."""
    spaced = re.sub("[\t\v\f\r]", " ", text.replace("\r\n", "\n"))
    return UNPRINTABLE.sub("", spaced)


def one_line(text: str) -> str:
    return " ".join(printable(text).splitlines())


def in_words(name: str) -> str:
    """A name from the rules' code, as people read it."""
    return name.replace("_", " ")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def listed(names: Sequence[str]) -> str:
    """ "You, Ada and Cy": the reader comes first."""
    ordered = sorted(names, key=lambda name: name != YOU)
    return f"{', '.join(ordered[:-1])} and {ordered[-1]}" if len(names) > 1 else "".join(names)
