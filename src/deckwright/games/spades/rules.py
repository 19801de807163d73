"""Spades for two pairs of partners, with nil and bags: a match, or one deal."""

from deckwright import kit
from deckwright.kit import CARD, NO_CARDS, NUMBER, SPADES, Card, Cards, Choices, move

SUMMARY = "Bid the tricks that you and your partner will take, with spades as trumps."
ABOUT = kit.About(
    "Spades", SUMMARY, "A traditional game.", narrated=True, aces_high=True, plays_for="score"
)
LENGTHS = {"match": "Until a side reaches the target, or falls to -200", "one-deal": "One deal"}
LENGTH = kit.Choice("length", "How long is a game?", LENGTHS)
TARGET = kit.Number("target", "How many points win a match?", default=500, low=100, high=1000)
MADE = kit.Metric("made", "Contracts that are made", rate=True)

NIL = 0
FLOOR = -200


class Spades(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=4)
        self.deals: kit.Deals | None = None
        if LENGTH.of(rules) == "match":
            self.deals = kit.Deals(self, plays_for="win", target=TARGET.of(rules), floor=FLOOR)
        self.hands = self.zone_each("hand")
        self.trick = kit.Trick(self, trumps=SPADES)
        self.piles = self.zone_each("taken", kit.EVERYONE)
        self.bids = self.per_seat("bid")
        self.tricks = self.per_seat("tricks")
        self.bags = self.per_seat("bags", by_side=True)
        self.points = self.per_seat("points", shown=False, by_side=True)
        self.stage = "bidding"
        self.played: Cards = NO_CARDS
        self.bidders = 0  # One bit for each seat that has bid in this deal.
        self.contracts_made = 0

    def side_of(self, seat: int) -> int:
        return seat % 2

    def set_up(self) -> None:
        self.deck.deal(13, to=self.hands)
        self.bids.fill(0)
        self.tricks.fill(0)
        self.stage, self.played, self.bidders = "bidding", NO_CARDS, 0

    @move("bid", NUMBER, "Bid the tricks that you will take, or 0 for nil", stage="bidding")
    def bid(self, tricks: int) -> None:
        self.bids[self.turn] = tricks
        self.bidders |= 1 << self.turn
        told = "{seat} bid nil." if tricks == NIL else "{seat} bid {number}."
        self.announce(told, self.turn, number=tricks)
        self.turn = self.left_of(self.turn)
        if self.has_bid(self.turn):
            self.stage = "playing"

    @bid.choices
    def biddable(self, tricks: Choices) -> None:
        tricks.between(0, 13 - self.contract(self.turn), "a side cannot bid more than 13 tricks")
        tricks.reminder("first bid")

    @move("play", CARD, "Play a card to the trick, following suit if you can", stage="playing")
    def play(self, card: Card) -> None:
        hand, trick = self.hands[self.turn], self.trick
        trick.play(card, hand)
        self.announce("{seat} played {cards}.", self.turn, card)
        self.played |= card
        self.turn = self.left_of(self.turn)
        if trick.size == 4:
            self.announce("{seat} took the trick: {cards}.", trick.winner, trick.cards)
            self.turn = trick.give_to_winner(self.piles)
            self.tricks[self.turn] += 1
            if self.played == kit.STANDARD_DECK:
                self.finish_deal()

    @play.choices
    def playable(self, cards: Choices) -> None:
        self.trick.follow_suit(cards, self.hands[self.turn])
        cards.prompt(
            f"Play a card, following {kit.suit_name(self.trick.led)} if you can."
            if self.trick.led
            else "Lead a card to the trick."
        )
        cards.prefer(~self.held_back(), "spades are not broken yet")
        cards.reminder("the bidding is over")

    def held_back(self) -> Cards:
        """What may only be led from a hand that holds nothing else."""
        return NO_CARDS if self.trick.led or self.played & SPADES else SPADES

    def has_bid(self, seat: int) -> bool:
        return self.bidders >> seat & 1 == 1

    def contract(self, seat: int) -> int:
        return self.bids[seat] + self.bids[partner_of(seat)]

    def overtricks(self, seat: int) -> int:
        """How far the seat's side is above its contract, or below it."""
        return self.tricks[seat] + self.tricks[partner_of(seat)] - self.contract(seat)

    def finish_deal(self) -> None:
        self.score_side(0)
        self.score_side(1)
        if self.deals is None or (self.deals.is_at_finish() and self.points[0] != self.points[1]):
            self.end()
        else:
            self.deals.deal_again()

    def score_side(self, seat: int) -> None:
        partner, contract, over = partner_of(seat), self.contract(seat), self.overtricks(seat)
        made = over >= 0
        points = 10 * contract + over if made else -10 * contract
        told = "made their contract: +{number}." if made else "were set: {number}."
        self.announce("{seat} and {other} " + told, seat, number=points, other=partner)
        self.contracts_made += 1 if made else 0
        for bidder in (seat, partner):
            if self.bids[bidder] == NIL:
                kept = self.tricks[bidder] == 0
                points += 100 if kept else -100
                told = "{seat} made nil: +100." if kept else "{seat} lost nil: -100."
                self.announce(told, bidder)
        self.bags[seat] += max(over, 0)
        while self.bags[seat] >= 10:
            self.bags[seat] -= 10
            points -= 100
            self.announce("{seat} and {other} reached ten bags: -100.", seat, other=partner)
        self.points[seat] += points

    def score(self, seat: int) -> float:
        return self.points[seat]

    def measure(self) -> dict[str, float]:
        deals = 1 if self.deals is None else self.deals.number
        return {"made": self.contracts_made / (2 * deals)}


def partner_of(seat: int) -> int:
    return (seat + 2) % 4
