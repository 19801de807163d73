"""Pressing your luck: turn up cards until you stop, or a rank comes twice."""

from deckwright import kit
from deckwright.kit import Move, Offers, Rng, move

ABOUT = kit.About("One More", "Bank your cards before a rank comes twice.")
WORTH = kit.Values(lambda card: min(kit.rank_number(card), 10))
TURNS_EACH = 5
ENOUGH = 22


class OneMore(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=3)
        self.line = self.zone("line", kit.EVERYONE)
        self.used = self.zone("used", kit.EVERYONE)
        self.points = self.per_seat("points")
        self.turns = 0

    def set_up(self) -> None:
        self.turn_up()

    @move("more", help="Turn up another card")
    def more(self) -> None:
        self.turn_up()
        if kit.paired(self.line.cards):
            self.end_turn()

    @move("bank", help="Score the line")
    def bank(self) -> None:
        self.points[self.turn] += WORTH.of(self.line.cards)
        self.end_turn()

    def turn_up(self) -> None:
        if self.deck.size == 0:
            self.used.give(self.used.cards, to=self.deck)
            self.deck.shuffle()
        self.deck.draw(to=self.line)

    def end_turn(self) -> None:
        self.line.give(self.line.cards, to=self.used)
        self.turns += 1
        self.turn = self.left_of(self.turn)
        if self.turns == TURNS_EACH * self.seats:
            self.end()
        else:
            self.turn_up()

    def score(self, seat: int) -> float:
        return self.points[seat]


MORE = kit.verb_of(OneMore, "more")
BANK = kit.verb_of(OneMore, "bank")


class Beginner(kit.Strategy[OneMore]):
    """Banks as soon as the line is worth enough."""

    def choose(self, game: OneMore, offered: Offers, rng: Rng) -> Move:
        return BANK.move() if WORTH.of(game.line.cards) >= ENOUGH else MORE.move()
