"""The look of Crazy Eights."""

from deckwright.kit import Look, Sight


def leaflet(sight: Sight) -> str:
    players, draws = sight.game.seats, sight.rules["draws"]
    drawing = "draw a card. You may then play, or pass"
    if draws != 1:
        drawing = f"draw. You may play after any card, and pass once you have drawn {draws}"
    often = ("", "once", "twice", "three times")[int(sight.rules["reshuffles"])]
    refill = "Once the deck is empty, you pass without drawing."
    if often:
        refill = (
            "When somebody needs a card and the deck is empty, shuffle the pile under its top card "
            f"into a new deck. That happens {often}; after it you pass without drawing."
        )
    return f"""
## Setting up

Deal {7 if players == 2 else 5} cards to each of the {players} players. Turn one card up to start
the pile; if it is an eight, its own suit is the one to follow. The rest are the deck.

## Your turn

- Play a card of the suit to follow, or of the top card's rank.
- Or play any eight, and call the next suit.
- If you cannot or would rather not, {drawing}.

{refill}

## Scoring

The game ends when a hand is empty, or when everyone in a row has passed with nothing to draw. Cards
left in your hand count against you: an eight 50, a face card 10, an ace 1 and any other its number.
The fewest points win, and a tie shares the win.
"""


LOOK = Look(
    goal="Empty your hand first: match the rank or the suit of the top card, or play an eight.",
    scoring="Cards left in a hand count against it: an eight 50, a face card 10, and any other "
    "its number. The lowest score wins.",
    leaflet=leaflet,
    example="play 8d hearts plays the 8♦ and calls hearts.",
    roles={"hand": "hand", "pile": "pile"},
    poster=("JD", "3D", "3C", "8H"),
)
