"""Small games for `check` to read, each a few lines put into one frame."""

from textwrap import indent

from deckwright.check.proofreader import proofread
from deckwright.engine.loading.loader import load

FRAME = """\
from deckwright import kit
from deckwright.kit import *

class Small(kit.Game):
    def __init__(self, rules):
        super().__init__(seats={seats})
        self.hands = self.zone_each("hand")
        self.box = self.zone("box")
        self.heap = self.stack("heap")
        self.pile = self.stack("pile", EVERYONE)
        self.steps = 0
        self.suit = HEARTS
{init}

    def set_up(self):
{set_up}

    @kit.move("play", {takes})
    def play(self, choice):
        hand, other = self.hands[self.turn], self.hands[self.left_of(self.turn)]
{play}
        self.next_turn()

    @play.choices
    def playable(self, choices):
        hand, other = self.hands[self.turn], self.hands[self.left_of(self.turn)]
{choices}

    @kit.move("pass")
    def pass_turn(self):
        hand = self.hands[self.turn]
{on_pass}
        self.next_turn()

    @pass_turn.choices
    def passable(self, choices):
        hand = self.hands[self.turn]
        choices.require({may_pass})

    def next_turn(self):
        self.turn, self.steps = self.left_of(self.turn), self.steps + 1
        if self.steps % 6 == 0:
{ending}

    def score(self, seat):
        return {score}

{more}
"""
BLOCKS = {
    "init": "",
    "set_up": "self.deck.deal(6, to=self.hands)",
    "play": "hand.give(choice, to=self.pile)",
    "choices": "choices.only(hand.cards)",
    "on_pass": "",
}
A_MATCH = {
    "init": "self.deals = Deals(self)",
    "ending": "self.end() if self.deals.number == 3 else self.deals.deal_again()",
}


def small_game(folder, more="", ending="self.end()", **parts):
    lines = {"seats": 3, "takes": "CARD", "may_pass": "True", "score": "self.hands[seat].size"}
    blocks = {name: indent(parts.pop(name, text), " " * 8) for name, text in BLOCKS.items()}
    blocks |= {"more": indent(more, " " * 4), "ending": indent(ending, " " * 12)}
    path = folder / "small.py"
    path.write_text(FRAME.format(**lines | blocks | parts), encoding="utf-8")
    return path


def checked(game, games=8, seed=1, **fixed):
    return proofread(load(game, compiled=False), fixed, games, seed)


def findings(game, games=8, seed=1, **fixed):
    return checked(game, games, seed, **fixed).findings
