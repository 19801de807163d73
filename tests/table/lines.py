"""Cards that are only numbers, in four lines of five."""

from deckwright import kit

ABOUT = kit.About("Lines", "Keep a number.")
DECK = kit.Deck([{"name": str(n), "number": n, "thorns": n % 3} for n in range(1, 61)])


class Lines(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=5, cards=DECK.cards)
        self.hands = self.zone_each("hand")
        self.kept = self.zone_each("kept", kit.EVERYONE)
        self.lines = [self.zone(f"line {letter}", kit.EVERYONE) for letter in "ABCD"]

    def set_up(self):
        self.deck.deal(6, to=self.hands)
        self.deck.deal(5, to=self.lines)

    @kit.move("keep", kit.CARD, "Keep a card")
    def keep(self, card):
        self.hands[self.turn].give(card, to=self.kept[self.turn])
        self.end()

    @keep.choices
    def held(self, cards):
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    def score(self, seat):
        return self.kept[seat].size
