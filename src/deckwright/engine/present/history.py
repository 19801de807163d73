"""What a screen shows of the past: the cards lately played, and a match's finished deals."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from ...kit.journal import DEAL_ENDED, GATHERED, SHOWN, TRANSFERRED, Event
from ...kit.names import card_text
from ...kit.zones import Zone
from ..play.position import Position, zone_id
from .events import Json, event_json
from .shapes import Played, PlayedCard


@dataclass(frozen=True)
class _Laid:
    seat: int | None
    card: int
    zone: int
    gone: bool = False


@dataclass
class History:
    """One viewer's events, folded as they come so that a long match costs no more to show."""

    read: int = 0
    laid: list[_Laid] = field(default_factory=list)
    taker: int | None = None
    taken_in_play: int = 0
    # Each deal's closing event, and the cards that were played last in it.
    deals: list[tuple[Json, Played | None]] = field(default_factory=list)

    def played(self, zones: Sequence[Zone]) -> Played | None:
        if not self.laid:
            return None
        lying = [laid for laid in self.laid if not laid.gone]
        cards = [
            PlayedCard(
                seat=laid.seat,
                card=card_text(laid.card) if laid.card else None,
                zone=zone_id(zones[laid.zone]),
            )
            for laid in lying or self.laid
        ]
        taker = None if lying else self.taker
        return Played(cards=cards, swept=not lying, taker=taker, last_taker=self.taker)

    def catch_up(self, position: Position, viewer: int, middle: Collection[int], end: int) -> None:
        kit = position.state.kit
        for index in range(self.read, end):
            event = kit.journal.read(viewer, index)
            if event.kind == DEAL_ENDED:
                self.deals.append((event_json(event, position, ()), self.played(kit.zones)))
            elif event.kind == GATHERED:
                self.laid, self.taker = [], None
            elif event.kind in (TRANSFERRED, SHOWN):
                self._follow(event, kit.zones, middle)
        self.read = end

    def _follow(self, event: Event, zones: Sequence[Zone], middle: Collection[int]) -> None:
        moves = event.kind == TRANSFERRED
        if event.zone in middle:
            here = [laid for laid in self.laid if laid.zone == event.zone and not laid.gone]
            fitting = sorted(here, key=lambda laid: (laid.card != event.cards, laid.card != 0))
            for laid in fitting[:1]:
                now = replace(laid, card=event.cards or laid.card, gone=moves)
                self.laid[self.laid.index(laid)] = now
            if moves:
                self.taker, self.taken_in_play = _owner(zones[event.to]), event.play
        elif moves and event.play > self.taken_in_play:
            # Cards that were taken linger only until a later play moves another.
            self.laid = [laid for laid in self.laid if not laid.gone]
        if moves and event.to in middle:
            seat = _owner(zones[event.to] if zones[event.to].owner >= 0 else zones[event.zone])
            lying = [laid for laid in self.laid if not laid.gone]
            self.laid = [*lying, _Laid(seat, event.cards, event.to)]


_histories: WeakKeyDictionary[Position, dict[int, History]] = WeakKeyDictionary()


def history_of(position: Position, viewer: int, middle: Collection[int], end: int) -> History:
    """Up to the event numbered `end`. `middle` has the indices of the zones that are played to."""
    if not middle and position.state.kit.deals is None:
        return History()
    kept = _histories.setdefault(position, {}).setdefault(viewer, History())
    if kept.read > end:
        kept = History()
    # An unfinished play may be taken back, so only a copy takes it in.
    kept.catch_up(position, viewer, middle, min(end, position.state.kit.journal.complete))
    ahead = replace(kept, laid=kept.laid.copy(), deals=kept.deals.copy())
    ahead.catch_up(position, viewer, middle, end)
    return ahead


def _owner(zone: Zone) -> int | None:
    return zone.owner if zone.owner >= 0 else None
