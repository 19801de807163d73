"""A viewer's events as JSON, and as the lines of a log."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from ...kit.journal import ANNOUNCED, ANSWERED, MOVED, NO_FOURS, SHOWN, SHUFFLED, TRANSFERRED, Event
from ...kit.moves import CARD, SEAT
from ...kit.names import card_text, card_texts, rank_name, suit_name, with_symbol
from ...kit.zones import Zone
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
        return found | {"kind": "move", "seat": event.seat, "move": _move_as_seen(event, position)}
    if event.kind == ANNOUNCED:
        return found | {"kind": "announce", "text": _announcement(event, names)}
    found |= {"zone": zone_id(zones[event.zone]), "place": _or_none(event.place)}
    if event.kind == SHUFFLED:
        return found | {"kind": "shuffle"}
    if event.kind == NO_FOURS:
        return found | {"kind": "fours", "cards": card_texts(event.cards)}
    if event.kind == ANSWERED:
        return found | {"kind": "answer", "cards": card_texts(event.cards), "any": event.number > 0}
    found["card"] = card_text(event.cards) if event.cards else None
    if event.kind == SHOWN:
        return found | {"kind": "show"}
    return found | {
        "kind": "transfer",
        "to": zone_id(zones[event.to]),
        "to_place": _or_none(event.to_place),
    }


def log_json(events: Sequence[Event], position: Position, names: Sequence[str]) -> list[Json]:
    """Sentences for people, each with its play's number and the seat that made that play."""
    lines: list[Json] = []
    for play, grouped in groupby(events, key=lambda event: event.play):
        together = list(grouped)
        seat = together[0].seat if together[0].kind == MOVED else None
        lines += [
            {"play": play, "seat": seat, "text": text}
            for text in _sentences(together, position, names)
        ]
    return lines


def _sentences(events: list[Event], position: Position, names: Sequence[str]) -> list[str]:
    told = [ANNOUNCED]
    if not position.rulebook.about.narrated:
        told += [MOVED, TRANSFERRED, SHOWN, SHUFFLED] if events[0].play else []
    sentences: list[str] = []
    runs = groupby((e for e in events if e.kind in told), key=lambda e: (e.kind, e.zone, e.to))
    for (kind, _, _), grouped in runs:
        run = list(grouped)
        if kind != ANNOUNCED:
            sentences.append(_plain_sentence(run, position, names))
            continue
        for event in run:
            # An announcement that starts in lower case finishes the one before it.
            if sentences and event.text[:1].islower():
                sentences[-1] += " " + _announcement(event, names)
            else:
                sentences.append(_announcement(event, names))
    return sentences


def _plain_sentence(run: list[Event], position: Position, names: Sequence[str]) -> str:
    event, zones = run[0], position.state.kit.zones
    if event.kind == MOVED:
        moves = ", ".join(
            spoken_move(_move_as_seen(move, position), position, names) for move in run
        )
        return f"{names[event.seat]}: {moves}."
    source = _zone_phrase(zones[event.zone], names)
    if event.kind == SHUFFLED:
        return f"{source[0].upper()}{source[1:]} was shuffled."
    cards = _cards_phrase(sum({each.cards for each in run}), sum(each.unseen for each in run))
    cards = cards[0].upper() + cards[1:]
    if event.kind == SHOWN:
        return f"{cards} showed in {source}."
    return f"{cards} went from {source} to {_zone_phrase(zones[event.to], names)}."


def spoken_move(text: str, position: Position, names: Sequence[str]) -> str:
    """A canonical move as people read it: `take 7♦`, `ask Ada`."""
    name, _, choice = text.partition(" ")
    takes = next(verb.takes for verb in position.rulebook.verbs if verb.name == name)
    if takes == CARD:
        return f"{name} {with_symbol(choice) if choice else 'a card'}"
    return f"{name} {names[int(choice)]}" if takes == SEAT else text


def _move_as_seen(event: Event, position: Position) -> str:
    verbs = position.rulebook.verbs
    return verbs[event.number >> 6].name if event.unseen else move_text(verbs, event.number)


def _announcement(event: Event, names: Sequence[str]) -> str:
    def fill(blank: re.Match[str]) -> str:
        word, possessive = blank[1], blank[2]
        if word in ("seat", "other"):
            name = names[event.seat if word == "seat" else event.other]
            name = _possessive(name) if possessive else name
            return name.lower() if name in ("You", "Your") and blank.start() > 0 else name
        if word == "number":
            return str(event.number)
        if word == "cards" or not event.cards:
            return _cards_phrase(event.cards, event.unseen)
        return rank_name(event.cards) if word == "rank" else suit_name(event.cards)

    return re.sub(r"\{(seat|other|cards|rank|suit|number)('s)?\}", fill, event.text)


def _cards_phrase(cards: int, unseen: int) -> str:
    parts = [with_symbol(text) for text in card_texts(cards)]
    if unseen:
        parts.append("a card" if unseen == 1 else f"{unseen} cards")
    return " ".join(parts) or "no cards"


def _possessive(name: str) -> str:
    return "Your" if name == "You" else f"{name}'s"


def _zone_phrase(zone: Zone, names: Sequence[str]) -> str:
    if zone.owner < 0:
        return f"the {zone.name}"
    return f"{'your' if names[zone.owner] == 'You' else _possessive(names[zone.owner])} {zone.name}"


def _or_none(place: int) -> int | None:
    return place if place >= 0 else None
