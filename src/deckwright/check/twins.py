"""Replaying a deal with cards exchanged that a seat has not seen.

For as long as the seat sees the cards do the same, all that it is told must be the same too.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..engine.play.position import Position
from ..engine.play.seats import numbered_seats
from ..engine.present.events import Json, announcement
from ..kit import driver
from ..kit.card_list import CardList
from ..kit.cards import Card, each
from ..kit.errors import DeckwrightError
from ..kit.journal import ANNOUNCED, ANSWERED, GATHERED, REFEREE, SHOWN, SHUFFLED, TRANSFERRED
from ..kit.moves import verb_index
from .comparisons import compares_two_cards
from .findings import Fault, Kind, found
from .replays import Swaps, cards_of_moves, deck_of, swapped_move, swapped_orders
from .snapshots import GameSnapshot, snapshot_of
from .wording import said

TWINS = 3
# How often, for each thing that depends on hidden cards, to see whether it only compares two.
COMPARISONS = 5


def told_secrets(
    position: Position, history: Sequence[GameSnapshot], rng: random.Random, effort: Counter[object]
) -> Iterator[Fault | None]:
    """Try a few twins of one of the game's deals."""
    number = rng.choice([history[0].deal, rng.choice(history).deal])
    steps = [n for n, moment in enumerate(history) if moment.deal == number and not moment.over]
    if not steps:
        return
    deal = _DealToCompare(position, history, steps, effort)
    rarest = deal.rarest_announcement(rng)
    for until in [steps[0], rarest, *rng.choices(steps, k=TWINS)]:
        viewer = rng.randrange(position.state.seats)
        swaps = deal.some_swaps(viewer, until, rng)
        # The twin is another game, whose faults are found when such a game is played in earnest.
        with suppress(DeckwrightError):
            yield deal.compare(viewer, swaps) if swaps else None


class _DealToCompare:
    """`steps` are the moments of one deal, as numbers of moves made."""

    def __init__(
        self,
        position: Position,
        history: Sequence[GameSnapshot],
        steps: list[int],
        effort: Counter[object],
    ) -> None:
        self._position = position
        self._history = history
        self._steps = steps
        self._effort = effort
        self._listed = position.rulebook.card_list
        self._cards = cards_of_moves(position.state)
        self._journal = position.state.kit.journal
        self._names = [seat.name for seat in numbered_seats(position.state.seats)]
        kinds = [self._journal.read(REFEREE, n).kind for n in range(history[steps[0]].events)]
        self._first_event = max((n for n, kind in enumerate(kinds) if kind == GATHERED), default=0)
        # The shuffles of earlier deals, the first of which is no event.
        earlier = kinds[: self._first_event]
        self._earlier_shuffles = bool(earlier) + earlier.count(GATHERED) + earlier.count(SHUFFLED)
        self._earlier = position.rewound(steps[0] - 1) if steps[0] else None

    def rarest_announcement(self, rng: random.Random) -> int:
        """The moment after the words that have had the least attention so far."""
        spoken, start = [], self._first_event
        for step in self._steps:
            events = range(start, start := self._history[step].events)
            read = [self._journal.read(REFEREE, index) for index in events]
            spoken += [(event.text, step) for event in read if event.kind == ANNOUNCED]
        rng.shuffle(spoken)
        text, step = min(
            spoken, key=lambda pair: self._effort[pair[0]], default=("", self._steps[0])
        )
        self._effort[text] += 1
        return step

    def some_swaps(self, viewer: int, until: int, rng: random.Random) -> Swaps:
        """Exchange cards that the viewer has not seen by then, and that no answer tells apart."""
        game = self._position.state
        unseen, answers = game.kit.cards, set()
        for index in range(self._first_event, self._history[until].events):
            event = self._journal.read(REFEREE, index)
            if event.kind in (TRANSFERRED, SHOWN) and event.viewers >> viewer & 1:
                unseen &= ~event.cards
            elif event.kind == ANSWERED:
                answers.add(self._listed.copies(event.cards))
        cards = list(each(unseen))
        size = rng.choice([2, 6, len(cards), len(cards), len(cards)])
        # Keeping the suits, or the ranks, keeps more of the moves legal.
        table = game.kit.table
        kept = rng.choice([bool, bool, table.suit_index, table.rank_index])
        alike: dict[object, list[Card]] = defaultdict(list)
        for card in rng.sample(cards, min(size, len(cards))):
            answered = (card & answer != 0 for answer in answers)
            alike[kept(card), deck_of(game, card), *answered].append(card)
        return {
            card: some[index - 1]
            for some in alike.values()
            for index, card in enumerate(some)
            if len(some) > 1
        }

    def compare(self, viewer: int, swaps: Swaps) -> Fault | None:
        position, twin = self._position, self._twin(swaps)
        ours = theirs = self._first_event
        for made in self._steps:
            moment = self._history[made]
            if made > self._steps[0]:
                move, card = position.moves[made - 1], self._cards[made - 1]
                move = swapped_move(position.state, move, swaps, card)
                if not driver.legal_moves(twin.state).allows(move):
                    return None
                twin.step(move)
            other = snapshot_of(twin.state)
            if other.over or other.deal != moment.deal:
                return None
            if moment.unfinished and moment.turn != viewer:
                continue
            seen, words = self._read(position, viewer, range(ours, moment.events))
            visible = twin.events_visible(viewer)
            other_seen, other_words = self._read(twin, viewer, range(theirs, visible))
            if seen != other_seen:
                return self._in_marks(made, viewer, swaps, seen, other_seen)
            ours, theirs = moment.events, visible
            if words != other_words:
                return self._in_words(made, viewer, swaps, words, other_words)
            if name := other.differing_fact(moment):
                explanation = (
                    f"{_exchange(swaps, self._listed)}, and seat {viewer + 1} sees the very same "
                    f"game, yet {name} differs. Every seat's bot can read that."
                )
                on_show = [f"the counter {c.name}" for c in position.state.kit.counters if c.shown]
                if name in on_show and self._is_comparison(made, name):
                    return self._comparison(made, name, name)
                return found(Kind.SECRET_IN_VARIABLE, position.rewound(made), explanation, name)
        return None

    def _twin(self, swaps: Swaps) -> Position:
        position, first = self._position, self._steps[0]
        shuffles = position.state.kit.shuffler.made
        kept = self._earlier_shuffles
        script = shuffles[:kept] + swapped_orders(shuffles[kept:], swaps)
        if self._earlier is None:
            return Position(position.rulebook, position.rules).deal(position.shuffle_seed, script)
        twin = self._earlier.copy()
        twin.state.kit.shuffler.script = script
        twin.step(position.moves[first - 1])
        return twin

    def _read(self, game: Position, viewer: int, indices: range) -> tuple[list[Json], list[str]]:
        """What a viewer sees happen, and what it reads."""
        events = [game.state.kit.journal.read(viewer, index) for index in indices]
        return (
            [vars(event) for event in events if event.kind != ANNOUNCED],
            [
                announcement(event, self._names, self._position.rulebook.card_list)
                for event in events
                if event.kind == ANNOUNCED
            ],
        )

    def _in_words(
        self, made: int, viewer: int, swaps: Swaps, words: list[str], others: list[str]
    ) -> Fault:
        position = self._position
        here = next((text for text in words if text not in others), "")
        there = next((text for text in others if text not in words), "")
        if here == there:
            here, there = " ".join(words), " ".join(others)
        explanation = (
            f"Seat {viewer + 1} reads {said(here)} in the log. {_exchange(swaps, self._listed)}, "
            f"and it sees the cards do just the same, yet reads {said(there)}"
        ).removesuffix(".")
        subject = verb_index(position.moves[made - 1]) if made > self._steps[0] else "the deal"
        if self._is_comparison(made, str(subject)):
            return self._comparison(made, f"the line {said(here or there)}", str(subject))
        return found(Kind.SECRET_IN_TEXT, position.rewound(made), f"{explanation}.", str(subject))

    def _in_marks(
        self, made: int, viewer: int, swaps: Swaps, seen: list[Json], others: list[Json]
    ) -> Fault | None:
        """Whether the cards do just the same, and only what the kit makes of them differs."""
        plain = [[event for event in run if not event["inferred"]] for run in (seen, others)]
        marks = {"packet": 0, "kept_apart": False}
        if [event | marks for event in plain[0]] != [event | marks for event in plain[1]]:
            return None
        if plain[0] == plain[1]:
            what, cure = "a `prefer` tell what a hand lacks", "Use `only` under your own test"
        else:
            what = "a hand give away just the cards that it had before it got more"
            cure = "Read the hand's cards after the new ones arrive, and pick from those"
        explanation = (
            f"{_exchange(swaps, self._listed)}, and seat {viewer + 1} sees the cards do just "
            f"the same, yet in only one of the two games does {what}. {cure}."
        )
        return found(Kind.TOLD_BY_CHANCE, self._position.rewound(made), explanation, what)

    def _is_comparison(self, made: int, subject: str) -> bool:
        self._effort["comparison", subject] += 1
        if made == self._steps[0] or self._effort["comparison", subject] > COMPARISONS:
            return False
        began = max(n for n in self._steps if n < made and self._history[n].is_between_plays)
        return compares_two_cards(self._position, began, made, random.Random(made))

    def _comparison(self, made: int, what: str, subject: str) -> Fault:
        explanation = (
            f"Everyone learns from {what} how two hidden cards compare. Bots imagine some deals in "
            "which they compare otherwise."
        )
        return found(Kind.UNSTATABLE_FACT, self._position.rewound(made), explanation, subject)


def _exchange(swaps: Swaps, listed: CardList) -> str:
    cards = " and ".join(map(listed.text, swaps)) if len(swaps) == 2 else "some unseen cards"
    return f"Exchange {cards} in the deck"
