"""Ways to play Seven Minutes of Terror."""

from deckwright.kit import (
    NO_CARDS,
    Cards,
    Move,
    Offers,
    Rng,
    Strategy,
    count,
    first,
    paired,
    ranks_of,
    verb_of,
)

from .rules import LANDING_CARDS, SevenMinutes

PLAN = verb_of(SevenMinutes, "plan")
ASK = verb_of(SevenMinutes, "ask")
BUILD = verb_of(SevenMinutes, "build")
SIZE = verb_of(SevenMinutes, "size")
AGAIN = verb_of(SevenMinutes, "again")
FUND = verb_of(SevenMinutes, "fund")
PASS = verb_of(SevenMinutes, "pass")

# The playout's plans. It weighs both, unless the crew has settled on one.
UNSETTLED = -1
CLEAN_LANDING = 0
FOR_LIFE = 1


class Greedy(Strategy[SevenMinutes]):
    """Plays for a clean landing, by leaving as few ranks at risk as it can."""

    def choose(self, game: SevenMinutes, offered: Offers, rng: Rng) -> Move:
        return hoard(game, offered, rng) if game.lands_on_sets else shed(game, offered, rng)


class NeverBuild(Strategy[SevenMinutes]):
    """Plays for life on Mars: never builds, and otherwise moves at random."""

    def choose(self, game: SevenMinutes, offered: Offers, rng: Rng) -> Move:
        if not offered.has(BUILD):
            return offered.random(rng)
        return AGAIN.move() if offered.has(AGAIN) and rng.below(2) else PASS.move()


class Playout(Strategy[SevenMinutes]):
    """Follows either plan to the end, and values a landing by its odds instead of its luck."""

    settled: int = UNSETTLED

    def plans(self) -> int:
        return 2 if self.settled == UNSETTLED else 1

    def choose(self, game: SevenMinutes, offered: Offers, rng: Rng) -> Move:
        plan = self.plan if self.settled == UNSETTLED else self.settled
        if plan == FOR_LIFE and game.sets_built() < game.life_sets:
            # Life has to be earned first, and extra turns build faster.
            eager = offered.has(AGAIN) and not offered.has(BUILD)
            return AGAIN.move() if eager else shed(game, offered, rng)
        if (plan == FOR_LIFE) != game.lands_on_sets:
            return hoard(game, offered, rng)
        return shed(game, offered, rng)

    def worth(self, game: SevenMinutes, seat: int) -> float:
        unturned = game.deck.cards | game.landing.cards
        risky, clear = count(unturned & game.at_risk), count(unturned & ~game.at_risk)
        expected = 0.0
        for matches in range(LANDING_CARDS + 1):
            if self.settled == (CLEAN_LANDING if matches == LANDING_CARDS else FOR_LIFE):
                continue
            ways = combinations(risky, matches) * combinations(clear, LANDING_CARDS - matches)
            expected += game.worth(matches) * ways
        return expected / combinations(risky + clear, LANDING_CARDS)


def settled_on(plan: int) -> Playout:
    """A playout that follows one plan, and counts only that plan's endings."""
    playout = Playout()
    playout.settled = plan
    return playout


def combinations(things: int, chosen: int) -> float:
    ways = 1.0
    for taken in range(chosen):
        ways *= float(things - taken) / float(taken + 1)
    return ways


def shed(game: SevenMinutes, offered: Offers, rng: Rng) -> Move:
    """Gather ranks and build them whole."""
    hand = game.hands[game.turn].cards
    if offered.has(PLAN):
        unbuilt = hand & ~game.built
        wanted = unbuilt & known_elsewhere(game) or unbuilt & ~paired(hand) or unbuilt or hand
        return PLAN.move(rng.one_of(wanted))
    if offered.has(ASK):
        for seat in range(game.seats):
            if seat != game.turn and game.hands[seat].shown & game.planned:
                return ASK.move(seat)
    if offered.has(BUILD):
        return BUILD.move(first(offered.cards(BUILD)))
    if offered.has(SIZE):
        return SIZE.move(count(hand & game.building))
    if offered.has(FUND):
        faces = hand & offered.cards(FUND)
        return FUND.move(rng.one_of(faces & game.built or faces & ~paired(hand) or faces))
    if offered.has(AGAIN):
        # Another turn risks a draw, so it needs a card worth asking for.
        return AGAIN.move() if hand & ~game.built & known_elsewhere(game) else PASS.move()
    return offered.random(rng)


def hoard(game: SevenMinutes, offered: Offers, rng: Rng) -> Move:
    """Never build, and draw as often as possible, to hold every rank."""
    hand = game.hands[game.turn].cards
    if offered.has(AGAIN):
        return AGAIN.move()
    if offered.has(BUILD):
        return PASS.move()
    if offered.has(FUND):
        faces = hand & offered.cards(FUND)
        return FUND.move(rng.one_of(paired(faces) or faces & known_elsewhere(game) or faces))
    return offered.random(rng)


def known_elsewhere(game: SevenMinutes) -> Cards:
    """The ranks that everyone has seen go into another hand than the mover's."""
    shown: Cards = NO_CARDS
    for seat in range(game.seats):
        if seat != game.turn:
            shown |= game.hands[seat].shown
    return ranks_of(shown)
