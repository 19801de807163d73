"""The cards of a designer's list in the terminal: reading them, and typing their names."""

import re
from collections.abc import Collection, Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from ..engine.loading.colours import ink_on
from ..engine.present.faces.face import CardFace, faces_of
from ..engine.present.wording import capital
from ..gamefiles.rulebook import Rulebook
from ..kit.drawing import FAINT, OwnCard, columns
from ..kit.errors import UnreadableMove, unknown


def own_cards(rulebook: Rulebook) -> dict[str, OwnCard]:
    return {
        text: OwnCard(
            name=face.name,
            standard=face.standard,
            rank=face.rank,
            group=face.group.number,
            ink=ink_on(face.group.colour),
            paper=face.group.colour,
            description=face.description,
        )
        for text, face in faces_of(rulebook).items()
    }


def card_list(faces: Collection[CardFace]) -> RenderableType:
    table = columns("Card", "Copies", "", numbers=["Copies"])
    table.columns[0].max_width = 28
    for face in faces:
        table.add_row(Text(face.name, "bold"), str(face.count), _details(face))
    return table


def _details(face: CardFace) -> RenderableType:
    lines = [
        Text(". ".join(filter(None, [face.kind, face.numbers]))),
        Text(face.wording),
        Text(face.flavour, f"italic {FAINT}"),
        Text(face.fault and f"{capital(face.fault)}.", FAINT),
    ]
    return Group(*filter(None, lines))


def cards_starting(typed: str, faces: Iterable[CardFace]) -> list[CardFace]:
    """Those whose names start so. A whole name means that card alone."""
    wanted = _spelling(typed)
    found = [face for face in faces if wanted and _spelling(face.name).startswith(wanted)]
    return [face for face in found if _spelling(face.name) == wanted] or found


def cards_asked_about(typed: str, rulebook: Rulebook) -> RenderableType:
    faces = faces_of(rulebook).values()
    found = cards_starting(typed, faces) if typed else faces
    if not found:
        raise UnreadableMove(unknown("card", typed, [face.name for face in faces]))
    return card_list(found)


def _spelling(name: str) -> str:
    return re.sub(r"(?<=\S)[\s-]+", " ", name.casefold().replace("’", "'")).strip()
