"""A face as a tree of parts, which `faces.css` lays out at any size.

The browser builds its elements from the tree, and `face_html` writes it out for a page that stands
alone. Neither ever reads a cell as markup.
"""

import math
import unicodedata
from collections.abc import Iterable
from html import escape
from pathlib import Path

from ...loading.colours import deepened, ink_on, tint
from ..shapes import FacePart
from .face import CardFace, Entry
from .symbols import SHAPES

STYLE = Path(__file__).with_name("faces.css")
STANDARD_CARDS = Path(__file__).with_name("standard_cards.svg")
# Sizes are in hundredths of the card's width, as in the style sheet.
TEXT_WIDTH, LINE_HEIGHT = 82, 1.25
# Each size of type, with the height that the text may then take from the picture.
TEXT_SIZES = [(6.6, 28), (6.0, 38), (5.4, 48), (4.8, 60), (4.2, 72), (3.7, 80), (3.3, 90)]
FOOT_HEIGHT = 20


def drawing(face: CardFace) -> FacePart:
    colour = face.group.colour
    body = [
        *(_part("face-rule", _label(entry), entry.value) for entry in face.text),
        _part("face-details", *(_part("", _label(entry), entry.value) for entry in face.details))
        if face.details
        else None,
        _part("face-flavour", face.flavour) if face.flavour else None,
    ]
    top, foot = face.corners[:2], face.corners[2:]
    is_repeated = _is_numbered(face) and not (face.picture or face.emblem or any(body))
    parts = [
        _part("face-top", _corner(top[0], "left"), _symbol(face), _corner(top[1], "right")),
        _part("face-name face-again" if is_repeated else "face-name", _part("", face.name)),
        _art(face),
        _part("face-kind", _symbol(face), _part("", face.kind), width=_width(face.kind))
        if face.kind
        else None,
        _part("face-text", *body, size=_text_size(face) or TEXT_SIZES[-1][0])
        if any(body)
        else None,
        _part("face-foot", _corner(foot[0], "left"), _corner(foot[1], "right"))
        if any(foot)
        else None,
    ]
    return _part(
        "face",
        _part("face-frame", *parts, corners=sum(map(bool, top))),
        tone=colour,
        ink=ink_on(colour),
        tint=tint(colour),
        deep=deepened(colour),
        name2=measure(face.name, 2),
        name3=measure(face.name, 3),
    )


def is_whole(face: CardFace) -> bool:
    """Whether it shows all of its description. The smallest type fits only so much."""
    return not face.description if face.standard else _text_size(face) is not None


def face_html(face: CardFace) -> str:
    """It fills the element around it, which is 5 wide to 7 high. The page needs `faces_head`."""
    label = escape(f"{face.name}. {face.description}".strip())
    inner = standard_html(face.standard) if face.standard else _html(drawing(face))
    return f'<span class="card-face" role="img" aria-label="{label}">{inner}</span>'


def standard_html(card: str) -> str:
    ink = "red" if card == "JOKER2" or card[-1] in "DH" else "black"
    return f'<svg class="standard {ink}" viewBox="0 0 100 140"><use href="#full-{card}"/></svg>'


def faces_head(faces: Iterable[CardFace], standard: bool = False) -> str:
    """The styles and pictures that these faces need, each once however many cards show it."""
    listed = list(faces)
    pictures = {face.picture.key: face.picture for face in listed if face.picture}
    rules = "".join(
        f'[data-picture="{key}"]{{background-image:url({picture.data_url})}}'
        for key, picture in pictures.items()
    )
    needs_standard = standard or any(face.standard for face in listed)
    art = STANDARD_CARDS.read_text(encoding="utf-8") if needs_standard else ""
    return f"<style>{STYLE.read_text(encoding='utf-8')}{rules}</style>{art}"


def _part(name: str, *children: FacePart | str | None, **variables: str | float) -> FacePart:
    part = FacePart(name=name, children=[child for child in children if child])
    if variables:
        part["vars"] = {key: str(value) for key, value in variables.items()}
    return part


def _html(part: FacePart | str) -> str:
    if isinstance(part, str):
        return escape(part)
    if "path" in part:
        return (
            f'<svg class="{part["name"]}" viewBox="-10 -10 20 20"><path d="{part["path"]}"/></svg>'
        )
    attributes = {
        "class": part["name"],
        "style": ";".join(f"--{name}:{value}" for name, value in part.get("vars", {}).items()),
        "data-picture": part.get("picture", ""),
        "dir": "auto" if any(isinstance(child, str) for child in part["children"]) else "",
    }
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<span{written}>{''.join(map(_html, part['children']))}</span>"


def _label(entry: Entry) -> FacePart | None:
    return _part("face-label", f"{entry.label}: ") if entry.label else None


def _symbol(face: CardFace) -> FacePart | None:
    shape = SHAPES.get(face.group.symbol)
    return FacePart(name="face-symbol", children=[], path=shape) if shape else None


def _corner(entry: Entry | None, side: str) -> FacePart | None:
    if entry is None:
        return None
    # A hyphen is too small a sign to be noticed.
    value = "−" + entry.value[1:] if entry.value[0] == "-" else entry.value
    lines = 2 if _width(entry.label) > 5 and " " in entry.label else 1
    return _part(
        f"face-corner face-{side}",
        _part("face-number", value, width=_width(value)),
        _part("face-long", entry.label, width=measure(entry.label, lines)),
        _part("face-short", entry.short, width=_width(entry.short)),
        lines=lines,
    )


def _is_numbered(face: CardFace) -> bool:
    return len(face.name) <= 3 and not face.name.isalpha()


def _art(face: CardFace) -> FacePart:
    if face.picture:
        return _part("face-art") | {"picture": face.picture.key}
    number = face.name if _is_numbered(face) else ""
    sign = face.emblem or number or _symbol(face) or face.name[:1].upper()
    return _part("face-art", _part("face-emblem" if face.emblem else "face-seal", sign))


def _text_size(face: CardFace) -> float | None:
    details = "  ".join(f"{entry.label}: {entry.value}" for entry in face.details)
    paragraphs = [text for text in (face.wording, details, face.flavour) if text]
    left = 1 - (FOOT_HEIGHT * any(face.corners[2:]) + 8 * bool(face.picture)) / TEXT_SIZES[-1][1]
    for size, room in TEXT_SIZES:
        lines = sum(_lines(text, TEXT_WIDTH / size / 0.94) for text in paragraphs)
        if (lines * LINE_HEIGHT + 0.4 * (len(paragraphs) + len(face.text))) * size <= room * left:
            return size
    return None


def measure(text: str, lines: int) -> float:
    """The narrowest line, in ems, on so many of which the text fits with no word broken."""
    width = max(1.0, _width(text) / lines, *map(_width, _words(text)))
    while _lines(text, width) > lines:
        width *= 1.05
    return round(width, 2)


def _lines(text: str, width: float) -> int:
    count = 0
    for line in text.split("\n"):
        used = math.inf
        for word in map(_width, _words(line) or [""]):
            used += 0.28 + word
            if used > width:
                count, used = count + max(1, math.ceil(word / width)), word % width or word
    return count


def _words(text: str) -> list[str]:
    """A line of Chinese or Japanese may break anywhere."""
    return [
        piece
        for word in text.split()
        for piece in (
            [word[at : at + 3] for at in range(0, len(word), 3)] if _is_wide(word[0]) else [word]
        )
    ]


def _width(text: str) -> float:
    """In ems of bold type, roughly: no font is at hand, and a page may run no script to fit it."""
    return round(sum(map(_letter_width, text)), 2)


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0.0
    if _is_wide(letter) or letter in "mwMW%@жшщюмфыЖШЩЮМ":
        return 1.0 if _is_wide(letter) else 0.92
    if letter in "iljtfrI.,:;'!|()- ":
        return 0.34
    return 0.74 if letter.isupper() else 0.6 if letter.isascii() else 0.65


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"
