"""A small, complete game to turn into your own.

Everyone gets eight cards. Each round a prize is turned up, worth its rank: 1 for an ace, up to 13
for a king. Everyone bids one card face down, and the highest bid takes the prize. But equal bids
cancel each other, and a prize that nobody takes stays for the next round. When the hands are
empty, the richest wins.

Players read the paragraph above as the rules. After each edit, run `deckwright check` on this file.
"""

from deckwright.kit import (
    CARD,
    EVERYONE,
    NO_CARDS,
    NOBODY,
    OWNER,
    About,
    Card,
    Cards,
    Choices,
    Game,
    Metric,
    Number,
    Rules,
    Switch,
    Values,
    highest,
    move,
    paired,
    rank_number,
)

ABOUT = About(
    title="Sealed Bids",
    summary="Bid high for the prize, but not the same as anyone else.",
    narrated=True,  # The game writes its own log, with `announce`.
)

# Options become `--rule players=4`, the table's form, and what `compare` and `tune` can vary.
PLAYERS = Number("players", "How many play?", default=3, low=2, high=5)
CARRY_OVER = Switch(
    "carry-over",
    "What happens to a prize that nobody takes?",
    default=True,
    on="It stays for the next round",
    off="It is discarded",
)

# `playtest` reports each metric that `measure` returns.
UPSETS = Metric("upsets", "Rounds in which the highest bids cancel each other")

HAND_SIZE = 8
WORTH = Values(rank_number)


class SealedBids(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.carries_over = CARRY_OVER.of(rules)

        # Cards lie in zones. Say who sees each, and the kit keeps the secrets, from bots too.
        self.hands = self.zone_each("hand", OWNER)
        self.bids = self.zone_each("bid", EVERYONE)
        self.winnings = self.zone_each("winnings", EVERYONE)
        self.prize = self.zone("prize", EVERYONE)
        self.discards = self.zone("discards", NOBODY)

        # Variables hold what everyone knows. `self.turn` is the seat to move.
        self.upsets = 0

    def set_up(self) -> None:
        """Deal from `self.deck`, which is already shuffled."""
        self.deck.deal(HAND_SIZE, to=self.hands)
        self.turn_up_prize()

    # A kind of move. This one takes a card, as in `bid 7H`, and everyone chooses it at once.
    # Without `together`, the seat whose turn it is moves alone, and you then change `self.turn`.
    @move("bid", CARD, "Bid a card from your hand, face down", together=True)
    def bid(self, card: Card) -> None:
        """Once all have chosen, this runs for each seat, as `self.turn`."""
        self.hands[self.turn].give(card, to=self.bids[self.turn])
        self.announce("{seat} bid {cards}.", self.turn, card)

    @bid.choices
    def biddable(self, cards: Choices) -> None:
        """Which cards may be bid, and what a player is told about the others."""
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")

    @bid.afterwards
    def finish_round(self) -> None:
        """Then this runs, once."""
        self.settle_bids()
        if self.hands[0].size > 0:
            self.turn_up_prize()
        else:
            self.end()

    def turn_up_prize(self) -> None:
        card = self.deck.draw(to=self.prize)
        self.announce("{cards} was put up as a prize.", cards=card)

    def settle_bids(self) -> None:
        # Sets of cards combine with | (either), & (both) and & ~ (without).
        bids: Cards = NO_CARDS
        for seat in range(self.seats):
            bids |= self.bids[seat].cards
        best = highest(bids & ~paired(bids))
        if best != highest(bids):
            self.upsets += 1
            self.announce("The highest bids cancelled each other.")
        for seat in range(self.seats):
            if self.bids[seat].cards == best:
                self.announce("{seat} took {cards}.", seat, self.prize.cards)
                self.prize.give(self.prize.cards, to=self.winnings[seat])
            self.bids[seat].give(self.bids[seat].cards, to=self.discards)
        if not self.carries_over:
            self.prize.give(self.prize.cards, to=self.discards)

    def score(self, seat: int) -> float:
        """The highest score wins, unless ABOUT says `lowest_wins=True`."""
        return WORTH.of(self.winnings[seat].cards)

    def measure(self) -> dict[str, float]:
        return {"upsets": self.upsets}
