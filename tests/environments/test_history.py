"""The deal's moves in an observation."""

import pickle
from itertools import permutations

import numpy as np
import pytest
from hedgerow import ROWS, dealt
from helpers import FIXTURES, ROOT, play, random_steps, stack_deck, written

import deckwright
from deckwright.engine.play.encoding import Encoding
from deckwright.environments.environment import Environment

LEDUC = ROOT / "examples" / "leduc.py"


def watching(game, history=12):
    return Environment(game, "win", None, history=history)


def vector(environment, seat):
    seen = environment.observe(f"player_{seat}")
    assert environment.observation_space(f"player_{seat}").contains(seen)
    return seen["observation"]


def told(environment, seat, room=12):
    """Oldest first: each move's seat, and its text if the observation has that."""
    rows = vector(environment, seat)[environment.layout["history"]].reshape(room, -1)
    actions = rows[:, -len(environment.moves) :]
    return [
        (row.argmax(), environment.moves[action.argmax()] if action.any() else None)
        for row, action in zip(rows, actions, strict=True)
        if row.any()
    ][::-1]


def test_it_tells_all_of_leducs_situations_apart():
    cards = ["JH", "JS", "QH", "QS", "KH", "KS"]
    first = deckwright.new_game(LEDUC, compiled=False)._position
    plain, full = (Encoding(first.rulebook, first.rules, room) for room in (0, 8))
    vectors = {}

    def walk(position, top):
        if (seat := position.to_move) is None:
            return
        situation = top[seat], position.state.shared.cards, *position.moves
        seen = tuple(each.observation(position, seat).tobytes() for each in (plain, full))
        assert vectors.setdefault(situation, seen) == seen, "the other's card makes no difference"
        for move in position.offers().moves():
            ahead = position.copy()
            ahead.step(move)
            walk(ahead, top)

    for own, shared in permutations(cards, 2):
        other, *rest = [card for card in cards if card not in (own, shared)]
        for top in ((own, other, shared), (other, own, shared)):
            walk(deckwright.new_game(LEDUC, deck=[*top, *rest], compiled=False)._position, top)
    assert len(vectors) == len({long for _, long in vectors.values()}) == 936
    assert len({short for short, _ in vectors.values()}) == 516
    assert all(long.startswith(short) for short, long in vectors.values())


def test_a_hidden_card_and_an_unfinished_play_stay_hidden():
    def after(*cards):
        deck = stack_deck(["2C 3C 4C 5C", "2D", "", ""], 13)
        game = deckwright.new_game("hearts", deck=deck, compiled=False)
        return watching(play(game, *[f"pass {card}" for card in cards]))

    one, other = after("2C", "3C", "4C", "2D"), after("5C", "4C", "2C", "2D")
    assert told(one, 0) == [(0, "pass 2C"), (0, "pass 3C"), (0, "pass 4C")]
    assert told(one, 1) == [(0, None)] * 3 + [(1, "pass 2D")]
    for seat in (1, 2, 3):
        assert np.array_equal(vector(one, seat), vector(other, seat))
    assert one.state()[one.state_layout["history"]].sum() == 3 * 4


SHOWS_OF_HANDS = """
class Hands(Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.deals = Deals(self)
    def set_up(self): self.rounds = 0
    @move("show", NUMBER, together=True)
    def show(self, fingers): pass
    @show.choices
    def fingers(self, numbers): numbers.between(0, 5)
    @show.afterwards
    def count_round(self):
        self.rounds += 1
        if self.rounds == 3:
            self.deals.deal_again()
    def score(self, seat): return 0
"""


def test_choices_made_together_come_once_all_have_chosen(tmp_path):
    one, other = (
        watching(play(written(tmp_path, SHOWS_OF_HANDS), f"show {n}", "show 2")) for n in (1, 4)
    )
    assert told(one, 0) == told(one, 2) == []
    assert np.array_equal(vector(one, 2), vector(other, 2))
    one.step(one.moves.index("show 0"))
    assert told(one, 2) == [(0, "show 1"), (1, "show 2"), (2, "show 0")]


def test_the_oldest_moves_drop_out_and_a_new_deal_starts_afresh(tmp_path):
    environment, found = watching(written(tmp_path, SHOWS_OF_HANDS), 3), []
    for fingers in range(3):
        for _ in range(3):
            environment.step(fingers)
        (overflow,) = vector(environment, 0)[environment.layout["history_overflow"]]
        found.append(([move for _, move in told(environment, 0, 3)], overflow))
    assert found == [(["show 0"] * 3, 0), (["show 1"] * 3, 1), ([], 0)]


def test_it_does_not_tell_which_copy_was_played():
    name = max((row.split(",") for row in ROWS), key=lambda row: int(row[1]))[0].replace(" ", "-")
    deck = dealt([], []).record()["deck"]
    rest = [card for card in deck if card != name]
    theirs, ours = [name, name, *rest[:3]], rest[3:8]
    one, other = (watching(play(dealt(theirs, ours, later=way), f"lay {name}")) for way in (0, 1))
    assert told(one, 0) == [(1, f"lay {name}")]
    assert np.array_equal(vector(one, 0), vector(other, 0))
    assert vector(one, 1).max() > 1, "and the space has room for a count of copies"


@pytest.mark.parametrize("name", ["hearts", FIXTURES / "every_sight.py"], ids=["hearts", "match"])
def test_a_batch_gives_the_same(name):
    batch = deckwright.batched_env(name, games=1, history=12, compiled=False)
    now = batch.reset(1)
    single = pickle.loads(pickle.dumps(watching(batch.game(0))))
    for move in random_steps(single.game, 1, 40):
        assert np.array_equal(now.observations[0], vector(single, now.seats[0]))
        assert np.array_equal(batch.state()[0], single.state())
        now = batch.step([batch.moves.index(move)])


def test_a_policy_says_how_much_it_was_trained_with(tmp_path):
    length = len(vector(deckwright.env(LEDUC, history=True, compiled=False), 0))
    (tmp_path / "policy.py").write_text(
        "class Policy:\n"
        "    history = 64\n"
        "    def act(self, observation, mask):\n"
        f"        return 2 if len(observation) == {length} else 1\n"
    )
    game = deckwright.new_game(LEDUC, compiled=False)
    assert deckwright.new_bot(str(tmp_path / "policy.py")).choose(game) == "raise"


@pytest.mark.parametrize("history", [-1, 1001, "all", 2.5, None])
@pytest.mark.parametrize("make", [deckwright.env, deckwright.batched_env])
def test_a_bad_length_is_explained(make, history):
    with pytest.raises(deckwright.SetupError, match="history is True or a number of moves"):
        make(LEDUC, history=history, compiled=False)
