"""Ways to play Hearts."""

from deckwright.kit import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    KINGS,
    NO_CARDS,
    NO_SEAT,
    SPADES,
    Card,
    Cards,
    Move,
    Offers,
    Rng,
    Strategy,
    count,
    highest,
    lowest,
    verb_of,
)

from .rules import ALL_POINTS, PENALTIES, QUEEN_OF_SPADES, QUEENS_POINTS, Hearts, Stage, points_in

PASS = verb_of(Hearts, "pass")
PLAY = verb_of(Hearts, "play")
HIGH_SPADES = SPADES & (ACES | KINGS)
# Until so many cards are played, it does little harm to take the lead.
EARLY = 28
# What it adds to a lead's risk that nobody can beat it.
SURE_TO_WIN = 20
# So many penalty cards in one pile, and none in any other, look like a try for the moon.
ALARMING = 3
# A bit for each number of points from which it is worth trying: 7 to 12, which are hearts alone,
# and 16 to 25, which are the queen and three hearts or more.
WORTH_SHOOTING = (1 << 13) - (1 << 7) | (1 << 26) - (1 << 16)


class Greedy(Strategy[Hearts]):
    """Ducks tricks and sheds its most dangerous cards, unless somebody may shoot the moon."""

    def choose(self, game: Hearts, offered: Offers, rng: Rng) -> Move:
        if game.stage is Stage.PASSING:
            return PASS.move(most_dangerous(offered.cards(PASS)))
        cards, shooter = offered.cards(PLAY), moon_shooter(game)
        if shooter == game.turn and is_worth_shooting(game):
            return PLAY.move(shoot_moon(game, cards))
        cards = cards & ~losing_the_match(game, cards) or cards
        if shooter in (NO_SEAT, game.turn):
            return PLAY.move(duck(game, cards, rng))
        return PLAY.move(stop_moon(game, cards, shooter))


class Playout(Strategy[Hearts]):
    """Mostly ducks. A few random cards keep the search from counting on predictable rivals.

    It takes more care in its own seat, because the search keeps to that move when in doubt.
    It fears the worst of a moon: that nobody else will stop a rival's, and all will stop its own.
    """

    # Whether a seat was on the way to the moon when the search began, and its points if it is a
    # rival. To look out for a moon any sooner would slow every search.
    expects_moon: bool = False
    threat: int = 0

    def note_start(self, game: Hearts) -> None:
        self.expects_moon = is_worth_shooting(game)
        is_rivals = self.expects_moon and not game.piles[game.turn].cards & PENALTIES
        self.threat = game.unshared if is_rivals else 0

    def worth(self, game: Hearts, seat: int) -> float:
        """Such a rival often has a far better hand than those that a search imagines for it.

        For that risk, each further point that it takes before it is stopped counts as one's own.
        """
        if self.threat and seat == self.seat and not game.moon_is_shot():
            return game.score(seat) + game.most_unshared - self.threat
        return game.score(seat)

    def choose(self, game: Hearts, offered: Offers, rng: Rng) -> Move:
        if self.expects_moon and is_worth_shooting(game):
            return PLAY.move(self.around_a_moon(game, offered.cards(PLAY), rng))
        is_own = game.turn == self.seat
        if not is_own and not rng.below(8):
            return offered.random(rng)
        if game.stage is Stage.PASSING:
            cards = offered.cards(PASS)
            return PASS.move(most_dangerous(without_guards(cards) if is_own else cards))
        cards = offered.cards(PLAY)
        card = duck_with_care(game, cards, rng) if is_own else duck(game, cards, rng)
        if card & PENALTIES and game.deals is not None and card & losing_the_match(game, cards):
            card = duck(game, cards & ~losing_the_match(game, cards) or cards, rng)
        return PLAY.move(card)

    def around_a_moon(self, game: Hearts, cards: Cards, rng: Rng) -> Card:
        if game.piles[game.turn].cards & PENALTIES:
            return shoot_moon(game, cards)
        if game.turn == self.seat or game.piles[self.seat].cards & PENALTIES:
            return stop_moon(game, cards, moon_shooter(game))
        return duck(game, cards, rng)


def losing_the_match(game: Hearts, cards: Cards) -> Cards:
    """Those that would put the trick's taker out, and so end a match that the mover trails in."""
    deals, trick = game.deals, game.trick
    if deals is None or not trick.led:
        return NO_CARDS
    if game.earlier_points[trick.winner] + ALL_POINTS < deals.target:
        return NO_CARDS
    room = deals.target - game.score(trick.winner) - points_in(trick.cards)
    if 0 < room <= QUEENS_POINTS:
        for seat in range(4):
            if game.score(seat) < game.score(game.turn):
                return (PENALTIES if room == 1 else QUEEN_OF_SPADES) & ~trick.beating(cards)
    return NO_CARDS


def duck(game: Hearts, cards: Cards, rng: Rng) -> Card:
    if not game.trick.led:
        safe = cards & ~(QUEEN_OF_SPADES | HIGH_SPADES) or cards
        return rng.one_of(safe & ~highest(safe, aces_high=True) or safe)
    if not cards & game.trick.led:
        return most_dangerous(cards)
    losers = cards & ~above(game.trick.best)
    if losers:
        return losers & QUEEN_OF_SPADES or highest(losers, aces_high=True)
    winners = cards & ~QUEEN_OF_SPADES or cards
    if game.trick.size == 3 or not (game.played | game.trick.led) & PENALTIES:
        return highest(winners, aces_high=True)
    return lowest(winners, aces_high=True)


def without_guards(cards: Cards) -> Cards:
    """Low spades are kept against the queen, and in a long suit so are the high ones."""
    if count(cards & SPADES) > 4 or not cards & (QUEEN_OF_SPADES | HIGH_SPADES):
        return cards & ~SPADES or cards
    return cards


def duck_with_care(game: Hearts, cards: Cards, rng: Rng) -> Card:
    """Leads what is least likely to win, and sheds high cards while that is safe."""
    trick = game.trick
    if not trick.led:
        return safest_lead(game, cards)
    if cards & trick.led and not trick.cards & PENALTIES:
        is_fresh = trick.led & (CLUBS | DIAMONDS) and not game.played & trick.led & ~trick.cards
        may_drop_queen = cards & QUEEN_OF_SPADES and trick.best & HIGH_SPADES
        if is_fresh or (trick.size == 3 and count(game.played) < EARLY and not may_drop_queen):
            return highest(cards & ~QUEEN_OF_SPADES or cards, aces_high=True)
    return duck(game, cards, rng)


def safest_lead(game: Hearts, cards: Cards) -> Card:
    """A spade to draw the queen out, or else a low card of a short suit."""
    hand = game.hands[game.turn].cards
    out = ~game.played & ~hand
    if out & QUEEN_OF_SPADES and cards & SPADES and not hand & HIGH_SPADES:
        return highest(cards & SPADES, aces_high=True)
    safe = cards & ~(QUEEN_OF_SPADES | HIGH_SPADES) or cards
    best: Cards = NO_CARDS
    least = 0
    for suit in (CLUBS, DIAMONDS, SPADES, HEARTS):
        if safe & suit:
            card = lowest(safe & suit, aces_high=True)
            risk = 2 * count(out & suit & ~above(card)) + count(hand & suit)
            risk += 0 if out & suit & above(card) else SURE_TO_WIN
            if not best or risk < least:
                best, least = card, risk
    return best


def moon_shooter(game: Hearts) -> int:
    """The seat that has taken every penalty card so far, once those are enough to worry about."""
    taken = game.played & ~game.trick.cards & PENALTIES
    if 0 < game.unshared < ALL_POINTS and count(taken) >= ALARMING:
        for pile in game.piles:
            if pile.cards & taken:
                return pile.owner
    return NO_SEAT


def is_worth_shooting(game: Hearts) -> bool:
    return WORTH_SHOOTING >> game.unshared & 1 == 1


def shoot_moon(game: Hearts, cards: Cards) -> Card:
    """Win every trick that it can, and keep a heart that would lose until the last."""
    if not game.trick.led:
        for suit in (HEARTS, CLUBS, DIAMONDS, SPADES):
            if cards & suit:
                best = highest(suit & ~game.played, aces_high=True)
                if cards & best:
                    return best
        return highest(cards & ~HEARTS or cards, aces_high=True)
    if winners := cards & game.trick.led & above(game.trick.best):
        return highest(winners, aces_high=True)
    return lowest(cards & ~PENALTIES or cards, aces_high=True)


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
    winners = harmless & trick.led & above(trick.best)
    if winners and trick.cards & PENALTIES and not is_beaten:
        return highest(winners, aces_high=True)
    return lowest(harmless, aces_high=True)


def most_dangerous(cards: Cards) -> Card:
    if cards & QUEEN_OF_SPADES:
        return QUEEN_OF_SPADES
    worst = cards & HIGH_SPADES or cards & HEARTS & (ACES | KINGS)
    return highest(worst or cards, aces_high=True)


def above(card: Card) -> Cards:
    """Only for cards of its suit, whose order runs from the ace and the two up to the king."""
    return NO_CARDS if card & ACES else ACES | -card ^ card
