"""What all the games under one set of rules share, worked out once."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from ...batch.stepping import NOISE_PER_CARD, GamePool, Stepper, shuffled
from ...gamefiles.rulebook import RULES_ARE_A_MAPPING, Rulebook, per_rulebook
from ...kit.cards import Card
from ...kit.errors import SetupError
from ...kit.options import Value
from ...kit.rng import MASK
from .notation import move_texts
from .position import Position
from .seats import checked_seats
from .stacked_decks import read_deck

SEED_BYTES = 8


class Dealer:
    """A compiled game starts as a `Stepper`, which keeps no journal, and may end as a `Position`.

    An interpreted one is a `Position` from the start: it would gain little, and only a build has
    been shown to play the same way twice.
    """

    def __init__(self, rulebook: Rulebook, rules: dict[str, Value]) -> None:
        self.rulebook = rulebook
        self.rules = rules
        # A helper module is not compiled, and only a `Position` tells it whose cards it is given.
        needs_telling = rulebook.source.files.helper_names and not rulebook.card_list.is_standard
        self.skips_journal = rulebook.compiled and not needs_telling
        self._blank = rulebook.blank(rules)
        self.cards = self._blank.kit.cards
        self.usual_seats = checked_seats(None, self._blank.seats)
        self.texts = move_texts(rulebook, self._blank.seats)

    def stacked(self, deck: Iterable[str], seed: int) -> list[Card]:
        return read_deck(deck, self._blank, seed)

    @cached_property
    def pool(self) -> GamePool:
        rulebook, rules = self.rulebook, self.rules
        return rulebook.own(GamePool)(lambda: rulebook.blank(rules), self.texts)

    def deal(self, shuffle_seed: int, script: list[list[Card]]) -> Stepper | Position:
        if self.skips_journal:
            stepper = self.pool.take()
            try:
                stepper.deal(self._blank, shuffle_seed, script, False)
            except (Exception, SystemExit):
                # The fault comes up again in a `Position`, which names its line.
                return self.replay(shuffle_seed, script, ())
            return stepper
        return self.replay(shuffle_seed, script, ())

    def deal_by_chance(self) -> Stepper | Position:
        """The operating system orders the deck, and seeds any later shuffle."""
        noise = os.urandom(self.rulebook.card_list.size * NOISE_PER_CARD + SEED_BYTES)
        shuffle_seed = int.from_bytes(noise[-SEED_BYTES:]) & MASK
        return self.deal(shuffle_seed, [self.rulebook.own(shuffled)(self.cards, noise)])

    def replay(self, shuffle_seed: int, script: list[list[Card]], moves: Sequence[int]) -> Position:
        position = Position(self.rulebook, self.rules).deal(shuffle_seed, script)
        for move in moves:
            position.step(move)
        return position

    def copy(self, game: Stepper | Position) -> Stepper | Position:
        if isinstance(game, Position):
            if not self.skips_journal:
                return game.copy()
            game = game.stepper
        twin = self.pool.take()
        twin.copy_from(game)
        return twin


def dealer_of(rulebook: Rulebook, rules: Mapping[str, object] | None) -> Dealer:
    """Raises what `Rulebook.settle` does."""
    if rules is None:
        return _dealer(rulebook, ())
    if not isinstance(rules, Mapping):
        raise SetupError(RULES_ARE_A_MAPPING)
    # Options are read from their text, which also tells True from 1.
    return _dealer(rulebook, tuple([(str(name), str(value)) for name, value in rules.items()]))


@per_rulebook
def _dealer(rulebook: Rulebook, typed: tuple[tuple[str, str], ...]) -> Dealer:
    return Dealer(rulebook, rulebook.settle(dict(typed)))
