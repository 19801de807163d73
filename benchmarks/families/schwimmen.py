"""Swapping: one deal of Schwimmen, also known as Thirty-One. The best hand wins."""

from deckwright import kit
from deckwright.kit import CARD, NO_SEAT, Card, Cards, Choices, Move, Offers, Rng, move

ABOUT = kit.About("Schwimmen", "Swap with the table to collect 31 in one suit.")
PLAYERS = kit.Number("players", "How many play?", default=3, low=2, high=6)
WORTH = kit.Values(lambda card: 11 if card & kit.ACES else min(kit.rank_number(card), 10))
PIQUET = kit.ACES | kit.FACE_CARDS | kit.rank(7) | kit.rank(8) | kit.rank(9) | kit.rank(10)
MOST_LAPS = 10
ENOUGH_TO_CLOSE = 26


def value(hand: Cards) -> float:
    if kit.of_a_kind(hand, 3):
        return 30.5
    red = max(WORTH.of(hand & kit.HEARTS), WORTH.of(hand & kit.DIAMONDS))
    return max(red, WORTH.of(hand & kit.CLUBS), WORTH.of(hand & kit.SPADES))


class Schwimmen(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules), cards=PIQUET)
        self.hands = self.zone_each("hand")
        self.table = self.zone("table", kit.EVERYONE)
        self.stage = "turn"
        self.taken: Card = kit.NO_CARDS
        self.closer = NO_SEAT
        self.turns = 0

    def set_up(self) -> None:
        self.deck.deal(3, to=[*self.hands, self.table])

    @move("take", CARD, "Take a card from the table", stage="turn")
    def take(self, card: Card) -> None:
        self.table.give(card, to=self.hands[self.turn])
        self.taken, self.stage = card, "give"
        self.continue_play()

    @take.choices
    def on_the_table(self, cards: Choices) -> None:
        cards.only(self.table.cards, "{card} is not on the table")

    @move("give", CARD, "Put a card in its place", stage="give")
    def give(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.table)
        self.end_turn()

    @give.choices
    def held(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")
        cards.without(self.taken, "you have just taken {card}")

    @move("swap", help="Swap all three cards", stage="turn")
    def swap(self) -> None:
        hand = self.hands[self.turn]
        held, laid = hand.cards, self.table.cards
        hand.give(held, to=self.table)
        self.table.give(laid, to=hand)
        self.end_turn()

    @move("pass", help="Keep your hand", stage="turn")
    def keep(self) -> None:
        self.end_turn()

    @move("close", help="Give everybody else one last turn", stage="turn")
    def close(self) -> None:
        self.closer = self.turn
        self.end_turn()

    @close.choices
    def still_open(self, close: Choices) -> None:
        close.require(self.closer == NO_SEAT, "somebody has closed already")

    def end_turn(self) -> None:
        self.turns += 1
        self.turn, self.stage, self.taken = self.left_of(self.turn), "turn", kit.NO_CARDS
        if self.turn == self.closer or self.turns == MOST_LAPS * self.seats:
            self.show_everything()
            self.end()

    def score(self, seat: int) -> float:
        return value(self.hands[seat].cards)


TAKE = kit.verb_of(Schwimmen, "take")
GIVE = kit.verb_of(Schwimmen, "give")
SWAP = kit.verb_of(Schwimmen, "swap")
PASS = kit.verb_of(Schwimmen, "pass")
CLOSE = kit.verb_of(Schwimmen, "close")


def least_missed(four: Cards, among: Cards) -> Card:
    best = kit.first(among)
    for card in kit.each(among):
        if value(four & ~card) > value(four & ~best):
            best = card
    return best


class Beginner(kit.Strategy[Schwimmen]):
    """Makes the best swap, and closes with a good hand that no swap improves."""

    def choose(self, game: Schwimmen, offered: Offers, rng: Rng) -> Move:
        hand = game.hands[game.turn].cards
        if offered.has(GIVE):
            return GIVE.move(least_missed(hand, offered.cards(GIVE)))
        most = value(hand)
        best = CLOSE.move() if offered.has(CLOSE) and most >= ENOUGH_TO_CLOSE else PASS.move()
        for card in kit.each(game.table.cards):
            after = value((hand | card) & ~least_missed(hand | card, hand))
            if after > most:
                most, best = after, TAKE.move(card)
        return SWAP.move() if value(game.table.cards) > most else best
