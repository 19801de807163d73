import copy
import pickle
import random
import sys

import numpy as np
import pytest
from helpers import DECK, edited_starter, stack_deck
from pettingzoo.test import api_test, seed_test

import deckwright
from deckwright import env
from deckwright.engine.loading.loader import load
from deckwright.games import BUILT_IN

every_game = pytest.mark.parametrize("name", BUILT_IN)


def advance(environment, seed, steps=10_000):
    """Play at random, and return all that the agents were told."""
    rng, told = random.Random(seed), []
    for agent in environment.agent_iter(steps):
        observation, reward, terminated, truncated, _ = environment.last()
        told.append((agent, observation["observation"].tobytes(), reward))
        legal = np.flatnonzero(observation["action_mask"])
        environment.step(None if terminated or truncated else rng.choice(list(legal)))
    return told


def part(environment, seat, name):
    return environment.observe(f"player_{seat}")["observation"][environment.layout[name]]


def cards(environment, seat, name):
    return {DECK[index] for index in np.flatnonzero(part(environment, seat, name))}


@every_game
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_own_tests_pass(name):
    api_test(env(name), num_cycles=300)
    seed_test(lambda: env(name), num_cycles=50)


@every_game
def test_the_mask_is_the_legal_moves_and_a_seed_is_that_of_new_game(name):
    environment, game = env(name), deckwright.new_game(name, seed=4)
    environment.reset(seed=4)
    rng = random.Random(0)
    while game.to_move is not None and len(game.moves) < 60:
        assert environment.agent_selection == f"player_{game.to_move}"
        for seat, agent in enumerate(environment.agents):
            allowed = np.flatnonzero(environment.observe(agent)["action_mask"])
            legal = game.legal_moves() if seat == game.to_move else []
            assert [environment.moves[action] for action in allowed] == legal
        game.play(rng.choice(game.legal_moves()))
        environment.step(environment.moves.index(game.moves[-1]))


@every_game
def test_an_environment_survives_copying_and_pickling_in_mid_game(name):
    original = env(name)
    original.reset(seed=1)
    advance(original, 1, steps=7)
    twins = [copy.copy(original), copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
    futures = []
    for environment in [*twins, original]:
        rest = advance(environment, 2)
        environment.reset()
        futures.append(rest + advance(environment, 3, steps=5))
    assert all(future == futures[-1] for future in futures)


def test_each_reset_deals_anew():
    environment, decks = env("twenty-below"), set()
    for seed in (1, None, None, 1, None):
        environment.reset(seed=seed)
        decks.add(tuple(environment.game.record()["deck"]))
    assert len(decks) == 3


def test_an_observation_holds_what_the_seat_has_learnt():
    environment = env("seven-minutes", {"hand-size": 5})
    deck = stack_deck(["2C 7S 8S 9S JS", "2H 3C 4C 5C 6C", "AC AD AH KC KD"], 5, ("QS", 1))
    environment.reset(options={"deck": deck})
    for move in ("plan 2", "ask 1", "again", "plan 7", "ask 1", "pass", "plan 3"):
        environment.step(environment.moves.index(move))
    assert cards(environment, 2, "hand:2.cards") == {"AC", "AD", "AH", "KC", "KD"}
    assert cards(environment, 2, "hand:0.cards") == {"2H"}
    assert {"7C", "2D"} <= cards(environment, 2, "hand:0.hinted")
    assert cards(environment, 2, "hand:1.possible") & {"7C", "8C", "AC"} == {"8C"}
    assert list(part(environment, 2, "hand:0.size")) == [7]
    for name in ("unfinished", "variable.planned"):
        assert [part(environment, seat, name).sum() for seat in range(3)] == [0, 1, 0]


@pytest.mark.parametrize("name", ["twenty-below", "seven-minutes", "hearts"])
@pytest.mark.parametrize("reward", ["win", "score"])
def test_rewards_come_at_the_end(name, reward):
    environment = env(name, reward=reward)
    environment.reset(seed=2)
    told, result = advance(environment, 2), environment.game.result()
    seats = len(result.scores)
    rewards = [reward for _, _, reward in sorted(told[-seats:])]
    assert not any(reward for _, _, reward in told[:-seats])
    if reward == "score":
        assert rewards == [-score if name == "hearts" else score for score in result.scores]
    else:
        share = 1 if name == "seven-minutes" else 1 / len(result.winners)
        assert rewards == [share * (seat in result.winners) for seat in range(seats)]


@pytest.mark.parametrize("action", [0, -1, 10**6, None, 1.5, "pass"])
def test_a_bad_action_raises_and_changes_nothing(action):
    environment = env("twenty-below")
    environment.reset(seed=20)
    with pytest.raises(deckwright.IllegalMove):
        environment.step(action)
    assert environment.game.moves == []


def test_a_designers_file_has_an_environment_that_renders(tmp_path, capsys):
    environment = env(edited_starter(tmp_path), render_mode="human", compiled=False)
    advance(environment, 1)
    environment.render_mode = "ansi"
    assert capsys.readouterr().out == environment.render() + "\n"
    assert "Seat 1 bid a card." in environment.render()


def test_bad_arguments_and_a_missing_extra_are_explained(monkeypatch):
    with pytest.raises(deckwright.SetupError, match="did you mean score"):
        env("twenty-below", reward="scores")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(deckwright.SetupError, match="pip install pettingzoo"):
        env("twenty-below")


def test_the_state_holds_every_card_and_the_order_of_the_deck():
    environment = env("go-fish", {"players": 2})
    environment.reset(options={"deck": DECK})
    state, layout = environment.state(), environment.state_layout
    assert environment.state_space.contains(state)
    for seat in range(2):
        held = np.flatnonzero(state[layout[f"hand:{seat}.cards"]])
        assert list(held) == list(range(seat, 14, 2))
    assert list(np.argsort(-state[layout["deck.places"]])[:38]) == list(range(14, 52))


def test_a_reset_moves_to_the_build_and_changes_nothing(monkeypatch):
    plain, moving = (env("go-fish", compiled=False) for _ in range(2))
    plain.reset(seed=1)
    monkeypatch.setattr(
        "deckwright.environments.environment.load", lambda game, _: load(game, True)
    )
    moving.reset(seed=1)
    assert advance(moving, 1, steps=40) == advance(plain, 1, steps=40)
    assert moving.game.compiled
