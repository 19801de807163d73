"""Small games written by chance. One file holds many, as the values of its option `variant`."""

import random
import textwrap

HEAD = """\
from enum import Enum
from deckwright.kit import *
from deckwright.kit import move as action

VARIANT = Number("variant", "Which game?", low=0, high={last}, default=0)
POT = Metric("pot", "The pot")
TOTAL = Metric("total", "The total")

class Stage(Enum):
    EARLY = "early"
    LATE = "late"

class _Table(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(seats=2)
        self.variant = VARIANT.of(rules)
        self.hands = self.zone_each("hand")
        self.pile = self.zone("pile", EVERYONE)
        self.points = self.per_seat("points")
        self.stage = {early}
        self.total = self.steps = 0
        self.pot = 0.0
        self.flag = False
        self.last: int | None = None

    def set_up(self) -> None:
        self.deck.deal(6, to=self.hands)

    @action("pass", help="Pass")
    def pass_turn(self) -> None:
        self.move_on()

    def move_on(self) -> None:
        self.steps += 1
        self.turn = self.left_of(self.turn)
        self.stage = {late} if self.steps % 3 == 1 else {early}
        self.announce(f"The total was {{self.total}}.")
        if self.steps == 10:
            self.end()

    def forget(self) -> None:
        self.last = None if self.total % 2 else self.total
        self.flag = self.total % 3 == 0

    def turn_over(self) -> Card:
        return self.deck.draw(to=self.pile) if self.deck.size else NO_CARDS

    def held(self, cards: Choices, wanted: Cards) -> None:
        cards.only(self.hands[self.turn].cards, "{{card}} is not in your hand")
        if self.steps == 4:
            return
        cards.prefer(wanted, f"at step {{self.steps}} you have better")

    def score(self, seat: int) -> float:
        return self.points[seat] + self.pot * seat

    def measure(self) -> dict[str, float]:
        return {{"pot": self.pot, "total": self.total}}

class Generated(_Table):
    @move("play", CARD, "Play a card", stage=({early}, {late}))
    def play(self, card: Card) -> None:
        self.hands[self.turn].give(card, to=self.pile)
        self.act(rank_number(card))

    @move("show", CARD, "Show a card", stage={late}, not_now="too early")
    def show(self, card: Card) -> None:
        self.act(-rank_number(card))

    @play.choices
    @show.choices
    def playable(self, cards: Choices) -> None:
{choosers}

    @move("bid", NUMBER, "Bid", stage={early})
    def bid(self, number: int) -> None:
        self.act(number)

    @bid.choices
    def bids(self, numbers: Choices) -> None:
        numbers.between(max(0, self.total % 5 - 2), self.steps, "{{number}} is out of range")
        numbers.without(self.variant % 4, "not that one")

    @move("bid", NUMBER, "Bid late", stage={late})
    def bid_late(self, number: int) -> None:
        self.act(number * 9)

    @bid_late.choices
    def late_bids(self, numbers: Choices) -> None:
        numbers.between(58, 61)

    def act(self, n: int) -> None:
{effects}
        self.total %= 1000
        self.move_on()
"""
STAGES = {"enum": ("Stage.EARLY", "Stage.LATE"), "text": ('"early"', '"late"')}
CARDS = (
    "self.pile.cards",
    "~self.pile.cards",
    "ranks_of(self.pile.cards)",
    "rank({number} % 16 - 1)",
    "HEARTS | rank({number})",
    "suits_of(lowest(self.pile.cards))",
)
NUMBERS = (
    "({number} + {number})",
    "({number} - {number})",
    "({number} * {number})",
    "({number} // ({number} or -3))",
    "({number} % ({number} or -7))",
    "({number} >> {number} % 90)",
    "({number} << {number} % 5)",
    "({number} ^ ~{number})",
    "({number} if {test} else {number})",
    "abs({number})",
    "max({number}, {number})",
    "divmod({number}, -4)[1]",
    "int({number} / 3)",
    "round(self.pot * 1.5)",
    "count({cards})",
    "sum(rank_number(c) for c in each({cards}) if c & CLUBS)",
)
TESTS = (
    "{number} < {number}",
    "{number} % 2 == 0",
    "self.pot > {number}",
    "({cards}) & SPADES != 0",
    "any(c & ACES for c in each({cards}))",
)
EFFECTS = (
    "self.total += {number}",
    "self.points[self.turn] += {number} % 50",
    "self.pot = {number} % 20\nself.total += round(self.pot * 2.5)",
    "self.pot += {number} % 9 / 4",
    "share = 0.5\nif {test}:\n    share = n\n    self.total += round(share * 3)",
    "for c in (self.turn_over() for _ in range(4)):\n    if c & HEARTS:\n        break",
    "self.total += next((rank_number(self.turn_over()) for _ in range(3)), 0)",
    "self.total += all(self.turn_over() & ~CLUBS for _ in range(3))",
    "drawn = (self.turn_over() for i, _ in enumerate('abc') for j in range(i) if j < 2)\n"
    "self.total += rank_number(next(drawn))",
    "self.total += 3 in (rank_number(self.turn_over()) % 4 for _ in range(5))",
    "for i in range(n % 4 + 1):\n    self.total += i\nself.total += i",
    "for k in range(3):\n    k += n\n    self.total += k",
    "for card in each({cards}):\n    if card & KINGS:\n        break\nelse:\n    self.total += 1",
    "try:\n    self.total += 8 >> n % 5 - 2\nexcept ValueError:\n    self.total += 77",
    "try:\n    self.total += 9 // (n % 2)\nexcept ZeroDivisionError:\n    self.total -= 5",
    "self.total += type(n) is int",
    "self.last = None\nself.forget()\nif self.last is not None:\n    self.total += 3",
    "self.last = n\nself.forget()\nif self.last is None:\n    self.total += 4",
    "self.last = None\nself.forget()\nself.total += self.last or 9",
    "if not self.flag:\n    self.forget()\n    if self.flag:\n        self.total += count(n)",
)
NARROWINGS = (
    "cards.without({cards}, 'not {{card}}')",
    "cards.prefer({cards}, f'the total is {{self.total}}')",
    "cards.require({test}, 'not now')",
    "if {test}:\n    return",
    "cards.prompt(f'You have {{count(cards.left)}} to choose from.')",
    "if count(cards.left) > 2:\n    cards.without(first(cards.left))",
)


class _Filler:
    """Gives `format_map` a new piece of code for each blank."""

    def __init__(self, rng, depth=0):
        self.rng, self.depth = rng, depth

    def __getitem__(self, kind):
        if kind == "number" and (self.depth > 2 or self.rng.random() < 0.3):
            simple = ["self.total", "self.steps", "self.turn", f"({self.rng.randint(-9, 9)})"]
            return self.rng.choice(simple)
        forms = {"number": NUMBERS, "cards": CARDS, "test": TESTS}[kind]
        return self.rng.choice(forms).format_map(_Filler(self.rng, self.depth + 1))


def generated_games(seed, stages):
    """The file's text. There are as many variants as effects, so that each effect is in one."""
    rng = random.Random(seed)
    effects, choosers, methods = [], [], []
    for variant, effect in enumerate(EFFECTS):
        other = rng.choice([each for each in EFFECTS if each != effect])
        narrowings = ["self.held(cards, {cards})", *rng.sample(NARROWINGS, 2)]
        for name, takes, forms in (
            ("effect", "n: int", [effect, other]),
            ("chooser", "cards: Choices", narrowings),
        ):
            body = "\n".join(form.format_map(_Filler(rng)) for form in forms)
            head = f"def {name}_{variant}(self, {takes}) -> None:\n"
            methods.append(head + textwrap.indent(body, "    "))
        effects.append(f"if self.variant == {variant}: self.effect_{variant}(n)")
        choosers.append(f"if self.variant == {variant}: self.chooser_{variant}(cards)")
    early, late = STAGES[stages]
    return HEAD.format(
        last=len(EFFECTS) - 1,
        early=early,
        late=late,
        effects=textwrap.indent("\n".join(effects), " " * 8),
        choosers=textwrap.indent("\n".join(choosers), " " * 8),
    ) + textwrap.indent("\n".join(methods), "    ")
