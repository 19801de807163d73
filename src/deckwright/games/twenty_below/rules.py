"""Twenty Below: four players race for the warmth in a slowly thawing deck."""

from enum import Enum

from deckwright import kit
from deckwright.kit import CARD, NO_CARDS, Card, Cards, Choices, card_name, move

ABOUT = kit.About(
    title="Twenty Below",
    summary="Four players race for the warmth in a slowly thawing deck.",
    credit='Published on the web under the heading "New Rule"; we have not identified its author.',
    outcomes={
        "core-taken": "The core was taken.",
        "core-frozen": "Everyone passed, and the core stayed frozen.",
    },
    narrated=True,
)

SETUP = kit.Choice(
    "setup",
    "The published layout needs 53 cards. How is that repaired?",
    {
        "small-core": "The core has eight cards instead of nine",
        "short-ring": "The inner ring's last place starts as a gap",
        "joker": "A joker joins the deck: cold, worth nothing, never a payment",
    },
)
WARM_PAYMENT = kit.Choice(
    "warm-payment",
    "What happens to warm cards used as payment?",
    {"keep": "They stay on the board, or go into its gaps", "discard": "They are discarded"},
)
THAW_CARD = kit.Choice(
    "thaw-card",
    "Where does a card that was given up to thaw go?",
    {"discard": "It is discarded", "board": "Into a gap on the board, if there is one"},
)
HAND_SCORES = kit.Switch(
    "hand-scores",
    "Do warm cards left in a hand score?",
    default=True,
    on="Both hand and pile score",
    off="Only the pile scores",
)
CAPTURES = kit.Choice(
    "captures",
    "How many cards may a player capture in a turn?",
    {"many": "As many as can be paid for", "one": "One"},
)
FROZEN_TURNS = kit.Choice(
    "frozen-turns",
    "Once the rings have thawed, what may the later players do?",
    {
        "core-only": "Only take the core or pass",
        "full": "Collect first, then take the core or pass",
    },
)
CORE_PRIZE = kit.Choice(
    "core-prize",
    "How much of the core does its taker get?",
    {
        "whole": "All of it",
        "suit": "Its cards of the suit that was given up",
        "best-card": "Its most valuable warm card",
    },
)
PAYMENT = kit.Choice(
    "payment",
    "May board cards alone pay for a capture?",
    {"any": "Yes", "hand-first": "No, a payment starts with a card from the hand"},
)

PRESETS = (
    kit.Preset(
        "small-prize",
        "Small prize",
        "The core gives only its best card, and every payment starts from the hand.",
        {"core-prize": "best-card", "payment": "hand-first"},
    ),
)

METRICS = (
    kit.Metric("turns", "Turns that begin with a thaw"),
    kit.Metric("captures", "Cards captured in a game"),
    kit.Metric("free-captures", "Captures that cost no card from the hand", rate=True),
    kit.Metric("warm-left", "Warm cards lying face up when a turn begins"),
    kit.Metric("core-taken", "Games in which the core is taken", rate=True),
    kit.Metric("core-taker-wins", "Wins for the core's taker, when it is taken", rate=True),
)
DISPLAYS = (
    kit.Display("stage", "Stage", kit.NUMBER),
    kit.Display("target", "Capturing", CARD),
    kit.Display("paid", "Paid so far", CARD),
    kit.Display("owed", "Still owed", kit.NUMBER),
    kit.Display("core_taker", "Took the core", kit.SEAT),
)

WARM = kit.HEARTS | kit.DIAMONDS
WORTH = kit.Values(lambda card: min(kit.rank_number(card), 10))

# The places of the two rings, numbered in the order in which they thaw. The core lies between.
RINGS: list[list[int | None]] = [
    [0, 1, 2, 3, 4],
    [15, 16, 17, 18, 5],
    [14, 23, None, 19, 6],
    [13, 22, 21, 20, 7],
    [12, 11, 10, 9, 8],
]


class Stage(Enum):
    THAWING = "thawing"
    COLLECTING = "collecting"
    PAYING = "paying"
    CORE = "core"


class TwentyBelow(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        setup = SETUP.of(rules)
        super().__init__(4, kit.STANDARD_DECK | (kit.JOKER if setup == "joker" else NO_CARDS))
        self.core_size = 8 if setup == "small-core" else 9
        self.keeps_warm_payment = WARM_PAYMENT.of(rules) == "keep"
        self.keeps_thaw_card = THAW_CARD.of(rules) == "board"
        self.hand_scores = HAND_SCORES.of(rules)
        self.many_captures = CAPTURES.of(rules) == "many"
        self.full_frozen_turns = FROZEN_TURNS.of(rules) == "full"
        self.pays_hand_first = PAYMENT.of(rules) == "hand-first"
        self.wins_whole_core = CORE_PRIZE.of(rules) == "whole"
        self.wins_core_suit = CORE_PRIZE.of(rules) == "suit"

        self.hands = self.zone_each("hand")
        self.piles = self.zone_each("pile", kit.EVERYONE)
        self.board = self.row("board", RINGS)
        self.core = self.zone("core")
        self.payment = self.stack("payment", kit.EVERYONE)
        self.discards = self.zone("discards", kit.EVERYONE)

        self.stage = Stage.THAWING
        self.target: Card = NO_CARDS
        self.paid: Cards = NO_CARDS
        self.owed = 0
        self.core_refusals = 0
        self.core_taker: int = kit.NO_SEAT
        self.turns = 0
        self.captures = 0
        self.free_captures = 0
        self.warm_left = 0

    def set_up(self) -> None:
        self.deck.deal(5, to=self.hands)
        self.deck.deal(self.core_size, to=[self.core])
        self.deck.deal(self.deck.size, to=[self.board])
        self.begin_turn()

    # 1. Thaw

    def begin_turn(self) -> None:
        self.turns += 1
        self.warm_left += kit.count(self.board.face_up & WARM)
        card = self.board.turn_up()
        self.announce("{seat} thawed {cards}.", self.turn, card)
        if card & WARM:
            self.thaw_more(card)
        may_thaw_from_hand = not card & WARM and self.board.face_down > 0
        self.stage = Stage.THAWING if may_thaw_from_hand else Stage.COLLECTING

    def thaw_more(self, warm_card: Card) -> None:
        thawed: Cards = NO_CARDS
        for _ in range(min(1 if warm_card & kit.HEARTS else 2, self.board.face_down)):
            thawed |= self.board.turn_up()
        if thawed:
            self.announce("Its warmth thawed {cards}.", self.turn, thawed)

    @move(
        "thaw",
        CARD,
        "Give up a heart to thaw one more card, or a diamond for two",
        stage=Stage.THAWING,
        not_now=lambda game: (
            "you may thaw from your hand only once, just after your turn opens on a cold card"
            if game.board.face_down
            else "no ring card is still frozen"
        ),
    )
    def thaw(self, card: Card) -> None:
        self.announce("{seat} gave up {cards}.", self.turn, card)
        self.thaw_more(card)
        to_board = self.keeps_thaw_card and self.board.gaps > 0
        self.hands[self.turn].give(card, to=self.board if to_board else self.discards, openly=True)
        self.stage = Stage.COLLECTING

    @thaw.choices
    def sacrifices(self, cards: Choices) -> None:
        self.warm_from_hand(cards)
        cards.prompt(
            "A cold card thawed. Give up a heart to thaw one more or a diamond for two, "
            "or choose Keep my cards."
            if cards.left
            else "A cold card thawed, and you hold no warm card to thaw more. Go on to collect."
        )
        cards.reminder(
            "first give up a warm card to thaw more, or choose Keep my cards"
            if cards.left
            else "first choose Go on to collect"
        )

    def warm_from_hand(self, cards: Choices) -> None:
        cards.only(self.hands[self.turn].cards, "{card} is not in your hand")
        cards.only(WARM, "{card} is cold, and this takes a heart or a diamond")

    @move("pass", help="Thaw no more", stage=Stage.THAWING, label="Don't thaw")
    def decline_to_thaw(self) -> None:
        self.stage = Stage.COLLECTING

    # 2. Collect

    @move(
        "take",
        CARD,
        "Capture a face-up warm card, then pay for it",
        stage=Stage.COLLECTING,
        not_now="collecting is over: take the core, or choose Leave the core",
    )
    def take(self, card: Card) -> None:
        self.target, self.owed, self.stage = card, WORTH.of(card), Stage.PAYING
        self.continue_play()

    @take.choices
    def targets(self, cards: Choices) -> None:
        cards.only(self.board.face_up, "{card} is not face up on the board")
        cards.only(WARM, "{card} is cold, and only hearts and diamonds can be taken")
        for card in kit.each(cards.left):
            price, others = WORTH.of(card), self.spendable() & ~card
            if self.pays_hand_first:
                if not WORTH.parts_of(price, others) & self.hands[self.turn].cards:
                    cards.without(card, f"no card in your hand starts a payment of exactly {price}")
            elif not WORTH.can_make(price, others):
                cards.without(card, f"no other cards that you can spend add up to exactly {price}")
        cards.prompt(
            f"Take a warm card by paying exactly its value, or choose {self.way_on()}."
            if cards.left
            else f"There is no warm card that you can pay for. Choose {self.way_on()}."
        )

    def way_on(self) -> str:
        return "End turn" if self.board.face_down > 0 else "On to the core"

    def spendable(self) -> Cards:
        cards = self.hands[self.turn].cards | self.board.face_up
        return cards & ~(self.target | self.paid | kit.JOKER)

    @move(
        "pay",
        CARD,
        "Pay with a card from your hand or the board",
        stage=Stage.PAYING,
        not_now="take a card first, then pay for it",
    )
    def pay(self, card: Card) -> None:
        if not card & self.board.face_up:
            self.hands[self.turn].give(card, to=self.payment)
        self.paid |= card
        self.owed -= WORTH.of(card)
        if self.owed > 0:
            self.continue_play()
        else:
            self.capture()

    @pay.choices
    def payments(self, cards: Choices) -> None:
        owed, target, spendable = self.owed, self.target, self.spendable()
        cards.without(target, "{card} cannot pay for itself")
        cards.without(self.paid, "{card} is already part of this payment")
        cards.without(kit.JOKER, "the joker is never a payment")
        cards.only(spendable, "{card} is neither in your hand nor face up on the board")
        if self.pays_hand_first and not self.paid:
            cards.without(self.board.face_up, "a payment starts with a card from your hand")
            cards.prompt(
                f"Pay {owed} for {card_name(target)}, starting with a card from your hand."
            )
        cards.only(WORTH.at_most(owed), f"{{card}} is more than the {owed} still owed")
        cards.only(
            WORTH.parts_of(owed, spendable),
            f"{{card}} would leave {owed - WORTH.of(cards.asked)} owed, which no other cards make",
        )
        cards.prompt(f"Pay for {card_name(target)} from your hand or the board: {owed} still owed.")
        cards.reminder(f"you still owe {owed} for {card_name(target)}")

    def capture(self) -> None:
        self.announce("{seat} took {cards},", self.turn, self.target)
        self.announce("paying with {cards}.", cards=self.paid)
        self.board.give(self.target, to=self.piles[self.turn])
        if self.payment.size == 0:
            self.free_captures += 1
        spent = self.paid & ~WARM if self.keeps_warm_payment else self.paid
        self.board.give(spent & self.board.face_up, to=self.discards)
        while self.payment.size > 0:
            card = self.payment.bottom
            to_board = not card & spent and self.board.gaps > 0
            self.payment.give(card, to=self.board if to_board else self.discards)
        self.target = self.paid = NO_CARDS
        self.captures += 1
        self.stage = Stage.COLLECTING
        if not self.many_captures:
            self.finish_collecting()

    @move("pass", help="Finish collecting", stage=Stage.COLLECTING, label="End turn")
    def stop_collecting(self) -> None:
        self.announce("{seat} finished collecting.", self.turn)
        self.finish_collecting()

    def finish_collecting(self) -> None:
        if self.board.face_down > 0:
            self.turn = self.left_of(self.turn)
            self.begin_turn()
        else:
            self.stage = Stage.CORE

    # 3. The core

    @move(
        "core",
        CARD,
        "Give up a warm card to take the core and end the game",
        stage=Stage.CORE,
        not_now=lambda game: (
            "the core is out of reach until every ring card has thawed"
            if game.board.face_down
            else "first finish collecting: choose On to the core"
        ),
    )
    def take_core(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.discards)
        self.announce("{seat} gave up {cards}", self.turn, card)
        prize = self.core_prize(card)
        if self.wins_whole_core:
            self.announce("and took the core: {cards}.", cards=prize)
        elif prize:
            self.announce("and took {cards} from the core.", cards=prize)
        else:
            self.announce("and found nothing to take in the core.")
        self.core.give(prize, to=self.piles[self.turn])
        self.core_taker = self.turn
        self.show_everything()
        self.end("core-taken")

    @take_core.choices
    def prices(self, cards: Choices) -> None:
        self.warm_from_hand(cards)
        part = "the core's cards of its suit" if self.wins_core_suit else "the core's best card"
        prize = "the whole core" if self.wins_whole_core else part
        cards.prompt(
            f"Give up a warm card to take {prize} and end the game, or choose Leave the core."
            if cards.left
            else "The core costs a warm card from your hand, and you hold none. Leave the core."
        )

    def core_prize(self, given: Card) -> Cards:
        if self.wins_whole_core:
            return self.core.cards
        if self.wins_core_suit:
            return self.core.cards & (kit.HEARTS if given & kit.HEARTS else kit.DIAMONDS)
        return WORTH.highest(self.core.cards & WARM)

    @move("pass", help="Leave the core", stage=Stage.CORE, label="Leave the core")
    def refuse_core(self) -> None:
        self.announce("{seat} passed on the core.", self.turn)
        self.core_refusals += 1
        if self.core_refusals == self.seats:
            self.show_everything()
            self.end("core-frozen")
        else:
            self.turn = self.left_of(self.turn)
            self.stage = Stage.COLLECTING if self.full_frozen_turns else Stage.CORE

    # Scoring

    def score(self, seat: int) -> float:
        in_hand = self.hands[seat].cards if self.hand_scores else NO_CARDS
        return WORTH.of((self.piles[seat].cards | in_hand) & WARM)

    def measure(self) -> dict[str, float]:
        taken = self.core_taker != kit.NO_SEAT
        found: dict[str, float] = {
            "turns": self.turns,
            "captures": self.captures,
            "warm-left": self.warm_left / self.turns,
            "core-taken": taken,
        }
        if self.captures:
            found["free-captures"] = self.free_captures / self.captures
        if taken:
            winners = sum(self.wins(seat) for seat in range(self.seats))
            found["core-taker-wins"] = self.wins(self.core_taker) / winners
        return found
