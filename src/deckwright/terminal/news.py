"""Each viewer's view of a game, where its log's deals end, and how much of it has been read."""

from dataclasses import dataclass, field

from ..engine.api import Game, position_of
from ..engine.present.presenter import present
from ..engine.present.shapes import LogLine, View
from ..engine.records.credits import Credits


@dataclass
class Reader:
    # The log of the complete plays, and the number of the event after them.
    log: list[LogLine] = field(default_factory=list)
    since: int = 0
    # How many lines of the log are no longer news.
    read: int = 0
    # By deal: the number of its closing event, and of the line that tells it.
    deal_ends: dict[int, tuple[int, int]] = field(default_factory=dict)


class News:
    def __init__(self, game: Game, credits: Credits | None = None) -> None:
        self._credits = credits
        self._position = position_of(game)
        self._names = [seat.name for seat in game.seats]
        self._readers: dict[int, Reader] = {}

    def of(self, viewer: int) -> Reader:
        return self._readers.setdefault(viewer, Reader())

    def view(self, viewer: int, turned: int | None = None) -> View:
        """Its log is whole, but only the new part is worked out."""
        position, reader = self._position, self.of(viewer)
        view = present(position, viewer, self._names, reader.since, turned)
        if self._credits:
            self._credits.add_to(view, position, viewer)
        log = view["log"] = reader.log + view["log"]
        events = [
            each for each in enumerate(view["events"], reader.since) if each[1]["kind"] == "deal"
        ]
        lines = [at for at in range(len(reader.log), len(log)) if log[at].get("ends_deal")]
        for (number, event), at in zip(events, lines, strict=True):
            reader.deal_ends[event["number"]] = number, at
            # The standing and the new deal are nobody's doing.
            for line in log[at:]:
                if line["play"] == event["play"]:
                    line["seat"] = None
        if not position.unfinished and not position.over:
            reader.log, reader.since = log, view["event_count"]
        return view

    def catch_up(self, viewer: int, view: View, play: int | None = None) -> None:
        """Take the view's log as read: all of it, or what came before a play."""
        self.of(viewer).read = sum(play is None or line["play"] < play for line in view["log"])
