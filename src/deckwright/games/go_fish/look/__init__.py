"""The look of Go Fish."""

from deckwright.kit import Look, Sight


def leaflet(sight: Sight) -> str:
    players = sight.game.seats
    return f"""
## Setting up

Deal {7 if players == 2 else 5} cards to each of the {players} players. The rest are the deck.

## Your turn

Name a rank that you hold, and ask a player who has cards for it.

- If they have any, they hand over all of them and you ask again.
- If not, you go fishing: draw a card. If it is the rank that you sought, show it and ask again.
  Otherwise, or if the deck is empty, play passes to the left.

A *book* is all four cards of a rank. Lay it down as soon as you hold it. If you have no cards when
you are to ask, draw one first; with the deck empty, you are skipped. You are also skipped if nobody
else has a card.

## Scoring

The game ends when all 13 books are down. The most books win, and a tie shares the win.
"""


LOOK = Look(
    goal="Collect the most books of four of a kind, by asking others for ranks that you hold.",
    scoring="Each book is 1 point, and the most books win.",
    leaflet=leaflet,
    example="seek q ada asks Ada for queens.",
    roles={"hand": "hand", "books": "sets"},
    poster=("7C", "7D", "7S", "7H"),
)
