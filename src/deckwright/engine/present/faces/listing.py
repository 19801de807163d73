"""A game's own cards for the browser, which draws them wherever a view has their texts."""

from ....gamefiles.rulebook import Rulebook, per_rulebook
from ...loading.colours import ink_on
from ..shapes import FaceView
from .drawing import drawing, is_whole
from .face import faces_of
from .symbols import SHAPES


@per_rulebook
def face_views(rulebook: Rulebook) -> list[FaceView]:
    return [
        FaceView(
            card=face.card,
            name=face.name,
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
        for face in faces_of(rulebook).values()
    ]
