"""Whether the kit holds the whole game: every card once, and all state and all chance."""

from collections.abc import Sequence

from ..engine.play.position import Position
from ..gamefiles.outside_state import Cause
from ..gamefiles.uncopied_state import StateWatcher
from ..kit.cards import first
from ..kit.errors import DeckwrightError
from ..kit.journal import GATHERED, REFEREE, TRANSFERRED
from .findings import Fault, Kind, found, zone_words
from .snapshots import GameSnapshot, snapshot_of

# Looking outside the kit is slow, so after the opening it is done at every so many steps.
OPENING = 30
STRIDE = 10


class IntegrityCheck:
    """Made before the deal, and asked after it and after each step."""

    def __init__(self, undealt: Position) -> None:
        self._position = undealt
        self._outside = StateWatcher(undealt.rulebook, undealt.state)
        kit = undealt.state.kit
        # What each zone holds according to the journal.
        self._books = [zone.starts_with for zone in kit.zones]
        self._events = 0

    def audit(self) -> Fault | None:
        position, steps = self._position, len(self._position.moves)
        looks_outside = steps < OPENING or steps % STRIDE == 0 or position.over
        return (self._audit_outside() if looks_outside else None) or self._audit_cards()

    def _audit_outside(self) -> Fault | None:
        if not (change := self._outside.change()):
            return None
        kind = Kind.OUTSIDE_RANDOMNESS if change.cause is Cause.CHANCE else Kind.OUTSIDE_STATE
        explanation = f"{change.explanation[0].upper()}{change.explanation[1:]}."
        return found(kind, self._position, explanation, change.name)

    def _audit_cards(self) -> Fault | None:
        position, kit = self._position, self._position.state.kit
        for index in range(self._events, kit.journal.length()):
            event = kit.journal.read(REFEREE, index)
            if event.kind == TRANSFERRED:
                self._books[event.zone] &= ~event.cards
                self._books[event.to] |= event.cards
            elif event.kind == GATHERED:
                self._books = [zone.starts_with for zone in kit.zones]
        self._events = kit.journal.length()
        for zone, booked in zip(kit.zones, self._books, strict=True):
            if zone.held != booked:
                card = first(zone.held ^ booked)
                exists = card & kit.table.cards
                name = kit.table.card_name(card) if exists else "a card that does not exist"
                holders = [zone_words(other) for other in kit.zones if other.held & card]
                if len(holders) == 1 and card & kit.cards:
                    moved = f"The rules put {name} in {holders[0]} without the kit moving it."
                    return found(Kind.OUTSIDE_STATE, position, moved)
                where = f"in {' and in '.join(holders)}" if holders else "nowhere"
                return found(Kind.CARDS_LOST_OR_DOUBLED, position, f"Here {name} lies {where}.")
        return None


def unrepeatable(position: Position, history: Sequence[GameSnapshot]) -> Fault | None:
    """Replay a game, which catches chance and state that are hidden anywhere else."""
    alike = 0
    try:
        again = position.rewound(0)
        while snapshot_of(again.state) == history[alike]:
            alike += 1
            if alike == len(history):
                return None
            again.step(position.moves[alike - 1])
    except DeckwrightError:
        pass
    when = f"after move {alike}" if alike else "after the deal"
    differs = f"Played again with the same deck and moves, the game was different {when}."
    return found(Kind.OUTSIDE_RANDOMNESS, position, differs)
