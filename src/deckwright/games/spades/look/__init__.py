"""The look of Spades."""

from deckwright.kit import Look, Sight

from ..rules import FLOOR, NIL, Spades


def goal(sight: Sight) -> str:
    is_match = sight.rules["length"] == "match"
    aim = f"Be the first side to {sight.rules['target']}" if is_match else "Outscore the other side"
    return f"{aim}: take as many tricks as you and your partner bid, with spades as trumps."


def bid(sight: Sight, seat: int) -> str:
    game: Spades = sight.game
    if not game.has_bid(seat):
        return ""
    return "nil" if game.bids[seat] == NIL else str(game.bids[seat])


def leaflet(sight: Sight) -> str:
    ending = "A game is one deal, and the higher score wins."
    if sight.rules["length"] == "match":
        ending = (
            f"The deal then moves left. The match ends once a side has reached "
            f"{sight.rules['target']} or fallen to {FLOOR}, and the higher score wins. If the "
            "scores are level, deal again."
        )
    return f"""
## Setting up

Four play, and partners sit across from each other. Deal 13 cards each. Spades are always trumps.

## Playing

1. From the dealer's left, each player bids once, naming a number of tricks. Partners' bids add up
   to their *contract*, which cannot be more than 13. A bid of 0 is *nil*: a promise to take none.
2. The player on the dealer's left leads. Each in turn plays a card, and must follow suit if they
   can. Spades may not be led until one has been played, unless you hold nothing else.
3. The highest spade takes the trick, or else the highest card of the suit led, aces high. Its
   player leads the next.

## Scoring

- A side that makes its contract scores 10 for each trick that it bid, and otherwise loses as much.
- Each trick beyond the contract is a *bag*, and scores 1. Every tenth bag costs the side 100.
- Nil scores 100 if its bidder takes no trick, and otherwise costs 100. The partner's bid is scored
  as usual, and the nil bidder's tricks count towards it, and as bags.

{ending}
"""


LOOK = Look(
    goal=goal,
    scoring="A contract wins or loses 10 a trick, and a nil 100. Each extra trick is 1 point and "
    "a bag, and ten bags cost 100.",
    leaflet=leaflet,
    roles={"hand": "hand", "trick": "played", "taken": "aside"},
    counters={"bid": bid},
    buttons={f"bid {NIL}": "Nil"},
    poster=("JS", "QS", "KS", "AS"),
)
