"""The look of Seven Minutes of Terror. `skin.js` draws it as mission control."""

from deckwright.kit import Finale, Look, Sight

from ..rules import LANDING_CARDS, SevenMinutes
from .crew import PLANS, advice, forecast, so_many_sets
from .leaflet import leaflet
from .lesson import LESSON
from .reasons import reason


def goal(sight: Sight) -> str:
    rules = sight.rules
    risk = "held but not built" if rules["built-ranks"] == "safe" else "still in anybody's hand"
    if rules["landing"] == "sets":
        risk = "built"
    life = ""
    if rules["life-on-mars"]:
        sets = rules["life-sets"]
        life = f", or all seven with {so_many_sets(sets)} built" if sets else ", or all seven"
    return (
        "You win or lose together. Seven cards are turned at the landing, and each whose rank is "
        f"{risk} is a match: win with at most one match{life}."
    )


def outlook(sight: Sight) -> dict[str, object]:
    """What a landing would turn on. It follows from the rules and the built ranks."""
    game: SevenMinutes = sight.game
    risk = {"built": "never" if sight.rules["built-ranks"] == "safe" else "if-held"}
    risk["unbuilt"] = "if-held"
    if sight.rules["landing"] == "sets":
        risk = {"built": "always", "unbuilt": "never"}
    winning = [matches for matches in range(LANDING_CARDS + 1) if game.worth(matches) == 1]
    return {"outlook": {"risk": risk, "winning_matches": winning}}


LOOK = Look(
    goal=goal,
    scoring="A win scores 1, and a garbled signal 0.5.",
    forecast=forecast,
    reason=reason,
    plans=PLANS,
    advice=advice,
    lesson=LESSON,
    leaflet=leaflet,
    example="plan q ada asks Ada for queens; build 7 3 lays down three 7s.",
    recommends={
        "earned-landing": "As published, a big crew wins by never building. Here it has to build."
    },
    roles={"hand": "hand", "sets": "sets"},
    buttons={
        "size": "Lay down",
        "again": "Go again",
        "fund": "Fund with one of your {}",
    },
    finale=Finale("landing", spoilers=["matches"]),
    who_starts="Who has been closest to outer space? They start.",
    extras=outlook,
)
