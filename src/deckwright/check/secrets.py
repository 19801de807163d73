"""Whether the rules keep their secrets from the seat to move."""

import random
from collections.abc import Sequence

from ..engine.play.position import Position
from ..kit import driver
from ..kit.cards import Cards
from ..kit.game import Game
from ..kit.journal import ANSWERED, GATHERED, NO_SETS, REFEREE, SHOWN, SHUFFLED, TRANSFERRED
from ..kit.moves import Move
from ..kit.rng import Rng
from ..kit.zones import SET
from .findings import Fault, Kind, found, move_words, zone_words
from .snapshots import GameSnapshot
from .wording import changing_words, some_refusals, words_in

WORLDS = 2


def hidden_influence(
    position: Position, legal: Sequence[Move], scratch: Game, rng: random.Random
) -> Fault | None:
    """Compare the legal moves, and the words, with those of worlds that look the same."""
    seat, luck = position.state.turn, Rng(rng.getrandbits(60))
    imagination = position.imagination(seat)
    for _ in range(WORLDS):
        world = imagination.imagine(luck)
        world.kit.offers.clear()
        world.offer_moves()
        differing = sorted(set(legal) ^ set(world.kit.offers.moves()))
        if differing:
            move = move_words(position, differing[0])
            here, there = ("may", "may not") if differing[0] in legal else ("may not", "may")
            explanation = (
                f"Seat {seat + 1} {here} play `{move}` here. With its unseen cards lying "
                f"differently it {there}, so its list of moves gives them away."
            )
            return found(Kind.HIDDEN_CARDS_DECIDE_MOVES, position, explanation, move.split()[0])
    refusals = some_refusals(position.state, legal, rng)
    driver.copy_state(position.state, scratch)
    return changing_words(position, words_in(scratch, refusals), words_in(world, refusals))


def located_by_mover(position: Position) -> Cards:
    """The real cards that the seat to move can place. In a set, any copy of one may be it."""
    state = position.state
    located = 0
    for zone, known in zip(state.kit.zones, position.knowledge(state.turn).zones, strict=True):
        if zone.shape == SET:
            located |= zone.held & state.kit.table.copies(known.named)
        else:
            places = zip(zone.order, known.slots, strict=False)
            located |= sum(card for card, slot in places if slot & known.named)
    return located


def early_reveal(position: Position, before: GameSnapshot, located: Cards) -> Fault | None:
    """Judge a step that left its play unfinished. Before it, the mover could place `located`."""
    kit, seat = position.state.kit, before.turn
    move = move_words(position, position.moves[-1])
    told = "passes the turn to another seat" if position.state.turn != seat else ""
    for index in range(before.events, kit.journal.length()):
        event = kit.journal.read(REFEREE, index)
        if event.kind in (TRANSFERRED, SHOWN):
            if event.cards & ~located and event.viewers >> seat & 1:
                told = f"shows seat {seat + 1} {kit.table.card_name(event.cards)}"
        elif event.kind in (ANSWERED, NO_SETS) and kit.zones[event.zone].held & ~located:
            told = f"tells seat {seat + 1} something about {zone_words(kit.zones[event.zone])}"
        elif event.kind == SHUFFLED:
            told = f"shuffles {zone_words(kit.zones[event.zone])}"
        elif event.kind == GATHERED:
            told = "deals again"
            break
    if not told:
        return None
    explanation = f"The move `{move}` calls continue_play, yet it {told}."
    return found(Kind.EARLY_REVEAL, position, explanation, move.split()[0])
