"""Leduc poker, the small game on which programs that bluff are tested.

Two players each put in one chip and get one card, from two jacks, two queens and two kings. They
bet, a shared card is turned up, and they bet again. A raise is two chips in the first round and
four in the second, and each round has at most two. A card that pairs the shared one wins the pot,
or else the higher card does.
"""

from deckwright import kit
from deckwright.kit import Choices, move

ABOUT = kit.About(
    title="Leduc Poker",
    summary="One card each, one shared, and two rounds of betting.",
    credit="Devised by Finnegan Southey and others, at the University of Alberta, in 2005.",
    plays_for="score",
)
MOST_RAISES = 2


class Leduc(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2, cards=kit.FACE_CARDS & (kit.HEARTS | kit.SPADES))
        self.hands = self.zone_each("hand")
        self.shared = self.zone("shared", kit.EVERYONE)
        self.staked = self.per_seat("staked")
        self.raises = 0
        self.has_opened = False
        self.winner: int = kit.NO_SEAT

    def set_up(self) -> None:
        self.deck.deal(1, to=self.hands)
        self.staked.fill(1)

    @move("fold", help="Give up the pot")
    def fold(self) -> None:
        self.winner = 1 - self.turn
        self.end()

    @fold.choices
    def foldable(self, choices: Choices) -> None:
        choices.require(self.staked[0] != self.staked[1], "there is no bet to meet, so call")

    @move("call", help="Match the other's stake, or check if the stakes are level")
    def call(self) -> None:
        self.staked[self.turn] = self.staked[1 - self.turn]
        if not self.has_opened:
            self.has_opened, self.turn = True, 1 - self.turn
        elif self.shared.size == 0:
            self.deck.draw(to=self.shared)
            self.raises, self.has_opened, self.turn = 0, False, 0
        else:
            self.show_down()

    @move("raise", help="Match the other's stake, and add to it")
    def raise_stake(self) -> None:
        self.staked[self.turn] = self.staked[1 - self.turn] + (4 if self.shared.size else 2)
        self.raises, self.has_opened, self.turn = self.raises + 1, True, 1 - self.turn

    @raise_stake.choices
    def raisable(self, choices: Choices) -> None:
        choices.require(self.raises < MOST_RAISES, "a round has only two raises")

    def show_down(self) -> None:
        for hand in self.hands:
            hand.show()
        if self.strength(0) != self.strength(1):
            self.winner = 0 if self.strength(0) > self.strength(1) else 1
        self.end()

    def strength(self, seat: int) -> int:
        card = self.hands[seat].cards
        return kit.rank_number(card) + (13 if kit.paired(card | self.shared.cards) else 0)

    def score(self, seat: int) -> float:
        """The chips won or lost."""
        if self.winner == kit.NO_SEAT:
            return 0
        return self.staked[1 - seat] if seat == self.winner else -self.staked[seat]
