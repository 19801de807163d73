"""What tests of the kit, the engine and the games share."""

import os
import random
import re
import subprocess
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import strategies as st

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.players.policy_files import PolicyFile
from deckwright.engine.present.presenter import present
from deckwright.kit.journal import SPECTATOR

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "fixtures"

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
DECK = [rank + suit for suit in "CDHS" for rank in RANKS]


def stack_deck(hands, hand_size, *runs, cards=DECK):
    """A deck that deals `hands` one card at a time, and then each run, a pair of cards and length.

    Cards are written as "7H 2C". Whatever is left open is filled in card order.
    """
    parts = [(hand.split(), hand_size) for hand in hands] + [(run.split(), n) for run, n in runs]
    named = [card for part, _ in parts for card in part]
    assert len(set(named)) == len(named), "the test names a card twice"
    spare = [card for card in cards if card not in named]
    filled = [part + [spare.pop(0) for _ in range(size - len(part))] for part, size in parts]
    dealt = [card for lap in zip(*filled[: len(hands)], strict=True) for card in lap]
    return dealt + [card for part in filled[len(hands) :] for card in part] + spare


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def refusal(game, move):
    """Why a move is illegal. Trying it must have changed nothing."""
    before = game.record(), game.view(game.to_move)
    with pytest.raises(deckwright.IllegalMove) as caught:
        game.play(move)
    assert (game.record(), game.view(game.to_move)) == before
    return str(caught.value)


def zone(game, zone_id, seat=None):
    """A zone as a seat sees it, or else a spectator."""
    return next(zone for zone in game.view(seat)["zones"] if zone["id"] == zone_id)


def cards_in(game, zone_id, seat=None):
    return set(zone(game, zone_id, seat)["cards"])


def hand(game, seat):
    return cards_in(game, f"hand:{seat}", seat)


def presented(game, seat, turned=None):
    """What a screen is given for a seat, or else a spectator."""
    names = [each.name for each in game.seats]
    return present(game._position, SPECTATOR if seat is None else seat, names, turned=turned)


def all_views(game):
    return [game.view(seat) for seat in [*range(len(game.seats)), None]]


def measured(game):
    return game._position.state.measure()


def random_steps(game, seed, most=10_000):
    """Play at random, pausing before each step with the move that is about to be made."""
    rng = random.Random(seed)
    for _ in range(most):
        if game.to_move is None:
            return
        move = rng.choice(game.legal_moves())
        yield move
        game.play(move)


def play_at_random(game, seed, most=10_000):
    for _ in random_steps(game, seed, most):
        pass
    return game


def can_be_laid(name, rules):
    try:
        load(name, compiled=False).settle(rules)
    except deckwright.SetupError:
        return False
    return True


def any_rules(name):
    """A Hypothesis strategy for a game's options."""
    options = load(name, compiled=False).options
    chosen = st.fixed_dictionaries({each.name: st.sampled_from(each.values) for each in options})
    return chosen.filter(lambda rules: can_be_laid(name, rules))


def random_rules(name, rng):
    options = load(name, compiled=False).options
    while True:
        rules = {option.name: rng.choice(option.values) for option in options}
        if can_be_laid(name, rules):
            return rules


def quick_bots(name):
    """Every bot that can play a game, the searching ones on a small budget."""
    strategies = load(name, compiled=False).strategies
    return list(dict.fromkeys(["random", "greedy", "search:12", "expert:12", *strategies]))


def run_page(name):
    """Run the Python code of a page under docs/, and return its variables."""
    page = ROOT / "docs" / name
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    variables = {}
    exec(compile("\n".join(blocks), page, "exec"), variables)
    return variables


def edited_starter(folder, *edits, template=FIXTURES / "bids_in_turn.py"):
    """A game in a file, with each old text replaced by new lines at its indentation.

    By default it is the starter game with its bids made in turn, which leaves more to go wrong.
    """
    text = template.read_text(encoding="utf-8")
    for old, new in edits:
        assert text.count(old) == 1, old
        line = text[: text.index(old)].rpartition("\n")[2]
        text = text.replace(old, new.replace("\n", "\n" + " " * (len(line) - len(line.lstrip()))))
    path = folder / "my_game.py"
    path.write_text(text, encoding="utf-8")
    return path


def run_command(*arguments, cwd):
    return subprocess.run(
        [sys.executable, "-m", "deckwright", *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )


def written(folder, body, rules=None, seed=1, **settings):
    """A game whose file is `body`, after the kit's import. It runs interpreted."""
    path = folder / "written.py"
    path.write_text("from deckwright.kit import *\n" + textwrap.dedent(body), encoding="utf-8")
    return deckwright.new_game(path, rules, seed, compiled=False, **settings)


def untrained_policy(game, rules=None):
    """A model with large random weights, so that all that it reads sways it."""
    from deckwright.training.learners import TrainingSetup, learner_for
    from deckwright.training.survey import survey

    rulebook = load(game, compiled=False)
    course = TrainingSetup(rulebook.source, load(game).compiled, rulebook.settle(rules))
    header = survey(course.rulebook, course.rules).model_copy(update={"kind": "model"})
    learner = learner_for(course, header, None, 0)
    return PolicyFile(
        Path("untrained"), replace(learner, vector=3 * learner.vector).stored().as_bytes()
    )
