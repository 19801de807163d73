"""What all the games under one set of rules share, worked out once."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property

from ...batch.stepping import NOISE_PER_CARD, Stepper, Stock, shuffled
from ...gamefiles.rulebook import RULES_ARE_A_MAPPING, VARIABLE_TYPES, Rulebook, per_rulebook
from ...kit.cards import MOST_CARDS, Card
from ...kit.errors import SetupError
from ...kit.game import Part, PerSeat
from ...kit.moves import Verb
from ...kit.options import Value
from ...kit.rng import MASK
from ...kit.values import Values
from ...kit.zones import Zone
from .notation import move_texts
from .position import Position
from .seats import checked_seats

SEED_BYTES = 8


class Dealer:
    """A compiled game starts as a `Stepper`, which keeps no journal, and may end as a `Position`.

    An interpreted one is a `Position` from the start: it would gain little, and only a build has
    been shown to play the same way twice.
    """

    def __init__(self, rulebook: Rulebook, rules: dict[str, Value]) -> None:
        self.rulebook = rulebook
        self.rules = rules
        self.skips_journal = rulebook.compiled
        self._blank = rulebook.blank(rules)
        self.cards = self._blank.kit.cards
        self.usual_seats = checked_seats(None, self._blank.seats)
        self.texts = move_texts(rulebook, self._blank.seats)
        self._stepper = rulebook.own(Stepper)

    @cached_property
    def stock(self) -> Stock:
        rulebook, rules = self.rulebook, self.rules
        return rulebook.own(Stock)(lambda: rulebook.blank(rules), self._uncopied())

    def deal(self, shuffle_seed: int, script: list[list[Card]]) -> Stepper | Position:
        if self.skips_journal:
            stepper = self._stepper(self.stock, self.texts)
            if stepper.deal(shuffle_seed, script):
                return stepper
        return self.replay(shuffle_seed, script, ())

    def deal_by_chance(self) -> Stepper | Position:
        """The operating system orders the deck, and seeds any later shuffle."""
        noise = os.urandom(MOST_CARDS * NOISE_PER_CARD + SEED_BYTES)
        shuffle_seed = int.from_bytes(noise[-SEED_BYTES:]) & MASK
        return self.deal(shuffle_seed, [self.rulebook.own(shuffled)(self.cards, noise)])

    def replay(self, shuffle_seed: int, script: list[list[Card]], moves: Sequence[int]) -> Position:
        position = Position(self.rulebook, self.rules).deal(shuffle_seed, script)
        for move in moves:
            position.step(move)
        return position

    def copy(self, game: Stepper | Position) -> Stepper | Position:
        if not self.skips_journal or not isinstance(game, Position):
            return game.copy()
        stepper = self._stepper(self.stock, self.texts)
        stepper.resume(game.state, game.shuffle_seed, game.moves)
        return stepper

    def _uncopied(self) -> list[str] | None:
        """The attributes that are not variables, or None if one could change unnoticed."""
        blank, own = self._blank, self.rulebook.own
        kits = tuple(own(kind) for kind in (Zone, PerSeat, Part, Values, Verb))
        names = []
        for name in getattr(blank, "__mypyc_attrs__", None) or vars(blank):
            value = getattr(blank, name, [])
            if name in ("kit", "deck", "__dict__") or isinstance(value, VARIABLE_TYPES):
                continue
            items = value if isinstance(value, list) else [value]
            if not all(isinstance(item, kits + VARIABLE_TYPES) for item in items):
                return None
            names.append(name)
        return names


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
