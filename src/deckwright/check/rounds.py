"""Whether the seats can really choose at the same time, where the rules say that they do."""

import random

from ..engine.play.position import Position
from ..engine.play.together import asking, still_choosing
from ..kit.errors import RulesError
from ..kit.moves import Move
from ..kit.rng import Rng
from ..kit.rounds import has_choice
from ..kit.stages import declared_now
from .findings import Fault, Kind, found, move_words
from .snapshots import snapshot_of

WORLDS = 3


def left_out_in_secret(position: Position, rng: random.Random) -> Fault | None:
    """Everyone sees who is asked, so that must be the same in all the worlds that look alike."""
    state, together = position.state, position.state.kit.together
    if together is None or not together.is_open:
        return None
    choosing = still_choosing(position)
    asked = [together.has_chosen(seat) or seat in choosing for seat in range(state.seats)]
    viewer, luck = rng.randrange(state.seats), Rng(rng.getrandbits(60))
    imagination = position.imagination(viewer)
    for _ in range(WORLDS):
        world = imagination.imagine(luck)
        for seat in range(state.seats):
            world.turn = seat
            if seat != viewer and has_choice(world) != asked[seat]:
                names = "` or `".join(each.name for each in declared_now(state))
                here, there = "asked", "left out"
                if not asked[seat]:
                    here, there = there, here
                explanation = (
                    f"Seat {seat + 1} is {here} here, where all choose `{names}` together. With "
                    f"the cards that seat {viewer + 1} cannot see lying differently, it would be "
                    f"{there}."
                )
                return found(Kind.LEFT_OUT_IN_SECRET, position, explanation, names)
    return None


def order_matters(position: Position, rng: random.Random) -> Fault | None:
    """Make a round of `any_order` plays in turn, and again from another seat on."""
    moves, seats = declared_now(position.state), position.state.seats
    if seats == 1 or position.unfinished or not any(each.any_order for each in moves):
        return None
    order = still_choosing(position)
    if len(order) < seats:
        return None
    first = rng.randrange(1, seats)
    in_turn, turned = position.copy(), asking(position, order[first])
    plays: dict[int, list[Move]] = {}
    trouble = _play_round(in_turn, order, plays, rng) or _play_round(
        turned, order[first:] + order[:first], plays, rng
    )
    ours, theirs = snapshot_of(in_turn.state), snapshot_of(turned.state)
    if not trouble and (ours.layout, ours.facts) != (theirs.layout, theirs.facts):
        what = ours.differing_fact(theirs) or "where the cards lie"
        trouble = f"the same plays change {what} if seat {order[first] + 1} begins"
    if not trouble:
        return None
    explanation = f"The move `{moves[0].name}` has any_order=True, yet {trouble}."
    return found(Kind.ORDER_MATTERS, position, explanation, moves[0].name)


def _play_round(
    position: Position, order: list[int], plays: dict[int, list[Move]], rng: random.Random
) -> str:
    """Repeat each seat's play, or make one up and note it. Returns what went wrong, if anything."""
    begun = f"when seat {order[0] + 1} begins"
    for seat in order:
        if position.to_move != seat or not any(m.any_order for m in declared_now(position.state)):
            return f"seat {seat + 1} does not get its play {begun}"
        known, steps = plays.get(seat), plays.setdefault(seat, [])
        try:
            for move in known or ():
                if not position.offers().allows(move):
                    return f"`{move_words(position, move)}` is illegal {begun}"
                position.step(move)
            while known is None and (not steps or position.unfinished):
                steps.append(rng.choice(position.offers().moves()))
                position.step(steps[-1])
        except RulesError as error:
            return f"the rules fail {begun} ({error})"
    return ""
