"""Each viewer's view of a running game, and how much of its log that viewer has read."""

from ..engine.api import Game, position_of
from ..engine.present.presenter import present
from ..engine.present.shapes import LogLine, View


class News:
    def __init__(self, game: Game) -> None:
        self._position = position_of(game)
        self._names = [seat.name for seat in game.seats]
        # By viewer: the log of the complete plays, and the number of the event after them.
        self._logs: dict[int, tuple[list[LogLine], int]] = {}
        # By viewer: how many lines of the log are no longer news.
        self.read: dict[int, int] = {}

    def view(self, viewer: int, turned: int | None = None) -> View:
        """Its log is whole, but only the new part is worked out."""
        told, since = self._logs.get(viewer, ([], 0))
        view = present(self._position, viewer, self._names, since, turned)
        view["log"] = told + view["log"]
        if not self._position.unfinished and not self._position.over:
            self._logs[viewer] = view["log"], view["event_count"]
        return view

    def catch_up(self, viewer: int, view: View, play: int | None = None) -> None:
        """Take the view's log as read: all of it, or what came before a play."""
        self.read[viewer] = sum(play is None or line["play"] < play for line in view["log"])
