"""A game is the same compiled as interpreted, or else it is not compiled and the reason is said."""

import ast
import random
import re
import sys
import textwrap
from itertools import product

import pytest
from generated_games import EFFECTS, generated_games

import deckwright
from deckwright import kit
from deckwright.compiler.unlike_python import differences
from deckwright.engine.loading.loader import load, why_not_compiled
from deckwright.gamefiles.faults import blaming
from deckwright.gamefiles.sources import find_game

OLD_STYLE = """\
from deckwright.kit import *

PLAY = Verb("play", CARD, "Play a card")
CASE = Choice("case", "Which?", {"usual": "Usual", "odd": "Odd"})

class Small(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(seats=2)
        self.odd = CASE.of(rules) == "odd"
        self.hands = self.zone_each("hand")
        self.pile = self.zone("pile", EVERYONE)
        self.total = 0
        self.pot = 0.0
        self.last: int | None = None
        # more variables

    def set_up(self) -> None:
        self.deck.deal(3, to=self.hands)

    def offer_moves(self) -> None:
        self.offer(PLAY, self.hands[self.turn].cards)

    def apply(self, verb: Verb, choice: int) -> None:
        self.hands[self.turn].give(choice, to=self.pile)
        # more rules
        self.turn = self.left_of(self.turn)
        if self.pile.size == 6:
            self.end()

    def score(self, seat: int) -> float:
        return self.total % 7 * seat
"""


def small_game(folder, rules="", variables="", top="", name="small.py"):
    text = OLD_STYLE + textwrap.dedent(top)
    for mark, code in (("# more rules", rules), ("# more variables", variables)):
        text = text.replace(mark, code.replace("\n", "\n        "))
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def refusal(game, move):
    try:
        game.copy().play(move)
    except deckwright.IllegalMove as error:
        return str(error)


def assert_same_game(path, rules, seed, tried=()):
    fast, slow = (deckwright.new_game(path, rules, seed, compiled=way) for way in (True, False))
    assert fast.compiled, why_not_compiled(find_game(path))
    rng, bot = random.Random(seed), deckwright.new_bot("search:3", seed)
    while slow.to_move is not None:
        assert fast.view(slow.to_move) == slow.view(slow.to_move)
        assert [refusal(fast, move) for move in tried] == [refusal(slow, move) for move in tried]
        if len(slow.moves) == 2:
            assert bot.choose(fast) == bot.choose(slow)
        move = rng.choice(slow.legal_moves())
        fast.play(move)
        slow.play(move)
    assert (fast.result(), fast.record()) == (slow.result(), slow.record())


@pytest.mark.parametrize(("seed", "stages"), [(1, "enum"), (2, "text")])
def test_generated_games_are_the_same_both_ways(seed, stages, tmp_path):
    path = tmp_path / "generated.py"
    path.write_text(generated_games(seed, stages))
    for variant in range(len(EFFECTS)):
        for deal in range(3):
            assert_same_game(path, {"variant": variant}, deal, ["play QH", "show 2C", "bid 3"])


def test_a_file_may_have_its_own_names_accents_and_parts_that_come_with_an_option(tmp_path):
    own_names = """
        from collections.abc import Callable

        class Trick:
            def __init__(self, taille: int) -> None:
                self.café = taille

        def lowest(cards: Cards) -> int:
            return count(cards)

        def move(words: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
            return lambda method: method

        class Helper:
            @move("twice")
            def twice(self, number: int) -> int:
                return 2 * number
    """
    path = small_game(
        tmp_path,
        "self.total += Helper().twice(Trick(lowest(self.pile.cards)).café)\n"
        "if self.spare is not None:\n    self.deck.draw(to=self.spare)\n    self.extra += 1\n"
        "    self.total += self.extra",
        'self.spare = self.zone("spare") if self.odd else None\nif self.odd:\n    self.extra = 1',
        own_names,
        name="señor-21.py",
    )
    strategy = (
        "from deckwright.kit import Move, Offers, Rng, Strategy\nfrom .señor_21 import Small\n"
        "class First(Strategy[Small]):\n"
        "    def choose(self, game: Small, offered: Offers, rng: Rng) -> Move:\n"
        "        return offered.nth(0)\n"
    )
    (tmp_path / "señor-21_strategies.py").write_text(strategy, encoding="utf-8")
    for case in ("usual", "odd"):
        assert_same_game(path, {"case": case}, 1)
    assert list(load(path, compiled=True).strategies) == ["first"]


@pytest.mark.parametrize(
    ("file", "imports"),
    [
        ("my-game", "from .my_game import Small"),
        ("my game", "from . import my_game\nSmall = my_game.Small"),
        ("2048", "from ._2048 import Small"),
        ("2048", "from .rules import Small"),
        ("pass", "from .rules import Small"),
        ("small", "from .rules import Small"),
        ("café", "from .café import Small"),
    ],
)
def test_a_strategies_file_can_import_a_game_of_any_name(file, imports, tmp_path):
    path = small_game(tmp_path, name=f"{file}.py")
    strategy = f"from deckwright import kit\n{imports}\nclass Shy(kit.Strategy[Small]): pass\n"
    (tmp_path / f"{file}_strategies.py").write_text(strategy, encoding="utf-8")
    assert list(load(path, compiled=False).strategies) == ["shy"]


@pytest.mark.parametrize(
    ("rules", "top", "reason"),
    [
        (
            "if self.odd:\n    self.total = (self.total + choice) * 6364136223846793005 % 1009",
            "",
            "line 26: OverflowError: the result does not fit in the 64 bits",
        ),
        (
            "self.total += int(self.odd and is_compiled())",
            "def is_compiled() -> bool:\n    return __name__.startswith('_dw')\n",
            "plays differently when compiled: with case=odd, there is a difference in self.total",
        ),
        (
            "self.total += BIG * BIG % 1009 + (BIG << 40) % 7 + (self.total + BIG) * BIG % 11",
            "BIG: int = 1 << 40\n",
            "line 25",
        ),
        (
            "self.total += random.randrange(1000)",
            "import random\n",
            "does not play the same way twice",
        ),
        (
            "if 'trial' in sys.argv[-1]:\n    os._exit(0)",
            "import os, sys\n",
            "the trial of its build did not finish",
        ),
        (
            "self.pot, self.total = self.turn, 1\nself.total += round(self.pot)",
            "",
            "line 26 reads a float that was given a whole number",
        ),
        (
            "self.last = None\nif self.fill() and self.last:\n    self.total += 1",
            "    def fill(self) -> bool:\n        self.last = 1\n        return True\n#",
            "line 26 reads last, which mypy takes to be None",
        ),
        ("", "class Tray(Zone):\n    pass\n", "line 32 extends the kit's Zone"),
        ("self.total = len(vars(self))", "", "line 25 calls vars"),
    ],
)
def test_a_game_that_would_differ_runs_interpreted(rules, top, reason, tmp_path, capsys):
    path = small_game(tmp_path, rules, top=top)
    assert not load(path, compiled="split").compiled
    assert reason in capsys.readouterr().err
    assert reason in why_not_compiled(find_game(path))


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("@functools.cached_property\ndef size(self): pass", "uses cached_property"),
        ("from functools import cached_property as once", "uses cached_property"),
        ("self.__dict__.update(a=1)", "uses __dict__"),
        ("class A:\n def f(self): A.count = 1", "changes a class after it is made"),
        (
            "class A:\n seen = []\n def f(self): self.seen.append(1)",
            "lets a class's objects share seen",
        ),
        ("class A:\n seen = []\n def f(self): self.seen = []; self.seen.append(1)", None),
        ("def __del__(self): pass", "defines __del__"),
        ("rest = (b for a, *b in rows)", "unpacks with * in a generator"),
        ("rest = (b for a in rows if (b := a))", "assigns with := in a generator"),
        ("rest = list(b for a, *b in rows)", None),
        ("def dir(seat): pass\ndir(1)", None),
    ],
)
def test_what_cannot_be_compiled_faithfully_is_found_in_the_text(code, found):
    assert [what for _, what in differences(ast.parse(code))] == ([found] if found else [])


def test_a_method_without_annotations_is_named(tmp_path):
    path = small_game(tmp_path)
    path.write_text(OLD_STYLE.replace("verb: Verb, choice: int) -> None", "verb, choice)"))
    assert "line 23 lacks annotations" in why_not_compiled(find_game(path))


def test_a_zone_with_the_name_of_a_method_is_named(tmp_path):
    path = small_game(tmp_path, variables='self.row = self.zone("row")')
    assert "line 15 gives a variable the name of a method" in why_not_compiled(find_game(path))


ARITHMETIC = """
def add(a: int, b: int) -> int: return a + b
def subtract(a: int, b: int) -> int: return a - b
def multiply(a: int, b: int) -> int: return a * b
def divide(a: int, b: int) -> int: return a // b
def remainder(a: int, b: int) -> int: return a % b
def left(a: int, b: int) -> int: return a << b % 200 - 20
def right(a: int, b: int) -> int: return a >> b
def power(a: int, b: int) -> int: return int(a ** (b % 70))
def negate(a: int, b: int) -> int: return -a
def size(a: int, b: int) -> int: return abs(a)
def in_place(a: int, b: int) -> int: a *= b; a += b; a <<= 1; return a
def in_a_list(a: int, b: int) -> int: row = [a]; row[0] *= b; return row[0]
def total(a: int, b: int) -> int: return sum(each * 3 for each in [a, b])
def from_a_float(a: int, b: int) -> int: return int(a * 1.5)
def from_text(a: int, b: int) -> int: return int(str(a) + "0")
def tenths(a: int, b: int) -> float: return sum(0.1 for _ in range(a % 50))
def shares(a: int, b: int) -> float: return sum((1 / n for n in range(1, b % 50)), 0.0)
"""
EDGES = [0, 1, 2, 3, 10, 62, 63, 64, 81, 82, 83, 84, 2**31, 2**32, 2**53 + 1, 2**62, 2**63 - 1]
NUMBERS = [*EDGES, *[-number for number in EDGES], -113, -(2**63)]


def test_arithmetic_gives_pythons_result_or_an_error_with_its_line(tmp_path):
    path = small_game(tmp_path, top=ARITHMETIC)
    rulebook, python = load(path, compiled=True), {}
    assert rulebook.compiled, why_not_compiled(rulebook.source)
    exec(ARITHMETIC, python)
    for line, name in enumerate(re.findall(r"def (\w+)", ARITHMETIC), OLD_STYLE.count("\n") + 2):
        compiled = getattr(sys.modules[rulebook.game_class.__module__], name)
        for a, b in product(NUMBERS, repeat=2):
            try:
                right = python[name](a, b)
            except (ZeroDivisionError, ValueError):
                right = None
            try:
                with blaming(rulebook.source):
                    found = compiled(a, b)
            except deckwright.RulesError as error:
                found = str(error)
            if isinstance(found, str):
                assert f"line {line}: " in found, (name, a, b)
                assert right is None or max(abs(a), abs(b), abs(right)) >= 2**62, (name, a, b)
            else:
                assert found == right, (name, a, b)


def test_a_build_reads_the_data_of_its_own_version(tmp_path):
    reading = """
        from pathlib import Path
        BONUS = int(Path(__file__).with_name("bonus.txt").read_text())
    """
    path = small_game(tmp_path, variables="self.total = BONUS", top=reading)
    for bonus in (1, 2):
        (tmp_path / "bonus.txt").write_text(str(bonus))
        rulebook = load(path, compiled=True)
        assert rulebook.compiled, why_not_compiled(rulebook.source)
        assert rulebook.blank(rulebook.settle()).total == bonus


def test_a_number_that_is_no_rank_has_no_cards():
    assert [kit.count(kit.rank(number)) for number in (-1, 0, 1, 13, 14)] == [0, 0, 4, 4, 0]
