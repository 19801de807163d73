"""Rule options. Each is declared once; the command line, the docs and forms derive from it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .errors import SetupError, quoted, unknown

Value = str | int | bool
Rules = Mapping[str, Value]

_YES_AND_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


def tidy_name(typed: object) -> str:
    """A name as it is declared, whatever the case, padding or separator that it was typed with."""
    return re.sub(r"[\s_]+", "-", str(typed).strip().casefold())


def value_text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Choice:
    """One of several named rules. `meanings` gives each in plain words, the default first."""

    name: str
    help: str
    meanings: Mapping[str, str]

    @property
    def default(self) -> str:
        return self.values[0]

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(self.meanings)

    def meaning(self, value: Value) -> str:
        return self.meanings[str(value)]

    def of(self, rules: Rules) -> str:
        return str(rules[self.name])

    def read(self, typed: object) -> str:
        for value in self.values:
            if tidy_name(value) == tidy_name(typed):
                return value
        raise SetupError(unknown(f"{self.name} value", typed, self.values))


@dataclass(frozen=True)
class Switch:
    """A rule that is on or off. `on` and `off` say in plain words what each means."""

    name: str
    help: str
    default: bool
    on: str = "Yes"
    off: str = "No"

    @property
    def values(self) -> tuple[bool, ...]:
        return (self.default, not self.default)

    def meaning(self, value: Value) -> str:
        return self.on if value else self.off

    def of(self, rules: Rules) -> bool:
        return bool(rules[self.name])

    def read(self, typed: object) -> bool:
        if tidy_name(typed) not in _YES_AND_NO:
            raise SetupError(unknown(f"{self.name} value", typed, ("true", "false")))
        return _YES_AND_NO[tidy_name(typed)]


@dataclass(frozen=True)
class Number:
    """A whole number from `low` to `high`, both included."""

    name: str
    help: str
    default: int
    low: int
    high: int

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(range(self.low, self.high + 1))

    def meaning(self, value: Value) -> str:
        return str(value)

    def of(self, rules: Rules) -> int:
        return int(rules[self.name])

    def read(self, typed: object) -> int:
        allowed = f"{self.name} is a whole number from {self.low} to {self.high}"
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", text := str(typed).strip()):
            raise SetupError(f"{allowed}, not {quoted(typed)}; the usual one is {self.default}")
        closest = min(max(int(text), self.low), self.high)
        if closest != int(text):
            raise SetupError(f"{allowed}, not {text}; did you mean {closest}?")
        return closest


Option = Choice | Switch | Number


def settle_rules(options: Sequence[Option], chosen: Mapping[str, object]) -> dict[str, Value]:
    """Every option's value: the chosen one, checked and tidied, or else the default."""
    by_name = {tidy_name(option.name): option for option in options}
    given: dict[str, Value] = {}
    for name, typed in chosen.items():
        option = by_name.get(tidy_name(name))
        if option is None:
            raise SetupError(unknown("option", name, by_name))
        value = option.read(typed)
        if given.setdefault(option.name, value) != value:
            raise SetupError(f"the option {option.name} is given twice, with different values")
    return {option.name: given.get(option.name, option.default) for option in options}
