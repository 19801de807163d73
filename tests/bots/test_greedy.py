"""The general `greedy` plays alike in every seat, though only one seat's move scores a round."""

import numpy as np
import pytest
from helpers import written

import deckwright
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName

# Three seats each pick a card in secret. Then the picks are shown, and score their ranks.
SEALED = """
ABOUT = About("Sealed", {about})
WORTH = Values(rank_number)
class Sealed(Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.hands, self.picks = self.zone_each("hand", OWNER), self.zone_each("pick", OWNER)
        self.shown = self.zone_each("shown", EVERYONE)
        self.stage, self.rounds = "picking", 0
    def set_up(self):
        self.deck.deal(4, to=self.hands)
    @move("pick", CARD, stage="picking")
    def pick(self, card):
        self.hands[self.turn].give(card, to=self.picks[self.turn])
        self.turn = self.left_of(self.turn)
        if self.turn == 0:
            {after_the_last_pick}
    @pick.choices
    def held(self, cards):
        cards.only(self.hands[self.turn].cards)
    @move("reveal", stage="revealing")
    def reveal(self):
        for seat in range(3):
            self.picks[seat].give(self.picks[seat].cards, to=self.shown[seat])
        self.stage, self.rounds = "picking", self.rounds + 1
        if self.rounds == {rounds}:
            self.end()
    def score(self, seat):
        return WORTH.of(self.shown[seat].cards) {cost}
"""
USUAL = {"about": "", "after_the_last_pick": "self.reveal()", "rounds": 1, "cost": ""}
KINDS = {
    "one round": {},
    "several rounds": {"rounds": 2},
    "the first seat reveals": {"rounds": 2, "after_the_last_pick": "self.stage = 'revealing'"},
    "a pick costs at once, and pays later": {
        "rounds": 2,
        "cost": "- WORTH.of(self.shown[seat].cards | self.picks[seat].cards) / 2",
    },
    "for the score": {"about": "plays_for='score'"},
    "lowest wins": {"about": "lowest_wins=True"},
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_seat_makes_the_best_sealed_pick(tmp_path, kind):
    source = SEALED.format(**USUAL | KINDS[kind])
    best = min if kind == "lowest wins" else max
    for seed in range(4):
        game = written(tmp_path, source, seed=seed)
        for _ in range(3):
            move = deckwright.new_bot("greedy", seed).choose(game)
            assert rank(move) == best(map(rank, game.legal_moves()))
            game.play(move)


def rank(move):
    return deckwright.kit.rank_number(deckwright.kit.card_named(move.split()[1]))


def test_equal_seats_win_equally(tmp_path):
    source = SEALED.format(**USUAL).replace("deal(4", "deal(2")
    rulebook = written(tmp_path, source)._position.rulebook
    rows = play_batch(Run(rulebook.source, False, {}, [BotName("greedy")] * 3, 1), 0, 150)
    shares = [np.mean(rows[f"win.seat{seat}"]) for seat in range(3)]
    assert shares == pytest.approx([1 / 3] * 3, abs=0.08)


def test_it_does_not_put_off_its_turn_for_fear_of_the_rivals(tmp_path):
    game = written(
        tmp_path,
        """
        class Race(Game):
            def __init__(self, rules):
                super().__init__(seats=2)
                self.points = self.per_seat("points")
            def set_up(self): pass
            @move("dawdle")
            def dawdle(self): self.points[self.turn] -= 1
            @move("go")
            def go(self):
                self.points[self.turn] += 1 + 9 * self.turn
                self.turn = 1 - self.turn
                if self.turn == 0:
                    self.end()
            def score(self, seat): return self.points[seat]
        """,
    )
    assert {deckwright.new_bot("greedy", seed).choose(game) for seed in range(5)} == {"go"}
