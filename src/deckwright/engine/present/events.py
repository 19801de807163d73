"""A viewer's events as JSON, and the words for their parts."""

import re
from collections.abc import Sequence
from typing import Any

from ...kit.journal import (
    ANNOUNCED,
    ANSWERED,
    DEAL_ENDED,
    GATHERED,
    MOVED,
    NO_SETS,
    SHOWN,
    SHUFFLED,
    Event,
)
from ...kit.moves import CARD, SEAT
from ...kit.names import card_text, card_texts, rank_name, suit_name, with_symbol
from ..play.notation import move_text
from ..play.position import Position, zone_id

Json = dict[str, Any]


def seen_events(position: Position, viewer: int, since: int) -> list[Event]:
    journal = position.state.kit.journal
    return [journal.read(viewer, index) for index in range(since, position.events_visible(viewer))]


def event_json(event: Event, position: Position, names: Sequence[str]) -> Json:
    zones = position.state.kit.zones
    found: Json = {"play": event.play}
    if event.kind == MOVED:
        return found | {"kind": "move", "seat": event.seat, "move": move_as_seen(event, position)}
    if event.kind == ANNOUNCED:
        return found | {"kind": "announce", "text": announcement(event, names)}
    if event.kind == GATHERED:
        return found | {"kind": "gather"}
    if event.kind == DEAL_ENDED:
        return found | {
            "kind": "deal",
            "number": event.number,
            "dealer": event.seat,
            "scores": [plain_number(score) for score in event.scores],
            "counters": {name: list(numbers) for name, numbers in event.counters.items()},
        }
    found |= {"zone": zone_id(zones[event.zone]), "place": _or_none(event.place)}
    if event.kind == SHUFFLED:
        return found | {"kind": "shuffle"}
    if event.kind == NO_SETS:
        kind = {"kind": "fours"} if event.other == 4 else {"kind": "sets", "least": event.other}
        return found | kind | {"cards": card_texts(event.cards)}
    if event.kind == ANSWERED:
        return found | {"kind": "answer", "cards": card_texts(event.cards), "any": event.number > 0}
    found["card"] = card_text(event.cards) if event.cards else None
    if event.kind == SHOWN:
        peeked = event.seat >= 0
        return found | ({"kind": "peek", "seat": event.seat} if peeked else {"kind": "show"})
    return found | {
        "kind": "transfer",
        "to": zone_id(zones[event.to]),
        "to_place": _or_none(event.to_place),
    }


def spoken_move(text: str, position: Position, names: Sequence[str]) -> str:
    """A canonical move as people read it: `take 7♦`, `ask Ada`."""
    name, _, choice = text.partition(" ")
    takes = next(verb.takes for verb in position.rulebook.verbs if verb.name == name)
    if takes == CARD:
        return f"{name} {with_symbol(choice) if choice else 'a card'}"
    return f"{name} {names[int(choice)]}" if takes == SEAT else text


def move_as_seen(event: Event, position: Position) -> str:
    verbs = position.rulebook.verbs
    return verbs[event.number >> 6].name if event.unseen else move_text(verbs, event.number)


def announcement(event: Event, names: Sequence[str]) -> str:
    def fill(blank: re.Match[str]) -> str:
        word, owns = blank[1], blank[2]
        if word in ("seat", "other"):
            name = names[event.seat if word == "seat" else event.other]
            name = possessive(name) if owns else name
            return name.lower() if name in ("You", "Your") and blank.start() > 0 else name
        if word == "number":
            return str(event.number)
        if word == "cards" or not event.cards:
            return cards_phrase(event.cards, event.unseen)
        return rank_name(event.cards) if word == "rank" else suit_name(event.cards)

    return re.sub(r"\{(seat|other|cards|rank|suit|number)('s)?\}", fill, event.text)


def cards_phrase(cards: int, unseen: int) -> str:
    parts = [with_symbol(text) for text in card_texts(cards)]
    if unseen:
        parts.append("a card" if unseen == 1 else f"{unseen} cards")
    return " ".join(parts) or "no cards"


def possessive(name: str) -> str:
    return "Your" if name == "You" else f"{name}'s"


def plain_number(score: float) -> float:
    return int(score) if score == int(score) else score


def _or_none(place: int) -> int | None:
    return place if place >= 0 else None
