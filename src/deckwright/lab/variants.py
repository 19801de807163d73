"""Rule sets: reading `--vary`, and naming a rule set by what it changes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from itertools import islice, product
from typing import Any

from ..engine.loading.rules_files import chosen_rules
from ..gamefiles.rulebook import Rulebook
from ..kit.errors import SetupError, unknown
from ..kit.options import Rules, Value, tidy_name, value_text

MOST_VARIANTS = 1_000
MOST_VALUES = 100_000
NO_PRESET = ("none", "default")

# The values to try for each option. With None, or no values, all of them.
Vary = Mapping[str, Iterable[object] | None]
Change = dict[str, Value]


def as_list(typed: object) -> list[Any]:
    """From `A,B`, any iterable, one value or None. A set is sorted, so that a run repeats."""
    if isinstance(typed, str):
        return typed.split(",")
    if isinstance(typed, AbstractSet):
        return sorted(typed, key=lambda value: (len(str(value)), str(value)))
    if not isinstance(typed, Iterable):
        return [] if typed is None else [typed]
    listed = list(islice(typed, MOST_VALUES + 1))
    if len(listed) > MOST_VALUES:
        raise SetupError(f"a list holds at most {MOST_VALUES:,} values")
    return listed


def changed_options(rulebook: Rulebook, rules: Rules) -> Change:
    return {o.name: rules[o.name] for o in rulebook.options if rules[o.name] != o.default}


def pairs_of(rules: Rules) -> list[str]:
    return [f"{name}={value_text(value)}" for name, value in rules.items()]


def rules_label(rules: Rules) -> str:
    return ", ".join(pairs_of(rules)) or "the usual rules"


def read_vary(typed: Iterable[str]) -> Vary:
    """From `NAME=A,B`, or a bare `NAME` for all of an option's values."""
    vary: dict[str, str | None] = {}
    for text in typed:
        name, equals, values = text.partition("=")
        if tidy_name(name) in vary:
            raise SetupError(f"{tidy_name(name)} is varied twice; list its values once, as A,B,C")
        vary[tidy_name(name)] = values if equals else None
    return vary


def values_to_try(rulebook: Rulebook, vary: Vary) -> dict[str, list[Value]]:
    """Each name as declared, with its values checked. `preset` may be varied like an option."""
    if not isinstance(vary, Mapping):
        raise SetupError("vary is a mapping from each option's name to the values to try")
    options = {tidy_name(option.name): option for option in rulebook.options}
    found: dict[str, list[Value]] = {}
    for name, typed in vary.items():
        listed = as_list(typed)
        if option := options.get(tidy_name(name)):
            found[option.name] = [option.read(value) for value in listed or option.values]
        elif tidy_name(name) == "preset" and rulebook.presets:
            everything = [NO_PRESET[0], *(preset.name for preset in rulebook.presets)]
            found["preset"] = [tidy_name(value) for value in listed or everything]
        else:
            raise SetupError(unknown("option", name, options))
    return found


def most_usual(changes: Sequence[Change], usual: Rules) -> int:
    """The place of the first that differs least from the `usual` rules."""

    def differences(change: Change) -> int:
        return sum(
            value != usual[name] if name in usual else value not in NO_PRESET
            for name, value in change.items()
        )

    return min(range(len(changes)), key=lambda place: differences(changes[place]))


def grid_size(values: Mapping[str, Sequence[Value]]) -> int:
    return math.prod(len(listed) for listed in values.values())


def grid(values: Mapping[str, Sequence[Value]]) -> list[Change]:
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def as_options(rulebook: Rulebook, change: Change) -> Change:
    """With a varied preset spelled out. An option that is varied too beats it."""
    if "preset" not in change or any(option.name == "preset" for option in rulebook.options):
        return change
    name, rest = str(change["preset"]), {k: v for k, v in change.items() if k != "preset"}
    return rest if name in NO_PRESET else chosen_rules(rulebook, preset=name or "?") | rest


def vary_words(values: Mapping[str, Sequence[Value]]) -> list[str]:
    """The arguments that would repeat these values."""
    pairs = [f"{name}={','.join(map(value_text, listed))}" for name, listed in values.items()]
    return [word for pair in pairs for word in ("--vary", pair)]
