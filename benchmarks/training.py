"""What `deckwright train` learns in two minutes, with 95% intervals.

Leduc poker is judged by OpenSpiel. Hearts and Spades are copies of the rules alone, so neither
the training nor `search` has a hand-written strategy. Each shuffle is played from every side.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pyspiel
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.policy import TabularPolicy

import deckwright
from deckwright.batch.recap import Recap
from deckwright.bots.history import SeatHistory
from deckwright.engine.api import position_of
from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName
from deckwright.engine.players.policy_files import read_policy_file
from deckwright.engine.players.policy_fitting import fitted
from deckwright.gamefiles.sources import find_game

from .strength import interval

SEED = 20_270_101
LEDUC = Path(__file__).parents[1] / "examples" / "leduc.py"
# In the order of OpenSpiel's numbers.
LEDUC_CARDS = ["JH", "JS", "QH", "QS", "KH", "KS"]
LEDUC_MOVES = ["fold", "call", "raise"]
CHUNK = 10
TIMED_GAMES = 20
SEARCHED_GAMES = 800
QUICK_GAMES = 8_000


def trained(game, folder, minutes, *options):
    """A policy that is in the folder already is measured as it is."""
    out = folder / f"{Path(game).stem}.policy"
    if not out.exists():
        options = [*options, "--minutes", str(minutes), "--seed", "1", "--out", out]
        subprocess.run([sys.executable, "-m", "deckwright", "train", game, *options], check=True)
    return read_policy_file(out)


def leduc_game(state):
    """Our game in the position of one of OpenSpiel's states."""
    cards = [LEDUC_CARDS[each.action] for each in state.full_history() if each.player < 0]
    game = deckwright.new_game(
        LEDUC, deck=cards + [c for c in LEDUC_CARDS if c not in cards], compiled=True
    )
    for each in state.full_history():
        if each.player >= 0:
            game.play(LEDUC_MOVES[each.action])
    return game


def leduc_exploitability(file):
    """Of the chances with which `trained` draws its moves, in chips a game."""
    theirs, rulebook = pyspiel.load_game("leduc_poker"), load(LEDUC, compiled=True)
    table, blank = TabularPolicy(theirs), partial(rulebook.blank, {})
    policy, recall = fitted(file, rulebook, {})[0], rulebook.own(SeatHistory)(blank(), False)
    for row, state in enumerate(table.states):
        game = leduc_game(state)
        assert game.legal_moves() == [LEDUC_MOVES[action] for action in state.legal_actions()]
        position = position_of(game)
        rulebook.own(Recap)(blank).show(position.state, recall, rulebook.own(deckwright.kit.Rng)(0))
        policy.weigh(position.state, recall.memory, position.offers())
        policy.trim()
        table.action_probability_array[row, state.legal_actions()] = policy.chances[: policy.count]
    return exploitability(theirs, table)


class Table:
    """One side has a bot, and the others its rival."""

    def __init__(self, pool, game, rules):
        self.pool, self.rulebook = pool, load(game, compiled="whole")
        self.rules = self.rulebook.settle(rules)
        self.blank = self.rulebook.blank(self.rules)
        self.sides = [self.blank.side_of(seat) for seat in range(4)]

    def run(self, bots):
        return Run(self.rulebook.source, True, self.rules, bots, SEED)

    def seconds(self, bot):
        """Processor time for a game with this bot in every seat."""
        play_batch(self.run([bot] * 4), 0, 1)
        began = time.process_time()
        play_batch(self.run([bot] * 4), 0, TIMED_GAMES)
        return (time.process_time() - began) / TIMED_GAMES

    def in_time_with(self, guided, search):
        """`guided` with as many simulations as take it no longer than `search`."""
        allowed, simulations = self.seconds(search), 200
        for _ in range(2):
            simulations = int(
                simulations * allowed / self.seconds(replace(guided, simulations=simulations))
            )
        while (taken := self.seconds(replace(guided, simulations=simulations))) > allowed:
            simulations = simulations * 9 // 10
        print(f"  a game: search {allowed * 1e3:.0f} ms, guided:{simulations} {taken * 1e3:.0f} ms")
        return replace(guided, simulations=simulations)

    def report(self, title, bot, rival, games, size=CHUNK):
        leads, wins = [], []
        for side in set(self.sides):
            run = self.run([bot if each == side else rival for each in self.sides])
            firsts = range(0, games // self.blank.kit.sides, size)
            chunks = list(self.pool.map(partial(play_batch, run, games=size), firsts))
            scores, won = (
                np.hstack([[rows[f"{what}.seat{s}"] for s in range(4)] for rows in chunks])
                for what in ("score", "win")
            )
            ours = np.equal(self.sides, side)
            leads.append(scores[ours].mean(0) - scores[~ours].mean(0))
            wins.append(won[side])
        lead = np.mean(leads, 0) * (-1 if self.blank.kit.lowest_wins else 1)
        print(
            f"  {title}, {games:,} deals: ahead by {interval(lead, '{:+.2f}')} points, "
            f"and wins {interval(np.mean(wins, 0), '{:.1%}')}"
        )


def count_nils(game, policy):
    bids = nils = made = 0
    for seed in range(SEED, SEED + SEARCHED_GAMES):
        deal = deckwright.new_game(game, {"length": "one-deal"}, seed=seed, compiled=True)
        bot = deckwright.new_bot(f"trained:{policy.path}", seed)
        while deal.to_move is not None:
            deal.play(bot.choose(deal))
        state = position_of(deal).state
        on_nil = [seat for seat in range(4) if state.bids[seat] == 0]
        bids, nils = bids + 4, nils + len(on_nil)
        made += sum(state.tricks[seat] == 0 for seat in on_nil)
    print(f"Among its own kind, trained bids nil in {nils} of {bids} hands, and makes {made}")


def without_strategies(pool, name, folder, minutes):
    bare = shutil.copy(find_game(name).rules.path, folder / f"{name}.py")
    policy = trained(bare, folder, minutes, "--rule", "length=one-deal")
    alone, guided = BotName("trained", policy=policy), BotName("guided", policy=policy)
    if name == "spades":
        count_nils(bare, policy)
    search, greedy = BotName("search"), BotName("greedy")
    for game, whose in ((bare, "the general"), (name, "the hand-written")):
        print(f"{name}, against {whose} strategies")
        table = Table(pool, game, {"length": "one-deal"})
        for rival in (BotName("random"), greedy) if game is bare else (greedy,):
            table.report(f"trained against {rival}", alone, rival, QUICK_GAMES, QUICK_GAMES // 8)
        equal = table.in_time_with(guided, search)
        table.report("guided against search", equal, search, SEARCHED_GAMES)


def main(games=("leduc", "hearts", "spades"), minutes=2, keep=None):
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as temporary, ProcessPoolExecutor() as pool:
        folder = Path(keep or temporary).resolve()
        for name in games:
            if name == "leduc":
                found = leduc_exploitability(trained(LEDUC, folder, minutes))
                print(f"Leduc poker: exploitability {found:.4f}")
            else:
                without_strategies(pool, name, folder, minutes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=["leduc", "hearts", "spades"])
    parser.add_argument("--minutes", type=float, default=2)
    parser.add_argument("--keep", metavar="FOLDER", help="Where the policies stay.")
    main(**vars(parser.parse_args()))
