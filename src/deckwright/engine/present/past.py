"""What a screen shows of the past: the cards lately played, and a match's finished deals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...kit.journal import ANNOUNCED, DEAL_ENDED, GATHERED, SHOWN, TRANSFERRED, Event
from ...kit.zones import Zone
from ..play.position import Position, zone_id
from .arrangement import Arrangement
from .shapes import PlayedCard, PlayedView


@dataclass(frozen=True)
class _Laid:
    seat: int | None
    card: int
    zone: int
    gone: bool = False
    taker: int | None = None


class FinishedDeal(NamedTuple):
    # The event that closed it, and that event's number.
    closing: Event
    event_number: int
    played_last: PlayedView | None
    # What the game announced in the deal's last play.
    announcements: list[Event]


@dataclass
class Past:
    """One viewer's events, folded as they come so that a long match costs no more to show."""

    read: int = 0
    laid: list[_Laid] = field(default_factory=list)
    taker: int | None = None
    taken_in_play: int = 0
    # How many cards have come into each zone, less those that have left it.
    sizes: Counter[int] = field(default_factory=Counter)
    # The zones that a card has entered or left since the set-up.
    used: set[int] = field(default_factory=set)
    # In a game with a list, the names of the seats' zones in which cards have built up.
    tableaus: frozenset[str] = frozenset()
    announcements: list[Event] = field(default_factory=list)
    deals: list[FinishedDeal] = field(default_factory=list)

    def copy(self) -> "Past":
        return replace(
            self,
            laid=self.laid.copy(),
            sizes=self.sizes.copy(),
            used=self.used.copy(),
            announcements=self.announcements.copy(),
            deals=self.deals.copy(),
        )

    def played(self, zones: Sequence[Zone]) -> PlayedView | None:
        if not self.laid:
            return None
        lying = [laid for laid in self.laid if not laid.gone]
        cards = [
            PlayedCard(
                seat=laid.seat,
                card=zones[laid.zone].journal.table.card_list.text(laid.card)
                if laid.card
                else None,
                zone=zone_id(zones[laid.zone]),
            )
            for laid in lying or self.laid
        ]
        taker = None if lying else self.taker
        return PlayedView(cards=cards, swept=not lying, taker=taker, last_taker=self.taker)

    def catch_up(self, position: Position, viewer: int, arranged: Arrangement, end: int) -> None:
        kit = position.state.kit
        for number in range(self.read, end):
            event = kit.journal.read(viewer, number)
            if self.announcements and self.announcements[0].play != event.play:
                self.announcements = []
            if event.kind == ANNOUNCED:
                self.announcements.append(event)
            elif event.kind == DEAL_ENDED:
                played = self.played(kit.zones)
                self.deals.append(FinishedDeal(event, number, played, self.announcements))
                self.announcements = []
            elif event.kind == GATHERED:
                self.laid, self.taker, self.sizes = [], None, Counter()
            elif event.kind in (TRANSFERRED, SHOWN):
                self._follow_from(event, kit.zones)
                if event.kind == TRANSFERRED:
                    self._follow_to(event, kit.zones, arranged)
        self.read = end

    def _follow_from(self, event: Event, zones: Sequence[Zone]) -> None:
        """A card in the middle may be shown, or taken."""
        moves = event.kind == TRANSFERRED
        here = [laid for laid in self.laid if laid.zone == event.zone and not laid.gone]
        if here:
            laid = min(here, key=lambda laid: (laid.card != event.cards, laid.card != 0))
            taker = _owner(zones[event.to]) if moves else None
            now = replace(laid, card=event.cards or laid.card, gone=moves, taker=taker)
            self.laid[self.laid.index(laid)] = now
            if moves:
                takers = {each.taker for each in self.laid if each.gone}
                self.taker, self.taken_in_play = taker if len(takers) == 1 else None, event.play
        elif moves and event.play > self.taken_in_play:
            # Cards that were taken linger only until a later play moves another.
            self.laid = [laid for laid in self.laid if not laid.gone]

    def _follow_to(self, event: Event, zones: Sequence[Zone], arranged: Arrangement) -> None:
        source, target = zones[event.zone], zones[event.to]
        self.sizes[event.zone] -= 1
        self.sizes[event.to] += 1
        if event.play:
            self.used.update((event.zone, event.to))
        is_played = event.to in arranged.played_to
        if event.to in arranged.laid_in:
            from_hand = event.zone in arranged.hands and source.owner == target.owner
            if self.sizes[event.to] > 1 and not target.journal.table.card_list.is_standard:
                self.tableaus |= {target.name}
            is_played = from_hand and self.sizes[event.to] == 1 and target.name not in self.tableaus
            self.laid = [
                laid
                for laid in self.laid
                if laid.gone
                or not (laid.zone == event.to or zones[laid.zone].name in self.tableaus)
            ]
        if is_played:
            seat = _owner(target if target.owner >= 0 else source)
            lying = [laid for laid in self.laid if not laid.gone]
            self.laid = [*lying, _Laid(seat, event.cards, event.to)]


_pasts: WeakKeyDictionary[Position, dict[int, Past]] = WeakKeyDictionary()


def past_of(position: Position, viewer: int, arranged: Arrangement, end: int) -> Past:
    """Up to the event numbered `end`. The next call may change it."""
    kept = _pasts.setdefault(position.original or position, {}).setdefault(viewer, Past())
    if kept.read > end:
        kept = Past()
    kept.catch_up(position, viewer, arranged, min(end, position.state.kit.journal.complete))
    if kept.read == end:
        return kept
    # An unfinished play may be taken back, so only a copy takes it in.
    ahead = kept.copy()
    ahead.catch_up(position, viewer, arranged, end)
    return ahead


def _owner(zone: Zone) -> int | None:
    return zone.owner if zone.owner >= 0 else None
