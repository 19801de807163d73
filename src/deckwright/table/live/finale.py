"""An ending that is shown one card at a time. The game is over; the table only paces it."""

from collections.abc import Sequence

from ...engine.play.position import Position
from ...engine.present.events import Json, seen_events
from ...engine.present.log import log_json
from ...kit.journal import SPECTATOR, TRANSFERRED

# For each game with a finale: the zone that receives its cards, and the variables that spoil it.
_FINALES = {"seven-minutes": ("landing", ["matches"])}
TURNER = 0


def finale_events(position: Position) -> list[int]:
    """The number of the event with which each card of the finale arrives."""
    name = position.rulebook.source.name
    if not position.over or name not in _FINALES:
        return []
    zones = position.state.kit.zones
    return [
        number
        for number, event in enumerate(seen_events(position, SPECTATOR, 0))
        if event.kind == TRANSFERRED and zones[event.to].name == _FINALES[name][0]
    ]


def hold_back(
    view: Json, position: Position, viewer: int, names: Sequence[str], since: int, cut: int
) -> Json:
    """A finished game's view without the event numbered `cut` or anything that follows from it."""
    stage, spoilers = _FINALES[position.rulebook.source.name]
    shown = cut - since
    coming = [event for event in view["events"][shown:] if event["kind"] == "transfer"]
    unturned = {event["card"] for event in coming}
    zones = []
    for zone in view["zones"]:
        kept = {key: zone[key] for key in zone if key not in ("ruled_out", "holds_one_of")}
        if zone["id"] == stage:
            for key in ("cards", "public", "places"):
                kept[key] = [card for card in zone[key] if card not in unturned]
            kept["size"] = len(kept["cards"])
        elif returned := sum(event["zone"] == zone["id"] for event in coming):
            size = zone["size"] + returned
            kept |= {"size": size, "cards": [], "public": [], "places": ["?"] * size}
        zones.append(kept)
    return view | {
        "zones": zones,
        "variables": {
            key: value for key, value in view["variables"].items() if key not in spoilers
        },
        "scores": None,
        "result": None,
        "events": view["events"][:shown],
        "event_count": cut,
        "log": log_json(seen_events(position, viewer, since)[:shown], position, names),
    }
