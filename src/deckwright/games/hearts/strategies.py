"""Ways to play Hearts."""

from deckwright.kit import (
    ACES,
    HEARTS,
    KINGS,
    NO_SEAT,
    SPADES,
    STANDARD_DECK,
    Card,
    Cards,
    Move,
    Offers,
    Rng,
    Strategy,
    count,
    highest,
    lowest,
    ranks_of,
    verb_of,
)

from .rules import PENALTIES, QUEEN_OF_SPADES, Hearts

PASS = verb_of(Hearts, "pass")
PLAY = verb_of(Hearts, "play")
HIGH_SPADES = SPADES & (ACES | KINGS)
# So many penalty cards in one pile, and none in any other, look like a try for the moon.
ALARMING = 3


class Greedy(Strategy[Hearts]):
    """Ducks tricks and sheds its most dangerous cards, unless a rival may shoot the moon."""

    def choose(self, game: Hearts, offered: Offers, rng: Rng) -> Move:
        shooter = moon_shooter(game)
        if shooter in (NO_SEAT, game.turn):
            return duck(game, offered, rng)
        return PLAY.move(stop_moon(game, offered.cards(PLAY), shooter))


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


def moon_shooter(game: Hearts) -> int:
    """The seat that has taken every penalty card so far, once those are enough to worry about."""
    taken = game.played & ~game.trick.cards & PENALTIES
    for pile in game.piles:
        if taken != PENALTIES and count(taken) >= ALARMING and pile.cards & taken == taken:
            return pile.owner
    return NO_SEAT


def stop_moon(game: Hearts, cards: Cards, shooter: int) -> Card:
    """Take a point or give one to a third player, and until then keep the high cards."""
    trick = game.trick
    harmless = cards & ~QUEEN_OF_SPADES or cards
    if not trick.led:
        top_heart = highest(HEARTS & ~game.played, aces_high=True)
        return cards & top_heart or lowest(harmless & ~HEARTS or harmless, aces_high=True)
    is_beaten = trick.zones[shooter].size > 0 and trick.winner != shooter
    if not cards & trick.led:
        if is_beaten and cards & PENALTIES:
            return most_dangerous(cards & PENALTIES)
        return lowest(cards & ~PENALTIES or harmless, aces_high=True)
    winners = trick.beating(harmless)
    if winners and trick.cards & PENALTIES and not is_beaten:
        return highest(winners, aces_high=True)
    return lowest(harmless, aces_high=True)


def most_dangerous(cards: Cards) -> Card:
    worst = cards & QUEEN_OF_SPADES or cards & HIGH_SPADES or cards & HEARTS & (ACES | KINGS)
    return highest(worst or cards, aces_high=True)


def losing_to(best: Card, cards: Cards) -> Cards:
    """With aces high. Of two cards of one rank, the later in card order loses."""
    rank = ranks_of(best)
    lower = STANDARD_DECK if best & ACES else rank - ACES
    return cards & (lower & ~ACES | rank & -best & ~best)
