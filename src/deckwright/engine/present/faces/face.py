"""What each kind of card shows. Every screen and the printed cards start from this."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....gamefiles.rulebook import Rulebook, per_rulebook
from ....kit.card_list import CardKind, CardList
from ....kit.errors import SetupError
from ....kit.look import Face, column_names
from ...loading.colours import NEUTRAL, PALETTE, clear_shade, colour_in, is_code
from ...loading.looks import look_of
from ..wording import capital, one_line, printable
from .columns import TEXTS, Placing, is_emblem, placing_of
from .pictures import Picture, PictureFolder
from .symbols import USUAL_COLOURS, depicted, symbols_for

# By corner. At the foot of a small card, a label shares its line with the number.
LONGEST_SHORT_LABELS = (6, 6, 5, 5)


class Entry(NamedTuple):
    """A cell, with the words that say what it is. `short` fits the corner of a small card."""

    label: str
    value: str
    short: str = ""


class Group(NamedTuple):
    """The cards of one colour. They are numbered as the list first has them."""

    number: int
    colour: str
    symbol: str
    is_shared: bool = False


@dataclass(frozen=True)
class CardFace:
    card: str
    name: str
    count: int
    rank: str
    group: Group
    # Its suit, type or colour in words.
    kind: str
    # Top left, top right, bottom left, bottom right.
    corners: Sequence[Entry | None]
    text: Sequence[Entry]
    flavour: str
    details: Sequence[Entry]
    # The picture's cell, and the picture or else why it cannot be shown.
    art: str
    picture: Picture | None
    fault: str
    back: str
    # The standard card that it is drawn as, such as "QS", or "".
    standard: str

    @property
    def emblem(self) -> str:
        return self.art if is_emblem(self.art) else ""

    @property
    def numbers(self) -> str:
        entries = [*filter(None, self.corners), *self.details]
        return ", ".join(f"{entry.label} {entry.value}".strip() for entry in entries)

    @property
    def wording(self) -> str:
        parts = [f"{part.label}: {part.value}" if part.label else part.value for part in self.text]
        return "\n".join(parts)

    @property
    def description(self) -> str:
        """All but the name, in sentences."""
        # A colour that has no name can still be told by its symbol.
        symbol = self.group.is_shared and not self.standard and self.group.symbol
        kind = self.kind or (f"{capital(symbol)} symbol" if symbol else "")
        parts = [kind, self.numbers, *self.wording.splitlines()]
        return " ".join(re.sub(r"(?<=[\w)])$", ".", part) for part in parts if part)


@per_rulebook
def faces_of(rulebook: Rulebook) -> dict[str, CardFace]:
    """By the card's text, in the list's order. The standard deck has no list, and so none."""
    if rulebook.card_list.is_standard:
        return {}
    kinds, stated = rulebook.card_list.kinds, look_of(rulebook).face
    tables: dict[tuple[str, ...], list[CardKind]] = {}
    for kind in kinds:
        tables.setdefault(tuple(kind.columns), []).append(kind)
    placed = {key: placing_of([k.columns for k in table], stated) for key, table in tables.items()}
    placings = {kind.text: placed[tuple(kind.columns)] for kind in kinds}
    groups, folder = _groups(kinds, placings, stated), PictureFolder(rulebook.source)
    return {
        kind.text: _face(
            kind, placings[kind.text], groups[kind.text], stated, folder, rulebook.card_list
        )
        for kind in kinds
    }


def picture_faults(rulebook: Rulebook) -> list[str]:
    """A sentence for the designer on each card that has to do without its picture."""
    faults = {face.fault: face.name for face in faces_of(rulebook).values() if face.fault}
    return [f"{name} is drawn without a picture: {fault}." for fault, name in faults.items()]


def _face(
    kind: CardKind,
    placing: Placing,
    group: Group,
    stated: Face,
    folder: PictureFolder,
    listed: CardList,
) -> CardFace:
    # A look that places columns asks for faces of its own.
    standard = kind.standard if stated == Face(back=stated.back) else ""
    rank = listed.rank_of(kind.cards)
    own_labels = {column_names(header)[0]: label for header, label in stated.labels.items()}

    def cell(header: str) -> str:
        return "" if standard and header in ("rank", "suit") else _cell(kind, header)

    def label(header: str) -> str:
        return one_line(own_labels.get(header, capital(header.replace("_", " "))))

    def entries(headers: Sequence[str], is_plain: bool = False) -> list[Entry]:
        return [
            Entry("" if is_plain and h not in own_labels else label(h), cell(h))
            for h in headers
            if cell(h)
        ]

    shorts = _short_labels([label(header) for header in placing.corners])
    corners = [
        Entry(label(header), one_line(cell(header)), short) if cell(header) else None
        for header, short in zip(placing.corners, shorts, strict=True)
    ]
    words = [cell(header) for header in placing.kind]
    is_shown = placing.colour in (*placing.kind, *placing.corners, *placing.details)
    if stated.kind is None and not is_shown and not is_code(cell(placing.colour)):
        words.insert(0, cell(placing.colour))
    art, picture, fault = cell(placing.picture), None, ""
    if art and not is_emblem(art):
        try:
            picture = folder.picture(art)
        except SetupError as error:
            fault = str(error)
    text = [
        entry
        for header in placing.text
        for entry in entries([header], len(placing.text) == 1 or header in TEXTS)
    ]
    return CardFace(
        card=kind.text,
        name=one_line(listed.label(kind.cards)),
        count=kind.count,
        rank=rank.text if rank else "",
        group=group,
        kind=" · ".join(dict.fromkeys(capital(one_line(word)) for word in words if word)),
        corners=[*corners, None, None, None, None][:4],
        text=text,
        flavour="\n".join(filter(None, map(cell, placing.flavour))),
        details=entries(placing.details),
        art=art,
        picture=picture,
        fault=fault,
        back=one_line(cell(placing.back)),
        standard=standard,
    )


def _cell(kind: CardKind, header: str) -> str:
    value = kind.columns.get(header)
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else printable(str(value)).strip()


def _short_labels(labels: Sequence[str]) -> list[str]:
    """ "Cost", "VP" and "Str". Those that would then read alike stay whole."""

    def short(label: str, longest: int) -> str:
        if len(label) <= longest:
            return label
        return "".join(word[0] for word in label.split()).upper() if " " in label else label[:3]

    shorts = [*map(short, labels, LONGEST_SHORT_LABELS)]
    return [s if shorts.count(s) == 1 else label for s, label in zip(shorts, labels, strict=True)]


def _groups(
    kinds: Sequence[CardKind], placings: Mapping[str, Placing], stated: Face
) -> dict[str, Group]:
    chosen = {str(value).casefold(): colour_in(code) for value, code in stated.colours.items()}
    values = {kind.text: _cell(kind, placings[kind.text].colour).casefold() for kind in kinds}
    has_groups = any(values.values())
    # With nothing to go by, a few kinds are still told apart faster if each has its own colour.
    if not has_groups and stated.colour is None and (chosen or len(kinds) <= len(PALETTE)):
        values = {kind.text: kind.name.casefold() for kind in kinds}
    names = [*dict.fromkeys(filter(None, values.values()))]
    known = [chosen.get(name) or colour_in(name) for name in names]
    for at, name in enumerate(names):
        suggested = colour_in(USUAL_COLOURS.get(depicted(name)))
        known[at] = known[at] or (None if suggested in known else suggested)
    known = [colour and clear_shade(colour) for colour in known]
    spare = [colour for colour in PALETTE if colour not in known] or PALETTE
    # A hex code suggests no shape, but the suit of its first card may.
    words = {values[k.text]: _cell(k, (*placings[k.text].kind, "")[0]) for k in reversed(kinds)}
    hints = [words[name] if is_code(name) else name for name in names]
    symbols = symbols_for(hints) if has_groups else [""] * len(names)
    sizes = Counter(values.values())
    groups = {
        name: Group(
            at,
            known[at] or spare[known[:at].count(None) % len(spare)],
            symbols[at],
            sizes[name] > 1,
        )
        for at, name in enumerate(names)
    }
    return {
        text: groups.get(value, Group(len(names), NEUTRAL, "")) for text, value in values.items()
    }
