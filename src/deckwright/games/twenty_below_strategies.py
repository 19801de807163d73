"""Ways to play Twenty Below."""

from deckwright.kit import Move, Offers, Rng, Strategy

from .twenty_below import CORE, PASS, PAY, TAKE, WARM, WORTH, TwentyBelow


class Greedy(Strategy[TwentyBelow]):
    """A fixed yardstick, never to be tuned: the dearest target, and never a thaw from the hand."""

    def choose(self, game: TwentyBelow, offered: Offers, rng: Rng) -> Move:
        if offered.has(TAKE):
            return TAKE.move(WORTH.highest(offered.cards(TAKE)))
        if offered.has(PAY):
            cards = offered.cards(PAY)
            free = cards & WARM & game.board.face_up if game.keeps_warm_payment else 0
            return PAY.move(WORTH.highest(free or cards & ~WARM or cards))
        if offered.has(CORE):
            return CORE.move(WORTH.lowest(offered.cards(CORE)))
        return PASS.move()
