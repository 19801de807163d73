"""Policies and environments read a list by kind of card, and never by copy."""

from pathlib import Path

import numpy as np
import pytest
from hedgerow import HEDGEROW, ROWS, dealt, with_rows

import deckwright
from deckwright.bots.memory import Memory
from deckwright.engine.api import position_of
from deckwright.engine.loading.loader import load
from deckwright.engine.play.encoding import Encoding
from deckwright.engine.players.policy_files import read_policy_file
from deckwright.engine.players.policy_fitting import fitted
from deckwright.engine.players.policy_format import opened
from deckwright.engine.players.policy_identity import sample_games
from deckwright.kit import driver
from deckwright.training.learners import Round, TrainingSetup, learner_for
from deckwright.training.survey import survey

FIXTURES = Path(__file__).parents[1] / "fixtures"
OURS = ["Mouse", "Mouse", "Hare", "Wren", "Barn-Owl"]


def trained(game, path, kind, decisions, rules=None):
    rulebook = load(game, compiled=False)
    setup = TrainingSetup(rulebook.source, False, rulebook.settle(rules))
    header = survey(rulebook, setup.rules).model_copy(update={"kind": kind})
    learner = learner_for(setup, header, None, 1).practise(setup, Round(1, 0.0, decisions))
    path.write_bytes(learner.stored().as_bytes())
    return path


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("deckwright.training.learners.DECISIONS_A_STEP", 64)
        return trained(HEDGEROW, tmp_path_factory.mktemp("own") / "model.policy", "model", 5000)


def remembered(game):
    """The game again, with the memory that a policy has in training."""
    position = position_of(game)
    again = position.rewound(0).state
    memory = Memory(again)
    memory.begin(again)
    for move in position.moves:
        memory.play(again, move)
    return again, memory


def chances(path, game):
    position = position_of(game)
    policy, _ = fitted(read_policy_file(path), position.rulebook, position.rules)
    state, memory = remembered(game)
    policy.weigh(state, memory, driver.legal_moves(state))
    return dict(zip(game.legal_moves(), policy.chances, strict=False))


def test_a_model_learns_which_cards_are_good(model):
    game = dealt(["Mouse"] * 4 + ["Barn-Owl"], ["Wren"] * 5)
    assert chances(model, game)["lay Barn-Owl"] > 0.7


def test_nothing_tells_whether_the_owl_that_was_seen_is_the_one_that_was_laid(model):
    found = []
    for later in (False, True):
        for last in ("Barn-Owl", "Hare"):
            game = dealt(["Barn-Owl", "Wren", "Wren", "Mouse", last], OURS, later=later)
            state, memory = remembered(game)
            assert memory.seen_in(state.hands[1], 0).bit_count() == 1
            game.play("lay Barn-Owl")
            state, memory = remembered(game)
            assert not memory.seen_in(state.hands[1], 0)
            position = position_of(game)
            seen = Encoding(position.rulebook, position.rules).observation(position, 0)
            bots = [f"trained:{model}", f"guided:20:{model}", "search:20", "greedy"]
            moves = [deckwright.new_bot(bot, seed=n).choose(game) for bot in bots for n in (1, 2)]
            found.append((chances(model, game), memory.path, seen.tolist(), moves))
    assert found[0] == found[1]
    assert found[2] == found[3]
    assert found[0][0] == found[2][0]


def test_a_model_follows_its_cards_through_an_edit_of_the_list(model, tmp_path):
    edited = with_rows(tmp_path / "edited", ["Toad,1,scale,1", *reversed(ROWS)])
    turned = with_rows(tmp_path / "turned", reversed(ROWS))
    before = chances(model, dealt(OURS, ["Mouse"] * 4 + ["Hare"]))
    assert chances(model, dealt(OURS, ["Mouse"] * 4 + ["Hare"], turned)) == pytest.approx(before)
    now = chances(model, dealt(["Toad", *OURS[1:]], ["Mouse"] * 4 + ["Hare"], edited))
    assert max(now, key=now.get) == "lay Barn-Owl"


def test_a_table_follows_them_too(tmp_path):
    rules = {"size": 1, "laid": 1}
    table = trained(HEDGEROW, tmp_path / "table.policy", "table", 3000, rules)
    turned = with_rows(tmp_path / "turned", reversed(ROWS))
    bot, choices = deckwright.new_bot(f"trained:{table}", seed=1), 0
    for seed in range(20):
        game = deckwright.new_game(turned, rules, seed, compiled=False)
        if "lay Barn-Owl" in game.legal_moves() and len(game.legal_moves()) == 2:
            choices += 1
            assert chances(table, game)["lay Barn-Owl"] > 0.5
            assert bot.choose(game) in game.legal_moves()
    assert choices >= 3


def test_a_policy_is_refused_for_other_cards(model, tmp_path):
    other = with_rows(tmp_path / "other", [f"Fish {n},4,scale,{n}" for n in range(5)])
    bot = deckwright.new_bot(f"trained:{model}")
    with pytest.raises(deckwright.SetupError, match="knows none of these 5 cards by name"):
        bot.choose(deckwright.new_game(other, compiled=False))
    with pytest.raises(deckwright.SetupError, match="knows a list of its own cards"):
        bot.choose(deckwright.new_game("hearts", compiled=False))


def test_a_model_tells_large_numbers_apart(tmp_path):
    path = trained(FIXTURES / "guess_the_price.py", tmp_path / "price.policy", "model", 1)
    found = chances(path, deckwright.new_game(FIXTURES / "guess_the_price.py", compiled=False))
    assert len({found[f"bid {number}"] for number in (70, 150, 250)}) == 3


def test_a_stored_policy_finds_its_sample_games_unchanged():
    header = opened(read_policy_file(FIXTURES / "policies" / "leduc-2.policy")).header
    rulebook = load(Path(__file__).parents[2] / "examples" / "leduc.py", compiled=False)
    assert sample_games(rulebook, header.rules) == header.samples


def test_an_environment_has_an_action_and_a_count_for_each_kind():
    env = deckwright.batched_env(HEDGEROW, games=4, compiled=False)
    assert env.moves == ["lay Mouse", "lay Hare", "lay Wren", "lay Barn-Owl", "lay =Adder-<b>"]
    steps = env.reset(1)
    for row, observation in enumerate(steps.observations):
        zones = env.game(row).view(1)["zones"]
        hand = next(zone["cards"] for zone in zones if zone["id"] == "hand:1")
        counts = [hand.count(move.split()[1]) for move in env.moves]
        assert observation[env.layout["hand:1.cards"]].tolist() == counts
        assert np.array_equal(steps.masks[row], np.sign(counts))
    places = env.state()[0, env.state_layout["deck.places"]]
    assert sorted(places[places > 0]) == pytest.approx(np.arange(1, 11) / 10)


def test_counts_of_copies_lie_within_the_spaces():
    env = deckwright.env(HEDGEROW, compiled=False)
    env.reset(seed=1)
    assert env.state().max() > 1
    assert env.state_space.contains(env.state())
    for agent in env.agents:
        assert env.observation_space(agent).contains(env.observe(agent))
