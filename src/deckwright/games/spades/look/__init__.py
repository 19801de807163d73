"""The look of Spades."""

from deckwright.kit import Look, Sight

from ..rules import NIL, Spades


def goal(sight: Sight) -> str:
    is_match = sight.rules["length"] == "match"
    aim = f"Be the first side to {sight.rules['target']}" if is_match else "Outscore the other side"
    return f"{aim}: take as many tricks as you and your partner bid, with spades as trumps."


def bid(sight: Sight, seat: int) -> str:
    game: Spades = sight.game
    if not game.has_bid(seat):
        return ""
    return "nil" if game.bids[seat] == NIL else str(game.bids[seat])


LOOK = Look(
    goal=goal,
    scoring="A contract wins or loses 10 a trick, and a nil 100. Each extra trick is 1 point and "
    "a bag, and ten bags cost 100.",
    roles={"hand": "hand", "trick": "played", "taken": "aside"},
    counters={"bid": bid},
    buttons={f"bid {NIL}": "Nil"},
    poster=("JS", "QS", "KS", "AS"),
)
