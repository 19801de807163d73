"""The source rewrite changes no result."""

import json

import pytest

from deckwright.compiler.rewrite import rewrite

IMPORTS = "from deckwright.kit import ACES, HEARTS, NO_CARDS, Game, each\n"


def result_of(text):
    namespace = {}
    exec(text, namespace)
    return namespace["result"]()


@pytest.mark.parametrize(
    "body",
    [
        "return [card for card in each(ACES)]",
        "for card in each(~HEARTS): found.append(card)",
        "for a in each(ACES):\n for b in each(ACES & ~a): found.append(a + b)",
        "for card in each(ACES):\n if card & HEARTS: continue\n found.append(card)",
        "for card in each(ACES):\n if card & HEARTS: break\nelse: found.append(0)\nreturn card",
        "for card in each(NO_CARDS): pass\nelse: found.append(1)",
        "cards = ACES\nfor card in each(cards):\n cards = card = 0\n found.append(card)",
        "for card in each(ACES if found else HEARTS | 1): found.append(card)",
        "for _ in range(2):\n for _ in range(3): found.append(1)\nelse: found.append(2)",
        "for _ in range(3): found.append(_)",
        "total = 0\ntotal += 0.5\nreturn total",
        "a = b = -1\nflag = True\nreturn a, b, flag",
    ],
)
def test_rewritten_code_gives_the_same_result(body):
    lines = ["found = []", *body.split("\n"), "return found"]
    text = IMPORTS + "def result():\n" + "".join(f"    {line}\n" for line in lines)
    assert json.dumps(result_of(rewrite(text, "deckwright").text)) == json.dumps(result_of(text))


def test_a_loop_over_each_needs_no_generator_unless_each_is_the_designers_own():
    loop = "def result():\n    for card in each(3): return card\n"
    assert "each(" not in rewrite(IMPORTS + loop, "deckwright").text
    assert result_of(rewrite("def each(n): return [n]\n" + loop, "deckwright").text) == 3


def test_only_a_name_that_is_assigned_once_becomes_final():
    text = rewrite("ONCE = 1\nTWICE = 1\nTWICE += 1\nlower = 1\n", "deckwright").text
    assert [line for line in text.splitlines() if ": _Final" in line] == ["ONCE: _Final = 1"]


def test_the_kit_means_the_private_copy_and_future_imports_stay_first():
    text = rewrite('"""Doc."""\nfrom __future__ import annotations\n' + IMPORTS, "private").text
    assert "from private.kit import" in text
    assert text.splitlines()[1] == "from __future__ import annotations"


@pytest.mark.parametrize(
    ("imports", "kit"),
    [
        ("from deckwright import kit", "kit."),
        ("import deckwright.kit as k", "k."),
        ("import deckwright.kit", "deckwright.kit."),
        ("from deckwright.kit import *", ""),
    ],
)
def test_every_way_to_import_the_kit_reaches_the_copy_and_the_fast_loop(imports, kit):
    text = f"{imports}\ndef result():\n    for card in {kit}each({kit}ACES): return card\n"
    first_import = rewrite(text, "private").text.splitlines()[2]
    assert "private" in first_import
    assert "each(" not in rewrite(text, "private").text
    assert result_of(rewrite(text, "deckwright").text) == 1


def test_each_line_is_traced_to_its_original():
    text = IMPORTS + "\n\n# A comment.\ndef f():\n    for c in each(\n 1):\n\n        marker(c)\n"
    rewritten = rewrite(text, "private")
    index = [line.strip() for line in rewritten.text.splitlines()].index("marker(c)")
    assert rewritten.original_lines[index] == 9


def test_the_kit_means_the_private_copy_when_imported_beside_other_names():
    lines = rewrite("from deckwright import SetupError, kit\n", "private").text.splitlines()
    assert lines[-2:] == ["from deckwright import SetupError", "from private import kit"]
