"""A quick match for two. Whoever plays last in one deal plays first in the next."""

from deckwright import kit

ABOUT = kit.About("Rounds", "Show one card in each deal.")
DEALS = kit.Number("length", "How many deals are played?", default=3, low=1, high=6000)


class Rounds(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.deals = kit.Deals(self)
        self.length = DEALS.of(rules)
        self.hands = self.zone_each("hand")
        self.shown = self.zone_each("shown", kit.EVERYONE)
        self.points = self.per_seat("points")

    def set_up(self):
        self.deck.deal(2, to=self.hands)

    @kit.move("show", kit.CARD, "Show a card")
    def show(self, card):
        self.hands[self.turn].give(card, to=self.shown[self.turn])
        if card & kit.HEARTS:
            self.points[self.turn] += 1
        if self.turn != self.deals.dealer:
            self.turn = self.left_of(self.turn)
        elif self.deals.number == self.length:
            self.end()
        else:
            self.deals.deal_again()

    @show.choices
    def held(self, cards):
        cards.only(self.hands[self.turn].cards, "that card is not in your hand")

    def score(self, seat):
        return self.points[seat]
