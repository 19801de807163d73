"""A sample of a game's options, since one build serves them all."""

import random
from contextlib import suppress
from itertools import zip_longest

from ..gamefiles.rulebook import Rulebook, variables_of
from ..kit.errors import DeckwrightError
from ..kit.options import Value

Table = dict[str, Value]

MIXED_TABLES = 20


def sample_tables(rulebook: Rulebook) -> list[Table]:
    """The usual rules, then each preset, each option changed by itself, and some mixtures."""
    options, rng = rulebook.options, random.Random(0)
    singly = [
        [{option.name: value} for value in dict.fromkeys([option.values[-1], *option.values[:9]])]
        for option in options
    ]
    changes = [
        *[dict(preset.rules) for preset in rulebook.presets],
        *[change for row in zip_longest(*singly) for change in row if change],
        *[{each.name: rng.choice(each.values) for each in options} for _ in range(MIXED_TABLES)],
    ]
    tables = [rulebook.settle()]
    for change in changes:
        with suppress(DeckwrightError):
            if (rules := rulebook.settle(change)) not in tables:
                tables.append(rules)
    return tables


def copied_variables(rulebook: Rulebook) -> dict[str, bool]:
    """Each variable of an interpreted game, and whether every table has it.

    An attribute that is None at one table may be a zone at another, and must then not be copied.
    """
    games = [rulebook.blank(rules) for rules in sample_tables(rulebook)]
    found = [variables_of(game) for game in games]
    return {
        name: all(name in names for names in found)
        for name in dict.fromkeys(name for names in found for name in names)
        if all(
            name in names or not hasattr(game, name)
            for game, names in zip(games, found, strict=True)
        )
    }
