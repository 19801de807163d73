"""Drawing and discarding: a small Gin Rummy, in which melds stay in the hand."""

from deckwright import kit
from deckwright.kit import CARD, Card, Cards, Choices, Move, Offers, Rng, move

ABOUT = kit.About("Short Gin", "Make sets and runs, and knock with little left over.")
WORTH = kit.Values(lambda card: min(kit.rank_number(card), 10))
MOST_TO_KNOCK = 10
MOST_TURNS = 40
UNDERCUT = 10


def above(cards: Cards) -> Cards:
    return (cards & ~kit.KINGS) << 1


def below(cards: Cards) -> Cards:
    return (cards & ~kit.ACES) >> 1


def loose(hand: Cards) -> Cards:
    """What is left when the runs have been taken out, and then the sets."""
    middles = hand & above(hand) & below(hand)
    rest = hand & ~(middles | above(middles) | below(middles))
    return rest & ~kit.of_a_kind(rest, 3)


class ShortGin(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2)
        self.hands = self.zone_each("hand")
        self.pile = self.stack("pile", kit.EVERYONE)
        self.points = self.per_seat("points")
        self.stage = "draw"
        self.turns = 0

    def set_up(self) -> None:
        self.deck.deal(7, to=self.hands)
        self.deck.draw(to=self.pile)

    @move("draw", help="Draw from the deck", stage="draw")
    def draw(self) -> None:
        self.deck.draw(to=self.hands[self.turn])
        self.stage = "discard"

    @move("take", help="Take the top of the pile", stage="draw")
    def take(self) -> None:
        self.pile.draw(to=self.hands[self.turn])
        self.stage = "discard"

    @move("discard", CARD, "Discard a card", stage="discard")
    def discard(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.pile)
        self.stage = "knock"

    @discard.choices
    def held(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    @move("knock", help="End the game", stage="knock")
    def knock(self) -> None:
        self.count_up(self.turn)

    @knock.choices
    def low_enough(self, knock: Choices) -> None:
        knock.require(self.left_over(self.turn) <= MOST_TO_KNOCK, "too much is left over")

    @move("pass", help="Play on", stage="knock")
    def play_on(self) -> None:
        self.turns += 1
        self.turn, self.stage = self.left_of(self.turn), "draw"
        if self.turns == MOST_TURNS or self.deck.size == 0:
            self.count_up(kit.NO_SEAT)

    def left_over(self, seat: int) -> int:
        return WORTH.of(loose(self.hands[seat].cards))

    def count_up(self, knocker: int) -> None:
        self.show_everything()
        for seat in range(2):
            lead = self.left_over(1 - seat) - self.left_over(seat)
            if lead >= 0:
                self.points[seat] = lead + (UNDERCUT if knocker == 1 - seat else 0)
        self.end()

    def score(self, seat: int) -> float:
        return self.points[seat]


DRAW = kit.verb_of(ShortGin, "draw")
TAKE = kit.verb_of(ShortGin, "take")
DISCARD = kit.verb_of(ShortGin, "discard")
KNOCK = kit.verb_of(ShortGin, "knock")


class Beginner(kit.Strategy[ShortGin]):
    """Takes a card that melds, throws its highest card with no partner, and knocks at once."""

    def choose(self, game: ShortGin, offered: Offers, rng: Rng) -> Move:
        hand = game.hands[game.turn].cards
        if offered.has(DRAW):
            top = game.pile.top
            return DRAW.move() if loose(hand | top) & top else TAKE.move()
        if offered.has(DISCARD):
            spare = loose(hand) or hand
            alone = spare & ~(kit.paired(spare) | above(spare) | below(spare))
            return DISCARD.move(kit.highest(alone or spare))
        return KNOCK.move() if offered.has(KNOCK) else offered.nth(0)
