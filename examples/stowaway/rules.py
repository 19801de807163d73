"""A deduction game. It shows a list with copies and pictures, and cards that have effects."""

from deckwright import kit
from deckwright.kit import CARD, NO_CARDS, SEAT, Card, Choices, move

ABOUT = kit.About(
    title="Stowaway", summary="Work out which animal hides in the hold, and be the first to say so."
)
PLAYERS = kit.Number("players", "How many play?", default=3, low=2, high=4)
ACCUSED = kit.Display("accused", "Accused", CARD)
CAUGHT = kit.Metric("caught", "Voyages on which the stowaway is named", rate=True)

DECK = kit.Deck("cards.csv")
REWARD = DECK.values("reward")
MOUSE = DECK.named("Mouse")
CRAB = DECK.named("Crab")
GULL = DECK.named("Gull")
CAT = DECK.named("Cat")
OWL = DECK.named("Owl")


class Stowaway(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules), cards=DECK.cards)
        self.deals = kit.Deals(self, length=2 * self.seats)
        self.hands = self.zone_each("hand")
        self.searched = self.zone_each("searched", kit.OWNER)
        self.hold = self.zone("hold", kit.NOBODY)
        self.sent = self.zone("sent", kit.EVERYONE)
        self.rewards = self.per_seat("rewards", shown=False)
        self.accused: list[Card] = [NO_CARDS] * self.seats
        self.stage = "searching"
        self.caught = 0

    def set_up(self) -> None:
        self.deck.draw(to=self.hold)
        self.deck.deal(3, to=self.hands)
        self.accused = [NO_CARDS] * self.seats

    @move("send", CARD, "Send an animal to search", stage="searching")
    def send(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.sent)
        if card & GULL:
            self.stage = "calling"
        elif card & CAT:
            self.stage = "visiting"
        else:
            if card & MOUSE:
                self.deck.give(self.deck.top_cards(1), to=self.hands[self.turn])
            elif card & CRAB:
                self.deck.give(self.deck.top_cards(2), to=self.searched[self.turn])
            elif card & OWL:
                self.deck.peek(self.turn, self.deck.top_cards(4))
            self.next_turn()

    @send.choices
    def held(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    @move("call", CARD, "Call an animal, which the others must show", stage="calling")
    def call(self, card: Card) -> None:
        for seat in range(self.seats):
            if seat != self.turn:
                self.hands[seat].shows_all(DECK.copies(card))
        self.next_turn()

    @move("visit", SEAT, "Look at another player's hand", stage="visiting")
    def visit(self, seat: int) -> None:
        self.hands[seat].peek(self.turn, self.hands[seat].cards)
        self.next_turn()

    @visit.choices
    def others(self, seats: Choices) -> None:
        seats.without(self.turn, "you know your own hand")

    @move("accuse", CARD, "Name the stowaway, and stop searching", stage="searching")
    def accuse(self, card: Card) -> None:
        self.accused[self.turn] = card
        if all(self.accused):
            self.open_the_hold()
        else:
            self.next_turn()

    @accuse.choices
    def unclaimed(self, cards: Choices) -> None:
        cards.require(self.sent.size >= 2 * self.seats, "everyone must first send two animals")
        for taken in self.accused:
            cards.without(DECK.copies(taken), "{card} has been accused already")

    def next_turn(self) -> None:
        self.stage, self.turn = "searching", self.left_of(self.turn)
        while self.accused[self.turn]:
            self.turn = self.left_of(self.turn)

    def open_the_hold(self) -> None:
        self.hold.show()
        reward = REWARD.of(self.hold.cards)
        for seat in range(self.seats):
            if DECK.copies(self.accused[seat]) & self.hold.cards:
                self.rewards[seat] += reward
                self.caught += 1
                self.announce("{seat} caught the stowaway, for {number}.", seat, number=reward)
        if self.deals.is_at_finish():
            self.end()
        else:
            self.deals.deal_again()

    def score(self, seat: int) -> float:
        return self.rewards[seat]

    def measure(self) -> dict[str, float]:
        return {"caught": self.caught / self.deals.number}
