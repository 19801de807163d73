"""A card's colour, and inks that can be read on it and beside it."""

import re

Rgb = tuple[int, ...]

PAPER, WHITE, DARK = "#fffdf7", "#ffffff", "#11161d"
NEUTRAL = "#3f5670"
LEAST_CONTRAST, CLEAR_CONTRAST = 4.5, 5.5
# The web's own red, green and blue are too harsh to print a card in.
USUAL = {
    "red": "#c0362c",
    "blue": "#2462a8",
    "green": "#2a7a48",
    "yellow": "#f0c239",
    "purple": "#70459f",
    "orange": "#ee8a2f",
    "teal": "#14767c",
    "pink": "#ee9dbb",
    "brown": "#7b5236",
    "grey": "#66707b",
    "black": "#23282f",
    "white": "#eceae2",
}
PALETTE = [*USUAL.values()][:11]


def colour_in(cell: object) -> str | None:
    """From a name such as "Dark Green", or from a hex code."""
    from PIL.ImageColor import colormap, getrgb

    # A spreadsheet turns 336699 into a number.
    word = re.sub(r"[\s_-]", "", str(cell).casefold()).replace("gray", "grey")
    if word in USUAL:
        return USUAL[word]
    if re.fullmatch("(0x)?[0-9a-f]{6}", word):
        word = "#" + word[-6:]
    if word in colormap or re.fullmatch("#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", word):
        return _hex(getrgb(word)[:3])
    return None


def is_code(cell: object) -> bool:
    """Whether it is a colour that has no name to show."""
    return bool(re.fullmatch("#[0-9a-f]{3,8}|(0x)?[0-9a-f]{6}", str(cell).casefold()))


def contrast(one: str, other: str) -> float:
    """As the Web Content Accessibility Guidelines measure it."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def clear_shade(colour: str) -> str:
    """A middling colour suits neither ink, so it is darkened a little for white."""
    return colour if contrast(DARK, colour) >= CLEAR_CONTRAST else _darkened(colour, WHITE)


def ink_on(colour: str) -> str:
    return WHITE if contrast(WHITE, colour) >= LEAST_CONTRAST else DARK


def tint(colour: str) -> str:
    return _mixed(PAPER, colour, 0.16)


def deepened(colour: str) -> str:
    """Dark enough to write with on its own tint."""
    return _darkened(colour, tint(colour))


def _darkened(colour: str, beside: str) -> str:
    shades = (_mixed(colour, DARK, step / 40) for step in range(41))
    return next(shade for shade in shades if contrast(shade, beside) >= LEAST_CONTRAST)


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_rgb(colour), _rgb(other), strict=True)
    return _hex(tuple(round(own + (theirs - own) * share) for own, theirs in pairs))


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in _rgb(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _rgb(colour: str) -> Rgb:
    return tuple(bytes.fromhex(colour[1:]))


def _hex(parts: Rgb) -> str:
    return "#" + bytes(parts).hex()
