"""How far the deals of a match move the scores, as measured in a sample of them."""

import math
from typing import Any

from .deals import finite_score
from .driver import legal_moves, start, step
from .game import Game, Match, Pace
from .rng import Rng, substream
from .strategy import Strategy

MOST_DEALS = 300
MOST_STEPS = 8_000
# A deal that lasts longer may never end.
LONGEST_DEAL = 2_000
# A sample says little about a rare prize, however large.
MOST_SKEW = 2.5
TINY = 1e-9


def measured_pace(game: Game, blank: Game, playout: Strategy[Any] | None) -> Pace:
    """Plays matches by the `playout`, or at random. The result depends on the rules alone."""
    deals, rng = game.kit.deals, Rng(0)
    assert deals is not None
    gains: list[list[float]] = []
    steps, goes_on, matches, their_deals = 0, False, 0, 0
    while steps < MOST_STEPS and len(gains) < MOST_DEALS:
        if not goes_on:
            start(game, blank, substream(0, len(gains)), False)
        before, number = _scores(game, playout), deals.number
        steps += _play_deal(game, deals, playout, rng)
        after = _scores(game, playout)
        gains.append([after[side] - before[side] for side in range(len(after))])
        goes_on = deals.number != number and not game.kit.over
        if game.kit.over:
            matches, their_deals = matches + 1, their_deals + deals.number
    return _pace_of(gains, their_deals / matches if matches else 2.0 * float(len(gains)))


def _play_deal(game: Game, deals: Match, playout: Strategy[Any] | None, rng: Rng) -> int:
    """Returns how many steps it took."""
    number = deals.number
    for steps in range(LONGEST_DEAL):
        if game.kit.over or deals.number != number:
            return steps
        offered = legal_moves(game)
        move = offered.random(rng)
        if playout is not None and offered.total > 1:
            playout.seat = game.turn
            wanted = playout.choose(game, offered, rng)
            if offered.allows(wanted):
                move = wanted
        step(game, move)
    return LONGEST_DEAL


def _scores(game: Game, playout: Strategy[Any] | None) -> list[float]:
    """By side."""
    scores = [0.0] * game.kit.sides
    for seat in range(game.seats):
        score = finite_score(game, seat)
        scores[game.side_of(seat)] = score if playout is None else float(playout.worth(game, seat))
    return scores


def _pace_of(gains: list[list[float]], length: float) -> Pace:
    sides = len(gains[0])
    count, gain = float(len(gains) * sides), 0.0
    for deal in gains:
        for side in range(sides):
            gain += deal[side] / count
    squares = cubes = apart = 0.0
    for deal in gains:
        for side in range(sides):
            off = deal[side] - gain
            # A lone side is set against nothing.
            gap = deal[side] - deal[(side + 1) % sides] if sides > 1 else deal[side]
            squares, cubes, apart = squares + off * off, cubes + off * off * off, apart + gap * gap
    spread = max(math.sqrt(squares / count), TINY)
    skew = min(max(cubes / count / (spread * spread * spread), -MOST_SKEW), MOST_SKEW)
    return Pace(gain, spread, skew, max(math.sqrt(apart / count), TINY), length)
