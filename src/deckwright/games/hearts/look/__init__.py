"""The look of Hearts."""

from deckwright.kit import Look, Sight

from ..rules import PENALTIES, WAYS, Hearts

WORTH_WATCHING = 4


def goal(sight: Sight) -> str:
    until = " by the time that somebody has 100" if sight.rules["length"] == "to-100" else ""
    return (
        f"Take the fewest points{until}: each heart is 1, and the queen of spades 13. "
        "Take all 26 in a deal, and everyone else gets them instead."
    )


def passing(sight: Sight) -> str:
    return ("Passing", "Passing left", "Passing across", "Passing right")[int(sight.game.distance)]


def moon_watch(sight: Sight) -> str:
    game: Hearts = sight.game
    takers = [seat for seat in range(4) if game.piles[seat].cards & PENALTIES]
    if len(takers) != 1 or game.points(takers[0]) < WORTH_WATCHING:
        return ""
    who = "You have" if takers[0] == sight.seat else "One player has"
    return f"{who} taken every point so far. All 26 would shoot the moon."


def scoring(sight: Sight) -> str:
    moon = "The moon was shot: all 26 points went to each of the others. "
    usual = "Each heart is 1 point, and the queen of spades 13. The lowest score wins."
    return moon + usual if sight.game.moon_is_shot() else usual


def leaflet(sight: Sight) -> str:
    way, is_match = str(sight.rules["passing"]), sight.rules["length"] == "to-100"
    passing = f"Everyone passes three cards {WAYS[sight.game.distance]}, face down."
    if way == "none":
        passing = "No cards are passed."
    elif is_match:
        passing += " From deal to deal the pass moves on: left, right, across, none, and so round."
    ending = "Deal again until somebody has 100 points." if is_match else "A game is one deal."
    return f"""
## Setting up

Four play. Deal 13 cards each. {passing}

## Playing

1. Whoever holds the 2 of clubs leads it. Each player in turn plays a card, and must follow suit if
   they can.
2. The highest card of the suit led takes the trick, aces high, and its player leads the next.

Two limits apply unless your hand leaves you no choice. No heart or queen of spades may go on the
first trick, and hearts may not be led until one of those cards has been played.

## Scoring

Each heart that you take is 1 point, and the queen of spades is 13. Take all 26 and you *shoot the
moon*: you score 0 and everyone else 26. {ending} The fewest points win, and a tie shares the win.
"""


LOOK = Look(
    goal=goal,
    scoring=scoring,
    notice=moon_watch,
    leaflet=leaflet,
    example="pass qs ah kh passes those three cards.",
    buttons={"pass": lambda sight: f"Pass {{}} {WAYS[sight.game.distance]}"},
    roles={"hand": "hand", "passing": "spread", "trick": "played", "taken": "kept"},
    labels={"passing": passing},
    scoring_cards=PENALTIES,
    poster=("AH", "10H", "QS", "KH"),
)
