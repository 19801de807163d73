import subprocess
import sys

import numpy as np
import pytest
from helpers import FIXTURES, ROOT, edited_starter

import deckwright
from deckwright import batched_env
from deckwright.batch import episodes
from deckwright.engine.loading.loader import load
from deckwright.environments.environment import Environment


def at_random(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


def history(environment, seed, steps):
    rng, told = np.random.default_rng(0), [environment.reset(seed)]
    for _ in range(steps):
        told.append(environment.step(at_random(told[-1].masks, rng)))
    return [[part.tolist() for part in each] for each in told]


@pytest.mark.parametrize(
    ("name", "reward", "steps"),
    [
        ("hearts", "score", 70),
        ("seven-minutes", "win", 70),
        (FIXTURES / "every_sight.py", "win", 80),
    ],
    ids=["hearts", "seven-minutes", "match"],
)
def test_each_row_is_what_the_single_environment_gives(name, reward, steps):
    batch, rng = batched_env(name, games=2, reward=reward), np.random.default_rng(1)
    now, ended = batch.reset(1), 0
    singles = [Environment(batch.game(row), reward, None) for row in range(2)]
    assert (batch.moves, batch.layout) == (singles[0].moves, singles[0].layout)
    for _ in range(steps):
        actions, states = at_random(now.masks, rng), batch.state()
        before, now = now, batch.step(actions)
        for row, single in enumerate(singles):
            assert single.agent_selection == f"player_{before.seats[row]}"
            seen = single.observe(single.agent_selection)
            assert np.array_equal(seen["observation"], before.observations[row])
            assert np.array_equal(seen["action_mask"], before.masks[row])
            assert np.array_equal(single.state(), states[row])
            assert single.state_space.contains(states[row])
            single.step(actions[row])
            assert now.rewards[row] == pytest.approx(list(single.rewards.values()))
            assert now.terminated[row] == (single.game.to_move is None)
            if now.terminated[row]:
                ended += 1
                singles[row] = Environment(batch.game(row), reward, None)
                assert singles[row].game.moves == []
                assert singles[row].game.record()["deck"] != single.game.record()["deck"]
    assert ended


def test_a_seed_decides_everything_compiled_or_not():
    slow, fast = (batched_env("go-fish", games=2, compiled=way) for way in (False, True))
    first = history(fast, 5, 60)
    assert history(slow, 5, 60) == first
    assert history(slow, None, 1) == history(fast, None, 1) != first[:2]
    assert first[0][0][0] != first[0][0][1]


def test_the_deals_in_a_row_do_not_depend_on_how_many_rows_there_are():
    few, many = (batched_env("hearts", games=games).reset(3) for games in (2, 5))
    assert np.array_equal(few.observations, many.observations[:2])


def test_a_game_that_runs_too_long_is_cut_off_and_dealt_again(monkeypatch):
    monkeypatch.setattr(episodes, "MOST_STEPS", 2)
    batch = batched_env("hearts", games=1, compiled=False)
    *_, rewards, terminated, truncated = history(batch, 1, 2)[-1]
    assert (rewards, terminated, truncated) == ([[0] * 4], [False], [True])
    assert batch.game(0).moves == []


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ([60], "in game 1, the mask does not allow action 60, which is play 9C"),
        ([-1], "in game 1, an action is a whole number from 0 to 103, not -1"),
        ([104], "from 0 to 103, not 104"),
        ([], r"takes 2 whole numbers.* shape \(1,\)"),
        ([0.5], "not float64 values"),
        ([None], "not object values"),
        ([[1, 2]], "takes 2 whole numbers"),
    ],
)
def test_one_bad_action_stops_them_all(last, message):
    batch = batched_env("hearts", games=2)
    good = batch.reset(1).masks.argmax(axis=1).tolist()
    with pytest.raises(deckwright.IllegalMove, match=message):
        batch.step([good[0], *last])
    assert batch.game(0).moves == []
    batch.step(good)


def test_bad_arguments_and_faulty_rules_are_explained(tmp_path):
    for games in (0, 10**6, 2.5, "many"):
        with pytest.raises(deckwright.SetupError, match="from 1 to 65,536"):
            batched_env("hearts", games=games)
    with pytest.raises(deckwright.SetupError, match="did you mean score"):
        batched_env("hearts", reward="scores")
    faulty = edited_starter(tmp_path, ("self.end()", "self.end(1 / 0)"))
    batch = batched_env(faulty, games=2, compiled=False)
    with pytest.raises(deckwright.RulesError, match=r"my_game\.py, line \d+: ZeroDivision"):
        history(batch, 1, 200)
    with pytest.raises(deckwright.SetupError, match="call reset"):
        batch.step([0, 0])


def test_it_needs_neither_pettingzoo_nor_gymnasium():
    code = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None); import deckwright\n"
        "print(deckwright.batched_env('hearts', games=3, compiled=False).reset().masks.sum())"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "src", text=True)
    assert printed == "39\n"


def test_games_under_way_move_to_the_build_and_go_on_as_before(monkeypatch):
    expected = history(batched_env("go-fish", games=2, compiled=False), 5, 150)
    loads = iter([False] * 40)
    monkeypatch.setattr(
        "deckwright.environments.batched.load", lambda game, _: load(game, next(loads, True))
    )
    batch = batched_env("go-fish", games=2)
    assert history(batch, 5, 150) == expected
    assert batch.game(0).compiled


def test_a_list_is_a_variable_and_a_global_that_changes_is_refused(tmp_path):
    shown = ("HAND_SIZE = 8", 'HAND_SIZE = 8\nBIDS = []\nSHOWN = Display("made", "Made", CARD)')
    edits = [shown, ("Choices,", "Choices,\nDisplay,"), ("self.upsets = 0", "self.made = []")]
    edits += [("self.upsets += 1", "self.made.append(best)")]
    batch = batched_env(edited_starter(tmp_path, *edits), games=2, compiled=False)
    assert history(batch, 1, 60) == history(batch, 1, 60)
    assert "variable.made" not in batch.layout
    edits[-1] = ("self.settle_bids()", "self.settle_bids(); BIDS.append(card)")
    for make in (batched_env, deckwright.env):
        with pytest.raises(deckwright.RulesError, match="BIDS"):
            make(edited_starter(tmp_path, *edits), compiled=False)
