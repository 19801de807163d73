"""Slips in what a game declares and announces, which only a player would otherwise meet."""

import re

from ..engine.play.position import Position
from ..gamefiles.variables import COLLECTIONS
from ..kit.journal import ANNOUNCED, REFEREE
from ..kit.moves import CARD, NOTHING, NUMBER, RANK, SEAT, SUIT
from ..kit.variables import SCALARS
from .findings import Fault, Kind, found

KINDS = (CARD, RANK, SUIT, SEAT, NUMBER)
KIND_WORDS = "CARD, RANK, SUIT, SEAT or NUMBER"
BLANKS = ("seat", "seat's", "other", "other's", "cards", "rank", "suit", "number")


def misdeclared(position: Position) -> Fault | None:
    def slip(explanation: str) -> Fault:
        return found(Kind.MISDECLARED, position, explanation)

    for verb in position.rulebook.verbs:
        if verb.takes not in (NOTHING, *KINDS):
            return slip(
                f"The verb `{verb.name}` takes {verb.takes!r}, which is not {KIND_WORDS}. "
                "If it takes nothing, give its description as help=."
            )
    for shown in position.rulebook.displays:
        value = getattr(position.state, shown.variable, ...)
        if (
            not isinstance(value, SCALARS + COLLECTIONS)
            or shown.variable in position.state.kit.fixed
        ):
            return slip(
                f"A Display names {shown.variable!r}, which is not one of the game's variables. "
                "Zones and per_seat counters are shown without a Display."
            )
        if shown.kind not in KINDS:
            return slip(f"The Display of {shown.variable!r} needs a kind: {KIND_WORDS}.")
    return None


def unfilled_blank(position: Position) -> Fault | None:
    journal = position.state.kit.journal
    events = (journal.read(REFEREE, index) for index in range(journal.length()))
    for event in (event for event in events if event.kind == ANNOUNCED):
        seats = {"seat": event.seat, "other": event.other}
        for blank in re.findall(r"\{([^{}]*)\}", event.text):
            word = blank.removesuffix("'s")
            if blank not in BLANKS:
                why = f"the only blanks are {', '.join(f'{{{name}}}' for name in BLANKS)}"
            elif not 0 <= seats.get(word, 0) < position.state.seats:
                why = f"announce was given no seat as `{word}`"
            else:
                continue
            explanation = f"Nothing fills {{{blank}}} in {event.text!r}: {why}."
            return found(Kind.MISDECLARED, position, explanation, blank)
    return None
