"""Who made each play, where that was not the player whom a record names for the seat.

Plays are numbered as in a log: the deal is play 0.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import cast

from ..play.position import Position
from ..present.chronicle import told
from ..present.events import Json
from ..present.shapes import View
from ..present.wording import YOU

_PLAY, _LAST_PLAY = itemgetter("play"), itemgetter("last_play")


class Credits:
    def __init__(self, seats: Sequence[Json]) -> None:
        """`seats` are a record's."""
        self._earlier: list[list[Json]] = [
            sorted(seat.get("earlier", []), key=_LAST_PLAY) for seat in seats
        ]
        self._last_change = max(
            (_LAST_PLAY(seat[-1]) for seat in self._earlier if seat), default=-1
        )
        # By play: the seat in which a stand-in made it.
        self.stand_ins: dict[int, int] = {
            play: number
            for number, seat in enumerate(seats)
            for play in seat.get("stand_in", {}).get("plays", [])
        }

    def add_to(self, view: View | Json, position: Position, viewer: int) -> None:
        """Give a view's events and log the names that the seats had then, and mark stand-ins."""
        if not view["events"]:
            return
        shown = cast("Json", view)
        if shown["events"][0]["play"] <= self._last_change:
            self._rename(shown, position, viewer)
        for play in {event["play"] for event in shown["events"]}:
            if play in self.stand_ins:
                self._mark(shown, play)

    def _names_at(self, play: int, names: Sequence[str]) -> list[str]:
        then = list(names)
        for seat, earlier in enumerate(self._earlier):
            if (index := bisect_left(earlier, play, key=_LAST_PLAY)) < len(earlier):
                then[seat] = earlier[index]["name"]
        return then

    def _rename(self, view: Json, position: Position, viewer: int) -> None:
        events, start = view["events"], view["event_count"] - len(view["events"])
        view["events"], view["log"] = [], []
        for names, run in groupby(events, lambda each: self._names_at(each["play"], view["names"])):
            end = start + len(list(run))
            retold, lines = told(position, viewer, names, start, end)
            view["events"] += retold
            view["log"] += lines
            start = end

    def _mark(self, view: Json, play: int) -> None:
        seat, log = self.stand_ins[play], view["log"]
        name = self._names_at(play, view["names"])[seat]
        whom = "you" if name == YOU else name
        first, end = bisect_left(log, play, key=_PLAY), bisect_right(log, play, key=_PLAY)
        # The last choice of a round brings on the other seats' moves too.
        if any(line["seat"] != seat for line in log[first:end]):
            end = first
        lines = [line | {"stand_in": True} for line in log[first:end]]
        if lines and not lines[0].get("ends_deal"):
            lines[0]["text"] += f" (A bot played this for {whom}.)"
        else:
            text = f"A bot played for {whom}."
            lines.insert(0, {"play": play, "seat": seat, "text": text, "stand_in": True})
        log[first:end] = lines


def players_until(seat: Json, last_play: int) -> list[Json]:
    """All who had a record's seat up to that play, in the form of its `earlier`."""
    players = []
    for player in [*seat.get("earlier", []), seat | {"last_play": last_play}]:
        until = min(player["last_play"], last_play)
        players.append({"name": player["name"], "bot": player.get("bot"), "last_play": until})
        if until == last_play:
            break
    return players
