"""The look of Twenty Below. `skin.js` draws it as a field of melting ice."""

from deckwright.kit import DIAMONDS, HEARTS, Look, Sight

from ..rules import Stage, TwentyBelow
from .cautions import caution, nearness
from .leaflet import leaflet
from .lesson import LESSON
from .reasons import reason


def goal(sight: Sight) -> str:
    counted = "your pile and hand" if sight.rules["hand-scores"] else "your pile"
    return (
        f"End with the most warmth in {counted}: hearts and diamonds score, A is 1, and J Q K "
        "are 10. Take them from the board by paying their exact value in other cards."
    )


def declining(sight: Sight) -> str:
    """Where the position allows plainer words than the move's own label."""
    game: TwentyBelow = sight.game
    if game.stage is Stage.COLLECTING:
        return game.way_on()
    if game.stage is Stage.THAWING:
        has_warmth = game.hands[game.turn].cards & (HEARTS | DIAMONDS)
        return "Keep my cards" if has_warmth else "Go on to collect"
    return ""


def more_to_pass(sight: Sight) -> bool:
    """Collecting follows a thaw, and once the ice has gone the core follows collecting."""
    game: TwentyBelow = sight.game
    return game.stage is Stage.THAWING or (
        game.stage is Stage.COLLECTING and not game.board.face_down
    )


LOOK = Look(
    goal=goal,
    scoring="Only warm cards score.",
    notice=nearness,
    caution=caution,
    reason=reason,
    lesson=LESSON,
    leaflet=leaflet,
    example="take 7d 3c 4s takes the 7♦ and pays with 3♣ and 4♠.",
    roles={"hand": "hand", "pile": "kept", "payment": "spread", "discards": "spread"},
    buttons={"pass": declining, "thaw": "Thaw with", "core": "Take the core with"},
    taps={"board": lambda sight: "pay" if sight.game.stage is Stage.PAYING else "take"},
    more_to_pass=more_to_pass,
    sort="rank",
    who_starts="Who starts?",
)
