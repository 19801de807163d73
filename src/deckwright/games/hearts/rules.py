"""Hearts: one deal, with passing."""

from deckwright.kit import (
    CARD,
    EVERYONE,
    HEARTS,
    NO_CARDS,
    STANDARD_DECK,
    SUIT,
    About,
    Card,
    Cards,
    Choice,
    Display,
    Game,
    Metric,
    Rules,
    Verb,
    card_name,
    card_named,
    count,
    highest,
    suit_name,
    suits_of,
)

ABOUT = About(
    title="Hearts",
    summary="Dodge the hearts and the queen of spades, or take them all.",
    credit="A traditional game.",
    lowest_wins=True,
    narrated=True,
    aces_high=True,
)
DIRECTIONS = {"left": "To the left", "across": "Across", "right": "To the right", "none": "Nowhere"}
PASSING = Choice("passing", "Where does each player pass three cards?", DIRECTIONS)
PASS = Verb("pass", CARD, "Choose three cards to pass")
PLAY = Verb("play", CARD, "Play a card to the trick, following suit if you can")
MOON = Metric("moon", "Deals in which one player takes all 26 points", rate=True)
LED = Display("led", "Suit led", SUIT)

TWO_OF_CLUBS = card_named("2C")
QUEEN_OF_SPADES = card_named("QS")
PENALTIES = HEARTS | QUEEN_OF_SPADES


class Hearts(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(seats=4)
        self.distance = ("none", "left", "across", "right").index(PASSING.of(rules))
        self.hands = self.zone_each("hand")
        self.passes = self.zone_each("passing")
        self.tricks = self.zone_each("trick", EVERYONE)
        self.piles = self.zone_each("taken", EVERYONE)
        self.played: Cards = NO_CARDS
        self.trick: Cards = NO_CARDS
        self.led: Cards = NO_CARDS
        self.winning = 0
        # A seat plays from `required` if it can, else from `allowed` if it can, else anything.
        self.required: Cards = NO_CARDS
        self.allowed: Cards = NO_CARDS

    def set_up(self) -> None:
        self.deck.deal(13, to=self.hands)
        if self.distance == 0:
            self.begin_play()

    def offer_moves(self) -> None:
        hand = self.hands[self.turn].cards
        if self.required:
            self.offer(PLAY, hand & self.required or hand & self.allowed or hand)
        else:
            self.offer(PASS, hand)

    def apply(self, verb: Verb, choice: int) -> None:
        if verb is PLAY:
            self.play(choice)
        else:
            self.pass_card(choice)

    def pass_card(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.passes[self.turn])
        if self.passes[self.turn].size < 3:
            self.continue_play()
        elif self.turn < 3:
            self.turn += 1
        else:
            for seat, passed in enumerate(self.passes):
                other = (seat + self.distance) % 4
                self.announce("{seat} passed {cards} to {other}.", seat, passed.cards, other=other)
                passed.give(passed.cards, to=self.hands[other])
            self.begin_play()

    def begin_play(self) -> None:
        self.required = TWO_OF_CLUBS
        for seat, hand in enumerate(self.hands):
            if hand.shows_first(TWO_OF_CLUBS):
                self.turn = seat

    def play(self, card: Card) -> None:
        hand = self.hands[self.turn]
        if not card & self.required:
            hand.shows_any(self.required if card & self.allowed else self.required | self.allowed)
        hand.give(card, to=self.tricks[self.turn])
        self.announce("{seat} played {cards}.", self.turn, card)
        self.played |= card
        self.trick |= card
        if not self.led:
            self.led = self.required = suits_of(card)
            self.allowed = STANDARD_DECK & ~PENALTIES if card == TWO_OF_CLUBS else STANDARD_DECK
        if card == highest(self.trick & self.led, aces_high=True):
            self.winning = self.turn
        self.turn = self.left_of(self.turn)
        if count(self.trick) == 4:
            self.take_trick()

    def take_trick(self) -> None:
        self.turn = self.winning
        for played in self.tricks:
            played.give(played.cards, to=self.piles[self.turn])
        self.announce("{seat} took the trick: {cards}.", self.turn, self.trick)
        self.trick, self.led, self.allowed = NO_CARDS, NO_CARDS, STANDARD_DECK
        self.required = STANDARD_DECK if self.played & PENALTIES else STANDARD_DECK & ~HEARTS
        if self.played == STANDARD_DECK:
            self.end()

    def score(self, seat: int) -> float:
        taken = self.piles[seat].cards
        if self.moon_is_shot():
            return 0 if taken & PENALTIES else 26
        return count(taken & HEARTS) + 13 * count(taken & QUEEN_OF_SPADES)

    def moon_is_shot(self) -> bool:
        return any(pile.cards & PENALTIES == PENALTIES for pile in self.piles)

    def measure(self) -> dict[str, float]:
        return {"moon": self.moon_is_shot()}

    def why_not(self, verb: Verb, choice: int) -> str:
        hand = self.hands[self.turn].cards
        if not choice & hand:
            return f"{card_name(choice)} is not in your hand"
        if verb is PASS or not self.required:
            return "the passing is over" if verb is PASS else "first pass three cards"
        if not self.led:
            return "hearts are not broken yet" if self.played else "the 2 of clubs leads first"
        if hand & self.led:
            return f"you hold {suit_name(self.led)}, so you must follow suit"
        return "no points may be played to the first trick"
