"""The cards that lay face up before the players as a deal of a match ended."""

from typing import cast
from weakref import WeakKeyDictionary

from ...kit.journal import SPECTATOR
from ...kit.knowledge import Knowledge
from ..loading.looks import look_of
from ..play.position import Position
from .events import Json
from .shapes import ZoneView
from .views import public_zone_json


class _Onlooker:
    """Reads each event once, however many deals and viewers there are."""

    def __init__(self, position: Position) -> None:
        self.knowledge = position.rulebook.own(Knowledge)(position.state, SPECTATOR)
        # By the number of a deal's closing event, and then by the zone's index.
        self.seen: dict[int, dict[int, Json]] = {}

    def has_missed(self, closing_event: int) -> bool:
        return closing_event not in self.seen and closing_event < self.knowledge.events_read


_onlookers: WeakKeyDictionary[Position, _Onlooker] = WeakKeyDictionary()


def final_cards(position: Position, closing_event: int, zones: list[ZoneView]) -> list[ZoneView]:
    """`zones` are the view's. Of a kept pile, only the look's `scoring_cards` are shown."""
    position = position.original or position
    onlooker = _onlookers.get(position)
    if onlooker is None or onlooker.has_missed(closing_event):
        onlooker = _onlookers[position] = _Onlooker(position)
    if closing_event not in onlooker.seen:
        onlooker.knowledge.catch_up(position.state.kit.journal, closing_event)
        onlooker.seen[closing_event] = {
            zone.index: public_zone_json(zone, known)
            for zone, known in zip(position.state.kit.zones, onlooker.knowledge.zones, strict=True)
            if zone.owner >= 0 and known.named
        }
    scoring = position.rulebook.card_list.texts(look_of(position.rulebook).scoring_cards)
    found = []
    for index, then in onlooker.seen[closing_event].items():
        role, label = zones[index]["role"], zones[index]["label"]
        shown = then | {"role": role, "label": label, "count": then["size"], "numbered": False}
        if role in ("hand", "spread"):
            found.append(shown)
        elif role == "kept" and (cards := [card for card in then["cards"] if card in scoring]):
            shown |= {"shape": "set", "size": len(cards), "cards": cards, "public": cards}
            found.append(shown | {"label": "Scoring cards"})
    return cast("list[ZoneView]", found)
