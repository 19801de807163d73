"""Hearts at equal time a move: two `search` bots against two of OpenSpiel's C++ ISMCTS bots.

Each deal is played twice, with the sides changing seats. Everyone passes at random, since that
bot can crash while cards are being passed.
"""

import random
import time

import deckwright

from .openspiel_hearts import TwinHearts, their_search_bot
from .speed import SIMULATIONS, our_search, positions_after_the_pass, rates, their_search
from .strength import SEED, interval

DEALS = 100
# Our side also pays for the Python API, so it gets a little less than the measured ratio.
MARGIN = 0.85


def simulations_in_equal_time():
    twins = positions_after_the_pass(20)
    speed = rates({"ours": our_search(twins, random_rollouts=False), "theirs": their_search(twins)})
    return int(MARGIN * SIMULATIONS * speed["ours", "simulations"] / speed["theirs", "simulations"])


def extra_points(deal, our_side, ours, theirs, seconds):
    """How many more points each of our seats took than each of theirs."""
    twin, rng = TwinHearts(SEED + deal), random.Random(deal)
    for _ in range(12):
        twin.play(rng.choice(twin.ours.legal_moves()))
    while (seat := twin.ours.to_move) is not None:
        if len(legal := twin.ours.legal_moves()) == 1:
            twin.play(legal[0])
            continue
        began = time.process_time()
        is_ours = seat % 2 == our_side
        choice = ours.choose(twin.ours) if is_ours else theirs.step(twin.theirs)
        seconds[is_ours].append(time.process_time() - began)
        (twin.play if is_ours else twin.play_action)(choice)
    scores = twin.ours.result().scores
    return (sum(scores[our_side::2]) - sum(scores[1 - our_side :: 2])) / 2


def main():
    name = f"search:{simulations_in_equal_time()}"
    ours, theirs = deckwright.new_bot(name, 1), their_search_bot(SIMULATIONS, 1)
    seconds = {True: [], False: []}
    by_deal = [
        sum(extra_points(deal, side, ours, theirs, seconds) for side in (0, 1)) / 2
        for deal in range(DEALS)
    ]
    mine, other = (1000 * sum(seconds[side]) / len(seconds[side]) for side in (True, False))
    print(f"{name} took {mine:.1f} ms a move and OpenSpiel {other:.1f} ms, over {2 * DEALS} games")
    print(f"Points a seat, ours minus theirs: {interval(by_deal, '{:+.2f}')}")
