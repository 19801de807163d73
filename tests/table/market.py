"""A designer's game with a grid, a counter, two ways to play a card, and a fault."""

from deckwright.kit import CARD, EVERYONE, Game, Verb, card_name

TAKE = Verb("take", CARD, "Take a face-up card")
DUMP = Verb("dump", CARD, "Dump a face-up card")
BREAK = Verb("break", help="Run into a fault")


class Market(Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.hands = self.zone_each("hand")
        self.market = self.row("market", [[0, 1], [2, None]])
        self.bin = self.zone("bin", EVERYONE)
        self.takes = self.per_seat("takes")

    def set_up(self):
        self.deck.deal(3, to=[self.market])
        self.market.turn_up()

    def offer_moves(self):
        self.offer(TAKE, self.market.face_up)
        self.offer(DUMP, self.market.face_up)
        self.offer(BREAK)

    def apply(self, verb, choice):
        if verb is BREAK:
            raise ValueError(f"the secret is {card_name(self.deck.top)}")
        self.takes[self.turn] += verb is TAKE
        self.market.give(choice, to=self.hands[self.turn] if verb is TAKE else self.bin)
        self.end()

    def score(self, seat):
        return self.takes[seat]
