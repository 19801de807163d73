"""Chosen rules from their three sources: a preset, a TOML file and `NAME=VALUE` pairs."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

import tomli_w

from ...gamefiles.rulebook import Rulebook
from ...kit.errors import SetupError, quoted, unknown
from ...kit.options import Rules, Value, settle_rules, tidy_name
from ...kit.text import decoded

LARGEST_RULES_FILE = 64_000
MOST_DOTS = 20
# TOML refuses typographers' quotes, and words such as `True` and `discard` without any.
_PLAIN_QUOTES = str.maketrans("“”‘’\xa0", "\"\"'' ")
_BARE_WORD = re.compile(r"""^((?:[^="'#]|"(?:\\.|[^"\\])*"|'[^']*')*=)\s*([\w-]+)\s*(#.*)?$""")
_STRING_OR_COMMENT = re.compile(
    r'"""(\\.|[^\\])*?("{3,5}|\\?\Z)|"(\\.|[^"\\\n])*"?'
    r"|'''.*?('{3,5}|\Z)|'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)


def chosen_rules(
    rulebook: Rulebook,
    pairs: Iterable[str] = (),
    file: Path | None = None,
    preset: str | None = None,
) -> dict[str, Value]:
    """The options that were set, checked one by one. A pair beats a file beats a preset."""
    chosen = _checked(rulebook, _preset_rules(rulebook, preset).items()) if preset else {}
    if file is not None:
        try:
            chosen |= _checked(rulebook, _file_entries(file))
        except SetupError as error:
            raise SetupError(f"in the rules file {file}: {error}") from None
    return chosen | _checked(rulebook, [split_pair(pair) for pair in pairs])


def split_pair(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise SetupError(f"write an option as NAME=VALUE, not {quoted(pair)}")
    return name, value


def rules_file_text(rules: Rules) -> str:
    # Reading mends typographers' quotes and splits at any kind of line break, so hide those.
    escapes = {code: f"\\u{code:04x}" for code in [*_PLAIN_QUOTES, 0x85, 0x2028, 0x2029]}
    return tomli_w.dumps(rules).translate(escapes)


def read_rules_text(rulebook: Rulebook, data: bytes) -> dict[str, Value]:
    """The options that the contents of a rules file set."""
    return _checked(rulebook, _entries(data))


def _checked(rulebook: Rulebook, entries: Iterable[tuple[str, object]]) -> dict[str, Value]:
    declared = {tidy_name(option.name): option.name for option in rulebook.options}
    chosen: dict[str, Value] = {}
    for typed, raw in entries:
        settled = settle_rules(rulebook.options, {typed: raw})
        name = declared[tidy_name(typed)]
        if chosen.setdefault(name, settled[name]) != settled[name]:
            raise SetupError(f"the option {name} is given twice, with different values")
    return chosen


def _preset_rules(rulebook: Rulebook, name: str) -> Rules:
    presets = {tidy_name(preset.name): preset.rules for preset in rulebook.presets}
    if tidy_name(name) not in presets:
        raise SetupError(unknown("preset", name, presets))
    return presets[tidy_name(name)]


def _file_entries(path: Path) -> list[tuple[str, object]]:
    try:
        with path.open("rb") as file:
            return _entries(file.read(LARGEST_RULES_FILE + 1))
    except OSError as error:
        raise SetupError(f"it cannot be read: {error.strerror}") from None


def _entries(data: bytes) -> list[tuple[str, object]]:
    if len(data) > LARGEST_RULES_FILE:
        raise SetupError("it is too large: the limit is 64 kB")
    lines = decoded(data).translate(_PLAIN_QUOTES).splitlines()
    text = "\n".join(_BARE_WORD.sub(r'\1"\2"', line.strip()) for line in lines)
    # Each dot in a name opens a table, and the parser's cost grows with their square.
    if any(line.count(".") > MOST_DOTS for line in _STRING_OR_COMMENT.sub("", text).splitlines()):
        raise SetupError(f"it is nested too deeply: a name has at most {MOST_DOTS} dots")
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f'it is not TOML, with lines like name = "value": {error}') from None
    except (RecursionError, ValueError):
        raise SetupError('it is not TOML, with lines like name = "value"') from None
    entries: list[tuple[str, object]] = []
    for name, value in table.items():
        is_rules_table = tidy_name(name) == "rules" and isinstance(value, dict)
        entries += value.items() if is_rules_table else [(name, value)]
    for name, value in entries:
        if isinstance(value, dict | list):
            raise SetupError(f"{quoted(name)} needs one value, not a list or a table")
    return entries
