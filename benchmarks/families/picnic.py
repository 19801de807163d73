"""Drafting: keep a card and pass the rest, with a deck of its own."""

from deckwright import kit
from deckwright.kit import CARD, Card, Cards, Choices, Move, Offers, Rng, move

ABOUT = kit.About("Picnic", "Draft the best basket.")
DECK = kit.Deck(
    [
        {"name": "Apple", "count": 8, "points": 2},
        {"name": "Pie", "count": 6, "points": 4},
        {"name": "Cake", "count": 3, "points": 6},
        {"name": "Bread", "count": 10, "points": 1},
        {"name": "Cheese", "count": 8, "points": 0},
        {"name": "Berry", "count": 12, "points": 0},
        {"name": "Cup", "count": 8, "points": 0},
        {"name": "Wasp", "count": 5, "points": -2},
    ]
)
POINTS = DECK.values("points")
BREAD = DECK.named("Bread")
CHEESE = DECK.named("Cheese")
BERRIES = DECK.named("Berry")
CUPS = DECK.named("Cup")
HAND_SIZE = 7
ROUNDS = 2


def basket_points(basket: Cards) -> int:
    """Bread with cheese is worth 6 more, a pair of cups 7, and each berry more than the last."""
    sandwiches = min(kit.count(basket & BREAD), kit.count(basket & CHEESE))
    berries, pairs = kit.count(basket & BERRIES), kit.count(basket & CUPS) // 2
    return POINTS.of(basket) + 6 * sandwiches + 7 * pairs + berries * (berries + 1) // 2


class Picnic(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=4, cards=DECK.cards)
        self.hands = self.zone_each("hand")
        self.baskets = self.zone_each("basket", kit.EVERYONE)
        self.round = 1

    def set_up(self) -> None:
        self.deck.deal(HAND_SIZE, to=self.hands)

    @move("keep", CARD, "Keep a card", together=True)
    def keep(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.baskets[self.turn])

    @keep.choices
    def held(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    @keep.afterwards
    def pass_hands(self) -> None:
        if self.hands[0].size:
            self.pass_left(self.hands)
        elif self.round == ROUNDS:
            self.end()
        else:
            self.round += 1
            self.deck.deal(HAND_SIZE, to=self.hands)

    def score(self, seat: int) -> float:
        return basket_points(self.baskets[seat].cards)


KEEP = kit.verb_of(Picnic, "keep")


class Beginner(kit.Strategy[Picnic]):
    """Keeps the card that adds most to its basket now."""

    def choose(self, game: Picnic, offered: Offers, rng: Rng) -> Move:
        basket, best = game.baskets[game.turn].cards, rng.one_of(offered.cards(KEEP))
        for card in kit.each(offered.cards(KEEP)):
            if basket_points(basket | card) > basket_points(basket | best):
                best = card
        return KEEP.move(best)
