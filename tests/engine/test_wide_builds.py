"""Games of more cards than a machine word has bits, compiled beside the interpreter."""

import random
import shutil
import sys
from itertools import product

import numpy as np
import pytest
from helpers import ROOT

import deckwright
from deckwright.compiler.builds import Build
from deckwright.compiler.widths import words_for
from deckwright.engine.loading.loader import compiling_is_wanted, load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName
from deckwright.gamefiles.sources import find_game
from deckwright.training.brief import train_briefly

OPERATIONS = ("+", "-", "*", "//", "%", "<<", ">>", "&")
OPERATIONS += ("constants", "far", "negate", "index", "python")


def save_list(folder, size):
    """Kinds of one to three copies."""
    lines, left = ["name,count,colour,points"], size
    while left:
        number = len(lines)
        count = min(number % 3 + 1, left)
        lines.append(f"Card {number},{count},{'red' if number % 4 else 'blue'},{number % 20}")
        left -= count
    (folder / "cards.csv").write_text("\n".join(lines))
    return find_game(folder)


def new_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wide")
    shutil.copy(ROOT / "tests/fixtures/wide_sets.py", folder / "rules.py")
    return folder


@pytest.fixture(scope="module", params=[126, pytest.param(250, marks=pytest.mark.slow)])
def both(request, tmp_path_factory):
    """The game interpreted and compiled. Each size has its own code, and so its own build."""
    if not compiling_is_wanted():
        pytest.skip("compiling is turned off")
    folder = new_folder(tmp_path_factory)
    with (folder / "rules.py").open("a") as rules:
        rules.write(f"\nSIZE = {request.param}\n")
    source = save_list(folder, request.param)
    slow, fast = load(source, compiled=False), load(source, compiled="split")
    assert fast.compiled
    return slow, fast


def module_of(rulebook):
    return sys.modules[rulebook.game_class.__module__]


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except (ArithmeticError, IndexError) as error:
        return type(error)


def test_the_narrowest_width_is_chosen():
    assert [words_for(cards) for cards in (54, 62, 63, 126, 127, 250)] == [1, 1, 2, 2, 4, 4]


def test_arithmetic_is_pythons_or_an_overflow_error(both):
    slow, fast = (module_of(each).calculate for each in both)
    bits, rng = 64 * words_for(both[0].card_list.size), random.Random(0)
    edges = [0, 2, 113, *(1 << place for place in (31, 62, 63, 64, bits // 2, bits - 2))]
    numbers = {edge + step for edge in edges for step in (-1, 0, 1)}
    numbers |= {rng.getrandbits(size) for size in range(5, bits, bits // 8)}
    # The last two end in the word by which mypyc signals an error.
    numbers |= {(1 << bits - 1) - 1, (1 << 64) - 113, (1 << bits - 2) - 113}
    numbers |= {-number for number in numbers} | {-1 << bits - 1}

    def fits(number):
        return -1 << bits - 1 <= number < 1 << bits - 1

    for operation, a, b in product(OPERATIONS, numbers, numbers):
        expected = outcome(slow, operation, a, b)
        results = expected if isinstance(expected, tuple) else [expected]
        results = [*results, abs(b)] if operation == ">>" else results
        if not all(fits(each) for each in results if isinstance(each, int)):
            expected = OverflowError
        assert outcome(fast, operation, a, b) == expected, (operation, a, b)
    with pytest.raises(TypeError):
        fast("&", 1 << bits, 1)


def test_the_functions_of_bits_agree(both):
    slow, fast = (module_of(each).bit_facts for each in both)
    rng, size = random.Random(0), both[0].card_list.size
    samples = [0, (1 << size) - 1, *(1 << at for at in range(size))]
    for bits in samples + [rng.getrandbits(at) << size - at for at in range(size)]:
        assert fast(bits) == slow(bits)


@pytest.mark.parametrize("bot", ["random", "greedy", "search:20", "expert:10"])
def test_bots_play_the_same_games(both, bot):
    slow, fast = (
        deckwright.new_game(both[0].source.path, seed=3, compiled=way) for way in (False, True)
    )
    assert fast.compiled
    player = deckwright.new_bot(bot, 1)
    while slow.to_move is not None:
        assert fast.view(slow.to_move) == slow.view(slow.to_move)
        move = player.choose(fast)
        assert move == player.choose(slow)
        slow.play(move)
        fast.play(move)
    assert fast.record() == slow.record()


def test_batches_have_the_same_figures(both):
    source, bots = both[0].source, [BotName("random"), BotName("search", 5), BotName("random")]
    slow, fast = (
        play_batch(Run(source, way, both[0].settle(), bots, 1), 0, 5) for way in (False, "split")
    )
    assert {k: v.tolist() for k, v in fast.items()} == {k: v.tolist() for k, v in slow.items()}


def test_environments_observe_the_same(both):
    slow, fast = (
        deckwright.batched_env(both[0].source.path, games=2, compiled=way) for way in (False, True)
    )
    told, rng = [slow.reset(1), fast.reset(1)], np.random.default_rng(0)
    for _ in range(30):
        assert all(map(np.array_equal, *told))
        actions = (rng.random(told[0].masks.shape) * told[0].masks).argmax(axis=1)
        told = [slow.step(actions), fast.step(actions)]


def test_training_learns_the_same_policy(both, monkeypatch):
    monkeypatch.setattr("deckwright.training.brief.ROUNDS", 2)
    monkeypatch.setattr("deckwright.training.learners.DECISIONS_A_STEP", 100)
    source, rules = both[0].source, both[0].settle()
    slow, fast = (train_briefly(source, way, rules, 200, seed=1) for way in (False, True))
    assert fast.digest == slow.digest


def test_an_edited_list_keeps_its_build_until_it_outgrows_it(both, tmp_path):
    shutil.copy(both[0].source.rules.path, tmp_path)
    size = both[0].card_list.size
    for cards in (size - 10, 60):
        source = save_list(tmp_path, cards)
        rulebook = load(source)
        assert rulebook.compiled
        assert module_of(rulebook).ALL.bit_count() == cards
    source = save_list(tmp_path, min(size + 1, 250))
    build = Build(source, whole=False)
    assert build.is_ready == (size == 250)
    load(source, compiled=False)
    assert (build.is_ready, build.words) == (size == 250, 4)
