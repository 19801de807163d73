"""Shedding: beat the last card or pass, and be the first with an empty hand."""

from deckwright import kit
from deckwright.kit import CARD, Card, Cards, Choices, Move, Offers, Rng, move

ABOUT = kit.About("Climb", "Beat the last card, and go out first.", lowest_wins=True)
HEIGHT = kit.Values(kit.rank_number)


class Climb(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=3)
        self.hands = self.zone_each("hand")
        self.pile = self.zone("pile", kit.EVERYONE)
        self.to_beat = 0
        self.leader = 0

    def set_up(self) -> None:
        self.deck.deal(11, to=self.hands)

    @move("play", CARD, "Play a higher card")
    def play(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.pile)
        self.to_beat, self.leader = HEIGHT.of(card), self.turn
        if self.hands[self.turn].size == 0:
            self.end()
        self.turn = self.left_of(self.turn)

    @play.choices
    def higher(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")
        cards.without(HEIGHT.at_most(self.to_beat), "{card} is too low")

    @move("pass", help="Pass")
    def decline(self) -> None:
        self.turn = self.left_of(self.turn)
        if self.turn == self.leader:
            self.to_beat = 0

    @decline.choices
    def following(self, decline: Choices) -> None:
        decline.require(self.to_beat > 0, "you have the lead")

    def score(self, seat: int) -> float:
        return self.hands[seat].size


PLAY = kit.verb_of(Climb, "play")
PASS = kit.verb_of(Climb, "pass")


class Beginner(kit.Strategy[Climb]):
    """Always plays the lowest card that it can."""

    def choose(self, game: Climb, offered: Offers, rng: Rng) -> Move:
        cards: Cards = offered.cards(PLAY)
        return PLAY.move(kit.lowest(cards)) if cards else PASS.move()
