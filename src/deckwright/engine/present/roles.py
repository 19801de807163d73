"""What each zone is for: as the look says, or else as its declaration does."""

from ...gamefiles.rulebook import Rulebook
from ...kit.game import Game
from ...kit.look import Role
from ...kit.tricks import Trick
from ...kit.zones import ROW, STACK, Zone
from ..loading.looks import look_of


def stated_roles(rulebook: Rulebook, blank: Game) -> dict[str, Role]:
    """By the zone's name: those of the look, and that of a `Trick`."""
    tricks = [part for part in blank.kit.parts if isinstance(part, rulebook.own(Trick))]
    played: dict[str, Role] = {trick.zones[0].name: "played" for trick in tricks}
    return played | dict(look_of(rulebook).roles)


def roles_of(blank: Game, stated: dict[str, Role]) -> list[Role]:
    """By the zone's index."""
    zones = blank.kit.zones
    hands = [_hand([z for z in zones if z.owner == seat], stated) for seat in range(blank.seats)]
    return [stated.get(z.name) or ("hand" if z in hands else _usual_role(z)) for z in zones]


def _hand(own: list[Zone], stated: dict[str, Role]) -> Zone | None:
    """The first of a seat's zones that anybody sees. Private ones come first, and stacks last."""
    if any(stated.get(zone.name) == "hand" for zone in own):
        return None
    fitting = [z for z in own if z.name not in stated and z.shape != ROW and z.viewers]
    return min(fitting, key=lambda zone: (not _is_private(zone), zone.shape == STACK), default=None)


def _is_private(zone: Zone) -> bool:
    return not zone.open and zone.viewers >> zone.owner & 1 == 1


def _usual_role(zone: Zone) -> Role:
    if zone.shape == ROW:
        return "spread"
    if zone.owner < 0:
        return "spread" if zone.shape != STACK and zone.viewers else "pile"
    return "spread" if _is_private(zone) else "kept"
