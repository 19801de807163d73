"""Hearts, with passing: one deal, or a match to 100."""

from enum import Enum

from deckwright import kit
from deckwright.kit import CARD, HEARTS, NO_CARDS, STANDARD_DECK, Card, Cards, Choices, move

ABOUT = kit.About(
    title="Hearts",
    summary="Dodge the hearts and the queen of spades, or take them all.",
    credit="A traditional game.",
    lowest_wins=True,
    narrated=True,
    aces_high=True,
    plays_for="score",
)
DIRECTIONS = {"left": "To the left", "across": "Across", "right": "To the right", "none": "Nowhere"}
PASSING = kit.Choice("passing", "Where does each player pass three cards?", DIRECTIONS)
LENGTH = kit.Choice(
    "length",
    "How long is a game?",
    {"one-deal": "One deal", "to-100": "Until somebody has 100 points, with the pass moving on"},
)
MOON = kit.Metric("moon", "Deals in which one player takes all 26 points", rate=True)
LED = kit.Display("led", "Suit led", kit.SUIT)

TWO_OF_CLUBS = kit.card_named("2C")
QUEEN_OF_SPADES = kit.card_named("QS")
PENALTIES = HEARTS | QUEEN_OF_SPADES
QUEENS_POINTS = 13
ALL_POINTS = 26
# By how many seats to the left a pass goes, the one that follows it: left, right, across, none.
NEXT_DISTANCE = (1, 3, 0, 2)
WAYS = ("nowhere", "to the left", "across", "to the right")


class Stage(Enum):
    PASSING = "passing"
    PLAYING = "playing"
    SCORED = "scored"


class Hearts(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=4)
        self.distance = ("none", "left", "across", "right").index(PASSING.of(rules))
        self.never_passes = self.distance == 0
        is_match = LENGTH.of(rules) == "to-100"
        self.deals = kit.Deals(self, plays_for="win", target=100) if is_match else None
        self.hands = self.zone_each("hand")
        self.passes = self.zone_each("passing")
        self.trick = kit.Trick(self)
        self.piles = self.zone_each("taken", kit.EVERYONE)
        self.earlier_points = self.per_seat("earlier points", shown=False)
        self.stage = Stage.PASSING
        self.played: Cards = NO_CARDS
        # What may now be played only from a hand that holds nothing else.
        self.last_resorts: Cards = NO_CARDS
        # The points taken in this deal, for as long as one seat has them all; and its peak.
        self.unshared = self.most_unshared = 0
        self.moons = 0

    @property
    def led(self) -> Cards:
        return self.trick.led

    def set_up(self) -> None:
        self.deck.deal(13, to=self.hands)
        self.stage, self.played = Stage.PASSING, NO_CARDS
        self.unshared = self.most_unshared = 0
        if self.distance == 0:
            self.begin_play()

    @move(
        "pass",
        CARD,
        "Choose three cards to pass",
        stage=Stage.PASSING,
        not_now="the passing is over",
        any_order=True,
    )
    def pass_card(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.passes[self.turn])
        if self.passes[self.turn].size < 3:
            self.continue_play()
            return
        self.turn = self.left_of(self.turn)
        if self.passes[self.turn].size == 3:
            for seat, passed in enumerate(self.passes):
                other = (seat + self.distance) % 4
                self.announce("{seat} passed {cards} to {other}.", seat, passed.cards, other=other)
                passed.give(passed.cards, to=self.hands[other])
            self.begin_play()

    @pass_card.choices
    def passable(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")
        cards.prompt(f"Choose three cards to pass {WAYS[self.distance]}.")
        cards.reminder("first pass three cards")

    def begin_play(self) -> None:
        self.stage, self.last_resorts = Stage.PLAYING, HEARTS
        for seat, hand in enumerate(self.hands):
            if hand.shows_first(TWO_OF_CLUBS):
                self.turn = seat

    @move("play", CARD, "Play a card to the trick, following suit if you can", stage=Stage.PLAYING)
    def play(self, card: Card) -> None:
        hand, trick = self.hands[self.turn], self.trick
        trick.play(card, hand)
        self.announce("{seat} played {cards}.", self.turn, card)
        self.played |= card
        self.turn = self.left_of(self.turn)
        self.last_resorts = PENALTIES if trick.cards & TWO_OF_CLUBS else NO_CARDS
        if trick.size == 4:
            self.announce("{seat} took the trick: {cards}.", trick.winner, trick.cards)
            taken = trick.cards
            self.turn = trick.give_to_winner(self.piles)
            if taken & PENALTIES:
                pile = self.piles[self.turn].cards
                self.unshared = 0 if self.played & PENALTIES & ~pile else points_in(pile)
                self.most_unshared = max(self.most_unshared, self.unshared)
            self.last_resorts = NO_CARDS if self.played & PENALTIES else HEARTS
            if self.played == STANDARD_DECK:
                self.finish_deal()

    @play.choices
    def playable(self, cards: Choices) -> None:
        self.trick.follow_suit(cards, self.hands[self.turn])
        cards.prompt(
            f"Play a card, following {kit.suit_name(self.trick.led)} if you can."
            if self.trick.led
            else "Lead a card to the trick."
        )
        if not self.played:
            cards.only(TWO_OF_CLUBS, "the 2 of clubs leads first")
        cards.prefer(
            ~self.last_resorts,
            "no points may be played to the first trick"
            if self.led
            else "hearts are not broken yet",
        )

    def finish_deal(self) -> None:
        deals = self.deals
        self.moons += 1 if self.moon_is_shot() else 0
        if deals is None or deals.is_at_finish():
            self.end()
            return
        for seat in range(4):
            self.earlier_points[seat] += self.points(seat)
        self.stage = Stage.SCORED
        self.distance = 0 if self.never_passes else NEXT_DISTANCE[self.distance]
        deals.deal_again()

    def points(self, seat: int) -> int:
        taken = self.piles[seat].cards & PENALTIES
        if not taken:
            return ALL_POINTS if self.moon_is_shot() else 0
        return 0 if taken == PENALTIES else points_in(taken)

    def score(self, seat: int) -> float:
        return self.earlier_points[seat] + (0 if self.stage is Stage.SCORED else self.points(seat))

    def moon_is_shot(self) -> bool:
        return self.unshared == ALL_POINTS

    def measure(self) -> dict[str, float]:
        return {"moon": self.moons / (1 if self.deals is None else self.deals.number)}


def points_in(cards: Cards) -> int:
    hearts = kit.count(cards & HEARTS)
    return hearts + QUEENS_POINTS if cards & QUEEN_OF_SPADES else hearts
