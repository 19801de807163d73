"""A trick-taking game. It shows a deck that is made in code, with suits of its own."""

from deckwright import kit
from deckwright.kit import CARD, NO_CARDS, Card, Cards, Choices, move

ABOUT = kit.About(
    title="Weathervane", summary="High cards take the trick, and low cards pick the next trumps."
)
PLAYERS = kit.Number("players", "How many play?", default=4, low=3, high=4)
VANE = kit.Display("trumps", "Trumps", kit.SUIT)
TRUMPED = kit.Metric("trumped", "Tricks that a trump takes from another suit", rate=True)

COLOURS = {"Gusts": "#23867a", "Clouds": "#6b5ca5", "Suns": "#c7730d", "Snows": "#2b6fc2"}
BONUSES = {3: 2, 6: -3}
TEXTS = {3: "A kite: 2 points to whoever takes it.", 6: "A crow: costs 3 to whoever takes it."}
DECK = kit.Deck(
    [
        {
            "rank": rank,
            "suit": suit,
            "colour": colour,
            "bonus": BONUSES.get(rank),
            "text": TEXTS.get(rank),
        }
        for suit, colour in COLOURS.items()
        for rank in range(1, 10)
    ]
)
RANK = DECK.values("rank")
BONUS = DECK.values("bonus")


class Weathervane(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules), cards=DECK.cards)
        self.deals = kit.Deals(self, length=self.seats)
        self.trick = kit.Trick(self)
        self.hands = self.zone_each("hand")
        self.taken = self.zone_each("taken", kit.EVERYONE)
        self.points = self.per_seat("points", shown=False)
        self.trumps: Cards = NO_CARDS
        self.lowest: Card = NO_CARDS
        self.tricks = 0
        self.trumped = 0

    def set_up(self) -> None:
        self.deck.deal(self.deck.size // self.seats, to=self.hands)
        self.turn_vane(NO_CARDS)

    @move("play", CARD, "Play a card to the trick")
    def play(self, card: Card) -> None:
        self.trick.play(card, self.hands[self.turn])
        if not self.lowest or RANK.of(card) <= RANK.of(self.lowest):
            self.lowest = card
        if self.trick.size < self.seats:
            self.turn = self.left_of(self.turn)
        else:
            self.finish_trick()

    @play.choices
    def playable(self, cards: Choices) -> None:
        self.trick.follow_suit(cards, self.hands[self.turn])

    def finish_trick(self) -> None:
        self.tricks += 1
        self.trumped += 0 if self.trick.best & self.trick.led else 1
        self.points[self.trick.winner] += 1 + BONUS.of(self.trick.cards)
        self.turn = self.trick.give_to_winner(self.taken)
        if self.hands[self.turn].size > 0:
            self.announce("The vane turned to {suit}.", cards=self.lowest)
            self.turn_vane(self.trick.suit_of(self.lowest))
        elif not self.deals.is_at_finish():
            self.deals.deal_again()
        else:
            self.end()

    def turn_vane(self, trumps: Cards) -> None:
        self.trumps, self.lowest = trumps, NO_CARDS
        self.trick.set_trumps(trumps)

    def score(self, seat: int) -> float:
        return self.points[seat]

    def measure(self) -> dict[str, float]:
        return {"trumped": self.trumped / self.tricks}
