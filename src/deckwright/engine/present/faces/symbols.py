"""Each colour of a deck has a shape too, for those who cannot tell the colours apart."""

from collections.abc import Sequence

# Each fits the square from -10 to 10. Those that depict nothing come first.
SHAPES = {
    "circle": "M0-8.5a8.5 8.5 0 0 0 0 17 8.5 8.5 0 0 0 0-17z",
    "triangle": "M0-9 10 8h-20z",
    "square": "M-7.5-7.5h15v15h-15z",
    "diamond": "M0-10 8 0 0 10-8 0z",
    "cross": "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z",
    "ring": "M0-9a9 9 0 0 0 0 18A9 9 0 0 0 0-9zM0-4.5a4.5 4.5 0 0 1 0 9 4.5 4.5 0 0 1 0-9z",
    "star": "M0-10 2.9-3.5 10-2.7 4.7 2 6.2 9 0 5.4-6.2 9-4.7 2-10-2.7-2.9-3.5z",
    "chevron": "M0-9 9-1v10L0 1-9 9V-1z",
    "hourglass": "M-8-9H8L2 0l6 9H-8l6-9z",
    "hexagon": "M0-9.5 8.3-4.8v9.6L0 9.5-8.3 4.8v-9.6z",
    "moon": "M1-9A9 9 0 1 0 9 3 7.3 7.3 0 0 1 1-9z",
    "drop": "M0-10C3-5 7-1.5 7 3A7 7 0 0 1-7 3c0-4.5 4-8 7-13z",
    "leaf": "M9-9C9 3 4 9-5 6.8L-8 9.5-9.5 8 2-2.5-7.2 4C-8.5-5-2-9 9-9z",
    "flower": "M-3.8-3.8a4 4 0 1 1 7.6 0 4 4 0 1 1 0 7.6 4 4 0 1 1-7.6 0 4 4 0 1 1 0-7.6z"
    "M0-2a2 2 0 0 0 0 4 2 2 0 0 0 0-4z",
    "bolt": "M4-10-7 2h6l-3 8L7-2H1z",
    "flame": "M0-10C2-5 7.5-2 7.5 3A7.5 7 0 0 1-7.5 3C-7.5 0-6-2-4.5-4-4-2-3-1-2-1-3-4-2-8 0-10z",
    "heart": "M0 9C-4 5.5-9.5 2-9.5-3.5A5 5 0 0 1 0-5.5a5 5 0 0 1 9.5 2C9.5 2 4 5.5 0 9z",
    "sun": "M0-10 2.3-5.5 7-7 5.5-2.3 10 0 5.5 2.3 7 7 2.3 5.5 0 10-2.3 5.5-7 7-5.5 2.3-10 0"
    "-5.5-2.3-7-7-2.3-5.5z",
    "crown": "M-8 8-10-6-4.5-1 0-9 4.5-1 10-6 8 8z",
    "shield": "M0-9.5 8-7v7C8 5 4 8 0 10-4 8-8 5-8 0v-7z",
    "cloud": "M-5.5 6a4.5 4.5 0 0 1-.5-9A6 6 0 0 1 5.5-2.5 4.25 4.25 0 0 1 5.5 6z",
}
_DEPICTED = {shape: shape for shape in SHAPES} | {
    word: shape
    for shape, words in {
        "drop": "water rain sea tide wave river ocean",
        "leaf": "leave forest wood tree plant nature fern",
        "bolt": "lightning storm thunder energy",
        "flame": "fire ember",
        "diamond": "gem jewel",
        "ring": "coin",
        "moon": "night",
        "sun": "day",
        "triangle": "mountain peak",
        "hexagon": "stone rock",
        "cloud": "air wind sky fog mist",
        "star": "snow ice frost",
        "chevron": "gust",
    }.items()
    for word in words.split()
}


# For a group that has no colour of its own.
USUAL_COLOURS = {
    "moon": "purple",
    "drop": "blue",
    "leaf": "green",
    "flame": "red",
    "heart": "red",
    "sun": "yellow",
    "flower": "pink",
}


def depicted(group: str) -> str:
    return _DEPICTED.get(group.casefold()) or _DEPICTED.get(group.casefold().removesuffix("s"), "")


def symbols_for(groups: Sequence[str]) -> list[str]:
    """A suit called Moons gets the moon, and no other does. When they run out, shapes repeat."""
    meant: list[str] = []
    for group in groups:
        meant.append("" if depicted(group) in meant else depicted(group))
    spare = [shape for shape in SHAPES if shape not in meant] or [*SHAPES]
    return [shape or spare[meant[:at].count("") % len(spare)] for at, shape in enumerate(meant)]
