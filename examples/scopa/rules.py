"""Scopa for two sides. It shows a short deck, sums, a play of several steps, and partners."""

from deckwright import kit
from deckwright.kit import CARD, DIAMONDS, NO_SEAT, Card, Cards, Choices, move

ABOUT = kit.About(
    title="Scopa",
    summary="Capture cards by matching or adding, and sweep the table clean.",
    credit="A traditional Italian game.",
)
PLAYERS = kit.Choice("players", "How many play?", {"4": "Two pairs of partners", "2": "Two"})
TARGET = kit.Number("target", "How many points win?", default=11, low=1, high=21)
LOOK = kit.Look(
    goal=lambda sight: f"Capture cards, diamonds and sevens, to reach {sight.rules['target']}.",
    roles={"played": "played"},
    sort="rank",
    scoring_cards=DIAMONDS | kit.rank(7),
)

FORTY_CARDS = kit.STANDARD_DECK & ~(kit.rank(8) | kit.rank(9) | kit.rank(10))
SETTEBELLO = kit.card_named("7D")
# Jack, queen and king follow straight on from the seven.
VALUE = kit.Values(lambda card: kit.rank_number(card) - (3 if card & kit.FACE_CARDS else 0))
PRIMES = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12}
PRIME = kit.Values(lambda card: PRIMES.get(kit.rank_number(card), 10))


class Scopa(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=int(PLAYERS.of(rules)), cards=FORTY_CARDS)
        self.deals = kit.Deals(self, target=TARGET.of(rules))
        self.hands = self.zone_each("hand")
        self.table = self.zone("table", kit.EVERYONE)
        self.played = self.zone_each("played", kit.EVERYONE)
        self.piles = self.zone_each("pile", kit.EVERYONE)
        self.sweeps = self.per_seat("sweeps", by_side=True)
        self.points = self.per_seat("points", shown=False, by_side=True)
        self.stage = "playing"
        self.owed = 0  # What the cards that are still to be taken must add up to.
        self.last_taker = NO_SEAT

    def side_of(self, seat: int) -> int:
        return seat % 2

    def set_up(self) -> None:
        self.deck.deal(4, to=[self.table])
        while kit.count(self.table.cards & kit.KINGS) >= 3:
            self.table.give(self.table.cards, to=self.deck)
            self.deck.shuffle()
            self.deck.deal(4, to=[self.table])
        self.deck.deal(3, to=self.hands)
        self.sweeps.fill(0)

    @move("play", CARD, "Play a card, which captures if it can", stage="playing")
    def play(self, card: Card) -> None:
        if VALUE.can_make(VALUE.of(card), self.table.cards):
            self.hands[self.turn].give(card, to=self.played[self.turn])
            self.stage, self.owed = "taking", VALUE.of(card)
            self.go_on_taking()
        else:
            self.hands[self.turn].give(card, to=self.table)
            self.next_turn()

    @play.choices
    def playable(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    @move("take", CARD, "Choose a card to capture", stage="taking", not_now="first play a card")
    def take(self, cards: Cards) -> None:
        self.table.give(cards, to=self.piles[self.turn])
        self.owed -= VALUE.of(cards)
        self.go_on_taking()

    @take.choices
    def takeable(self, cards: Choices) -> None:
        cards.only(self.table.cards, "{card} is not on the table")
        cards.prefer(self.same_rank(), "a card of the same rank must be taken before any sum")
        cards.only(self.parts(), "{card} is not part of a sum that fits")
        cards.reminder("first finish your capture")

    def same_rank(self) -> Cards:
        return self.table.cards & kit.ranks_of(self.played[self.turn].cards)

    def parts(self) -> Cards:
        return VALUE.parts_of(self.owed, self.table.cards)

    def go_on_taking(self) -> None:
        """The player is only asked where there is more than one way to capture."""
        cards = self.same_rank() or self.parts()
        if self.owed == 0:
            self.finish_capture()
        elif VALUE.of(cards) == self.owed:
            self.take(cards)
        else:
            self.continue_play()

    def finish_capture(self) -> None:
        played = self.played[self.turn]
        played.give(played.cards, to=self.piles[self.turn])
        self.stage, self.last_taker = "playing", self.turn
        is_last_play = self.deck.size == 0 and self.hands_are_empty()
        if self.table.size == 0 and not is_last_play:
            self.sweeps[self.turn] += 1
            self.announce("Scopa! {seat} swept the table.", self.turn)
        self.next_turn()

    def hands_are_empty(self) -> bool:
        return all(hand.size == 0 for hand in self.hands)

    def next_turn(self) -> None:
        self.turn = self.left_of(self.turn)
        if self.hands_are_empty() and self.deck.size > 0:
            self.deck.deal(3, to=self.hands)
        elif self.hands_are_empty():
            self.finish_deal()

    def finish_deal(self) -> None:
        self.table.give(self.table.cards, to=self.piles[self.last_taker])
        ours, theirs = self.captured(0), self.captured(1)
        self.award("the most cards", kit.count(ours), kit.count(theirs))
        self.award("the most diamonds", kit.count(ours & DIAMONDS), kit.count(theirs & DIAMONDS))
        self.add_points(0 if ours & SETTEBELLO else 1, 1, "the seven of diamonds")
        self.award("the best prime", prime(ours), prime(theirs))
        for side in (0, 1):
            if self.sweeps[side]:
                self.add_points(side, self.sweeps[side], "sweeping the table")
        if self.points[0] != self.points[1] and self.deals.is_at_finish():
            self.end()
        else:
            self.deals.deal_again()

    def captured(self, side: int) -> Cards:
        cards = kit.NO_CARDS
        for pile in self.piles[side::2]:
            cards |= pile.cards
        return cards

    def award(self, prize: str, ours: int, theirs: int) -> None:
        if ours == theirs:
            self.announce(f"Nobody scored for {prize}, with {ours} each.")
        else:
            margin = f"{max(ours, theirs)} to {min(ours, theirs)}"
            self.add_points(0 if ours > theirs else 1, 1, f"{prize}, {margin}")

    def add_points(self, side: int, points: int, reason: str) -> None:
        self.points[side] += points
        who = "{seat}" if self.seats == 2 else "{seat} and {other}"
        self.announce(f"{who} scored {points} for {reason}.", side, other=(side + 2) % self.seats)

    def score(self, seat: int) -> float:
        return self.points[seat]


def prime(cards: Cards) -> int:
    """The best card of each suit, added up. Without all four suits there is no prime."""
    total = 0
    for suit in (kit.CLUBS, DIAMONDS, kit.HEARTS, kit.SPADES):
        if not cards & suit:
            return 0
        total += PRIME.of(PRIME.highest(cards & suit))
    return total
