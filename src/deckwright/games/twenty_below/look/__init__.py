"""The look of Twenty Below. `skin.js` draws it as a field of melting ice."""

from deckwright.kit import DIAMONDS, HEARTS, Look, Sight

from ..rules import Stage, TwentyBelow
from .cautions import caution, nearness
from .leaflet import leaflet
from .lesson import LESSON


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


LOOK = Look(
    goal=goal,
    scoring="Only warm cards score.",
    notice=nearness,
    caution=caution,
    lesson=LESSON,
    leaflet=leaflet,
    roles={"hand": "hand", "pile": "kept", "payment": "spread", "discards": "spread"},
    buttons={"pass": declining, "thaw": "Thaw with", "core": "Take the core with"},
    taps={"board": lambda sight: "pay" if sight.game.stage is Stage.PAYING else "take"},
    decline="pass",
    sort="rank",
    who_starts="Who starts?",
)
