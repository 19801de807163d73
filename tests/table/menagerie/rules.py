"""Awkward cards in awkward numbers: hands of 15, and a tableau for each of five seats."""

from deckwright import kit

ABOUT = kit.About("Menagerie", "Lay out animals.")
ANIMALS = kit.Deck("cards.csv")
TASKS = kit.Deck("tasks.csv")
TURNS = kit.Number("turns", "How many turns?", 50, 1, 60)


class Menagerie(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=5, cards=ANIMALS.cards | TASKS.cards)
        self.turns_left = TURNS.of(rules)
        self.laid = 0
        self.tasks = self.stack("tasks", kit.NOBODY, cards=TASKS.cards)
        self.hands = self.zone_each("hand")
        self.tableaus = self.zone_each("tableau", kit.EVERYONE)
        self.market = self.zone("market", kit.EVERYONE)
        self.attic = self.zone("attic", kit.EVERYONE)

    def set_up(self) -> None:
        self.deck.deal(15, to=self.hands)
        for _ in range(3):
            self.deck.draw(to=self.market)

    @kit.move("lay", kit.CARD, "Lay two cards")
    def lay(self, card: kit.Card) -> None:
        self.hands[self.turn].give(card, to=self.tableaus[self.turn])
        self.laid += 1
        if self.laid % 2:
            self.continue_play()
            return
        if self.deck.size:
            self.deck.draw(to=self.hands[self.turn])
        self.turn = self.left_of(self.turn)
        self.turns_left -= 1
        if not self.turns_left:
            self.end()

    @lay.choices
    def held(self, cards: kit.Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    def score(self, seat: int) -> float:
        return self.tableaus[seat].size + seat
