"""Go Fish: ask for ranks and collect books of four."""

from deckwright import kit
from deckwright.kit import NO_CARDS, Cards, Choices, move

SUMMARY = "Remember who asked for what, and collect the most books of four."
ABOUT = kit.About("Go Fish", SUMMARY, credit="A traditional game.", narrated=True)
PLAYERS = kit.Number("players", "How many play?", default=3, low=2, high=6)
REQUESTS = kit.Metric("requests", "Requests in a game")
SOUGHT = kit.Display("sought", "Seeking", kit.RANK)


class GoFish(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.hands = self.zone_each("hand")
        self.books = self.zone_each("books", kit.EVERYONE)
        self.stage = "seeking"
        self.sought: Cards = NO_CARDS
        self.requests = 0

    def set_up(self) -> None:
        self.deck.deal(7 if self.seats == 2 else 5, to=self.hands)
        for seat in range(self.seats):
            self.lay_book(seat)

    @move("seek", kit.RANK, "Name a rank that you hold", stage="seeking")
    def seek(self, rank: Cards) -> None:
        self.sought, self.stage = rank, "asking"
        self.continue_play()

    @seek.choices
    def held_ranks(self, ranks: Choices) -> None:
        ranks.only(self.hands[self.turn].cards, "you hold no {rank}")
        ranks.reminder("first name a rank")

    @move("ask", kit.SEAT, "Ask a player who has cards for all of that rank", stage="asking")
    def ask(self, asked: int) -> None:
        goes_again = self.request(self.hands[self.turn], asked)
        self.sought, self.stage, self.requests = NO_CARDS, "seeking", self.requests + 1
        self.lay_book(self.turn)
        self.turn = self.turn if goes_again else self.left_of(self.turn)
        if self.deck.size == 0 and all(hand.size == 0 for hand in self.hands):
            self.end()
            return
        # An empty hand draws a card. A seat that still has none, or nobody to ask, is skipped.
        while True:
            hand = self.hands[self.turn]
            if hand.size == 0 and self.deck.size > 0:
                card = self.deck.draw(to=hand)
                self.announce("{seat} had no cards, and drew {cards}.", self.turn, card)
            if hand.size > 0 and any(other.size > 0 and other is not hand for other in self.hands):
                return
            self.turn = self.left_of(self.turn)

    @ask.choices
    def askable(self, seats: Choices) -> None:
        seats.without(self.turn, "ask another player, not yourself")
        for hand in self.hands:
            if hand.size == 0:
                seats.without(hand.owner, "{seat} has no cards")
        seats.reminder(f"ask another player who has cards for {kit.rank_name(self.sought)}")

    def request(self, hand: kit.Zone, asked: int) -> bool:
        """Ask, and go fishing if that fails. True if the rank turned up."""
        hand.shows_any(self.sought)  # Asking for a rank admits to holding it.
        self.announce("{seat} asked {other} for {rank}", self.turn, self.sought, other=asked)
        given = self.hands[asked].shows_all(self.sought)
        if given or self.deck.size == 0:
            self.hands[asked].give(given, to=hand, openly=True)
            self.announce("and got {cards}." if given else "and got none.", cards=given)
            return given != NO_CARDS
        caught = self.deck.top_shows(self.sought)
        self.announce("in vain, and fished up {cards}.", cards=self.deck.draw(hand, openly=caught))
        return caught

    def lay_book(self, seat: int) -> None:
        if book := self.hands[seat].shows_of_a_kind(4):
            self.hands[seat].give(book, to=self.books[seat])
            self.announce("{seat} laid down a book of {rank}.", seat, book)

    def score(self, seat: int) -> float:
        return self.books[seat].size // 4

    def measure(self) -> dict[str, float]:
        return {"requests": self.requests}
