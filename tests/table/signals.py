"""A short match for two pairs, with no look and with every kind of zone."""

from deckwright import kit


class Signals(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=4, cards=kit.STANDARD_DECK | kit.JOKERS)
        self.deals = kit.Deals(self)
        self.hands = self.zone_each("grip", kit.SIDE)
        self.brows = self.zone_each("brow", kit.OTHERS)
        self.cellars = [self.row("cellar", [[0, 1]], kit.NOBODY, seat) for seat in range(4)]
        self.points = self.per_seat("points", by_side=True)

    def side_of(self, seat):
        return seat % 2

    def set_up(self):
        self.deck.deal(2, to=self.hands)
        self.deck.deal(1, to=self.brows)
        self.deck.deal(2, to=self.cellars)
        for seat, cellar in enumerate(self.cellars):
            cellar.peek(seat, cellar.at(0))

    @kit.move("bury", kit.CARD, "Put a card under the deck")
    def bury(self, card):
        self.deck.put_under(card, self.hands[self.turn], openly=True)
        self.points[self.turn] += 2 - self.turn % 2
        self.turn = self.left_of(self.turn)
        if self.hands[self.turn].size == 0:
            if self.deals.number == 2:
                self.end()
            else:
                self.deals.deal_again()

    @bury.choices
    def buriable(self, cards):
        cards.only(self.hands[self.turn].cards, "{card} is not yours")

    def score(self, seat):
        return self.points[seat]
