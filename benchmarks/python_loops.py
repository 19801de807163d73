"""Loops that a user would write in Python for Hearts, on Deckwright and on OpenSpiel."""

import random

import numpy as np
from open_spiel.python import rl_environment

import deckwright

from .openspiel_hearts import HEARTS

BATCH = 256


def our_loop(games):
    def work():
        choice = random.Random(0).choice
        for _ in range(games):
            game = deckwright.new_game("hearts")
            while game.to_move is not None:
                game.play(choice(game.legal_moves()))
            game.result()
        return {"games": games}

    return work


def their_loop(games):
    """Its deal is 53 chance moves, each as likely as the next, which the loop has to make."""

    def work():
        choice = random.Random(0).choice
        for _ in range(games):
            state = HEARTS.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
            state.returns()
        return {"games": games}

    return work


def our_steps(games):
    env = deckwright.env("hearts")

    def work():
        choice, steps = random.Random(0).choice, 0
        for seed in range(games):
            env.reset(seed=seed)
            for _ in env.agent_iter():
                observation, _, terminated, _, _ = env.last()
                steps += not terminated
                env.step(None if terminated else choice(observation["action_mask"].nonzero()[0]))
        return {"steps": steps}

    return work


def our_batched_steps(rounds):
    envs = deckwright.batched_env("hearts", games=BATCH)

    def work():
        rng, now = np.random.default_rng(0), envs.reset(seed=0)
        for _ in range(rounds):
            now = envs.step((rng.random(now.masks.shape) * now.masks).argmax(axis=1))
        return {"steps": BATCH * rounds}

    return work


def their_steps(games):
    env = rl_environment.Environment(HEARTS)

    def work():
        choice, steps = random.Random(0).choice, 0
        for _ in range(games):
            now = env.reset()
            while not now.last():
                seen = now.observations
                now = env.step([choice(seen["legal_actions"][seen["current_player"]])])
                steps += 1
        return {"steps": steps}

    return work
