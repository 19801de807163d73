"""Ways to play Seven Minutes of Terror."""

from deckwright.kit import Move, Offers, Rng, Strategy, count, first

from .seven_minutes import AGAIN, BUILD, FUND, PASS, SIZE, SevenMinutes


class Greedy(Strategy[SevenMinutes]):
    """Plays for a clean landing: builds all that it can, to leave few ranks in the hands."""

    def choose(self, game: SevenMinutes, offered: Offers, rng: Rng) -> Move:
        if offered.has(BUILD):
            return BUILD.move(first(offered.cards(BUILD)))
        if offered.has(SIZE):
            return SIZE.move(count(game.hands[game.turn].cards & game.building))
        if offered.has(AGAIN):
            return AGAIN.move()
        if offered.has(FUND):
            return offered.random_of(FUND, rng)
        return offered.random(rng)


class NeverBuild(Strategy[SevenMinutes]):
    """Plays for life on Mars: never builds, and otherwise moves at random."""

    def choose(self, game: SevenMinutes, offered: Offers, rng: Rng) -> Move:
        if not offered.has(BUILD):
            return offered.random(rng)
        return AGAIN.move() if offered.has(AGAIN) and rng.below(2) else PASS.move()
