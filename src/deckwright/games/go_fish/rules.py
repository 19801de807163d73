"""Go Fish: ask for ranks and collect books of four."""

from deckwright.kit import (
    EVERYONE,
    NO_CARDS,
    RANK,
    SEAT,
    About,
    Cards,
    Display,
    Game,
    Metric,
    Number,
    Rules,
    Verb,
    rank_name,
)

ABOUT = About(
    title="Go Fish",
    summary="Remember who asked for what, and collect the most books of four.",
    credit="A traditional game.",
    narrated=True,
)
PLAYERS = Number("players", "How many play?", default=3, low=2, high=6)
SEEK = Verb("seek", RANK, "Name a rank that you hold")
ASK = Verb("ask", SEAT, "Ask a player who has cards for all of that rank")
REQUESTS = Metric("requests", "Requests in a game")
SOUGHT = Display("sought", "Seeking", RANK)


class GoFish(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.hands = self.zone_each("hand")
        self.books = self.zone_each("books", EVERYONE)
        self.sought: Cards = NO_CARDS
        self.requests = 0

    def set_up(self) -> None:
        self.deck.deal(7 if self.seats == 2 else 5, to=self.hands)
        for seat in range(self.seats):
            self.lay_book(seat)

    def offer_moves(self) -> None:
        if not self.sought:
            self.offer(SEEK, self.hands[self.turn].cards)
            return
        for seat in range(self.seats):
            if self.can_be_asked(seat):
                self.offer(ASK, seat)

    def apply(self, verb: Verb, choice: int) -> None:
        if verb is SEEK:
            self.sought = choice
            self.continue_play()
            return
        goes_again = self.ask(choice)
        self.sought = NO_CARDS
        self.lay_book(self.turn)
        if not goes_again:
            self.turn = self.left_of(self.turn)
        if sum(books.size for books in self.books) == 52:
            self.end()
        else:
            self.find_asker()

    def ask(self, asked: int) -> bool:
        """Make the request, and go fishing if it fails. True if the rank turned up."""
        hand, theirs = self.hands[self.turn], self.hands[asked]
        self.requests += 1
        hand.shows_any(self.sought)  # Asking for a rank admits to holding it.
        self.announce("{seat} asked {other} for {rank}", self.turn, self.sought, other=asked)
        given = theirs.shows_all(self.sought)
        if given:
            theirs.give(given, to=hand, openly=True)
            self.announce("and got {cards}.", cards=given)
            return True
        if self.deck.size == 0:
            self.announce("and got none.")
            return False
        caught = self.deck.top_shows(self.sought)
        card = self.deck.draw(to=hand, openly=caught)
        self.announce("in vain, and fished up {cards}.", cards=card)
        return caught

    def lay_book(self, seat: int) -> None:
        book = self.hands[seat].shows_fours()
        if book:
            self.hands[seat].give(book, to=self.books[seat])
            self.announce("{seat} laid down a book of {rank}.", seat, book)

    def find_asker(self) -> None:
        """An empty hand draws a card. A seat that still has none, or nobody to ask, is skipped."""
        while True:
            hand = self.hands[self.turn]
            if hand.size == 0 and self.deck.size > 0:
                card = self.deck.draw(to=hand)
                self.announce("{seat} had no cards, and drew {cards}.", self.turn, card)
            if hand.size > 0 and any(self.can_be_asked(seat) for seat in range(self.seats)):
                return
            self.turn = self.left_of(self.turn)

    def can_be_asked(self, seat: int) -> bool:
        return seat != self.turn and self.hands[seat].size > 0

    def score(self, seat: int) -> float:
        return self.books[seat].size // 4

    def measure(self) -> dict[str, float]:
        return {"requests": self.requests}

    def why_not(self, verb: Verb, choice: int) -> str:
        if not self.sought:
            return f"you hold no {rank_name(choice)}" if verb is SEEK else "first name a rank"
        return f"ask another player who has cards for {rank_name(self.sought)}"
