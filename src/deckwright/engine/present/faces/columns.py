"""Which column goes where on a card: as the look says, or else by its header and its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ....kit.look import Face, column_names
from ...loading.colours import colour_in

Row = Mapping[str, int | float | str | None]

MOST_CORNERS = 4
MOST_GROUPS = 12
# A column with a longer cell is set as a paragraph.
LONGEST_DETAIL = 24
COLOURS = ("colour", "color", "couleur", "farbe", "colore", "kleur", "cor")
KINDS = (
    *("suit", "type", "kind", "category", "family", "faction", "element", "class", "tribe"),
    *("group", "clan", "house", "role", "subtype", "set", "pile", "deck"),
)
TEXTS = ("text", "effect", "ability", "description", "rules", "rule", "action", "power", "body")
FLAVOURS = ("flavour", "flavor", "quote", "lore")
PICTURES = ("picture", "image", "art", "artwork", "illustration", "icon", "img", "emoji", "symbol")
# These lead the corners, in this order.
MAIN_NUMBERS = ("rank", "value", "number", "cost")
# A designer's own bookkeeping.
PRIVATE = re.compile(r"_.*|#|id|.* id|no\.?|index|(.* )?(notes?|comments?)|to ?do|status|artist")
_FILE = re.compile(r".+\.(svg|png|jpe?g|webp|gif|bmp|tiff?|psd|pdf|avif)", re.IGNORECASE)
_LIKE_A_NUMBER = re.compile(r"[-+−×x]?\d{1,3}[+*%]?|[X*?]")


@dataclass(frozen=True)
class Placing:
    """Columns by their headers. `""` is none, and in `corners` it leaves that corner empty."""

    corners: Sequence[str]
    colour: str
    kind: Sequence[str]
    text: Sequence[str]
    flavour: Sequence[str]
    details: Sequence[str]
    picture: str
    back: str


def placing_of(rows: Sequence[Row], face: Face) -> Placing:
    """For rows that have the same columns. What the look places is not placed again."""
    cells = {
        header: filled
        for header in rows[0]
        if (filled := [row[header] for row in rows if row[header] is not None])
    }
    stated = {part: column_names(getattr(face, part)) for part in Placing.__annotations__}
    taken = {name for part in stated for name in stated[part] if part not in ("colour", "back")}
    free = [h for h in cells if h not in taken and not PRIVATE.fullmatch(h)]

    def place(part: str, fits: Callable[[str], object], most: int | None = None) -> list[str]:
        if getattr(face, part) is not None:
            return [name if name in cells else "" for name in stated[part]]
        found = [header for header in free if fits(header)][:most]
        free[:] = [header for header in free if header not in found]
        return found

    def mostly(header: str, fits: Callable[[str], object]) -> bool:
        return 2 * sum(bool(fits(str(cell))) for cell in cells[header]) > len(cells[header])

    def is_number(header: str) -> bool:
        is_short = all(not isinstance(cell, str) or len(cell) <= 4 for cell in cells[header])
        numbers = [c for c in cells[header] if not isinstance(c, str) or _LIKE_A_NUMBER.match(c)]
        return is_short and (header == "rank" or 2 * len(numbers) > len(cells[header]))

    def is_long(header: str) -> bool:
        return any(len(str(cell)) > LONGEST_DETAIL or "\n" in str(cell) for cell in cells[header])

    def is_group(header: str) -> bool:
        different = len(set(cells[header]))
        is_word = not is_number(header) and not is_long(header) and not _called(header, TEXTS)
        return is_word and 1 < different <= min(MOST_GROUPS, len(cells[header]) // 2)

    back = place("back", lambda h: h in ("back", "card back"), 1)
    free.sort(key=lambda h: not _called(h, PICTURES))
    picture = place(
        "picture",
        lambda h: mostly(h, _FILE.fullmatch) or (_called(h, PICTURES) and mostly(h, is_emblem)),
        1,
    )
    free[:] = [h for h in cells if h in free and not mostly(h, _FILE.fullmatch)]
    named = [h for h in free if _called(h, COLOURS)]
    codes = [h for h in free if mostly(h, lambda cell: cell[:1] == "#" and colour_in(cell))]
    kinds = [h for word in KINDS for h in cells if _called(h, [word]) and not is_long(h)]
    kinds = [h for h in kinds if h == "suit" or not is_number(h)]
    likely = [*named, *codes, *(h for h in kinds if len(set(cells[h])) > 1)]
    likely += [*filter(is_group, free), *kinds]
    colour = likely[:1] if face.colour is None else place("colour", bool)
    free[:] = [h for h in free if h not in codes and (h not in colour or h not in named)]
    kind = place("kind", lambda h: h in kinds or (h in colour and not is_number(h)), 2)
    free.sort(key=lambda h: (*MAIN_NUMBERS, h).index(h))
    corners = place("corners", is_number, MOST_CORNERS)
    flavour = place("flavour", lambda h: _called(h, FLAVOURS))
    text = place("text", lambda h: is_long(h) or (_called(h, TEXTS) and not is_number(h)))
    details = place("details", bool)
    return Placing(
        corners, "".join(colour), kind, text, flavour, details, "".join(picture), "".join(back)
    )


def is_emblem(cell: str) -> bool:
    """An emoji or another sign, in place of a file."""
    return len(cell) <= 8 and not any(letter.isascii() for letter in cell)


def _called(header: str, words: Sequence[str]) -> bool:
    return any(word in words for word in re.findall(r"[^\W\d_]+", header))
