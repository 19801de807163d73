"""A sample of a game's options, since one build serves them all."""

import random
from contextlib import suppress
from itertools import zip_longest

from ..gamefiles.rulebook import Rulebook
from ..gamefiles.variables import changed_attributes, variables_of
from ..kit.errors import DeckwrightError
from ..kit.options import Value
from ..kit.variables import SCALARS
from .variable_copies import CopiedVariable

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


def copied_variables(rulebook: Rulebook) -> dict[str, CopiedVariable | None]:
    """Each attribute that an interpreted game starts with, and how to copy it, if at all."""
    games = [rulebook.blank(rules) for rules in sample_tables(rulebook)]
    assigned, _ = changed_attributes(rulebook.source.rules.text)
    found: dict[str, CopiedVariable | None] = {name: None for game in games for name in vars(game)}
    for name in dict.fromkeys(name for game in games for name in variables_of(game)):
        values = [getattr(game, name) for game in games if name in game.kit.variables]
        is_fixed_elsewhere = any(name in game.kit.fixed for game in games)
        # Such as one that is a zone under some options, and None under others.
        if is_fixed_elsewhere and name not in assigned and all(v is None for v in values):
            continue
        is_plain = all(map(_is_plain, values)) and not is_fixed_elsewhere
        found[name] = CopiedVariable(all(hasattr(game, name) for game in games), is_plain)
    return found


def _is_plain(value: object) -> bool:
    """None and an empty tuple say nothing of what is to come."""
    if isinstance(value, tuple | frozenset):
        return bool(value) and all(map(_is_plain, value))
    return value is not None and isinstance(value, SCALARS)
