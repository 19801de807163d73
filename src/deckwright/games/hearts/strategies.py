"""Ways to play Hearts."""

from deckwright.kit import (
    ACES,
    HEARTS,
    KINGS,
    SPADES,
    STANDARD_DECK,
    Card,
    Cards,
    Move,
    Offers,
    Rng,
    Strategy,
    highest,
    lowest,
    ranks_of,
    verb_of,
)

from .rules import PENALTIES, QUEEN_OF_SPADES, Hearts

PASS = verb_of(Hearts, "pass")
PLAY = verb_of(Hearts, "play")
HIGH_SPADES = SPADES & (ACES | KINGS)


class Greedy(Strategy[Hearts]):
    """Ducks every trick that it can, and sheds its most dangerous cards first."""

    def choose(self, game: Hearts, offered: Offers, rng: Rng) -> Move:
        return duck(game, offered, rng)


class Playout(Strategy[Hearts]):
    """Mostly ducks. A few random cards keep the search from counting on predictable rivals."""

    def choose(self, game: Hearts, offered: Offers, rng: Rng) -> Move:
        return duck(game, offered, rng) if rng.below(8) else offered.random(rng)


def duck(game: Hearts, offered: Offers, rng: Rng) -> Move:
    if offered.has(PASS):
        return PASS.move(most_dangerous(offered.cards(PASS)))
    cards = offered.cards(PLAY)
    if not game.trick.led:
        safe = cards & ~(QUEEN_OF_SPADES | HIGH_SPADES) or cards
        return PLAY.move(rng.one_of(losing_to(highest(safe, aces_high=True), safe) or safe))
    if not cards & game.trick.led:
        return PLAY.move(most_dangerous(cards))
    losers = losing_to(game.trick.best, cards)
    if losers:
        return PLAY.move(losers & QUEEN_OF_SPADES or highest(losers, aces_high=True))
    winners = cards & ~QUEEN_OF_SPADES or cards
    if game.trick.size == 3 or not (game.played | game.trick.led) & PENALTIES:
        return PLAY.move(highest(winners, aces_high=True))
    return PLAY.move(lowest(winners, aces_high=True))


def most_dangerous(cards: Cards) -> Card:
    worst = cards & QUEEN_OF_SPADES or cards & HIGH_SPADES or cards & HEARTS & (ACES | KINGS)
    return highest(worst or cards, aces_high=True)


def losing_to(best: Card, cards: Cards) -> Cards:
    """With aces high. Of two cards of one rank, the later in card order loses."""
    rank = ranks_of(best)
    lower = STANDARD_DECK if best & ACES else rank - ACES
    return cards & (lower & ~ACES | rank & -best & ~best)
