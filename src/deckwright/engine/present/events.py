"""A viewer's events as JSON, and the words for their parts."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...kit.card_list import CardList
from ...kit.journal import (
    ANNOUNCED,
    ANSWERED,
    CARRIED_OUT,
    CHOSE,
    DEAL_ENDED,
    GATHERED,
    MOVED,
    NO_SETS,
    SHUFFLED,
    TRANSFERRED,
    Event,
)
from ...kit.moves import CARD, SEAT, verb_index
from ...kit.names import times
from ..play.notation import move_text
from ..play.position import Position, zone_id

Json = dict[str, Any]

_BLANK = re.compile(r"\{(seat|other|cards|rank|suit|number)('s)?\}")


def event_json(event: Event, position: Position, names: Sequence[str]) -> Json:
    zones, card_list = position.state.kit.zones, position.rulebook.card_list
    kind, play = event.kind, event.play
    if kind == TRANSFERRED:
        return {
            "play": play,
            "kind": "transfer",
            "card": card_list.text(event.cards) if event.cards else None,
            "zone": zone_id(zones[event.zone]),
            "place": _or_none(event.place),
            "to": zone_id(zones[event.to]),
            "to_place": _or_none(event.to_place),
        }
    if kind == ANNOUNCED:
        return {"play": play, "kind": "announce", "text": announcement(event, names, card_list)}
    if kind == MOVED:
        move = move_as_seen(event, position)
        return {"play": play, "kind": "move", "seat": event.seat, "move": move}
    if kind == CHOSE:
        chosen = None if event.unseen else move_as_seen(event, position)
        return {"play": play, "kind": "choose", "seat": event.seat, "move": chosen}
    if kind == CARRIED_OUT:
        return {"play": play, "kind": "afterwards"}
    if kind == GATHERED:
        return {"play": play, "kind": "gather"}
    if kind == DEAL_ENDED:
        return {
            "play": play,
            "kind": "deal",
            "number": event.number,
            "dealer": event.seat,
            "scores": [number_if_seen(score) for score in event.scores],
            "counters": {name: list(numbers) for name, numbers in event.counters.items()},
        }
    found: Json = {"play": play, "zone": zone_id(zones[event.zone]), "place": _or_none(event.place)}
    if kind == SHUFFLED:
        return found | {"kind": "shuffle"}
    if kind == NO_SETS:
        return found | {"kind": "sets", "least": event.other, "cards": card_list.texts(event.cards)}
    if kind == ANSWERED:
        return found | {
            "kind": "answer",
            "cards": card_list.texts(event.cards),
            "any": event.number > 0,
        }
    found["card"] = card_list.text(event.cards) if event.cards else None
    return found | ({"kind": "peek", "seat": event.seat} if event.seat >= 0 else {"kind": "show"})


def spoken_move(text: str, position: Position, names: Sequence[str]) -> str:
    """A canonical move as people read it: `take 7♦`, `ask Ada`."""
    name, _, choice = text.partition(" ")
    takes = next(verb.takes for verb in position.rulebook.verbs if verb.name == name)
    if takes == CARD:
        card_list = position.rulebook.card_list
        return f"{name} {card_list.label(card_list.named(choice)) if choice else 'a card'}"
    return f"{name} {names[int(choice)]}" if takes == SEAT else text


def move_as_seen(event: Event, position: Position) -> str:
    verbs = position.rulebook.verbs
    return verbs[verb_index(event.number)].name if event.unseen else move_text(verbs, event.number)


def announcement(event: Event, names: Sequence[str], card_list: CardList) -> str:
    text = event.text
    seat = names[event.seat] if "{seat" in text else ""
    other = names[event.other] if "{other" in text else ""
    return _filled(text, seat, other, event.cards, event.unseen, event.number, card_list)


@lru_cache(maxsize=4096)
def _filled(
    text: str, seat: str, other: str, cards: int, unseen: int, number: int, card_list: CardList
) -> str:
    """Most viewers are told the same, in their events and again in their log."""

    def fill(blank: re.Match[str]) -> str:
        word, owns = blank[1], blank[2]
        if word in ("seat", "other"):
            name = seat if word == "seat" else other
            name = possessive(name) if owns else name
            return name.lower() if name in ("You", "Your") and blank.start() > 0 else name
        if word == "number":
            return str(number)
        if word == "cards" or not cards:
            return cards_phrase(cards, unseen, card_list)
        return card_list.rank_name(cards) if word == "rank" else card_list.suit_name(cards)

    return _BLANK.sub(fill, text)


def cards_phrase(cards: int, unseen: int, card_list: CardList) -> str:
    """Copies are named once, with their number."""
    parts = []
    for kind in card_list.kinds_in(card_list.within(cards)):
        copies = (kind.cards & cards).bit_count()
        parts.append(times(card_list.label(kind.cards), copies))
    if unseen:
        parts.append(some_cards(unseen))
    return card_list.separator.join(parts) or "no cards"


def some_cards(number: int) -> str:
    return "a card" if number == 1 else f"{number} cards"


def possessive(name: str) -> str:
    return "Your" if name == "You" else f"{name}'s"


def plain_number(score: float) -> float:
    return int(score) if score == int(score) else score


def number_if_seen(score: float) -> float | None:
    """A deal's score that is kept from the viewer is NaN in the journal."""
    return None if math.isnan(score) else plain_number(score)


def _or_none(place: int) -> int | None:
    return place if place >= 0 else None
