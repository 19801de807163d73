"""How often `search` wastes a high card in Spades, as the last to play with tricks still needed.

It is a waste to overtake a winning partner with an ace, a king or a trump when a losing card
could be played, and to trump at least `FAR_HIGHER` ranks above the lowest trump that would win.
"""

from concurrent.futures import ProcessPoolExecutor

import deckwright
from deckwright import kit
from deckwright.games.spades.rules import NIL

from .strength import SEED, interval

DEALS = 600
FAR_HIGHER = 4


def is_tested(state):
    seat = state.turn
    is_nil_about = any(bid == NIL for bid in state.bids)
    return state.trick.size == 3 and not is_nil_about and state.overtricks(seat) < 0


def is_wasted(state, card, legal):
    trick = state.trick
    winners = trick.beating(legal)
    if not card & winners:
        return False
    if state.side_of(trick.winner) == state.side_of(state.turn):
        return bool(legal & ~winners and card & (kit.ACES | kit.KINGS | kit.SPADES))
    cheapest = min(trick.strength(each) for each in kit.each(winners))
    return not card & trick.led and trick.strength(card) - cheapest >= FAR_HIGHER


def wasted_cards(seed, elsewhere="search"):
    """In one deal between four bots. `elsewhere` makes the moves that are not tested."""
    game = deckwright.new_game("spades", {"length": "one-deal"}, seed=seed, compiled=True)
    search, other = (deckwright.new_bot(name, seed) for name in ("search", elsewhere))
    wasted = 0
    while game.to_move is not None:
        state = game._position.state
        if is_tested(state):
            move = search.choose(game)
            legal = sum(kit.card_named(each.split()[1]) for each in game.legal_moves())
            wasted += is_wasted(state, kit.card_named(move.split()[1]), legal)
        else:
            move = other.choose(game)
        game.play(move)
    return wasted


def main():
    with ProcessPoolExecutor() as pool:
        counts = list(pool.map(wasted_cards, range(SEED, SEED + DEALS), chunksize=20))
    print(f"Wasted cards in 100 deals: {interval([100 * each for each in counts], '{:.1f}')}")
