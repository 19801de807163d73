"""Crazy Eights: match the rank or the suit, and be first to empty your hand."""

from deckwright.kit import (
    CARD,
    EVERYONE,
    NO_CARDS,
    STANDARD_DECK,
    SUIT,
    About,
    Card,
    Cards,
    Display,
    Game,
    Number,
    Rules,
    Values,
    Verb,
    card_name,
    rank,
    rank_number,
    ranks_of,
    suit_name,
    suits_of,
)

ABOUT = About(
    title="Crazy Eights",
    summary="Match the rank or the suit, save an eight for a rainy day, and go out first.",
    credit="A traditional game.",
    outcomes={"gone-out": "A player went out.", "blocked": "Everyone passed with nothing to draw."},
    lowest_wins=True,
    narrated=True,
)
PLAYERS = Number("players", "How many play?", default=3, low=2, high=6)
DRAWS = Number("draws", "How many cards must be drawn before passing?", default=1, low=1, high=5)
RESHUFFLES = Number(
    "reshuffles", "How often do discards refill the deck?", default=1, low=0, high=3
)
PLAY = Verb("play", CARD, "Play a card of the same rank or suit, or an eight")
CALL = Verb("call", SUIT, "Call the suit that follows your eight")
DRAW = Verb("draw", help="Draw a card")
PASS = Verb("pass", help="Pass")
FOLLOW = Display("suit", "Suit to follow", SUIT)

EIGHTS = rank(8)
PENALTY = Values(lambda card: 50 if card & EIGHTS else min(rank_number(card), 10))


class CrazyEights(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.most_draws = DRAWS.of(rules)
        self.reshuffles_left = RESHUFFLES.of(rules)
        self.hands = self.zone_each("hand")
        self.pile = self.stack("pile", EVERYONE)
        self.suit: Cards = NO_CARDS
        self.draws = 0
        self.idle_passes = 0

    def set_up(self) -> None:
        self.deck.deal(7 if self.seats == 2 else 5, to=self.hands)
        self.suit = suits_of(self.deck.draw(to=self.pile))
        self.announce("The pile began with {cards}.", cards=self.pile.top)

    def offer_moves(self) -> None:
        if not self.suit:
            self.offer(CALL, STANDARD_DECK)
            return
        self.offer(
            PLAY, self.hands[self.turn].cards & (self.suit | ranks_of(self.pile.top) | EIGHTS)
        )
        self.offer(DRAW if self.may_draw() else PASS)

    def apply(self, verb: Verb, choice: int) -> None:
        self.idle_passes = self.idle_passes + 1 if verb is PASS and self.draws == 0 else 0
        if verb is PLAY:
            self.play(choice)
        elif verb is CALL:
            self.announce("{seat} called {suit}.", self.turn, choice)
            self.suit = choice
            self.next_turn()
        elif verb is DRAW:
            self.draw()
        else:
            self.announce("{seat} passed.", self.turn)
            self.next_turn()

    def play(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.pile)
        self.announce("{seat} played {cards}.", self.turn, card)
        self.suit = suits_of(card)
        if self.hands[self.turn].size == 0:
            self.show_everything()
            self.end("gone-out")
        elif card & EIGHTS:
            self.suit = NO_CARDS
            self.continue_play()
        else:
            self.next_turn()

    def may_draw(self) -> bool:
        can_refill = self.reshuffles_left > 0 and self.pile.size > 1
        return self.draws < self.most_draws and (self.deck.size > 0 or can_refill)

    def draw(self) -> None:
        if self.deck.size == 0:
            self.pile.give(self.pile.cards & ~self.pile.top, to=self.deck)
            self.deck.shuffle()
            self.reshuffles_left -= 1
            self.announce("The discards were shuffled into a new deck.")
        self.draws += 1
        self.announce("{seat} drew {cards}.", self.turn, self.deck.draw(to=self.hands[self.turn]))

    def next_turn(self) -> None:
        self.turn, self.draws = self.left_of(self.turn), 0
        if self.idle_passes == self.seats:
            self.show_everything()
            self.end("blocked")

    def score(self, seat: int) -> float:
        return PENALTY.of(self.hands[seat].cards)

    def why_not(self, verb: Verb, choice: int) -> str:
        if not self.suit or verb is CALL:
            return "a suit is called after an eight, and only then"
        if verb is not PLAY:
            return "draw before you pass" if self.may_draw() else "you cannot draw any more"
        if not choice & self.hands[self.turn].cards:
            return f"{card_name(choice)} is not in your hand"
        return f"play {suit_name(self.suit)}, the rank of {card_name(self.pile.top)}, or an eight"
