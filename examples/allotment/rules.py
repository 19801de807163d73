"""A draft of 108 cards. It shows a spreadsheet's columns, and choices that are made together."""

from deckwright import kit
from deckwright.kit import CARD, Card, Cards, Choices, move

ABOUT = kit.About(
    title="Allotment", summary="Draft a garden, and leave enough rain in the sky to water it."
)
PLAYERS = kit.Number("players", "How many play?", default=4, low=2, high=5)
SEASON = kit.Display("season", "Season", kit.NUMBER)
WILTED = kit.Metric("wilted", "Plants that wilt in a game, for each player")

DECK = kit.Deck("cards.csv")
POINTS = DECK.values("points")
THIRST = DECK.values("thirst")
WATER = DECK.values("water")
RAIN = DECK.values("rain")
ROOTS = DECK.where(type="root")
LEAVES = DECK.where(type="leaf")
FRUIT = DECK.where(type="fruit")
FLOWERS = DECK.where(type="flower")
BUTTS = DECK.named("Water Butt")
BEEHIVES = DECK.named("Beehive")
SCARECROWS = DECK.named("Scarecrow")

SEASONS = 3
HAND_SIZE = 7


def harvest(plot: Cards) -> int:
    points = POINTS.of(plot)
    points += 2 * kit.count(plot & BEEHIVES) * kit.count(plot & FLOWERS)
    points += 2 * kit.count(plot & SCARECROWS) * kit.count(plot & ROOTS)
    if plot & ROOTS and plot & LEAVES and plot & FRUIT and plot & FLOWERS:
        points += 5
    return points


class Allotment(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules), cards=DECK.cards)
        self.hands = self.zone_each("hand")
        self.plots = self.zone_each("plot", kit.EVERYONE)
        self.sky = self.zone("sky", kit.EVERYONE)
        self.compost = self.stack("compost", kit.EVERYONE)
        self.points = self.per_seat("points", shown=False)
        self.season = 1
        self.wilted = 0

    def set_up(self) -> None:
        self.deck.deal(HAND_SIZE, to=self.hands)

    @move("plant", CARD, "Pick a card for your plot", together=True)
    def plant(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.plots[self.turn])

    @plant.choices
    def held(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    @plant.afterwards
    def pass_hands(self) -> None:
        if self.hands[0].size == 1:
            self.end_season()
        elif self.season == 2:
            self.pass_right(self.hands)
        else:
            self.pass_left(self.hands)

    def end_season(self) -> None:
        self.sky.give(self.sky.cards, to=self.compost)
        for hand in self.hands:
            hand.give(hand.cards, to=self.sky)
        wettest = RAIN.highest(self.sky.cards)
        rain = RAIN.of(wettest | RAIN.highest(self.sky.cards & ~wettest))
        self.announce("The rain gave every plot {number} water.", number=rain)
        for seat in range(self.seats):
            self.water_and_score(seat, rain)
        if self.season == SEASONS:
            self.end()
            return
        for plot in self.plots:
            plot.give(plot.cards & ~BUTTS, to=self.compost)
        self.season += 1
        self.deck.deal(HAND_SIZE, to=self.hands)

    def water_and_score(self, seat: int, rain: int) -> None:
        plot = self.plots[seat]
        while THIRST.of(plot.cards) > rain + WATER.of(plot.cards):
            thirstiest = THIRST.highest(plot.cards)
            plot.give(thirstiest, to=self.compost)
            self.announce("{cards} wilted in {seat's} plot.", seat, thirstiest)
            self.wilted += 1
        self.points[seat] += harvest(plot.cards)
        self.announce("{seat} harvested {number}.", seat, number=harvest(plot.cards))

    def score(self, seat: int) -> float:
        return self.points[seat]

    def measure(self) -> dict[str, float]:
        return {"wilted": self.wilted / self.seats}
