"""President. It shows an order of ranks, plays of several cards, and one deal shaping the next."""

from deckwright import kit
from deckwright.kit import CARD, NO_SEAT, Card, Cards, Choices, move

ABOUT = kit.About(
    title="President",
    summary="Be first to shed your cards, and the last player owes you their best one.",
    credit="A traditional game.",
    aces_high=True,
)
PLAYERS = kit.Number("players", "How many play?", default=4, low=3, high=7)
TARGET = kit.Number("target", "How many points win?", default=11, low=2, high=21)
TO_PLAY = kit.Display("size", "Cards in a play", kit.NUMBER)
LOOK = kit.Look(
    goal=lambda sight: f"Go out first or second, to reach {sight.rules['target']} points.",
    buttons={"done": "Lead these"},
    sort="rank",
    ranks="2 A K Q J 10 9 8 7 6 5 4 3",
)

# From 1 for a three, up through the ace, to 13 for a two.
HEIGHT = kit.Values(lambda card: (kit.rank_number(card) - 3) % 13 + 1)


class President(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=PLAYERS.of(rules))
        self.deals = kit.Deals(self, target=TARGET.of(rules))
        self.hands = self.zone_each("hand")
        self.pile = self.stack("pile", kit.EVERYONE)
        self.discards = self.stack("discards", kit.EVERYONE)
        self.points = self.per_seat("points", shown=False)
        self.stage = "leading"
        self.size = 0  # How many cards each play to this pile has.
        self.laid = 0  # How many the seat to move has laid so far.
        self.on_top = self.president = self.vice_president = self.scum = NO_SEAT

    def set_up(self) -> None:
        for number in range(self.deck.size):
            self.deck.draw(to=self.hands[(self.turn + number) % self.seats])
        self.stage, self.size = "leading", 0
        if self.scum != NO_SEAT:
            self.stage, self.turn = "tribute", self.scum

    @move("give", CARD, "Give the president your highest card", stage="tribute")
    def pay_tribute(self, card: Card) -> None:
        self.hands[self.scum].give(card, to=self.hands[self.president])
        self.stage, self.turn = "returning", self.president

    @pay_tribute.choices
    def highest_cards(self, cards: Choices) -> None:
        hand = self.hands[self.turn].cards
        cards.only(hand, "{card} is not in your hand")
        cards.only(kit.ranks_of(HEIGHT.highest(hand)), "you hold a higher card than {card}")
        cards.reminder("first give the president your highest card")

    @move("give", CARD, "Give any card back", stage="returning", not_now="no card is owed now")
    def give_back(self, card: Card) -> None:
        self.hands[self.president].give(card, to=self.hands[self.scum])
        self.stage = "leading"

    @give_back.choices
    def any_card(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")
        cards.reminder("first give a card back")

    @move("play", CARD, "Play cards of one rank, one at a time", stage=("leading", "following"))
    def play(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.pile)
        self.laid += 1
        if self.laid == self.size:
            self.finish_play()
        else:
            self.continue_play()

    @play.choices
    def playable(self, cards: Choices) -> None:
        hand, top = self.hands[self.turn].cards, self.pile.top
        cards.only(hand, "{card} is not in your hand")
        if self.laid:
            cards.only(kit.ranks_of(top), "the cards of a play must be of one rank")
        elif top:
            cards.only(higher_than(top), "{card} does not beat the last play")
            cards.only(kit.of_a_kind(hand, self.size), "you hold too few of that rank")

    # A lead always ends with this step. Ending by itself would tell that the rank had run out.
    @move("done", help="Finish your lead", stage="leading", not_now="only a lead ends with done")
    def finish_play(self) -> None:
        self.stage, self.size, self.laid, self.on_top = "following", self.laid, 0, self.turn
        if self.hands[self.turn].size == 0:
            self.go_out()
        if self.still_in() > 1:
            self.next_turn()
        else:
            self.finish_deal()

    @finish_play.choices
    def after_a_card(self, done: Choices) -> None:
        done.require(self.laid, "lead at least one card")

    @move("pass", help="Pass", stage="following", not_now="the leader cannot pass")
    def next_turn(self) -> None:
        self.turn = self.left_of(self.turn)
        if self.turn == self.on_top:
            self.pile.give(self.pile.cards, to=self.discards)
            self.stage, self.size, self.on_top = "leading", 0, NO_SEAT
        if self.hands[self.turn].size == 0:
            self.next_turn()

    @next_turn.choices
    def before_a_card(self, passing: Choices) -> None:
        passing.require(not self.laid, "finish the play that you began")

    def still_in(self) -> int:
        return sum(1 for hand in self.hands if hand.size > 0)

    def go_out(self) -> None:
        place = self.seats - self.still_in()
        self.points[self.turn] += max(0, 3 - place)
        if place == 1:
            self.president = self.turn
        elif place == 2:
            self.vice_president = self.turn
        self.announce("{seat} went out.", self.turn)

    def finish_deal(self) -> None:
        self.scum = max(hand.owner for hand in self.hands if hand.size > 0)
        self.announce("{seat} came first, and scored 2 as president.", self.president)
        self.announce("{seat} came second, and scored 1 as vice-president.", self.vice_president)
        self.announce("{seat} came last.", self.scum)
        if self.deals.is_at_finish():
            self.end()
        else:
            self.deals.deal_again()

    def score(self, seat: int) -> float:
        return self.points[seat]


def higher_than(card: Card) -> Cards:
    return kit.STANDARD_DECK & ~HEIGHT.at_most(HEIGHT.of(card))
