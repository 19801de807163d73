"""The look of Crazy Eights."""

from deckwright.kit import Look

LOOK = Look(
    goal="Empty your hand first: match the rank or the suit of the top card, or play an eight.",
    scoring="Cards left in a hand count against it: an eight 50, a face card 10, and any other "
    "its number. The lowest score wins.",
    roles={"hand": "hand", "pile": "pile"},
    decline="pass",
    poster=("JD", "3D", "3C", "8H"),
)
