"""Fault text that shows a set of cards as the integer that it is.

A number's size says nothing. It is a set of cards if it changes just as the set would when the game
is played again with two cards exchanged.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..engine.play.position import Position
from ..kit.card_list import Group
from ..kit.cards import Cards, each
from ..kit.errors import DeckwrightError
from ..kit.game import Game
from ..kit.journal import ANNOUNCED, REFEREE
from ..kit.moves import NUMBER, Move
from .findings import Fault, Kind, found, move_words
from .replays import Swaps, cards_of_moves, deck_of, swapped, swapped_move, swapped_orders
from .wording import words_in

# Each wording is looked into so many times in a whole check, with so many exchanges each time.
LOOKS = 3
EXCHANGES = 6
# The first few cards make a small number, which could follow an exchange by coincidence.
SMALL = (1 << 13) - 1
WHOLE_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,100}(?!\w|\.[0-9])")

# What a text is, and its place among the texts of that kind.
Where = tuple[str, int]


def bare_number(
    position: Position, refusals: Sequence[Move], rng: random.Random, effort: Counter[object]
) -> Fault | None:
    """Read the log so far, the displays, the prompt and the reasons against `refusals`."""
    deck, listed = position.state.kit.cards, position.rulebook.card_list
    for where, text in _texts(position, refusals):
        for place, number in enumerate(_numbers(text)):
            if number <= SMALL or number & ~deck:
                continue
            wording = f"{where[0]} {_words_around(number, text)}"
            effort[wording] += 1
            if effort[wording] > LOOKS:
                continue
            is_whole = any(
                number == _sharing(groups, number) & deck for groups in (listed.ranks, listed.suits)
            )
            if (is_whole and number.bit_count() > 2) or any(
                _follows(position, refusals, swaps, where, place, number)
                for swaps in _exchanges(position.state, number, rng)
            ):
                what = where[0] if where[0] != "reason" else _reason(position, refusals[where[1]])
                explanation = f'{what} reads "{text}", where {number} is {listed.line(number)}.'
                return found(Kind.CARDS_AS_NUMBER, position, explanation, where[0] + _opening(text))
    return None


def _reason(position: Position, move: Move) -> str:
    return f"The reason against `{move_words(position, move)}`"


def _opening(text: str) -> str:
    """The first words, which tell one of the rules' lines from another whatever fills them."""
    return " ".join(re.findall(r"\b[A-Z]?[a-z]+\b", text.replace("{seat}", ""))[:2])


def _words_around(number: int, text: str) -> str:
    before, _, after = text.partition(str(number))
    return re.sub("[0-9]+", "", " ".join([*before.split()[-1:], *after.split()[:1]]))


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in WHOLE_NUMBER.findall(text)]


def _texts(position: Position, refusals: Sequence[Move] | None) -> Iterator[tuple[Where, str]]:
    """With None for `refusals`, only the log."""
    game, journal = position.state, position.state.kit.journal
    events = (journal.read(REFEREE, index) for index in range(journal.length()))
    for line, event in enumerate(event for event in events if event.kind == ANNOUNCED):
        yield ("The log", line), event.text.replace("{number}", str(event.number))
    if refusals is None:
        return
    for shown in position.rulebook.displays:
        if shown.kind == NUMBER:
            yield (f"The Display of {shown.variable!r}", 0), str(getattr(game, shown.variable))
    if not position.over:
        words = words_in(game, refusals)
        yield ("The prompt", 0), words[None]
        yield from ((("reason", place), words[move]) for place, move in enumerate(refusals))


def _sharing(groups: Sequence[Group], cards: Cards) -> Cards:
    return sum(group.cards for group in groups if group.cards & cards)


def _exchanges(game: Game, cards: Cards, rng: random.Random) -> Iterator[Swaps]:
    """One of the cards for another of its suit or its rank, which keeps most moves legal."""
    listed = game.kit.table.card_list
    for attempt in range(EXCHANGES):
        card = rng.choice(list(each(cards)))
        alike = _sharing(listed.ranks if attempt % 2 else listed.suits, card)
        deck = deck_of(game, card) & ~listed.copies(card)
        if others := list(each(deck & ~cards & alike or deck & ~cards)):
            other = rng.choice(others)
            yield {card: other, other: card}


def _follows(
    position: Position,
    refusals: Sequence[Move],
    swaps: Swaps,
    where: Where,
    place: int,
    number: int,
) -> bool:
    game = position.state
    twin = Position(position.rulebook, position.rules)
    # The twin is another game, whose faults are found when such a game is played in earnest.
    with suppress(DeckwrightError):
        twin.deal(position.shuffle_seed, swapped_orders(game.kit.shuffler.made, swaps))
        for move, card in zip(position.moves, cards_of_moves(game), strict=True):
            exchanged = swapped_move(game, move, swaps, card)
            if twin.over or not twin.offers().allows(exchanged):
                break
            twin.step(exchanged)
    caught_up = len(twin.moves) == len(position.moves)
    refused = [swapped_move(game, move, swaps) for move in refusals] if caught_up else None
    text = dict(_texts(twin, refused)).get(where, "")
    texts = game.kit.table.card_list.texts
    theirs = [each for each in _numbers(text)[place : place + 1] if not each & ~game.kit.cards]
    return [texts(each) for each in theirs] == [texts(swapped(number, swaps))]
