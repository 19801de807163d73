"""Crazy Eights: match the rank or the suit, and be first to empty your hand."""

from enum import Enum

from deckwright import kit
from deckwright.kit import NO_CARDS, Card, Cards, Choices, card_name, move, suit_name

ABOUT = kit.About(
    title="Crazy Eights",
    summary="Match the rank or the suit, save an eight for a rainy day, and go out first.",
    credit="A traditional game.",
    outcomes={"gone-out": "A player went out.", "blocked": "Everyone passed with nothing to draw."},
    lowest_wins=True,
    narrated=True,
)
PLAYERS = kit.Number("players", "How many play?", default=3, low=2, high=6)
DRAWS = kit.Number("draws", "How many cards must be drawn before passing?", 1, low=1, high=5)
RESHUFFLES = kit.Number("reshuffles", "How often do discards refill the deck?", 1, low=0, high=3)
FOLLOW = kit.Display("suit", "Suit to follow", kit.SUIT)

EIGHTS = kit.rank(8)
PENALTY = kit.Values(lambda card: 50 if card & EIGHTS else min(kit.rank_number(card), 10))
AFTER_AN_EIGHT = "a suit is called after an eight, and only then"


class Stage(Enum):
    PLAYING = "playing"
    CALLING = "calling"


class CrazyEights(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.most_draws = DRAWS.of(rules)
        self.reshuffles_left = RESHUFFLES.of(rules)
        self.hands = self.zone_each("hand")
        self.pile = self.stack("pile", kit.EVERYONE)
        self.stage = Stage.PLAYING
        self.suit: Cards = NO_CARDS
        self.draws = 0
        self.idle_passes = 0

    def set_up(self) -> None:
        self.deck.deal(7 if self.seats == 2 else 5, to=self.hands)
        self.suit = kit.suits_of(self.deck.draw(to=self.pile))
        self.announce("The pile began with {cards}.", cards=self.pile.top)

    @move(
        "play", kit.CARD, "Play a card of the same rank or suit, or an eight", stage=Stage.PLAYING
    )
    def play(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.pile)
        self.announce("{seat} played {cards}.", self.turn, card)
        self.suit, self.idle_passes = kit.suits_of(card), 0
        if self.hands[self.turn].size == 0:
            self.show_everything()
            self.end("gone-out")
        elif card & EIGHTS:
            self.suit, self.stage = NO_CARDS, Stage.CALLING
            self.continue_play()
        else:
            self.next_turn()

    @play.choices
    def matching(self, cards: Choices) -> None:
        top = self.pile.top
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")
        cards.only(
            self.suit | kit.ranks_of(top) | EIGHTS,
            f"play {suit_name(self.suit)}, the rank of {card_name(top)}, or an eight",
        )

    @move(
        "call",
        kit.SUIT,
        "Call the suit that follows your eight",
        stage=Stage.CALLING,
        not_now=AFTER_AN_EIGHT,
    )
    def call(self, suit: Cards) -> None:
        self.announce("{seat} called {suit}.", self.turn, suit)
        self.suit, self.stage = suit, Stage.PLAYING
        self.next_turn()

    @call.choices
    def any_suit(self, suits: Choices) -> None:
        suits.reminder("first call the suit that follows your eight")

    @move("draw", help="Draw a card", stage=Stage.PLAYING)
    def draw(self) -> None:
        if self.deck.size == 0:
            self.pile.give(self.pile.cards & ~self.pile.top, to=self.deck)
            self.deck.shuffle()
            self.reshuffles_left -= 1
            self.announce("The discards were shuffled into a new deck.")
        self.draws, self.idle_passes = self.draws + 1, 0
        self.announce("{seat} drew {cards}.", self.turn, self.deck.draw(to=self.hands[self.turn]))

    @draw.choices
    def drawing(self, draw: Choices) -> None:
        draw.require(self.may_draw(), "you cannot draw any more")

    @move("pass", help="Pass", stage=Stage.PLAYING)
    def pass_turn(self) -> None:
        self.idle_passes = self.idle_passes + 1 if self.draws == 0 else 0
        self.announce("{seat} passed.", self.turn)
        self.next_turn()

    @pass_turn.choices
    def passing(self, turn: Choices) -> None:
        turn.require(not self.may_draw(), "draw before you pass")

    def may_draw(self) -> bool:
        can_refill = self.reshuffles_left > 0 and self.pile.size > 1
        return self.draws < self.most_draws and (self.deck.size > 0 or can_refill)

    def next_turn(self) -> None:
        self.turn, self.draws = self.left_of(self.turn), 0
        if self.idle_passes == self.seats:
            self.show_everything()
            self.end("blocked")

    def score(self, seat: int) -> float:
        return PENALTY.of(self.hands[seat].cards)
