"""Speed on one core, beside OpenSpiel's C++ Hearts in the same run.

The contenders take turns, in CPU time, and each figure is the median of the turns.
"""

import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import pyspiel

from deckwright.bots.search.sampler import Sampler
from deckwright.bots.search.searching import SearchBot
from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName, make_bot
from deckwright.kit.rng import Rng

from . import python_loops
from .lab_speed import cost_of
from .openspiel_hearts import HEARTS, PASSING, TwinHearts, their_search_bot

TURNS = 7
SIMULATIONS = 1000


def our_random_play(game, games, kind="whole"):
    rulebook = load(game, compiled=kind)
    assert rulebook.compiled, "the benchmark needs a C compiler"
    rules = rulebook.settle()
    run = Run(rulebook.source, kind, rules, [BotName("random")] * rulebook.blank(rules).seats, 1)

    def work():
        steps = sum(play_batch(run, first, 5000)["steps"].sum() for first in range(0, games, 5000))
        return {"games": games, "decisions": steps}

    return work


def their_random_play(games):
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def work():
        for seed in range(games):
            state = HEARTS.new_initial_state()
            state.apply_action(PASSING.index("left"))
            pyspiel.evaluate_bots(state, bots, seed)
        # Twelve cards are passed and 52 played.
        return {"games": games, "decisions": 64 * games}

    return work


def positions_after_the_pass(count):
    """Spread over the whole play of a deal, each with a real choice."""
    rng = random.Random(0)
    twins = []
    while len(twins) < count:
        twin = TwinHearts(rng.random())
        for _ in range(12 + rng.randrange(48)):
            twin.play(rng.choice(twin.ours.legal_moves()))
        if len(twin.ours.legal_moves()) > 1:
            twins.append(twin)
    return twins


def our_search(twins, random_rollouts=True):
    rulebook = load("hearts", compiled="whole")
    bot = make_bot(BotName("search", SIMULATIONS), rulebook, rulebook.settle())
    if random_rollouts:
        scratch, sampler = rulebook.blank(rulebook.settle()), rulebook.own(Sampler)(None)
        bot = rulebook.own(SearchBot)(scratch, None, SIMULATIONS, False, sampler, None)

    def work():
        simulated = 0
        for position in (twin.ours._position for twin in twins):
            imagination = position.imagination(position.state.turn)
            bot.choose(imagination, position.offers(), rulebook.own(Rng)(1))
            simulated += bot.simulated
        return {"simulations": simulated}

    return work


def their_search(twins):
    bot = their_search_bot(SIMULATIONS, 1)

    def work():
        for twin in twins:
            bot.step(twin.theirs)
        return {"simulations": SIMULATIONS * len(twins)}

    return work


def rates(contenders):
    samples = {}
    for _ in range(TURNS):
        for name, work in contenders.items():
            began = time.process_time()
            counts = work()
            seconds = time.process_time() - began
            for unit, count in counts.items():
                samples.setdefault((name, unit), []).append(count / seconds)
    return {key: statistics.median(values) for key, values in samples.items()}


def main():
    # From here on, the API and the lab find this build and use it.
    hearts = load("hearts", compiled="whole")
    print("Whole builds, but for the line that says split.")
    twins = positions_after_the_pass(40)
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(hearts.source.path, Path(folder) / "my_hearts")
        measured = rates(
            {
                "OpenSpiel": their_random_play(10_000),
                "Twenty Below": our_random_play("twenty-below", 40_000),
                "Seven Minutes": our_random_play("seven-minutes", 80_000),
                "Hearts": our_random_play("hearts", 80_000),
                "Hearts, split": our_random_play("hearts", 80_000, "split"),
                "Hearts, copied": our_random_play(copy, 80_000),
                "OpenSpiel search": their_search(twins),
                "Hearts search": our_search(twins),
                "OpenSpiel loop": python_loops.their_loop(1000),
                "Python loop": python_loops.our_loop(3000),
                "OpenSpiel env": python_loops.their_steps(10),
                "env": python_loops.our_steps(100),
                "batched_env": python_loops.our_batched_steps(128),
            }
        )
    # The whole command, start-up included, with its processes' time added up.
    playtest = cost_of("playtest hearts --bots random --games 1000000 --workers 1")
    measured["Hearts playtest", "games"] = playtest.data["games"] / playtest.processor_seconds
    for name, unit, yardstick in [
        ("Twenty Below", "decisions", "OpenSpiel"),
        ("Seven Minutes", "decisions", "OpenSpiel"),
        ("Hearts", "games", "OpenSpiel"),
        ("Hearts, split", "games", "OpenSpiel"),
        ("Hearts, copied", "games", "OpenSpiel"),
        ("Hearts playtest", "games", "OpenSpiel"),
        ("Hearts search", "simulations", "OpenSpiel search"),
        ("Python loop", "games", "OpenSpiel loop"),
        ("env", "steps", "OpenSpiel env"),
        ("batched_env", "steps", "OpenSpiel env"),
    ]:
        ours, theirs = measured[name, unit], measured[yardstick, unit]
        print(
            f"{name:16}{ours:12,.0f} {unit}/s; OpenSpiel {theirs:,.0f}: {ours / theirs:.1f} times"
        )
