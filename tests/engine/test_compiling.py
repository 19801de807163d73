"""The compiled path, on a designer's file, in real processes with a cache of their own."""

import ast
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from helpers import ROOT

from deckwright.engine.loading.compiler.toolchain import compiler_environment
from deckwright.starter import TEMPLATE

PROBES = """
from deckwright.kit.bits import bit_count, highest_index, lowest_index, nth_bit


def bit_facts(bits: int) -> list[int]:
    nth = [nth_bit(bits, skipped) for skipped in range(bit_count(bits) + 1)]
    return [bit_count(bits), lowest_index(bits), highest_index(bits), *nth]


def spin(laps: int) -> int:
    while laps >= 0:  # spin
        laps += 1
    return laps


def dive(depth: int) -> int:  # dive
    return dive(depth + 1) + 1


def divide(number: int) -> int:
    return 1 // number  # divide
"""

# Plays a game, calls the probes, and prints what came of it.
SESSION = """
import json, random, sys
import deckwright
from deckwright.engine.faults import blaming

game, bot = deckwright.new_game(sys.argv[1], seed=1), deckwright.new_bot("search:10", 1)
while game.to_move is not None:
    game.play(bot.choose(game))
rulebook = game._position.rulebook
module, errors = sys.modules[rulebook.game_class.__module__], {}
for probe in ("spin", "dive", "divide"):
    try:
        with blaming(rulebook.source):
            getattr(module, probe)(0)
    except deckwright.RulesError as error:
        errors[probe] = str(error)
rng = random.Random(0)
samples = [0, 1, 1 << 62, (1 << 63) - 1, *(rng.getrandbits(size) for size in range(1, 64))]
facts = [module.bit_facts(bits) for bits in samples]
print(json.dumps({"compiled": game.compiled, "errors": errors, "same": [game.view(0), facts]}))
"""

# Stands in for a second real build, by copying the first.
REBUILD_BY_COPYING = """
import os, shutil
from deckwright.engine.compiler import build
build.build = lambda _, package, folder: shutil.copytree(
    os.environ["GOOD_BUILD"], folder, dirs_exist_ok=True
)
"""


class Machine:
    def __init__(self, folder):
        self.folder, self.cache, self.game = folder, folder / "a cache", folder / "my game.py"
        self.game.write_text(TEMPLATE.read_text() + PROBES)
        self.environment = os.environ | {
            "DECKWRIGHT_CACHE": str(self.cache),
            "DECKWRIGHT_COMPILE": "1",
            "PYTHONPATH": str(ROOT / "src"),
        }

    def start(self, prelude="", **variables):
        # A test runner in the background passes on its deafness to Ctrl-C.
        hearing = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        return subprocess.Popen(
            [sys.executable, "-c", hearing + prelude + SESSION, self.game],
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def finish(self, process):
        output, notes = process.communicate(timeout=900)
        assert process.returncode == 0, notes
        return json.loads(output) | {"notes": notes}

    def run(self, prelude="", **variables):
        return self.finish(self.start(prelude, **variables))

    def builds(self):
        return [path for path in self.cache.glob("_dw_*") if path.is_dir()]

    def line_of(self, marker):
        lines = self.game.read_text().splitlines()
        return 1 + next(index for index, line in enumerate(lines) if line.endswith(marker))

    def logging_compiler(self):
        """The real compiler, without optimisation, noting the folder of each build."""
        script = self.folder / "cc"
        real = compiler_environment()["CC"]
        script.write_text(f'#!/bin/sh\npwd >> "{self.folder}/cc.log"\nexec {real} "$@" -O0\n')
        script.chmod(0o755)
        return str(script)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def assert_plays_interpreted(session, *advice):
    assert not session["compiled"]
    assert session["same"][0]["result"]
    said = [line for line in session["notes"].splitlines() if not line.startswith("Compiling")]
    assert len(said) == 1
    for words in ("runs interpreted", *advice):
        assert words in said[0]


def test_the_life_of_a_build(machine):
    """One story, because each real build is slow."""
    interpreted = machine.run(DECKWRIGHT_COMPILE="0")
    assert (interpreted["compiled"], interpreted["notes"], machine.builds()) == (False, "", [])

    # Ctrl-C in mid-build leaves nothing. A crash would leave a partial folder.
    interrupted = machine.start()
    while not list(machine.cache.glob("*/mypy.ini")):
        assert interrupted.poll() is None
        time.sleep(0.05)
    [partial] = machine.builds()
    interrupted.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in interrupted.communicate()[1]
    assert machine.builds() == []
    (partial / "left over").mkdir(parents=True)

    # Three first starts at once share one build.
    compiler = machine.logging_compiler()
    starts = [machine.start(CC=compiler) for _ in range(3)]
    sessions = [machine.finish(process) for process in starts]
    assert len(set((machine.folder / "cc.log").read_text().splitlines())) == 1
    assert any("Compiling Sealed Bids" in session["notes"] for session in sessions)
    [build] = machine.builds()

    # Results, the intrinsics and the lines that errors blame are those of the interpreter.
    for session in [interpreted, *sessions]:
        assert session["compiled"] == (session is not interpreted)
        assert session["same"] == interpreted["same"]
        for probe, cause in (("spin", "endless"), ("dive", "for ever"), ("divide", "Zero")):
            place = f"{machine.game}, line {machine.line_of(f'# {probe}')}: "
            assert session["errors"][probe].startswith(place)
            assert cause in session["errors"][probe]

    # The next start needs no compiler and says nothing.
    again = machine.run(CC="no-such-compiler")
    assert (again["compiled"], again["notes"]) == (True, "")

    # A damaged build is replaced.
    good = shutil.copytree(build, machine.folder / "good build")
    for damage in (lambda path: path.unlink(), lambda path: os.truncate(path, 0), cut_in_half):
        damage(max(build.rglob("*.so"), key=lambda path: path.stat().st_size))
        repaired = machine.run(REBUILD_BY_COPYING, GOOD_BUILD=str(good))
        assert (repaired["compiled"], repaired["same"]) == (True, interpreted["same"])

    # An edit is never answered with the old build.
    machine.game.write_text(machine.game.read_text().replace("HAND_SIZE = 8", "HAND_SIZE = 2"))
    edited = machine.run(WITHOUT_ZIG, CC="no-such-compiler")
    assert edited["same"] != interpreted["same"]


def test_a_file_with_no_annotations_runs_with_the_same_results(machine):
    typed = machine.run(DECKWRIGHT_COMPILE="0")
    tree = ast.parse(TEMPLATE.read_text().replace("bids: Cards =", "bids ="))
    for node in ast.walk(tree):
        node.annotation = node.returns = None
    assert "->" not in ast.unparse(tree)
    machine.game.write_text(ast.unparse(tree) + PROBES)
    bare = machine.run(CC=machine.logging_compiler())
    assert bare["same"] == typed["same"]
    assert f"line {machine.line_of('verb, choice):')} lacks annotations" in bare["notes"]


def cut_in_half(path):
    os.truncate(path, path.stat().st_size // 2)


WITHOUT_ZIG = "import sys; sys.modules['ziglang'] = None\n"


def test_with_no_compiler_a_game_runs_interpreted_after_one_line(machine):
    session = machine.run(WITHOUT_ZIG, CC="no-such-compiler")
    assert_plays_interpreted(session, "no C compiler", "ziglang")


def test_with_a_cache_that_cannot_be_written_a_game_runs_interpreted(machine):
    machine.cache.write_text("a file is in the way")
    assert_plays_interpreted(machine.run(), "DECKWRIGHT_CACHE")


def test_a_game_that_does_not_type_check_runs_interpreted_and_is_not_tried_again(machine):
    machine.game.write_text(machine.game.read_text() + 'NAME: int = "text"  # wrong\n')
    place = f"{machine.game}, line {machine.line_of('# wrong')} does not type-check"
    assert_plays_interpreted(machine.run(), place)
    second = machine.run()
    assert_plays_interpreted(second, place)
    assert "Compiling" not in second["notes"]
