"""Tricks: one deal of partnership Whist, with the dealer's last card as trumps."""

from deckwright import kit
from deckwright.kit import CARD, Card, Cards, Choices, Move, Offers, Rng, move

ABOUT = kit.About("Whist", "Take more tricks than the other side.")


class Whist(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=4)
        self.hands = self.zone_each("hand")
        self.won = self.zone_each("won", kit.EVERYONE)
        self.trick = kit.Trick(self)
        self.tricks = self.per_seat("tricks", by_side=True)

    def side_of(self, seat: int) -> int:
        return seat % 2

    def set_up(self) -> None:
        self.deck.deal(12, to=self.hands)
        self.deck.deal(1, to=self.hands[:3])
        self.trick.set_trumps(kit.suits_of(self.deck.draw(to=self.hands[3], openly=True)))

    @move("play", CARD, "Play a card")
    def play(self, card: Card) -> None:
        self.trick.play(card, self.hands[self.turn])
        if self.trick.size < self.seats:
            self.turn = self.left_of(self.turn)
            return
        self.turn = self.trick.give_to_winner(self.won)
        self.tricks[self.turn] += 1
        if self.hands[0].size == 0:
            self.end()

    @play.choices
    def following(self, cards: Choices) -> None:
        self.trick.follow_suit(cards, self.hands[self.turn])

    def score(self, seat: int) -> float:
        return self.tricks[seat]


PLAY = kit.verb_of(Whist, "play")


def cheapest(cards: Cards, trumps: Cards) -> Card:
    return kit.lowest(cards & ~trumps or cards, aces_high=True)


class Beginner(kit.Strategy[Whist]):
    """Leads an ace or else low, and wins as cheaply as it can unless its partner is winning."""

    def choose(self, game: Whist, offered: Offers, rng: Rng) -> Move:
        cards, trick = offered.cards(PLAY), game.trick
        if not trick.led:
            return PLAY.move(kit.first(cards & kit.ACES) or cheapest(cards, trick.trumps))
        if game.side_of(trick.winner) != game.side_of(game.turn):
            cards = trick.beating(cards) or cards
        return PLAY.move(cheapest(cards, trick.trumps))
