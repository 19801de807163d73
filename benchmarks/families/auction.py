"""Bidding: twelve cards are sold one by one, for sealed bids from a fixed number of coins."""

from deckwright import kit
from deckwright.kit import NO_SEAT, NUMBER, Choices, Move, Offers, Rng, move

ABOUT = kit.About("Auction", "Buy the most points with 24 coins.")
WORTH = kit.Values(kit.rank_number)
LOTS = 12
COINS = 24
MEAN_WORTH = 7


class Auction(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=3)
        self.lot = self.zone("lot", kit.EVERYONE)
        self.bought = self.zone_each("bought", kit.EVERYONE)
        self.coins = self.per_seat("coins")
        self.bids = self.per_seat("bid")
        self.sold = 0

    def set_up(self) -> None:
        self.coins.fill(COINS)
        self.deck.draw(to=self.lot)

    @move("bid", NUMBER, "Bid for the card", together=True)
    def bid(self, coins: int) -> None:
        self.bids[self.turn] = coins

    @bid.choices
    def affordable(self, coins: Choices) -> None:
        coins.between(0, self.coins[self.turn], "you do not have {number} coins")

    @bid.afterwards
    def sell(self) -> None:
        buyer = NO_SEAT
        # The seat that wins a tie moves round the table.
        for place in range(self.seats):
            seat = (self.sold + place) % self.seats
            if buyer == NO_SEAT or self.bids[seat] > self.bids[buyer]:
                buyer = seat
        self.coins[buyer] -= self.bids[buyer]
        self.lot.give(self.lot.cards, to=self.bought[buyer])
        self.sold += 1
        if self.sold == LOTS:
            self.end()
        else:
            self.deck.draw(to=self.lot)

    def score(self, seat: int) -> float:
        return WORTH.of(self.bought[seat].cards)


BID = kit.verb_of(Auction, "bid")


class Beginner(kit.Strategy[Auction]):
    """Bids the card's share of all the coins that are left."""

    def choose(self, game: Auction, offered: Offers, rng: Rng) -> Move:
        worth = WORTH.of(game.lot.cards)
        to_sell = worth + MEAN_WORTH * (LOTS - game.sold - 1)
        return BID.move(min(sum(game.coins) * worth // to_sell, game.coins[game.turn]))
