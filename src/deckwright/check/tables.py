"""The sets of options to try."""

import random
from collections.abc import Sequence

from ..kit.options import Option, Rules, Value

MOST_VALUES = 10
MIXTURES = 60


def tables(options: Sequence[Option], fixed: Rules, rng: random.Random) -> list[dict[str, Value]]:
    """The defaults, each option changed alone, the two extremes, and then random mixtures."""
    usual = {option.name: option.default for option in options} | dict(fixed)
    free = {option.name: _spread(option.values) for option in options if option.name not in fixed}
    changes: list[dict[str, Value]] = [{}]
    changes += [{name: value} for name, values in free.items() for value in values]
    changes += [{name: values[end] for name, values in free.items()} for end in (0, -1)]
    changes += [
        {name: rng.choice(values) for name, values in free.items()} for _ in range(MIXTURES)
    ]
    return list({repr(usual | change): usual | change for change in changes}.values())


def _spread(values: Sequence[Value]) -> Sequence[Value]:
    """All of a few values, or some of many, with the first and the last."""
    if len(values) <= MOST_VALUES:
        return values
    return [values[step * (len(values) - 1) // (MOST_VALUES - 1)] for step in range(MOST_VALUES)]
