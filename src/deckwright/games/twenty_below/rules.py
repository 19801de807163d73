"""Twenty Below: four players race for the warmth in a slowly thawing deck."""

from enum import Enum

from deckwright.kit import (
    CARD,
    DIAMONDS,
    EVERYONE,
    HEARTS,
    JOKER,
    NO_CARDS,
    NO_SEAT,
    NUMBER,
    SEAT,
    STANDARD_DECK,
    About,
    Card,
    Cards,
    Choice,
    Display,
    Game,
    Metric,
    Preset,
    Rules,
    Switch,
    Values,
    Verb,
    card_name,
    count,
    each,
    rank_number,
)

ABOUT = About(
    title="Twenty Below",
    summary="Four players race for the warmth in a slowly thawing deck.",
    credit='Published on the web under the heading "New Rule"; we have not identified its author.',
    outcomes={
        "core-taken": "The core was taken.",
        "core-frozen": "Everyone passed, and the core stayed frozen.",
    },
    narrated=True,
)

SETUP = Choice(
    "setup",
    "The published layout needs 53 cards. How is that repaired?",
    {
        "small-core": "The core has eight cards instead of nine",
        "short-ring": "The inner ring's last place starts as a gap",
        "joker": "A joker joins the deck: cold, worth nothing, never a payment",
    },
)
WARM_PAYMENT = Choice(
    "warm-payment",
    "What happens to warm cards used as payment?",
    {"keep": "They stay on the board, or go into its gaps", "discard": "They are discarded"},
)
THAW_CARD = Choice(
    "thaw-card",
    "Where does a card that was given up to thaw go?",
    {"discard": "It is discarded", "board": "Into a gap on the board, if there is one"},
)
HAND_SCORES = Switch(
    "hand-scores",
    "Do warm cards left in a hand score?",
    default=True,
    on="Both hand and pile score",
    off="Only the pile scores",
)
CAPTURES = Choice(
    "captures",
    "How many cards may a player capture in a turn?",
    {"many": "As many as can be paid for", "one": "One"},
)
FROZEN_TURNS = Choice(
    "frozen-turns",
    "Once the rings have thawed, what may the later players do?",
    {
        "core-only": "Only take the core or pass",
        "full": "Collect first, then take the core or pass",
    },
)
CORE_PRIZE = Choice(
    "core-prize",
    "How much of the core does its taker get?",
    {
        "whole": "All of it",
        "suit": "Its cards of the suit that was given up",
        "best-card": "Its most valuable warm card",
    },
)
PAYMENT = Choice(
    "payment",
    "May board cards alone pay for a capture?",
    {"any": "Yes", "hand-first": "No, a payment starts with a card from the hand"},
)

PRESETS = (
    Preset(
        "small-prize",
        "Small prize",
        "The core gives only its best card, and every payment starts from the hand.",
        {"core-prize": "best-card", "payment": "hand-first"},
    ),
)

THAW = Verb("thaw", CARD, "Give up a heart to thaw one more card, or a diamond for two")
TAKE = Verb("take", CARD, "Capture a face-up warm card, then pay for it")
PAY = Verb("pay", CARD, "Pay with a card from your hand or the board")
CORE = Verb("core", CARD, "Give up a warm card to take the core and end the game")
PASS = Verb("pass", help="Decline, or finish collecting")

METRICS = (
    Metric("turns", "Turns that begin with a thaw"),
    Metric("captures", "Cards captured in a game"),
    Metric("free-captures", "Captures that cost no card from the hand", rate=True),
    Metric("warm-left", "Warm cards lying face up when a turn begins"),
    Metric("core-taken", "Games in which the core is taken", rate=True),
    Metric("core-taker-wins", "Wins for the core's taker, when it is taken", rate=True),
)
DISPLAYS = (
    Display("stage", "Stage", NUMBER),
    Display("target", "Capturing", CARD),
    Display("paid", "Paid so far", CARD),
    Display("owed", "Still owed", NUMBER),
    Display("core_taker", "Took the core", SEAT),
)

WARM = HEARTS | DIAMONDS
WORTH = Values(lambda card: min(rank_number(card), 10))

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


class TwentyBelow(Game):
    def __init__(self, rules: Rules) -> None:
        setup = SETUP.of(rules)
        super().__init__(seats=4, cards=STANDARD_DECK | (JOKER if setup == "joker" else NO_CARDS))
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
        self.piles = self.zone_each("pile", EVERYONE)
        self.board = self.row("board", RINGS)
        self.core = self.zone("core")
        self.payment = self.stack("payment", EVERYONE)
        self.discards = self.zone("discards", EVERYONE)

        self.stage = Stage.THAWING
        self.target: Card = NO_CARDS
        self.paid: Cards = NO_CARDS
        self.owed = 0
        self.core_refusals = 0
        self.core_taker: int = NO_SEAT
        self.turns = 0
        self.captures = 0
        self.free_captures = 0
        self.warm_left = 0

    def set_up(self) -> None:
        self.deck.deal(5, to=self.hands)
        self.deck.deal(self.core_size, to=[self.core])
        self.deck.deal(self.deck.size, to=[self.board])
        self.begin_turn()

    def offer_moves(self) -> None:
        if self.stage is Stage.PAYING:
            self.offer(PAY, self.payments())
            return
        if self.stage is Stage.COLLECTING:
            self.offer(TAKE, self.targets())
        else:
            warm_in_hand = self.hands[self.turn].cards & WARM
            self.offer(THAW if self.stage is Stage.THAWING else CORE, warm_in_hand)
        self.offer(PASS)

    def apply(self, verb: Verb, choice: int) -> None:
        if verb is PAY:
            self.pay(choice)
        elif verb is TAKE:
            self.take(choice)
        elif verb is THAW:
            self.thaw_from_hand(choice)
        elif verb is CORE:
            self.take_core(choice)
        elif self.stage is Stage.THAWING:
            self.stage = Stage.COLLECTING
        elif self.stage is Stage.COLLECTING:
            self.announce("{seat} finished collecting.", self.turn)
            self.finish_collecting()
        else:
            self.refuse_core()

    # 1. Thaw

    def begin_turn(self) -> None:
        self.turns += 1
        self.warm_left += count(self.board.face_up & WARM)
        card = self.board.turn_up()
        self.announce("{seat} thawed {cards}.", self.turn, card)
        if card & WARM:
            self.thaw_more(card)
        may_thaw_from_hand = not card & WARM and self.board.face_down > 0
        self.stage = Stage.THAWING if may_thaw_from_hand else Stage.COLLECTING

    def thaw_more(self, warm_card: Card) -> None:
        thawed: Cards = NO_CARDS
        for _ in range(min(1 if warm_card & HEARTS else 2, self.board.face_down)):
            thawed |= self.board.turn_up()
        if thawed:
            self.announce("Its warmth thawed {cards}.", cards=thawed)

    def thaw_from_hand(self, card: Card) -> None:
        self.announce("{seat} gave up {cards}.", self.turn, card)
        self.thaw_more(card)
        to_board = self.keeps_thaw_card and self.board.gaps > 0
        self.hands[self.turn].give(card, to=self.board if to_board else self.discards, openly=True)
        self.stage = Stage.COLLECTING

    # 2. Collect

    def spendable(self) -> Cards:
        cards = self.hands[self.turn].cards | self.board.face_up
        return cards & ~(self.target | self.paid | JOKER)

    def targets(self) -> Cards:
        found: Cards = NO_CARDS
        for card in each(self.board.face_up & WARM):
            if self.can_pay_for(card):
                found |= card
        return found

    def can_pay_for(self, target: Card) -> bool:
        spendable = self.spendable() & ~target
        if self.pays_hand_first:
            parts = WORTH.parts_of(WORTH.of(target), spendable)
            return parts & self.hands[self.turn].cards != NO_CARDS
        return WORTH.can_make(WORTH.of(target), spendable)

    def payments(self) -> Cards:
        """The cards after which the rest of the sum can still be made."""
        parts = WORTH.parts_of(self.owed, self.spendable())
        if self.pays_hand_first and not self.paid:
            return parts & self.hands[self.turn].cards
        return parts

    def take(self, card: Card) -> None:
        self.target = card
        self.owed = WORTH.of(card)
        self.stage = Stage.PAYING
        self.continue_play()

    def pay(self, card: Card) -> None:
        if not card & self.board.face_up:
            self.hands[self.turn].give(card, to=self.payment)
        self.paid |= card
        self.owed -= WORTH.of(card)
        if self.owed > 0:
            self.continue_play()
        else:
            self.capture()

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

    def finish_collecting(self) -> None:
        if self.board.face_down > 0:
            self.turn = self.left_of(self.turn)
            self.begin_turn()
        else:
            self.stage = Stage.CORE

    # 3. The core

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

    def core_prize(self, given: Card) -> Cards:
        if self.wins_whole_core:
            return self.core.cards
        if self.wins_core_suit:
            return self.core.cards & (HEARTS if given & HEARTS else DIAMONDS)
        return WORTH.highest(self.core.cards & WARM)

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
        taken = self.core_taker != NO_SEAT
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

    # Words for the players

    def prompt(self) -> str:
        if self.stage is Stage.PAYING:
            target = card_name(self.target)
            if self.pays_hand_first and not self.paid:
                return f"Pay {self.owed} for {target}, starting with a card from your hand."
            return f"Pay for {target} from your hand or the board: {self.owed} still owed."
        has_warmth = self.hands[self.turn].cards & WARM
        if self.stage is Stage.THAWING:
            if not has_warmth:
                return "A cold card thawed, and you hold no warm card to thaw more with. Pass."
            return (
                "A cold card thawed. Give up a heart to thaw one more, a diamond for two, or pass."
            )
        if self.stage is Stage.CORE:
            if not has_warmth:
                return "The core costs a warm card from your hand, and you hold none. Pass."
            part = "the core's cards of its suit" if self.wins_core_suit else "the core's best card"
            prize = "the whole core" if self.wins_whole_core else part
            return f"Give up a warm card to take {prize} and end the game, or pass."
        if not self.targets():
            return "There is no warm card that you can pay for. Pass."
        return "Take a warm card by paying exactly its value, or pass."

    def why_not(self, verb: Verb, choice: int) -> str:
        if self.stage is Stage.PAYING:
            if verb is PAY:
                return self.why_not_pay(choice)
            return f"you still owe {self.owed} for {card_name(self.target)}"
        if verb is PAY:
            return "take a card first, then pay for it"
        if verb is TAKE:
            return self.why_not_take(choice)
        if verb is THAW and self.stage is not Stage.THAWING:
            if self.board.face_down == 0:
                return "no ring card is still frozen"
            return (
                "you may thaw from your hand only once, just after your turn opens on a cold card"
            )
        if verb is CORE and self.stage is not Stage.CORE:
            if self.board.face_down > 0:
                return "the core is out of reach until every ring card has thawed"
            return "pass to finish collecting, and the core is offered to you"
        if not choice & self.hands[self.turn].cards:
            return f"{card_name(choice)} is not in your hand"
        return f"{card_name(choice)} is cold, and this takes a heart or a diamond"

    def why_not_take(self, card: Card) -> str:
        if self.stage is Stage.THAWING:
            return "first give up a warm card to thaw more, or pass"
        if self.stage is Stage.CORE:
            return "collecting is over: take the core or pass"
        if not card & self.board.face_up:
            return f"{card_name(card)} is not face up on the board"
        if not card & WARM:
            return f"{card_name(card)} is cold, and only hearts and diamonds can be taken"
        if self.pays_hand_first:
            return f"no card in your hand starts a payment of exactly {WORTH.of(card)}"
        return f"no other cards in your hand or on the board add up to exactly {WORTH.of(card)}"

    def why_not_pay(self, card: Card) -> str:
        name = card_name(card)
        if card == self.target:
            return f"{name} cannot pay for itself"
        if card & self.paid:
            return f"{name} is already part of this payment"
        if card == JOKER:
            return "the joker is never a payment"
        if not card & self.spendable():
            return f"{name} is neither in your hand nor face up on the board"
        if self.pays_hand_first and not self.paid and card & self.board.face_up:
            return "a payment starts with a card from your hand"
        if WORTH.of(card) > self.owed:
            return f"{name} is more than the {self.owed} still owed"
        return f"{name} would leave {self.owed - WORTH.of(card)} owed, which no other cards make"
