"""Write the docs that derive from declarations: a page for each built-in game, and docs/cli.md.

With --check, write nothing and fail if one of them is stale.
"""

import inspect
import sys
from pathlib import Path

import typer

from deckwright.cli import app
from deckwright.engine.loading.loader import load
from deckwright.engine.present.manual import joined, manual, markdown_table
from deckwright.games import BUILT_IN

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by `make docs` from {}. Edit that instead. -->"
CLI_INTRODUCTION = """\
# Command reference

Every command explains itself with `--help`. Bad input gets one message and exit status 2.

Ctrl-C, SIGTERM or closing the terminal stops a command and its workers. Only a game that is being
compiled in the background is finished, so that the next command finds it ready.
The exit status is 130 after Ctrl-C and otherwise 143, or 0 from a server
that was running. To have a command outlive its terminal, start it with `nohup`."""


def pages():
    for name in BUILT_IN:
        origin = f"src/deckwright/games/{name.replace('-', '_')}/"
        text = joined(NOTICE.format(origin), manual(load(name, compiled=False)))
        yield DOCS / "games" / f"{name}.md", text
    commands = typer.main.get_command(app).commands
    sections = [command_section(name, command) for name, command in commands.items()]
    yield DOCS / "cli.md", joined(NOTICE.format("src/deckwright/cli/"), CLI_INTRODUCTION, *sections)


def command_section(name, command):
    context = typer.Context(command)
    shown = [param for param in command.params if not getattr(param, "hidden", False)]
    rows = [param.get_help_record(context) for param in shown]
    return joined(
        f"## {name}",
        f"```\ndeckwright {name} {' '.join(command.collect_usage_pieces(context))}\n```",
        inspect.cleandoc(command.help or "").replace("\b\n", ""),
        markdown_table(("Argument", "Meaning"), [(f"`{r[0]}`", r[1]) for r in rows if r]),
    )


def main():
    stale = {
        path: text
        for path, text in pages()
        if not path.is_file() or path.read_text(encoding="utf-8") != text
    }
    if "--check" in sys.argv and stale:
        sys.exit(f"Stale: {', '.join(path.name for path in stale)}. Run `make docs`.")
    for path, text in stale.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {path.relative_to(DOCS.parent)}")


if __name__ == "__main__":
    main()
