"""Bidding in turn: pay a chip to refuse a card, or take it with all the chips that lie on it."""

from deckwright import kit
from deckwright.kit import Choices, Move, Offers, Rng, move

ABOUT = kit.About("Hot Potato", "A card counts its rank, less one for each chip.", lowest_wins=True)
WORTH = kit.Values(kit.rank_number)
CARDS = 12
CHIPS = 6


class HotPotato(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=3)
        self.prize = self.zone("prize", kit.EVERYONE)
        self.taken = self.zone_each("taken", kit.EVERYONE)
        self.chips = self.per_seat("chips")
        self.pot = 0
        self.gone = 0

    def set_up(self) -> None:
        self.chips.fill(CHIPS)
        self.deck.draw(to=self.prize)

    @move("refuse", help="Put a chip on the card")
    def refuse(self) -> None:
        self.chips[self.turn] -= 1
        self.pot += 1
        self.turn = self.left_of(self.turn)

    @refuse.choices
    def solvent(self, refuse: Choices) -> None:
        refuse.require(self.chips[self.turn] > 0, "you have no chip")

    @move("take", help="Take the card and its chips")
    def take(self) -> None:
        self.prize.give(self.prize.cards, to=self.taken[self.turn])
        self.chips[self.turn] += self.pot
        self.pot = 0
        self.gone += 1
        if self.gone == CARDS:
            self.end()
        else:
            self.deck.draw(to=self.prize)

    def score(self, seat: int) -> float:
        return WORTH.of(self.taken[seat].cards) - self.chips[seat]


REFUSE = kit.verb_of(HotPotato, "refuse")
TAKE = kit.verb_of(HotPotato, "take")


class Beginner(kit.Strategy[HotPotato]):
    """Takes a card once its chips cover half of its rank."""

    def choose(self, game: HotPotato, offered: Offers, rng: Rng) -> Move:
        if offered.has(REFUSE) and 2 * game.pot < WORTH.of(game.prize.cards):
            return REFUSE.move()
        return TAKE.move()
