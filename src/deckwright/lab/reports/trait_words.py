"""A trait in words: as a table's title, as its row there, and in a sentence."""

from typing import NamedTuple

from ...engine.players.card_columns import groups_of
from ...gamefiles.rulebook import Rulebook
from ...kit.card_list import CardList
from ...kit.card_rows import Cell
from ...kit.names import RANK_WORDS
from ..experiments.traits import COLUMN, HAND, MOVES, Trait
from .words import counted

OF_A_KIND = ("no card", "no pair", "a pair at best", "three of a kind at best", "four of a kind")


class TraitWords(NamedTuple):
    group: str
    row: str
    phrase: str


def said(trait: Trait, rulebook: Rulebook) -> TraitWords:
    cards = rulebook.card_list
    if trait.topic == MOVES:
        (facet, choice), verb = _choice(trait, cards), f"“{trait.subject}”"
        return TraitWords(f"{verb} by {facet}", choice, f"{verb} with {choice}")
    if trait.topic == HAND:
        facet, held = _holding(trait, cards)
        return TraitWords(f"Starting cards by {facet}", held, f"Starting with {held}")
    role = _role(trait, rulebook)
    return TraitWords("Roles", role, role)


def _choice(trait: Trait, cards: CardList) -> tuple[str, str]:
    """What it is sorted by, and which it is."""
    facet, value = trait.facet, trait.value
    if facet.startswith(COLUMN):
        column, cell = _cell(facet, value, cards)
        return f"“{column}”", f"a card with {column} {cell}"
    match facet, value:
        case "card", _:
            return facet, cards.label(cards.kinds[value].cards)
        case "rank", _ if cards.has_standard_ranks:
            return facet, f"{'an' if value in (1, 8) else 'a'} {RANK_WORDS[value - 1]}"
        case "rank", _:
            return facet, f"rank {cards.ranks[value - 1].text}"
        case "suit", _:
            return facet, cards.suits[value].name
        case "seat", 0:
            return facet, "one's own seat"
        case "seat", _:
            return facet, f"the seat {counted(value, 'place')} to the left"
    return facet, str(value)


def _cell(facet: str, place: int, cards: CardList) -> tuple[str, Cell]:
    column, cells = list(groups_of(cards).items())[int(facet.removeprefix(COLUMN))]
    return column, list(cells)[place]


def _holding(trait: Trait, cards: CardList) -> tuple[str, str]:
    number = trait.value
    if trait.facet == "length":
        suit = cards.suits[int(trait.subject)].name
        if cards.has_standard_suits:
            return suit, counted(number, suit.removesuffix("s")) if number else f"no {suit}"
        return suit, f"{counted(number, 'card') if number else 'no card'} of {suit}"
    if trait.facet.startswith(COLUMN) and trait.subject:
        column, cell = _cell(trait.facet, int(trait.subject), cards)
        held = counted(number, "card") if number else "no card"
        return f"“{column}”: {cell}", f"{held} with {column} {cell}"
    if trait.facet == "honours":
        return "aces and face cards", f"{number} of the aces and face cards"
    if trait.facet == "alike":
        if number < len(OF_A_KIND) - (not cards.is_standard):
            return "sets", OF_A_KIND[number]
        return "sets", f"{number} of a kind at best"
    return _choice(trait, cards)


def _role(trait: Trait, rulebook: Rulebook) -> str:
    if trait.facet == "dealer":
        return "Dealer"
    if trait.facet == "shown":
        return next(shown.label for shown in rulebook.displays if shown.variable == trait.subject)
    move = f"“{trait.subject}” move" if trait.subject else "move"
    return f"Made any {move}" if trait.facet == "ever" else f"Made the {trait.facet} {move}"
