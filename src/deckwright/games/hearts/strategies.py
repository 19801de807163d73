"""Ways to play Hearts."""

from deckwright.kit import (
    ACES,
    HEARTS,
    KINGS,
    NO_CARDS,
    SPADES,
    Card,
    Cards,
    Move,
    Offers,
    Rng,
    Strategy,
    count,
    each,
    first,
    highest,
)

from .rules import PASS, PENALTIES, PLAY, QUEEN_OF_SPADES, Hearts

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
    if not game.led:
        safe = cards & ~(QUEEN_OF_SPADES | HIGH_SPADES) or cards
        return PLAY.move(rng.one_of(losing_to(highest(safe, aces_high=True), safe) or safe))
    if not cards & game.led:
        return PLAY.move(most_dangerous(cards))
    losers = losing_to(highest(game.trick & game.led, aces_high=True), cards)
    if losers:
        return PLAY.move(losers & QUEEN_OF_SPADES or highest(losers, aces_high=True))
    winners = cards & ~QUEEN_OF_SPADES or cards
    if count(game.trick) == 3 or not (game.played | game.led) & PENALTIES:
        return PLAY.move(highest(winners, aces_high=True))
    return PLAY.move(lowest(winners))


def most_dangerous(cards: Cards) -> Card:
    worst = cards & QUEEN_OF_SPADES or cards & HIGH_SPADES or cards & HEARTS & (ACES | KINGS)
    return highest(worst or cards, aces_high=True)


def losing_to(best: Card, cards: Cards) -> Cards:
    found: Cards = NO_CARDS
    for card in each(cards & ~best):
        if highest(card | best, aces_high=True) == best:
            found |= card
    return found


def lowest(cards: Cards) -> Card:
    """Of one suit, where card order runs from the ace to the king."""
    return first(cards & ~ACES or cards)
