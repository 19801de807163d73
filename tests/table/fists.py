"""Sealed bids for a card, paid with chips that only their owner sees."""

from deckwright import kit

ABOUT = kit.About("Fists", "Bid for the cards, all at once.")
CHIPS = (9, 9, 9)
LOTS = 2


class Fists(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.deals = kit.Deals(self)
        self.lot = self.zone("lot", kit.EVERYONE)
        self.chips = self.per_seat("chips", seen_by=kit.OWNER)
        self.won = self.per_seat("won")
        self.bids = [0, 0, 0]

    def set_up(self):
        self.deck.deal(1, to=[self.lot])
        for seat in range(3 if self.deals.number == 1 else 0):
            self.chips[seat] = CHIPS[seat]

    @kit.move("bid", kit.NUMBER, "Bid for the card", together=True)
    def bid(self, chips):
        self.bids[self.turn] = chips
        self.chips[self.turn] -= chips

    @bid.choices
    def affordable(self, bids):
        bids.between(0, min(4, self.chips[self.turn]), "you cannot bid {number}")

    @bid.afterwards
    def award(self):
        self.won[self.bids.index(max(self.bids))] += 1
        if self.deals.number == LOTS:
            self.end()
        else:
            self.deals.deal_again()

    def score(self, seat):
        return 5 * self.won[seat] + self.chips[seat]
