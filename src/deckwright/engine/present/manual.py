"""A game described in Markdown: its rules page, and what its declarations add to that."""

import ast
from collections.abc import Iterable, Sequence

from ...gamefiles.rulebook import Rulebook
from ...kit.options import Number, Option, Rules, value_text
from ..play.notation import usage


def manual(rulebook: Rulebook) -> str:
    """The rules page, then the moves, options, presets and metrics."""
    return joined(
        rules_page(rulebook),
        moves_section(rulebook),
        options_section(rulebook),
        presets_section(rulebook),
        metrics_section(rulebook),
    )


def joined(*sections: str) -> str:
    return "\n\n".join(section.strip() for section in sections if section) + "\n"


def rules_page(rulebook: Rulebook) -> str:
    """The Markdown file beside the game's code, or else its title page and its docstring."""
    about = rulebook.about
    told = ast.get_docstring(ast.parse(rulebook.source.rules.text)) or ""
    # A docstring opens with a title line, and may close with a word to its designer.
    paragraphs = [each for each in told.split("\n\n")[1:] if "`deckwright " not in each]
    return rulebook.source.rules_page() or joined(
        f"# {about.title}", about.summary, *paragraphs, about.credit
    )


def moves_section(rulebook: Rulebook) -> str:
    rows = [(f"`{usage(verb)}`", verb.help) for verb in rulebook.verbs]
    return _section("Moves", markdown_table(("Move", "What it does"), rows))


def options_section(rulebook: Rulebook) -> str:
    parts = [
        f"**`{option.name}`**: {option.help}\n\n{_values(option)}" for option in rulebook.options
    ]
    return _section("Options", "\n\n".join(parts))


def changed_rules_section(rulebook: Rulebook, rules: Rules) -> str:
    """Where one table's rules differ from the defaults that the rules page describes."""
    lines = [f"- {line}" for line in changed_rules(rulebook, rules)]
    return _section("At this table", "\n".join(lines))


def changed_rules(rulebook: Rulebook, rules: Rules) -> list[str]:
    return [
        f"{option.help} {option.meaning(rules[option.name])}."
        for option in rulebook.options
        if rules.get(option.name, option.default) != option.default
    ]


def presets_section(rulebook: Rulebook) -> str:
    lines = [
        f"- **{preset.title}** (`{preset.name}`): {preset.help} It sets "
        + ", ".join(f"`{name}={value_text(value)}`" for name, value in preset.rules.items())
        + "."
        for preset in rulebook.presets
    ]
    return _section("House rules", "\n".join(lines))


def metrics_section(rulebook: Rulebook) -> str:
    rows = [(f"`{metric.name}`", metric.help) for metric in rulebook.metrics]
    return _section("The game's own metrics", markdown_table(("Metric", "What it counts"), rows))


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Nothing at all if there are no rows."""
    body = [_table_line(row) for row in rows]
    return "\n".join([_table_line(headings), "|---" * len(headings) + "|", *body]) if body else ""


def _table_line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def _section(heading: str, body: str) -> str:
    return f"## {heading}\n\n{body}" if body else ""


def _values(option: Option) -> str:
    if isinstance(option, Number):
        return f"- `{option.low}` to `{option.high}` (default `{option.default}`)"
    lines = []
    for value in option.values:
        mark = " (default)" if value == option.default else ""
        lines.append(f"- `{value_text(value)}`{mark}: {option.meaning(value)}")
    return "\n".join(lines)
