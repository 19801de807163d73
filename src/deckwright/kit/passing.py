"""Handing whole zones round the table at once."""

from .errors import RulesError
from .zones import ROW, SET, AnyZone


def pass_round(zones: list[AnyZone], places: int) -> None:
    """The cards of each zone go to the one that is so many `places` later in the list."""
    size, plain = len(zones), True
    for index in range(size):
        zone = zones[index]
        if zone.shape == ROW or zone.shape != zones[0].shape:
            raise RulesError(f"the {zone.name} cannot be passed: give only sets, or only stacks")
        for other in range(index):
            if zones[other] is zone:
                raise RulesError(f"the {zone.name} is twice in the list of zones to pass")
        plain = plain and zone.shape == SET and not (zone.journal.keeping or zone.open)
    if size < 2:
        return
    if plain:
        _pass_sets(zones, places)
        return
    held = [zone.cards for zone in zones]
    shown = [zone.shown for zone in zones]
    for index in range(size):
        zones[index].give(held[index], zones[(index + places) % size])
    for index in range(size if zones[0].shape == SET else 0):
        target = zones[(index + places) % size]
        target.shown = held[index] if target.open else shown[index]


def _pass_sets(zones: list[AnyZone], places: int) -> None:
    """The same, for a game whose history nobody will read."""
    size, index = len(zones), 0
    held, shown = zones[0].held, zones[0].shown
    for _ in range(size):
        index = (index + places) % size
        zone = zones[index]
        held, zone.held = zone.held, held
        shown, zone.shown = zone.shown, shown
