"""An ending that is shown one card at a time. The game is over; a screen only paces it."""

from ...kit.game import NO_SEAT
from ...kit.journal import REFEREE, SPECTATOR, TRANSFERRED
from ..loading.looks import look_of
from ..play.position import Position


def finale_events(position: Position) -> list[int]:
    """The number of the event with which each card of the finale arrives."""
    finale = look_of(position.rulebook).finale
    if finale is None or not position.over:
        return []
    journal, zones = position.state.kit.journal, position.state.kit.zones
    found = []
    for number in reversed(range(journal.length())):
        event = journal.read(REFEREE, number)
        if event.play < journal.plays - 1:
            break
        if event.kind == TRANSFERRED and zones[event.to].name == finale.zone:
            found.append(number)
    return found[::-1]


class HeldBack(Position):
    """A finished game as it was known before the event numbered `cut`. Only for showing."""

    def __init__(self, position: Position, cut: int) -> None:
        vars(self).update(vars(position.copy()))
        self._cut = cut
        kit, blank = self.state.kit, self.rulebook.blank(self.rules)
        finale = look_of(self.rulebook).finale
        self.spoilers = finale.spoilers if finale else ()
        counters = {counter.name: counter for counter in kit.counters}
        for name in self.spoilers:
            if name in counters:
                for seat in range(blank.seats):
                    counters[name][seat] = 0
            elif hasattr(blank, name):
                setattr(self.state, name, getattr(blank, name))
        kit.over, kit.outcome = False, ""
        self.state.turn = NO_SEAT
        for zone, public in zip(kit.zones, self.knowledge(SPECTATOR).zones, strict=True):
            zone.shown = public.named
            # What is on show in a stack or a row is told by its place.
            for place in range(min(len(zone.order), len(public.slots))):
                zone.order[place] = public.slots[place] & public.named

    def sees_unfinished(self, viewer: int) -> bool:
        return True

    def events_visible(self, viewer: int) -> int:
        return self._cut
