"""Facts that follow from the rules for all to see, and that the bots are never told."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..engine.play.notation import move_text
from ..engine.play.position import Position
from ..kit.cards import CLUBS, JOKERS, NO_CARDS, Cards, count, each, rank, rank_number
from ..kit.journal import ANSWERED, REFEREE, SHUFFLED, SPECTATOR
from ..kit.moves import verb_index
from ..kit.names import card_text, cards_text, rank_name, suit_name
from ..kit.rng import Rng
from ..kit.zones import ANYWHERE, STACK, Zone
from .deductions import Experiments, HiddenFact
from .findings import Fault, Kind, found, zone_words
from .replays import CardPlaces, Replay, Unjudgeable

FEWEST_UNSEEN = 5
SCREENINGS = 4
WORLDS = 20
# For each kind of play in one check: how often to guess at a fact, and to put one to the test.
MOST_GUESSES = 60
MOST_TESTS = 40
FACTS_OF_A_PLAY = 3
SUITS = [CLUBS << 13 * index for index in range(4)]
NAMED_RANKS = {1: "ACES", 11: "JACKS", 12: "QUEENS", 13: "KINGS"}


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
        effort["guess", subject] += 1
        real = CardPlaces.of(position.state)
        guesses = [
            fact
            for fact in experiments.guesses(swaps)
            if fact.holds(real) and not fact.holds(world) and not _cannot_be_told(replay, fact)
        ]
        # What rules out the most is likely to be the root, from which the others follow.
        guesses.sort(key=lambda fact: 0 if fact.fewest else -count(fact.cards))
        doubted = (fact for fact in guesses if _some_bot_doubts(position, fact, rng))
        for fact in islice(doubted, FACTS_OF_A_PLAY):
            effort["test", subject] += 1
            if experiments.confirms(fact):
                effort["test", subject] += MOST_TESTS // 2
                return found(Kind.UNTOLD_FACT, position, _explanation(replay, fact), subject)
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
    while True:
        yield CardPlaces.of(imagination.imagine(luck))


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


def _explanation(replay: Replay, fact: HiddenFact) -> str:
    position, group = replay.position, fact.group
    zone = position.state.kit.zones[group.zone]
    where, code = zone_words(zone), _code_for(position, zone)
    moves = ", ".join(move_text(position.rulebook.verbs, move) for move in replay.moves)
    opening = f"After `{moves}`" if moves else "After the setup"
    if fact.set_size:
        claim = f"{where} hides no {fact.set_size} of a kind"
        cure = f"Call `{code}.shows_of_a_kind({fact.set_size})` where the rules look for them"
    else:
        kinds, expression = _kinds(fact.cards, replay.unseen)
        rest, other_expression = _kinds(replay.unseen & ~fact.cards, replay.unseen)
        only = not fact.fewest and len(rest) < len(kinds)
        expression = f"~{other_expression}" if only else expression
        verdict = f"only {rest}" if only else f"no {kinds}"
        cure = f"Call `{code}.shows_any({expression})` at the point where that is so"
        if fact.fewest:
            claim = f"{where} holds at least one of {'' if kinds[:4] == 'the ' else 'the '}{kinds}"
        elif group.place == ANYWHERE and not fact.most:
            claim = f"{where} hides {verdict}"
        elif group.place == ANYWHERE and group.source == group.zone:
            claim = f"{where} hid {verdict} before it got more cards"
        else:
            claim = f"{_spot(zone, group.place)} got {verdict}"
            cure = (
                "Move the cards with `openly=True`, or else through an empty zone of their own, "
                f"and call its `shows_any({expression})`"
            )
    return (
        f"{opening}, anyone who knows the rules can tell that {claim}, "
        f"yet bots imagine deals in which that is untrue. {cure}."
    )


def _spot(zone: Zone, place: int) -> str:
    if place == ANYWHERE:
        return zone_words(zone)
    if zone.shape == STACK and place in (0, zone.size - 1):
        return f"the {'top' if place else 'bottom'} of {zone_words(zone)}"
    return f"place {place} of {zone_words(zone)}"


def _kinds(cards: Cards, among: Cards) -> tuple[str, str]:
    """Whole suits and ranks where they fit, in words and as code. Only cards `among` count."""
    words, code, left = [], [], cards
    for kind in [*SUITS, *map(rank, range(1, 14)), JOKERS]:
        if not kind & among & ~cards and count(kind & left) > 1:
            number = rank_number(kind)
            name = "jokers" if kind == JOKERS else suit_name(kind) if kind in SUITS else ""
            words.append(name or rank_name(kind))
            code.append(f"kit.{name.upper() or NAMED_RANKS.get(number, f'rank({number})')}")
            left &= ~kind
    if left != NO_CARDS:
        words.append(cards_text(left))
        code += [f'kit.card_named("{card_text(card)}")' for card in each(left)]
    return ", ".join(words), code[0] if len(code) == 1 else f"({' | '.join(code)})"


def _code_for(position: Position, zone: Zone) -> str:
    for name, value in vars(position.state).items():
        if value is zone:
            return f"self.{name}"
        if isinstance(value, list) and any(item is zone for item in value):
            return f"self.{name}[{value.index(zone)}]"
    return "zone"
