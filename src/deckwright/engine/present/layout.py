"""What is the same in every view of a game under one set of rules, worked out once."""

from typing import NamedTuple

from ...gamefiles.rulebook import Rulebook, per_rulebook
from ...kit.look import Order, Role
from ...kit.moves import NUMBER, RANK
from ...kit.options import Rules, Value
from ...kit.zones import ROW
from ..loading.looks import look_of
from .roles import roles_of
from .views import MadeZones
from .wording import capital


class Dress(NamedTuple):
    role: Role
    # Empty where the look words it afresh for each view.
    label: str
    numbered: bool


class Layout(NamedTuple):
    zones: list[Dress]
    # The indices of the zones that are played to.
    middle: set[int]
    sort: Order
    # The zones of recent views, for a presenter that may use them again.
    made: MadeZones


def layout_of(rulebook: Rulebook, rules: Rules) -> Layout:
    return _layout(rulebook, tuple(rules.items()))


@per_rulebook
def _layout(rulebook: Rulebook, settings: tuple[tuple[str, Value], ...]) -> Layout:
    look, rules = look_of(rulebook), dict(settings)
    roles, taken = roles_of(rulebook, rules), {verb.takes for verb in rulebook.verbs}
    # Any number may be a place, unless the look says which are.
    any_row = not look.places and NUMBER in taken
    zones = []
    for zone, role in zip(rulebook.blank(rules).kit.zones, roles, strict=True):
        words = look.labels.get(zone.name, "")
        label = (words or capital(zone.name)) if isinstance(words, str) else ""
        numbered = zone.shape == ROW and (any_row or zone.name in look.places.values())
        zones.append(Dress(role, label, numbered))
    middle = {index for index, role in enumerate(roles) if role == "played"}
    return Layout(zones, middle, look.sort or ("rank" if RANK in taken else "suit"), {})
