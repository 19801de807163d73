"""Whether the rules keep their secrets."""

import random
from collections.abc import Sequence

from ..engine.play.notation import move_text
from ..engine.play.position import Position
from ..kit import driver
from ..kit.cards import NO_CARDS, Card, Cards, each
from ..kit.errors import DeckwrightError
from ..kit.game import Game
from ..kit.journal import ANSWERED, NO_SETS, SHOWN, SHUFFLED, TRANSFERRED
from ..kit.moves import CARD, Move
from ..kit.names import card_name, card_text
from ..kit.rng import Rng
from .findings import Finding, Kind, found, zone_words
from .snapshots import Moment, moment_of

WORLDS = 2


def hidden_moves(position: Position, legal: Sequence[Move], rng: Rng) -> Finding | None:
    """Compare the legal moves with those of worlds that look the same to the seat."""
    seat = position.state.turn
    imagination = position.imagination(seat)
    for _ in range(WORLDS):
        world = imagination.imagine(rng)
        world.kit.offers.clear()
        world.offer_moves()
        differing = sorted(set(legal) ^ set(world.kit.offers.moves()))
        if differing:
            move = move_text(position.rulebook.verbs, differing[0])
            here, there = ("may", "may not") if differing[0] in legal else ("may not", "may")
            explanation = (
                f"Seat {seat} {here} play `{move}` here. With its unseen cards lying differently "
                f"it {there}, so its list of moves gives them away."
            )
            return found(Kind.HIDDEN_CARDS_DECIDE_MOVES, position, explanation, move.split()[0])
    return None


def early_reveal(position: Position, before: Moment, located: Cards) -> Finding | None:
    """Judge a step that left its play unfinished. Before it, the mover could place `located`."""
    kit, seat = position.state.kit, before.turn
    move = move_text(position.rulebook.verbs, position.moves[-1])
    told = "passes the turn to another seat" if position.state.turn != seat else ""
    for index in range(before.events, kit.journal.length()):
        event = kit.journal.read(seat, index)
        if event.kind in (TRANSFERRED, SHOWN) and event.cards & ~located:
            told = f"shows seat {seat} {card_name(event.cards)}"
        elif event.kind in (ANSWERED, NO_SETS) and kit.zones[event.zone].held & ~located:
            told = f"tells seat {seat} something about {zone_words(kit.zones[event.zone])}"
        elif event.kind == SHUFFLED:
            told = f"shuffles {zone_words(kit.zones[event.zone])}"
    if not told:
        return None
    explanation = f"The move `{move}` calls continue_play, yet it {told}."
    return found(Kind.EARLY_REVEAL, position, explanation, move.split()[0])


def public_secret(
    position: Position, history: Sequence[Moment], until: Moment, rng: random.Random
) -> Finding | None:
    """Replay with cards exchanged that a seat had not seen `until` some moment.

    For as long as the seat sees the same game, the facts that it is told must be the same too.
    """
    viewer = rng.randrange(position.state.seats)
    unseen = list(each(_never_seen(position.state, viewer, until.events)))
    if len(unseen) < 2:
        return None
    some = rng.sample(unseen, rng.choice([2, min(6, len(unseen)), len(unseen), len(unseen)]))
    try:
        return _compare(
            position, history, viewer, dict(zip(some, some[1:] + some[:1], strict=True))
        )
    except DeckwrightError:
        # The twin is another game, whose faults are found when such a game is played in earnest.
        return None


def _compare(
    position: Position, history: Sequence[Moment], viewer: int, swaps: dict[Card, Card]
) -> Finding | None:
    state = position.state
    script = [[swaps.get(card, card) for card in order] for order in state.kit.shuffler.made]
    twin = Position(position.rulebook, position.rules).deal(position.shuffle_seed, script)
    compared = 0
    for made, moment in enumerate(history):
        if made:
            move = _with_swaps(state, position.moves[made - 1], swaps)
            if twin.over or not driver.legal_moves(twin.state).allows(move):
                return None
            twin.step(move)
        if moment.unfinished and moment.turn != viewer:
            continue
        if twin.events_visible(viewer) != moment.events or moment.over:
            return None
        if any(
            _seen(state, viewer, index) != _seen(twin.state, viewer, index)
            for index in range(compared, moment.events)
        ):
            return None
        compared = moment.events
        facts = moment_of(twin.state).facts
        if facts != moment.facts and not twin.over:
            name = next(name for name in facts if facts[name] != moment.facts[name])
            return _secret(position.rewound(made), name, viewer, swaps)
    return None


def _secret(position: Position, name: str, viewer: int, swaps: dict[Card, Card]) -> Finding:
    cards = " and ".join(map(card_text, swaps)) if len(swaps) == 2 else "some cards"
    explanation = (
        f"Exchange {cards} in the deck, and seat {viewer} sees the very same game, "
        f"yet {name} differs. Every seat's bot can read that."
    )
    return found(Kind.SECRET_IN_VARIABLE, position, explanation, name)


def _never_seen(game: Game, viewer: int, events: int) -> Cards:
    seen: Cards = NO_CARDS
    for index in range(events):
        event = game.kit.journal.read(viewer, index)
        if event.kind in (TRANSFERRED, SHOWN):
            seen |= event.cards
    return game.kit.cards & ~seen


def _with_swaps(game: Game, move: Move, swaps: dict[Card, Card]) -> Move:
    verb = game.kit.verbs[move >> 6]
    card = verb.choice(move)
    return verb.move(swaps.get(card, card)) if verb.takes == CARD else move


def _seen(game: Game, viewer: int, index: int) -> dict[str, object]:
    return vars(game.kit.journal.read(viewer, index))
