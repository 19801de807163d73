"""A search leaves its playout's move only for one that is clearly better."""

from helpers import written

import deckwright

# Each door has luck of its own, and door 3 may pay more.
DOORS = """
ABOUT = About("Doors", plays_for="score")
class Doors(Game):
    def __init__(self, rules):
        super().__init__(seats=1)
        self.cut, self.prize = self.zone("cut", EVERYONE), 0
    def set_up(self): pass
    @move("door", NUMBER, up_to=3)
    def door(self, number):
        cards = [self.deck.draw(self.cut) for _ in range(number + 1)]
        self.prize = rank_number(cards[-1]) + ({bonus} if number == 3 else 0)
        self.end()
    def score(self, seat): return self.prize
class Playout(Strategy):
    def choose(self, game, offered, rng): return offered.nth(1)
"""


def doors(folder, bonus):
    game = written(folder, DOORS.format(bonus=bonus))
    return [deckwright.new_bot("search:300", seed).choose(game) for seed in range(20)]


def test_luck_does_not_choose_among_equal_moves(tmp_path):
    assert doors(tmp_path, 0).count("door 1") >= 17


def test_a_better_move_is_still_found(tmp_path):
    assert set(doors(tmp_path, 3)) == {"door 3"}
