"""The look of Go Fish."""

from deckwright.kit import Look

LOOK = Look(
    goal="Collect the most books of four of a kind, by asking others for ranks that you hold.",
    scoring="Each book is 1 point, and the most books win.",
    roles={"hand": "hand", "books": "sets"},
    poster=("7C", "7D", "7S", "7H"),
)
