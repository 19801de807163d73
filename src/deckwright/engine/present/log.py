"""A viewer's events as the lines of a log."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from ...kit.card_list import CardKind, CardList, Group
from ...kit.cards import Cards, first
from ...kit.journal import (
    ANNOUNCED,
    ANSWERED,
    CARRIED_OUT,
    DEAL_ENDED,
    GATHERED,
    MOVED,
    SHOWN,
    SHUFFLED,
    TRANSFERRED,
    Event,
)
from ...kit.moves import CARD, verb_index
from ...kit.zones import ROW, SET, STACK, Zone
from ..play.position import Position
from .events import (
    Json,
    announcement,
    cards_phrase,
    move_as_seen,
    possessive,
    some_cards,
    spoken_move,
)
from .wording import in_words

# More cards than this are counted, not listed, when they were in plain view already.
MOST_LISTED = 6
MOST_PASSED_LISTED = 3
# A topic beside the kinds of event: cards that go round to several seats in the course of a deal.
DEALT = -1
# And one for cards that every seat passes on, which would otherwise take a line for each seat.
HANDED_ON = -2


def log_json(events: Sequence[Event], position: Position, names: Sequence[str]) -> list[Json]:
    """Sentences for people, each with its play's number and the seat whose doing it tells."""
    lines: list[Json] = []
    for (play, seat), doings in _by_mover(events):
        for sentence in _Teller(position, names, seat).sentences(doings):
            line: Json = {"play": play, "seat": seat, "text": sentence.text}
            if sentence.ends_deal:
                line["ends_deal"] = True
            if sentence.about != seat:
                line["about"] = sentence.about
            lines.append(line)
    return lines


def _by_mover(events: Sequence[Event]) -> list[tuple[tuple[int, int | None], list[Event]]]:
    """The play that ends a round of choices has each seat's move, and then what nobody does."""
    runs: list[tuple[tuple[int, int | None], list[Event]]] = []
    for event in events:
        goes_on = runs and runs[-1][0][0] == event.play and event.kind != CARRIED_OUT
        seat = event.seat if event.kind == MOVED else runs[-1][0][1] if goes_on else None
        if not runs or runs[-1][0] != (event.play, seat):
            runs.append(((event.play, seat), []))
        runs[-1][1].append(event)
    return runs


def announced_lines(
    announcements: Sequence[Event], names: Sequence[str], card_list: CardList
) -> list[str]:
    told: list[_Sentence] = []
    _add_announcements(announcements, names, card_list, told)
    return [sentence.text for sentence in told]


@dataclass
class _Sentence:
    text: str
    about: int | None
    ends_deal: bool = False


def _add_announcements(
    run: Sequence[Event], names: Sequence[str], card_list: CardList, told: list[_Sentence]
) -> None:
    for event in run:
        text = announcement(event, names, card_list)
        # An announcement that starts in lower case finishes the one before it.
        if told and event.text[:1].islower():
            told[-1].text += f" {text}"
        else:
            told.append(_Sentence(text, event.seat if event.seat >= 0 else None))


class _Teller:
    """Tells one play. A narrated game has only its own lines, and the results of its deals."""

    def __init__(self, position: Position, names: Sequence[str], mover: int | None) -> None:
        self._position = position
        self._zones = position.state.kit.zones
        self._card_list = position.rulebook.card_list
        self._names = names
        self._mover = mover

    def sentences(self, events: list[Event]) -> list[_Sentence]:
        told: list[_Sentence] = []
        subject = ""
        for kind, run in self._runs(events):
            earlier, subject = subject, ""
            if kind == ANNOUNCED:
                _add_announcements(run, self._names, self._card_list, told)
                continue
            text = self._TELLERS[kind](self, run)
            if kind in (TRANSFERRED, SHOWN, ANSWERED):
                starts = [f"{name} " for name in self._names if text.startswith(f"{name} ")]
                subject = max(starts, key=len, default="")
            if subject and subject == earlier:
                # Two things that one player does make one sentence.
                told[-1].text = f"{told[-1].text[:-1]} and {text.removeprefix(subject)}."
                subject = ""
            else:
                text = text if text.startswith(tuple(self._names)) else text[0].upper() + text[1:]
                told.append(_Sentence(f"{text}.", self._mover, ends_deal=kind == DEAL_ENDED))
        return told

    def _runs(self, events: list[Event]) -> Iterator[tuple[int, list[Event]]]:
        if self._position.rulebook.about.narrated:
            for event in events:
                if event.kind in (ANNOUNCED, DEAL_ENDED):
                    yield event.kind, [event]
            return
        for source, grouped in groupby(self._worth_telling(events), key=self._dealt_from):
            together = list(grouped)
            if source is not None and self._is_even_deal(together):
                yield DEALT, together
                continue
            for name, grouped_again in groupby(together, key=self._passed_between):
                alike = list(grouped_again)
                if name and self._way_round(alike):
                    yield HANDED_ON, alike
                else:
                    for (kind, *_), run in groupby(alike, key=self._topic):
                        yield kind, list(run)

    def _passed_between(self, event: Event) -> str:
        """The name of two seats' zones, if a card went from the one to the other."""
        if event.kind != TRANSFERRED or event.zone == event.to:
            return ""
        source, target = self._zones[event.zone], self._zones[event.to]
        return source.name if source.name == target.name and source.owner >= 0 else ""

    def _way_round(self, run: list[Event]) -> str:
        """The way that they went, if every seat passed as many cards to the same neighbour."""
        seats = len(self._names)
        steps = {(self._zones[e.to].owner - self._zones[e.zone].owner) % seats for e in run}
        if len(steps) > 1 or not self._is_even_deal(run):
            return ""
        return {seats - 1: "right", 1: "left"}.get(steps.pop(), "")

    def _dealt_from(self, event: Event) -> tuple[int, str] | None:
        if event.kind != TRANSFERRED:
            return None
        source, target = self._zones[event.zone], self._zones[event.to]
        is_dealt = source.shape == STACK and source.owner < 0 <= target.owner and not target.open
        return (event.zone, target.name) if is_dealt else None

    def _is_even_deal(self, run: list[Event]) -> bool:
        """Whether every seat gets as many cards as the next."""
        counts = Counter(event.to for event in run)
        return len(counts) == len(self._names) > 1 and len(set(counts.values())) == 1

    def _worth_telling(self, events: list[Event]) -> Iterator[Event]:
        dealing = not events[0].play
        # Where the card that a move names goes says nothing new, the first time.
        named = self._seen([event for event in events if event.kind == MOVED])
        unseen = sum(event.unseen for event in events if event.kind == MOVED)
        for event in events:
            dealing = dealing or event.kind == GATHERED
            if event.kind in (ANNOUNCED, DEAL_ENDED):
                yield event
            elif event.kind not in self._TELLERS:
                continue
            elif dealing:
                is_turned_up = event.kind == TRANSFERRED and self._is_common(self._zones[event.to])
                yield from [event] if is_turned_up else []
            elif event.kind == TRANSFERRED and self._zones[event.zone].owner == self._mover:
                copy = first(self._card_list.copies(event.cards) & named)
                if copy or (event.unseen and unseen):
                    named, unseen = named & ~copy, unseen - event.unseen
                    if self._zones[event.to].owner in (-1, self._mover):
                        continue
                yield event
            elif event.kind != ANSWERED or self._denied_kind(event):
                yield event

    def _is_common(self, zone: Zone) -> bool:
        return zone.open and zone.owner < 0

    def _topic(self, event: Event) -> tuple[int, object, int, int]:
        """Neighbours with one topic make one sentence."""
        if event.kind == TRANSFERRED:
            source = self._zones[event.zone]
            gathered = source.open and source.name != self._zones[event.to].name
            return event.kind, source.name if gathered else event.zone, event.to, 0
        return event.kind, event.zone, event.seat, event.cards if event.kind == ANSWERED else 0

    def _moves(self, run: list[Event]) -> str:
        position, names = self._position, self._names
        moves: list[str] = []
        for (index, unseen), grouped in groupby(
            run, lambda move: (verb_index(move.number), move.unseen)
        ):
            verb, alike = position.rulebook.verbs[index], list(grouped)
            if unseen:
                moves.append(f"{verb.name} {self._cards(alike)}")
            elif verb.takes == CARD:
                named = [self._cards([move]) for move in alike]
                moves.append(f"{verb.name} {self._card_list.separator.join(named)}")
            else:
                moves += [spoken_move(move_as_seen(m, position), position, names) for m in alike]
        return f"{names[run[0].seat]}: {', '.join(moves)}"

    def _dealing(self, run: list[Event]) -> str:
        return f"everyone was dealt {some_cards(len(run) // len(self._names))}{self._got(run)}"

    def _handing_on(self, run: list[Event]) -> str:
        each = len(run) // len(self._names)
        text = f"everyone passed {some_cards(each)} to the {self._way_round(run)}"
        # A draft's hands are on show to those who saw them, and would bury the picks.
        return text + self._got(run) if each <= MOST_PASSED_LISTED else text

    def _got(self, run: list[Event]) -> str:
        text = ""
        for seat, name in enumerate(self._names):
            own = [event for event in run if self._zones[event.to].owner == seat]
            if any(event.cards for event in own):
                text += f"; {'you' if name == 'You' else name} got {self._cards(own)}"
        return text

    def _transfer(self, run: list[Event]) -> str:
        cards, target = self._cards(run), self._zones[run[0].to]
        sources = {event.zone for event in run}
        source = self._zones[run[0].zone]
        giver = source.owner if len(sources) == 1 else -1
        origin = self._place(source) if len(sources) == 1 else f"the {source.name}"
        if source is target and target.shape == STACK and run[0].to_place == 0:
            return f"{cards} went to the bottom of {origin}"
        if target.owner >= 0 and giver != target.owner:
            took = "drew" if source.shape == STACK and giver < 0 and not source.open else "took"
            got = took if target.owner == self._mover or source.open else "got"
            return f"{self._names[target.owner]} {got} {cards} from {origin}"
        # A shared spread may be called a table or a market, so "in" and "on" are both unsafe.
        is_spread = target.shape != STACK and self._is_common(target)
        onto = "on" if target.shape == STACK else "for" if is_spread else "in"
        if giver >= 0 and is_spread:
            return f"{self._names[giver]} added {cards} to {self._place(target)}"
        if giver >= 0:
            return f"{self._names[giver]} put {cards} {onto} {self._place(target, giver)}"
        if source.shape == STACK and not source.open and target.open:
            were = "was" if len(run) == 1 else "were"
            return f"{cards} {were} turned up {onto} {self._place(target)}"
        if source.open and len(run) > MOST_LISTED:
            cards = some_cards(len(run))
        return f"{cards} went from {origin} to {self._place(target)}"

    def _showing(self, run: list[Event]) -> str:
        cards, zone, peeker = self._cards(run), self._zones[run[0].zone], run[0].seat
        if peeker >= 0:
            return f"{self._names[peeker]} looked at {cards} in {self._place(zone, peeker)}"
        if zone.owner >= 0:
            shown = "turned up" if zone.shape == ROW else "showed"
            return f"{self._names[zone.owner]} {shown} {cards}"
        if zone.shape == ROW:
            return f"{cards} {'was' if len(run) == 1 else 'were'} turned up in {self._place(zone)}"
        return f"{self._place(zone)} held {cards}"

    def _shuffle(self, run: list[Event]) -> str:
        return f"{self._place(self._zones[run[0].zone])} was shuffled"

    def _denial(self, run: list[Event]) -> str:
        return f"{self._names[self._zones[run[0].zone].owner]} had no {self._denied_kind(run[0])}"

    def _denied_kind(self, event: Event) -> str:
        """The rank, suit or card that a player turned out to lack, if it was that simple."""
        zone, listed = self._zones[event.zone], self._card_list
        if event.number or zone.owner < 0 or zone.shape != SET:
            return ""
        kinds = () if listed.has_standard_suits else listed.kinds
        named: list[Group | CardKind] = [*kinds, *listed.ranks, *listed.suits]
        return next((each.name for each in named if each.cards == event.cards), "")

    def _seen(self, run: list[Event]) -> Cards:
        """As many copies of each card as there are events that name one."""
        seen = 0
        for event in run:
            seen |= first(self._card_list.copies(event.cards) & ~seen)
        return seen

    def _cards(self, run: list[Event]) -> str:
        seen, unseen = self._seen(run), sum(event.unseen for event in run)
        if seen and unseen:
            return f"{cards_phrase(seen, 0, self._card_list)} and {some_cards(unseen)}"
        return cards_phrase(seen, unseen, self._card_list)

    def _standing(self, run: list[Event]) -> str:
        event, state = run[0], self._position.state
        sides: dict[int, list[int]] = {}
        for seat in range(state.seats):
            sides.setdefault(state.side_of(seat), []).append(seat)
        scores = ["?" if math.isnan(score) else f"{score:,g}" for score in event.scores]
        totals = [
            " and ".join(self._names[seat] for seat in seats) + f" {scores[seats[0]]}"
            for seats in sides.values()
        ]
        return f"after deal {event.number}: {', '.join(totals)}"

    def _place(self, zone: Zone, subject: int = -1) -> str:
        if zone.owner < 0:
            return f"the {in_words(zone.name)}"
        name = self._names[zone.owner]
        whose = "your" if name == "You" else "their" if zone.owner == subject else possessive(name)
        return f"{whose} {in_words(zone.name)}"

    _TELLERS: ClassVar[dict[int, Callable[["_Teller", list[Event]], str]]] = {
        MOVED: _moves,
        TRANSFERRED: _transfer,
        DEALT: _dealing,
        HANDED_ON: _handing_on,
        SHOWN: _showing,
        ANSWERED: _denial,
        SHUFFLED: _shuffle,
        DEAL_ENDED: _standing,
    }
