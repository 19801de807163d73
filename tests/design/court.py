"""A game of one-card hands and cards with effects, each of which a test may write another way."""

from textwrap import indent

FRAME = """\
from deckwright import kit

COUNTS = dict(Guard=5, Priest=2, Baron=2, Maid=2, Prince=2, King=1, Countess=1, Princess=1)
COUNTS |= {counts}
DECK = kit.Deck(
    [dict(name=name, count=n, value=value) for value, (name, n) in enumerate(COUNTS.items(), 1)]
)
VALUE = DECK.values("value")
GUARD, PRIEST, BARON = DECK.named("Guard"), DECK.named("Priest"), DECK.named("Baron")
PRINCE, KING = DECK.named("Prince"), DECK.named("King")
COUNTESS, PRINCESS = DECK.named("Countess"), DECK.named("Princess")

class Court(kit.Game):
    def __init__(self, rules):
        super().__init__(seats={seats}, cards=DECK.cards)
        self.hands = self.zone_each("hand")
        self.played = self.zone_each("played", kit.EVERYONE)
        self.aside = self.zone("aside", kit.NOBODY)
        self.out = [False] * self.seats
        self.stage, self.target, self.last = "playing", 0, kit.NO_CARDS

    def set_up(self):
        self.deck.draw(to=self.aside)
        self.deck.deal(1, to=self.hands)
        self.deck.draw(to=self.hands[self.turn])

    @kit.move("play", kit.CARD, stage="playing")
    def play(self, card):
        hand = self.hands[self.turn]
{play}
        hand.give(card, to=self.played[self.turn])
        self.last = card
{on_baron}
        if card & (GUARD | PRIEST | BARON | PRINCE | KING):
            self.stage = "aiming"
            return
        if card & PRINCESS:
            self.knock_out(self.turn)
        self.next_turn()

    @play.choices
    def playable(self, cards):
        hand = self.hands[self.turn]
        cards.only(hand.cards)
{countess}

    @kit.move("aim", kit.SEAT, stage="aiming")
    def aim(self, seat):
        mine, theirs = self.hands[self.turn], self.hands[seat]
        if self.last & GUARD:
            self.stage, self.target = "guessing", seat
            return
        if self.last & PRIEST:
            theirs.peek(self.turn)
        elif self.last & BARON:
{baron}
        elif self.last & KING:
{king}
        elif theirs.cards & PRINCESS:
            self.knock_out(seat)
        else:
            theirs.give(theirs.cards, to=self.played[seat])
            if self.deck.size:
                self.deck.draw(to=theirs)
            else:
                self.aside.give(self.aside.cards, to=theirs)
        self.next_turn()

    @aim.choices
    def rivals(self, seats):
        for seat in range(self.seats):
            if self.out[seat] or seat == self.turn:
                seats.without(seat)

    @kit.move("guess", kit.CARD, stage="guessing")
    def guess(self, card):
        theirs = self.hands[self.target]
        if {guard}:
            self.knock_out(self.target)
        self.next_turn()

    @guess.choices
    def guessable(self, cards):
        cards.without(GUARD)

    def knock_out(self, seat):
        self.hands[seat].give(self.hands[seat].cards, to=self.played[seat])
        self.out[seat] = True

    def next_turn(self):
        if self.out.count(False) == 1 or not self.deck.size:
            for hand in self.hands:
                hand.show()
            self.end()
            return
        self.stage, self.turn = "playing", self.left_of(self.turn)
        while self.out[self.turn]:
            self.turn = self.left_of(self.turn)
        self.deck.draw(to=self.hands[self.turn])

    def score(self, seat):
        return VALUE.of(self.hands[seat].cards)
"""
DEPTHS = {"play": 8, "countess": 8, "on_baron": 8, "baron": 12, "king": 12}
PLAIN = {
    "play": "",
    "countess": "",
    "on_baron": "",
    "baron": "pass",
    "king": "held = mine.cards\ntheirs.give(theirs.cards, to=mine)\nmine.give(held, to=theirs)",
}


def court(folder, seats=3, guard="theirs.shows_any(card)", counts=(), **parts):
    blocks = {name: indent(text, " " * DEPTHS[name]) for name, text in (PLAIN | parts).items()}
    path = folder / "court.py"
    rules = FRAME.format(seats=seats, guard=guard, counts=dict(counts), **blocks)
    path.write_text(rules, encoding="utf-8")
    return path
