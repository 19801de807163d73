"""The look of Hearts."""

from deckwright.kit import Look, Sight


def goal(sight: Sight) -> str:
    until = " by the time that somebody has 100" if sight.rules["length"] == "to-100" else ""
    return (
        f"Take the fewest points{until}: each heart is 1, and the queen of spades 13. "
        "Take all 26 in a deal, and everyone else gets them instead."
    )


def passing(sight: Sight) -> str:
    return ("Passing", "Passing left", "Passing across", "Passing right")[int(sight.game.distance)]


LOOK = Look(
    goal=goal,
    scoring="Each heart is 1 point, and the queen of spades 13. The lowest score wins.",
    roles={"hand": "hand", "passing": "spread", "trick": "played", "taken": "kept"},
    labels={"passing": passing},
    poster=("AH", "10H", "QS", "KH"),
)
