"""A game's own cards for the browser, which draws them wherever a view has their texts."""

from collections import Counter

from ....gamefiles.rulebook import Rulebook, per_rulebook
from ...loading.colours import ink_on
from ..shapes import FaceView
from .drawing import drawing, is_whole
from .face import CardFace, faces_of
from .symbols import SHAPES


@per_rulebook
def face_views(rulebook: Rulebook) -> list[FaceView]:
    faces = faces_of(rulebook).values()
    alike = Counter((face.group.symbol, face.rank) for face in faces)
    has_first_corner = any(face.corners[0] for face in faces)

    def short(face: CardFace) -> str:
        is_enough = face.group.symbol and alike[face.group.symbol, face.rank] == 1
        return face.rank if is_enough and face.name.startswith(f"{face.rank} of ") else face.name

    def numbers(face: CardFace) -> str:
        top = [entry.value if entry else "" for entry in face.corners[:2]]
        if top[0] == short(face):
            return top[1]
        # A dash keeps a number in its place, if other cards have one before it.
        if top[1] and not top[0] and has_first_corner:
            top[0] = "–"
        return "/".join(filter(None, top)).replace("-", "−")

    return [
        FaceView(
            card=face.card,
            name=face.name,
            short=short(face),
            numbers=numbers(face),
            count=face.count,
            description=face.description,
            standard=face.standard,
            rank=face.rank,
            group=face.group.number,
            tone=face.group.colour,
            ink=ink_on(face.group.colour),
            symbol=SHAPES.get(face.group.symbol, ""),
            drawing=None if face.standard else drawing(face),
            is_whole=is_whole(face),
            fault=face.fault,
        )
        for face in faces
    ]
