"""The compiled path, on a designer's file, in real processes with a cache of their own."""

import ast
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from helpers import ROOT

from deckwright.compiler import toolchain
from deckwright.compiler.cache import evict
from deckwright.compiler.layout import kit_name
from deckwright.engine.loading.loader import load
from deckwright.gamefiles.cache import cache_folder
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
import json, os, random, sys
import deckwright
from deckwright.gamefiles.faults import blaming

wait = os.environ["DECKWRIGHT_COMPILE"] == "1"
game = deckwright.new_game(sys.argv[1], seed=1, compiled=wait)
bot = deckwright.new_bot("search:10", 1)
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
print(json.dumps({"compiled": game.compiled, "errors": errors, "same": [game.view(0), facts],
                  "whole": module.__name__.startswith(rulebook.package)}))
"""

# Lets a run count as long at once, and waits for the whole build that it starts.
LONG_RUN = """
import sys, time
from deckwright.engine.loading import loader

loader.LONG_RUN_SECONDS = loader.SECONDS_TO_JUDGE_PACE = 0
split = loader.load(sys.argv[1], compiled=True)
run = loader.LongRun(split)
run.begin_part(10)
run.advance(1)
assert loader.load(sys.argv[1]) is split
while loader.load(split.source) is split:
    time.sleep(0.1)
"""

# Plays the first version of a game, then an edited one, and then the first again.
EDITING = """
import pathlib, sys
import deckwright

path = pathlib.Path(sys.argv[1])
text, first = path.read_text(), deckwright.new_game(path, seed=1, compiled=True)
path.write_text(text.replace("HAND_SIZE = 8", "HAND_SIZE = 2"))
second = deckwright.new_game(path, seed=1, compiled=True)
path.write_text(text)
assert first.compiled and second.compiled
assert (len(first.legal_moves()), len(second.legal_moves())) == (8, 2)
"""


SHORT_SCRIPT = """
import sys, deckwright
game = deckwright.new_game(sys.argv[1], seed=1)
game.play(game.legal_moves()[0])
print(game.compiled)
"""

# Begins a game before there is a build, and ends it afterwards, beside one that never moves.
CHANGING_OVER = """
import pickle, sys, time, deckwright
game, plain = (deckwright.new_game(sys.argv[1], seed=1, compiled=way) for way in (None, False))
bot = deckwright.new_bot("search:10", 1)

def play_both():
    assert game.view(0) == plain.view(0)
    assert (move := bot.choose(game)) == bot.choose(plain)
    game.play(move)
    plain.play(move)

assert not game.compiled
for _ in range(3):
    play_both()
pickled = pickle.dumps(game)
while not game.compiled:
    time.sleep(0.1)
while plain.to_move is not None:
    play_both()
assert game.record() == plain.record() and not plain.compiled
assert pickle.loads(pickled).compiled and deckwright.new_game(sys.argv[1]).compiled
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
        return subprocess.Popen(
            [sys.executable, "-c", prelude + SESSION, self.game],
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

    def script(self, code, **variables):
        """What a program prints, and what it says on standard error."""
        done = subprocess.run(
            [sys.executable, "-c", code, self.game],
            env=self.environment | variables,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip(), done.stderr

    def processes(self, words):
        return [
            each
            for each in psutil.process_iter(["environ", "cmdline"])
            if (each.info["environ"] or {}).get("DECKWRIGHT_CACHE") == str(self.cache)
            and words in " ".join(each.info["cmdline"] or [])
        ]

    def await_builder(self):
        while self.processes("compiler."):
            time.sleep(0.1)

    def cancel_builds(self):
        self.script("from deckwright.compiler import background; background.cancel_requests()")
        self.await_builder()

    def builds(self):
        return [path for path in self.cache.glob("_dw_kit_*/*/") if path.name != "games"] + list(
            self.cache.glob("_dw_kit_*/games/*/")
        )

    def borrow_the_kit(self):
        """From the cache that the other tests share."""
        assert load("go-fish", compiled="split").compiled
        for part in ("types", "library"):
            shutil.rmtree(self.cache / kit_name() / part, ignore_errors=True)
            shutil.copytree(cache_folder() / kit_name() / part, self.cache / kit_name() / part)

    def compiled_folders(self):
        """Those in which the logging compiler has run since this was last asked."""
        log = self.folder / "cc.log"
        folders = dict.fromkeys(log.read_text().splitlines())
        log.write_text("")
        return [Path(folder).name.split(".")[0][:8] for folder in folders]

    def await_mypyc(self, process):
        while not list(self.cache.rglob("mypy.ini")):
            assert process.poll() is None
            time.sleep(0.05)
        return psutil.Process(process.pid).children(recursive=True)

    def line_of(self, marker):
        lines = self.game.read_text().splitlines()
        return 1 + next(index for index, line in enumerate(lines) if line.endswith(marker))

    def logging_compiler(self):
        """The real compiler, without optimisation, noting the folder of each build."""
        script = self.folder / "cc"
        real = toolchain.find_compiler().environment["CC"]
        script.write_text(f'#!/bin/sh\npwd >> "{self.folder}/cc.log"\nexec {real} "$@" -O0\n')
        script.chmod(0o755)
        return str(script)


@pytest.fixture
def machine(tmp_path):
    made = Machine(tmp_path)
    yield made
    made.cancel_builds()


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

    # Ctrl-C in mid-build leaves nothing, and a kill leaves no process.
    interrupted = machine.start()
    machine.await_mypyc(interrupted)
    interrupted.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in interrupted.communicate()[1]
    assert machine.builds() == []
    killed = machine.start()
    compilers = machine.await_mypyc(killed)
    assert compilers
    killed.kill()
    killed.communicate()
    for process in compilers:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.05)
    assert machine.builds()
    assert not list(machine.cache.rglob("*.so"))

    # Three first starts at once share one build.
    compiler = machine.logging_compiler()
    starts = [machine.start(CC=compiler) for _ in range(3)]
    sessions = [machine.finish(process) for process in starts]
    assert machine.compiled_folders() == ["types", "_dw_game", "library"]
    assert any("Compiling Sealed Bids" in session["notes"] for session in sessions)
    [_, _, build] = machine.builds()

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
    for damage in (lambda path: path.unlink(), cut_in_half):
        damage(max(build.rglob("*.so"), key=lambda path: path.stat().st_size))
        repaired = machine.run(CC=compiler)
        assert (repaired["compiled"], repaired["same"]) == (True, interpreted["same"])
        assert machine.compiled_folders() == ["_dw_game"]

    # An edit compiles the game alone, and its versions live side by side.
    assert machine.run(EDITING, CC=compiler)["same"] == interpreted["same"]
    assert machine.compiled_folders() == ["_dw_game"]


@pytest.mark.parametrize("optimised", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_long_run_brings_a_whole_build_which_is_used_from_then_on(machine, optimised):
    machine.borrow_the_kit()
    if not optimised:
        machine.environment["CC"] = machine.logging_compiler()
    interpreted, split = machine.run(DECKWRIGHT_COMPILE="0"), machine.run(DECKWRIGHT_BUILD="")
    whole = machine.run(LONG_RUN, DECKWRIGHT_BUILD="")
    assert (split["compiled"], split["whole"], whole["whole"]) == (True, False, True)
    assert interpreted["same"] == split["same"] == whole["same"]
    assert split["errors"] == whole["errors"]


def test_short_scripts_share_one_builder_which_outlives_them(machine):
    machine.borrow_the_kit()
    gate = machine.folder / "gate"
    compiler = Path(machine.logging_compiler())
    waiting = f'\n[ "$1" = --version ] || until [ -e "{gate}" ]; do sleep 0.1; done\n'
    compiler.write_text(compiler.read_text().replace("\n", waiting, 1))
    with ThreadPoolExecutor(5) as pool:
        said = list(pool.map(lambda _: machine.script(SHORT_SCRIPT, CC=str(compiler)), range(5)))
    assert said == [("False", "")] * 5
    assert len(machine.processes("compiler.background")) == 1
    gate.touch()
    machine.await_builder()
    assert machine.compiled_folders() == ["_dw_game"]
    assert machine.script(SHORT_SCRIPT) == ("True", "")


def test_a_game_under_way_moves_to_its_build_and_nothing_changes(machine):
    machine.borrow_the_kit()
    assert machine.script(CHANGING_OVER) == ("", "")


def test_a_build_that_nobody_has_asked_for_lately_is_stopped(machine):
    machine.borrow_the_kit()
    stuck = machine.folder / "cc"
    stuck.write_text("#!/bin/sh\nexec sleep 600\n")
    stuck.chmod(0o755)
    machine.script(SHORT_SCRIPT, CC=str(stuck))
    while not machine.processes("sleep 600"):
        time.sleep(0.1)
    [request] = machine.cache.rglob("*.request")
    os.utime(request, (0, 0))
    machine.await_builder()
    _, alive = psutil.wait_procs(machine.processes(""), timeout=60)
    assert alive == []


@pytest.mark.parametrize(
    ("fault", "compiler", "reason"),
    [
        ('NAME: int = "text"', "", "does not type-check"),
        ("", "echo 'error: out of order'; exit 1", "out of order"),
        ("", "echo 'No space left on device'; exit 1", "is full"),
    ],
)
def test_a_failure_in_the_background_is_told_once_and_not_tried_again(
    machine, fault, compiler, reason
):
    machine.borrow_the_kit()
    machine.game.write_text(machine.game.read_text() + fault)
    (machine.folder / "cc").write_text(f"#!/bin/sh\n{compiler}\n")
    (machine.folder / "cc").chmod(0o755)
    machine.environment["CC"] = str(machine.folder / "cc")
    machine.script(SHORT_SCRIPT)
    machine.await_builder()
    compiled, notes = machine.script(SHORT_SCRIPT * 2)
    assert compiled == "False\nFalse"
    assert notes.count("\n") == 1
    assert reason in notes
    assert not machine.processes("compiler.")


def test_the_terminal_starts_at_once_and_check_says_what_compiles(machine):
    def command(*words):
        done = subprocess.run(
            [sys.executable, "-m", "deckwright", *words, machine.game],
            env=machine.environment | {"DECKWRIGHT_DATA": str(machine.folder)},
            input="",
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert "think less until the game has been compiled" in command("play")
    machine.cancel_builds()
    assert not (machine.cache / kit_name() / "library").exists()
    machine.borrow_the_kit()
    assert command("check", "--games", "2").endswith("It compiles.\n")
    assert "think less" not in command("play")

    # The answer needs no compiled kit.
    shutil.rmtree(machine.cache / kit_name() / "library")
    machine.game.write_text(machine.game.read_text() + 'NAME: int = "text"  # wrong\n')
    report = json.loads(command("check", "--games", "2", "--json"))
    assert report["compiles"] is False
    assert f"line {machine.line_of('# wrong')} does not type-check" in report["why_not"]


def test_a_compiler_that_fails_is_not_tried_again_until_it_changes(machine):
    machine.borrow_the_kit()
    broken = machine.folder / "cc"
    broken.write_text("#!/bin/sh\necho 'error: out of order'\nexit 1\n")
    broken.chmod(0o755)
    assert_plays_interpreted(machine.run(CC=str(broken)), "out of order")
    second = machine.run(CC=str(broken))
    assert_plays_interpreted(second, "out of order", "to try again")
    assert "Compiling" not in second["notes"]
    assert machine.run(CC=machine.logging_compiler())["compiled"]


@pytest.mark.parametrize(("system", "kind"), [("darwin", "unix"), ("win32", "mingw32")])
def test_ziglang_stands_in_for_a_stub_and_on_windows(system, kind, tmp_path, monkeypatch):
    for name in ("cc", "gcc", "clang"):
        (tmp_path / name).write_text("#!/bin/sh\necho 'No developer tools were found'\nexit 1\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setitem(sys.modules, "ziglang", SimpleNamespace(__spec__="installed"))
    compiler = toolchain.find_compiler(system)
    assert (compiler.kind, compiler.environment["CC"][-13:]) == (kind, "-m ziglang cc")


def test_the_builds_last_used_are_kept(tmp_path):
    for number in range(5):
        (tmp_path / f"_dw_game_{number}").mkdir()
        os.utime(tmp_path / f"_dw_game_{number}", (0, 100 - number))
    (tmp_path / "_dw_game_9.partial-new").mkdir()
    (tmp_path / "_dw_game_8.partial-old").mkdir()
    os.utime(tmp_path / "_dw_game_8.partial-old", (0, 0))
    evict(tmp_path, "_dw_game_*", keep=2)
    kept = sorted(path.name for path in tmp_path.iterdir())
    assert kept == ["_dw_game_0", "_dw_game_1", "_dw_game_9.partial-new"]


def test_a_file_with_no_annotations_runs_with_the_same_results(machine):
    machine.borrow_the_kit()
    typed = machine.run(DECKWRIGHT_COMPILE="0")
    tree = ast.parse(TEMPLATE.read_text().replace("bids: Cards =", "bids ="))
    for node in ast.walk(tree):
        node.annotation = node.returns = None
    assert "->" not in ast.unparse(tree)
    machine.game.write_text(ast.unparse(tree) + PROBES)
    bare = machine.run(CC=machine.logging_compiler())
    assert bare["same"] == typed["same"]
    assert_plays_interpreted(bare, f"{machine.game}, line ", "lacks annotations")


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
    machine.borrow_the_kit()
    machine.game.write_text(machine.game.read_text() + 'NAME: int = "text"  # wrong\n')
    place = f"{machine.game}, line {machine.line_of('# wrong')} does not type-check"
    assert_plays_interpreted(machine.run(), place)
    second = machine.run()
    assert_plays_interpreted(second, place)
    assert "Compiling" not in second["notes"]
