"""Facts that follow from the rules for all to see, and that the bots are never told."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..engine.play.position import Position
from ..kit.cards import count
from ..kit.journal import ANSWERED, REFEREE, SHUFFLED, SPECTATOR
from ..kit.moves import verb_index
from ..kit.rng import Rng
from .contests import contested
from .deductions import Experiments, HiddenFact
from .findings import Fault, Kind, found
from .replays import CardPlaces, Replay, Unjudgeable
from .untold_words import beyond_stating, contest, stated

FEWEST_UNSEEN = 5
SCREENINGS = 4
WORLDS = 20
# For each kind of play in one check: how often to guess at a fact, and to put one to the test.
MOST_GUESSES = 60
MOST_TESTS = 40
FACTS_OF_A_PLAY = 3


def untold_fact(replay: Replay, rng: random.Random, effort: Counter[object]) -> Fault | None:
    """Judge a play that has just been completed, or the first deal."""
    if not replay.finish() or count(replay.unseen) < FEWEST_UNSEEN:
        return None
    position = replay.position
    verbs = position.rulebook.verbs
    subject = verbs[verb_index(replay.moves[-1])].name if replay.moves else ""
    if effort["guess", subject] >= MOST_GUESSES or effort["test", subject] >= MOST_TESTS:
        return None
    experiments = Experiments(replay, rng)
    with suppress(Unjudgeable):
        # Most plays treat all hidden cards alike, and then what the bots know needs no working out.
        if all(experiments.follows(experiments.shuffled()) for _ in range(SCREENINGS)):
            return None
        for world in islice(_worlds(position, SPECTATOR, rng), SCREENINGS):
            swaps = experiments.towards(world)
            if not experiments.follows(swaps):
                break
        else:
            return None
        if not experiments.follows({}):
            return None
        if pair := contested(replay, rng):
            # A tie leaves both cards hidden, and gets a note of its own.
            subject += " tied" if all(card & replay.unseen for card in pair) else " decided"
            if effort["note", subject] or not experiments.cannot_lead_to(world):
                return None
            effort["note", subject] += 1
            return found(Kind.UNSTATABLE_FACT, position, contest(replay, pair, swaps), subject)
        effort["guess", subject] += 1
        real = CardPlaces.of(position.state)
        broken = [f for f in experiments.guesses(swaps) if f.holds(real) and not f.holds(world)]
        guesses = [fact for fact in broken if not _cannot_be_told(replay, fact)]
        # What rules out the most is likely to be the root, from which the others follow.
        guesses.sort(key=lambda fact: 0 if fact.fewest else -count(fact.cards))
        doubted = (fact for fact in guesses if _some_bot_doubts(position, fact, rng))
        for fact in islice(doubted, FACTS_OF_A_PLAY):
            effort["test", subject] += 1
            if experiments.confirms(fact):
                effort["test", subject] += MOST_TESTS // 2
                return found(Kind.UNTOLD_FACT, position, stated(replay, fact, swaps), subject)
        is_news = position.state.seats > 1 and len(guesses) == len(broken)
        if is_news and not effort["note", subject] and experiments.cannot_lead_to(world):
            effort["note", subject] += 1
            return found(Kind.UNSTATABLE_FACT, position, beyond_stating(replay, swaps), subject)
    return None


def _some_bot_doubts(position: Position, fact: HiddenFact, rng: random.Random) -> bool:
    """A seat may know more than the public does, such as what its own hand holds."""
    return any(
        not fact.holds(world)
        for seat in range(position.state.seats)
        for world in islice(_worlds(position, seat, rng), WORLDS)
    )


def _worlds(position: Position, viewer: int, rng: random.Random) -> Iterator[CardPlaces]:
    imagination, luck = position.imagination(viewer), Rng(rng.getrandbits(60))
    real = CardPlaces.of(position.state)
    while True:
        yield CardPlaces.of(imagination.imagine(luck)).numbered_like(real)


def _cannot_be_told(replay: Replay, fact: HiddenFact) -> bool:
    """Whether the rules did say so, or mixed the cards with others, and the kit lost track."""
    journal, group = replay.position.state.kit.journal, fact.group
    for index in range(replay.first_event, journal.length()):
        event = journal.read(REFEREE, index)
        if event.kind == SHUFFLED and event.zone == group.zone and fact.most and not fact.fewest:
            return True
        is_denial = event.kind == ANSWERED and not event.number and not fact.fewest
        if is_denial and event.zone in (group.source, group.zone) and not fact.cards & ~event.cards:
            return True
    return False
