"""A trait in words: as a table's title, as its row there, and in a sentence."""

from typing import NamedTuple

from ...gamefiles.rulebook import Rulebook
from ...kit.names import RANK_WORDS, SUIT_WORDS, card_text, with_symbol
from ..experiments.traits import HAND, MOVES, Trait
from .words import counted

OF_A_KIND = ("no card", "no pair", "a pair at best", "three of a kind at best", "four of a kind")


class TraitWords(NamedTuple):
    group: str
    row: str
    phrase: str


def said(trait: Trait, rulebook: Rulebook) -> TraitWords:
    if trait.topic == MOVES:
        choice, verb = _choice(trait), f"“{trait.subject}”"
        return TraitWords(f"{verb} by {trait.facet}", choice, f"{verb} with {choice}")
    if trait.topic == HAND:
        facet, held = _holding(trait)
        return TraitWords(f"Starting cards by {facet}", held, f"Starting with {held}")
    role = _role(trait, rulebook)
    return TraitWords("Roles", role, role)


def _choice(trait: Trait) -> str:
    match trait.facet, trait.value:
        case "card", index:
            return with_symbol(card_text(1 << index))
        case "rank", number:
            return f"{'an' if number in (1, 8) else 'a'} {RANK_WORDS[number - 1]}"
        case "suit", index:
            return SUIT_WORDS[index]
        case "seat", 0:
            return "one's own seat"
        case "seat", places:
            return f"the seat {counted(places, 'place')} to the left"
    return str(trait.value)


def _holding(trait: Trait) -> tuple[str, str]:
    if trait.facet == "length":
        suit = SUIT_WORDS[int(trait.subject)]
        return suit, counted(trait.value, suit.removesuffix("s")) if trait.value else f"no {suit}"
    if trait.facet == "honours":
        return "aces and face cards", f"{trait.value} of the aces and face cards"
    if trait.facet == "alike":
        return "sets", OF_A_KIND[trait.value]
    return trait.facet, _choice(trait)


def _role(trait: Trait, rulebook: Rulebook) -> str:
    if trait.facet == "dealer":
        return "Dealer"
    if trait.facet == "shown":
        return next(shown.label for shown in rulebook.displays if shown.variable == trait.subject)
    move = f"“{trait.subject}” move" if trait.subject else "move"
    return f"Made any {move}" if trait.facet == "ever" else f"Made the {trait.facet} {move}"
