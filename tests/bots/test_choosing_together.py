"""Bots imagine the choices that are still secret, and the order of asking helps nobody."""

from collections import Counter

import pytest
from helpers import FIXTURES, written

import deckwright

HIDING = """
ABOUT = About("Hide and seek", plays_for="score")
HIDER = {hider}
class Hiding(Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.doors, self.gain, self.threes, self.rounds = [0, 0], 0, 0, 0
    def set_up(self): pass
    def score(self, seat): return self.gain if seat == HIDER else {seeker}
    @move("door", NUMBER, together=True)
    def door(self, number): self.doors[self.turn] = number
    @door.choices
    def four(self, doors): doors.between(0, 3)
    @door.afterwards
    def look(self):
        hid, sought = self.doors[HIDER], self.doors[1 - HIDER]
        self.gain += 2 if hid == 0 else 0 if hid == sought else 8
        self.threes += sought == 3
        self.rounds += 1
        if self.rounds == 2: self.end()
"""


def doors_of_the_hider(folder, bot, hider, seeker):
    game = written(folder, HIDING.format(hider=hider, seeker=seeker))
    if hider:
        game.play("door 2")
    return [deckwright.new_bot(bot, seed).choose(game) for seed in range(12)]


@pytest.mark.parametrize("bot", ["greedy", "search:300", "expert:300"])
def test_a_bot_neither_knows_a_rivals_choice_nor_fears_that_its_own_is_known(tmp_path, bot):
    """Door 0 is safe and poor. It is the best only against a seeker who sees the hider."""
    first, last = (doors_of_the_hider(tmp_path, bot, hider, "-self.gain") for hider in (0, 1))
    assert set(first) == set(last) == {"door 1", "door 2", "door 3"}


@pytest.mark.parametrize("hider", [0, 1])
def test_a_search_expects_a_rival_to_make_its_best_choice(tmp_path, hider):
    doors = doors_of_the_hider(tmp_path, "search:300", hider, "9 * self.threes")
    assert set(doors) == {"door 1", "door 2"}


@pytest.mark.parametrize("bot", ["random", "greedy", "search:12"])
def test_no_seat_is_better_off_in_a_symmetric_game(bot):
    games, wins = 100, Counter()
    for seed in range(games):
        game = deckwright.new_game(FIXTURES / "goofspiel.py", {"cards": 4}, seed, compiled=False)
        bots = [deckwright.new_bot(bot, 2 * seed + seat) for seat in range(2)]
        while game.to_move is not None:
            game.play(bots[game.to_move].choose(game))
        wins.update(game.result().winners)
    # Three standard errors.
    assert abs(wins[0] - wins[1]) < 3 * games**0.5
