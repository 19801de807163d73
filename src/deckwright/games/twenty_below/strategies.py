"""Ways to play Twenty Below."""

from deckwright.kit import (
    DIAMONDS,
    HEARTS,
    NO_CARDS,
    Card,
    Cards,
    Move,
    Offers,
    Rng,
    Strategy,
    count,
    each,
    verb_of,
)

from .rules import WARM, WORTH, TwentyBelow

THAW = verb_of(TwentyBelow, "thaw")
TAKE = verb_of(TwentyBelow, "take")
PAY = verb_of(TwentyBelow, "pay")
CORE = verb_of(TwentyBelow, "core")
PASS = verb_of(TwentyBelow, "pass")

# A capture must gain this much to be worth a warm card from the hand.
LEAST_GAIN = 3
# And this much when every capture uses up a card, while there is more to thaw than to pay with.
LEAST_EARLY_GAIN = 6


class Greedy(Strategy[TwentyBelow]):
    """A fixed yardstick, never to be tuned: the dearest target, and never a thaw from the hand."""

    def choose(self, game: TwentyBelow, offered: Offers, rng: Rng) -> Move:
        if offered.has(TAKE):
            return TAKE.move(WORTH.highest(offered.cards(TAKE)))
        if offered.has(PAY):
            cards = offered.cards(PAY)
            free = cards & WARM & game.board.face_up if game.keeps_warm_payment else NO_CARDS
            return PAY.move(WORTH.highest(free or cards & ~WARM or cards))
        if offered.has(CORE):
            return CORE.move(WORTH.lowest(offered.cards(CORE)))
        return PASS.move()


class Playout(Strategy[TwentyBelow]):
    """Thrifty play: the board pays before the hand does, and a warm card is kept for the core."""

    def choose(self, game: TwentyBelow, offered: Offers, rng: Rng) -> Move:
        if offered.has(TAKE):
            cards = offered.cards(TAKE)
            scarce = game.pays_hand_first
            target = sparing_target(game, cards) if scarce else thrifty_target(game, cards)
            return TAKE.move(target) if target else PASS.move()
        if offered.has(PAY):
            return PAY.move(thrifty_payment(game, offered.cards(PAY)))
        if offered.has(CORE):
            price = WORTH.lowest(offered.cards(CORE))
            return CORE.move(price) if game.wins_whole_core or WORTH.of(price) < 9 else PASS.move()
        warm = offered.cards(THAW)
        if count(warm) < 2 or not game.wins_whole_core:
            return PASS.move()
        card = last_thaw(warm, game.board.face_down)
        if game.turn == self.seat:
            card = card or well_timed_thaw(warm, game.board.face_down)
        elif rng.below(2):
            # Some opponents grab the core when they can, and some never think of it.
            card = NO_CARDS
        return THAW.move(card) if card else PASS.move()


def thrifty_target(game: TwentyBelow, targets: Cards) -> Card:
    """The dearest target that costs no points, or else one that gains enough, or NO_CARDS."""
    hand = game.hands[game.turn].cards
    costless = game.board.face_up | hand & ~WARM
    spare_warmth = hand & WARM if count(hand & WARM) > 1 else NO_CARDS
    at_a_cost: Card = NO_CARDS
    while targets:
        target = WORTH.highest(targets)
        targets &= ~target
        if WORTH.can_make(WORTH.of(target), costless & ~target):
            return target
        for card in each(spare_warmth if not at_a_cost else NO_CARDS):
            gain = WORTH.of(target) - WORTH.of(card)
            if gain >= LEAST_GAIN and WORTH.can_make(gain, costless & ~target):
                at_a_cost = target
    return at_a_cost


def sparing_target(game: TwentyBelow, targets: Cards) -> Card:
    """The target that gains most after the hand card that starts its payment, or NO_CARDS."""
    hand = game.hands[game.turn].cards
    costless = game.board.face_up | hand & ~WARM
    best: Card = NO_CARDS
    most = LEAST_EARLY_GAIN - 1 if game.board.face_down > 3 * count(hand & ~WARM) else 0
    for target in each(targets):
        for card in each(hand):
            rest = WORTH.of(target) - WORTH.of(card)
            gain = rest if card & WARM else WORTH.of(target)
            if gain > most and WORTH.can_make(rest, costless & ~(target | card)):
                best, most = target, gain
    return best


def thrifty_payment(game: TwentyBelow, legal: Cards) -> Card:
    spendable = game.spendable()
    board, cold = spendable & game.board.face_up, spendable & ~WARM
    # Warm board cards are free if they stay, and if not are better captured than spent.
    cheapest = board & WARM if game.keeps_warm_payment else board & ~WARM
    cards = (
        legal & WORTH.parts_of(game.owed, cheapest)
        or legal & WORTH.parts_of(game.owed, board if game.keeps_warm_payment else cold)
        or legal & WORTH.parts_of(game.owed, board | cold)
    )
    if cards:
        return WORTH.highest(cards)
    from_hand = legal & WARM & ~board
    for card in each(from_hand):
        if WORTH.can_make(game.owed - WORTH.of(card), board | cold):
            cards |= card
    return WORTH.lowest(cards or from_hand)


def last_thaw(warm: Cards, frozen: int) -> Card:
    """The cheapest card that thaws all that is left, and so brings the first offer of the core."""
    return WORTH.lowest(warm if frozen == 1 else warm & DIAMONDS if frozen == 2 else NO_CARDS)


def well_timed_thaw(warm: Cards, frozen: int) -> Card:
    """A round thaws about seven cards, so leaving seven or eight aims the last at oneself."""
    diamond, heart = WORTH.lowest(warm & DIAMONDS), WORTH.lowest(warm & HEARTS)
    dearest = 10 if frozen in (9, 10) else 6 if frozen == 3 else 3 if frozen in (11, 17) else 0
    if diamond and WORTH.of(diamond) <= dearest:
        return diamond
    return heart if WORTH.of(heart) <= 2 and frozen in (8, 9, 16, 17) else NO_CARDS
