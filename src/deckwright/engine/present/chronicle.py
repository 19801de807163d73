"""A viewer's past in words: its events as JSON, and the lines of its log."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from ..play.position import Position
from .events import Json, event_json
from .log import log_json


def told(
    position: Position, viewer: int, names: Sequence[str], start: int, end: int
) -> tuple[list[Json], list[Json]]:
    """The events with numbers from `start` up to `end`, and their log."""
    if start >= end:
        return [], []
    journal = position.state.kit.journal
    seen = [journal.read(viewer, index) for index in range(start, end)]
    return [event_json(event, position, names) for event in seen], log_json(seen, position, names)


@dataclass
class Chronicle:
    """Words each complete play once, for one viewer and one set of names."""

    events: list[Json] = field(default_factory=list)
    log: list[Json] = field(default_factory=list)
    # The numbers of the events that hold lists.
    nested: list[int] = field(default_factory=list)

    def copy(self) -> "Chronicle":
        return Chronicle(self.events.copy(), self.log.copy(), self.nested.copy())

    def tell(
        self, position: Position, viewer: int, names: Sequence[str]
    ) -> tuple[list[Json], list[Json]]:
        """All the events and the whole log, as copies that the caller may change."""
        known, complete = len(self.events), position.state.kit.journal.complete
        events, log = told(position, viewer, names, known, complete)
        self.events += events
        self.log += log
        self.nested += [
            number
            for number, event in enumerate(events, known)
            if "cards" in event or "scores" in event
        ]
        events, log = list(map(dict.copy, self.events)), list(map(dict.copy, self.log))
        for number in self.nested:
            event = events[number]
            if "cards" in event:
                event["cards"] = event["cards"].copy()
            else:
                events[number] = deepcopy(event)
        # An unfinished play may be taken back, so it is not kept.
        latest = told(position, viewer, names, complete, position.events_visible(viewer))
        return events + latest[0], log + latest[1]
