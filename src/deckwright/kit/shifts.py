"""Planted in a compiled game, since C would shift by any number of places without complaint."""


def places_right(places: int) -> int:
    if places < 0:
        raise ValueError("negative shift count")
    return min(places, 63)


def places_left(places: int) -> int:
    if places < 0:
        raise ValueError("negative shift count")
    if places > 62:
        raise OverflowError("a compiled game's whole numbers have 64 bits")
    return places
