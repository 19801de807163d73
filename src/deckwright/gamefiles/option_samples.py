"""A sample of a game's options, for trying it out under more than its defaults."""

import random
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from ..kit.errors import DeckwrightError, SetupError
from ..kit.options import Rules, Value, settle_rules
from .rulebook import Rulebook

MOST_VALUES = 10
MIXTURES = 60


def option_samples(rulebook: Rulebook, fixed: Rules, seed: int) -> list[dict[str, Value]]:
    """The defaults, the presets, each option changed alone, the extremes, and random mixtures."""
    options, rng = rulebook.options, random.Random(seed)
    free = {option.name: _spread(option.values) for option in options if option.name not in fixed}
    alone = [[{name: value} for value in values] for name, values in free.items()]
    changes: list[Rules] = [{}, *(preset.rules for preset in rulebook.presets)]
    # Every option has its turn before any has a second, since a short trial takes only the first.
    changes += [change for row in zip_longest(*alone) for change in row if change]
    changes += [{name: values[end] for name, values in free.items()} for end in (0, -1)]
    changes += [
        {name: rng.choice(values) for name, values in free.items()} for _ in range(MIXTURES)
    ]
    samples = {}
    for change in changes:
        with suppress(SetupError):
            rules = settle_rules(options, change) | dict(fixed)
            samples[repr(rules)] = rules
    return list(samples.values())


def accepted_samples(rulebook: Rulebook) -> list[dict[str, Value]]:
    """Those under which a game can be made. A fault under the defaults is raised."""
    accepted = [rulebook.settle()]
    for rules in option_samples(rulebook, {}, 0)[1:]:
        with suppress(DeckwrightError):
            accepted.append(rulebook.settle(rules))
    return accepted


def _spread(values: Sequence[Value]) -> Sequence[Value]:
    """All of a few values, or some of many, with the first and the last."""
    if len(values) <= MOST_VALUES:
        return values
    return [values[step * (len(values) - 1) // (MOST_VALUES - 1)] for step in range(MOST_VALUES)]
