"""A draft for five: hands of 15 that go round, and a stall each. One stall gets ahead."""

from deckwright import kit

ABOUT = kit.About("Stalls", "Draft a stall.")
NAMES = ["Ox", "Spice Merchant", "Lighthouse Keeper's Daughter", *(f"Rug {n}" for n in range(12))]
DECK = kit.Deck(
    [{"name": name, "count": 6, "cost": n, "points": n - 2} for n, name in enumerate(NAMES)]
)


class Stalls(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=5, cards=DECK.cards)
        self.hands = self.zone_each("hand")
        self.stalls = self.zone_each("stall", kit.EVERYONE)

    def set_up(self):
        self.deck.deal(15, to=self.hands)

    @kit.move("pick", kit.CARD, "Pick a card", together=True)
    def pick(self, card):
        self.hands[self.turn].give(card, to=self.stalls[self.turn])

    @pick.choices
    def held(self, cards):
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    @pick.afterwards
    def pass_on(self):
        self.pass_left(self.hands)
        if self.hands[0].size == 14:
            self.deck.draw(to=self.stalls[2])
        elif self.hands[0].size == 9:
            self.end()

    def score(self, seat):
        return self.stalls[seat].size
