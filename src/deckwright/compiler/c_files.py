"""Changes to the C that mypyc writes, which make it quicker to compile or to run."""

import re
from collections import Counter, defaultdict
from pathlib import Path

COLD = "(CPyPy_|___prompt|___why_not)"
HOT = (
    "(cards|card_table|choices|tricks|moves|rng|values|zones|stack|row|per_seat|game|driver"
    "|columns|rows|rules)"
)
# Only a game with a journal calls these, and inlining them would crowd out what a playout needs.
NOT_INLINED = (
    r"(Journal___announce|Event\b|Zone___(note_|lacks)|_step_into_journal|note_end_of_deal)"
)
# A function or method of ours, and the package that it lies in.
FUNCTION = re.compile(
    r"^(?!static)\w[^\n;(]*?\bCPyDef_(?!\w*__top_level__)\w+?___([a-z]+)___\w+\(.*\) \{\n"
    r"(?:.*\n)*?^\}\n",
    re.M,
)
# A function of the kit with no more lines of C than this may be inlined by the other packages.
LINES_OF_A_SMALL_FUNCTION = 120


def advise_the_optimiser(header: Path, inline: bool) -> None:
    """Error paths and Python wrappers are most of mypyc's C, and would use up all the inlining."""

    def mark(functions: str, advice: str, text: str) -> str:
        return re.sub(rf"^extern (?=[^(\n]*{functions}\w*\()", f"{advice} ", text, flags=re.M)

    text = header.read_text(encoding="utf-8")
    text = mark("__top_level__", "DW_RUNS_ONCE extern", text)
    text = mark(COLD, "__attribute__((cold)) extern", text)
    if inline:
        text = mark(rf"CPyDef_\w*{NOT_INLINED}", "__attribute__((noinline)) extern", text)
        text = mark(rf"CPyDef_(\w+___)?({HOT}__|_quick)_", "extern inline", text)
    header.write_text(text, encoding="utf-8")


def call_the_rules_directly(source: Path) -> None:
    """The kit finds a game's methods in a table, which would keep them out of its loops."""
    text = source.read_text(encoding="utf-8")
    for method in ("offer_moves", "apply", "score"):
        defined = re.findall(rf"^\w+ (CPyDef_\w+___{method})\(.*\{{$", text, flags=re.M)
        own = [name for name in defined if not name.endswith(f"game___Game___{method}")]
        if len(own) == 1:
            call = rf"= (CPY_GET_METHOD\(.*\))\(([^()]*)\); /\* {method} \*/"
            text = re.sub(call, rf"= DW_CALL_EXPECTING({own[0]}, \1, \2);", text)
    source.write_text(text, encoding="utf-8")


def move_functions_out(source: Path, share_small_ones: bool) -> list[Path]:
    """Give each package's functions a file, so that several compilers can work at once.

    What stays in `source` is the set-up and the wrappers for Python, which need little optimising.
    """
    text = source.read_text(encoding="utf-8")
    includes = "".join(re.findall(r'^#include "__native.*\n', text, flags=re.M))
    functions = defaultdict[str, list[str]](list)
    private = set(re.findall(r"^static [^\n(=\[]*?(\w+)(?:[(\[;]| =)", text, flags=re.M))

    def move(found: re.Match[str]) -> str:
        if not private.isdisjoint(re.findall(r"\w+", found[0])):
            return found[0]
        functions[found[1]].append(found[0])
        return ""

    source.write_text(FUNCTION.sub(move, text), encoding="utf-8")
    small = [
        f"extern inline __attribute__((gnu_inline)) {function}"
        for function in functions["kit"]
        if share_small_ones and function.count("\n") <= LINES_OF_A_SMALL_FUNCTION
    ]
    paths = []
    for package, own in functions.items():
        paths.append(source.with_name(f"functions_of_{package}.c"))
        borrowed = [] if package == "kit" else small
        paths[-1].write_text("".join([includes, *borrowed, *own]), encoding="utf-8")
    return paths


def join_stubs(stubs: list[Path]) -> dict[Path, list[Path]]:
    """Each module has a stub that loads the library. One joined file serves for many of them.

    A stub is known by its module's last name, so two modules with the same one cannot share.
    """
    seen = Counter[str]()
    joined = defaultdict[Path, list[Path]](list)
    for stub in stubs:
        joined[Path("build", f"stubs_{seen[stub.name]}.c")].append(stub)
        seen[stub.name] += 1
    for path, members in joined.items():
        text = "".join(stub.read_text(encoding="utf-8") for stub in members)
        path.write_text(re.sub(r"^.*PyInit___init__.*$", "", text, flags=re.M), encoding="utf-8")
    return joined
