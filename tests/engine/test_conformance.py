"""What must hold for every built-in game, under any options."""

import copy
import json
import pickle
import random

import numpy as np
import pytest
from helpers import (
    all_views,
    any_rules,
    play,
    play_at_random,
    quick_bots,
    random_rules,
    random_steps,
    refusal,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.play.notation import move_text
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import known_bot_name
from deckwright.gamefiles.sources import find_game
from deckwright.games import BUILT_IN
from deckwright.kit import CARD, NUMBER, RANK, SEAT, SUIT, count

pytestmark = pytest.mark.parametrize("name", BUILT_IN)

SEEDS = st.integers(0, 2**32)


def dealt(name, data, compiled=False):
    rules, seed = data.draw(any_rules(name)), data.draw(SEEDS)
    return deckwright.new_game(name, rules, seed, compiled=compiled), seed


def mid_game(name, data, compiled=False):
    game, seed = dealt(name, data, compiled)
    steps = len(play_at_random(game.copy(), seed).moves)
    return play_at_random(game, seed, most=random.Random(seed).randrange(steps)), seed


def every_move(game):
    choices = {CARD: 53, RANK: 13, SUIT: 4, SEAT: len(game.seats), NUMBER: 62}
    verbs = game._position.rulebook.verbs
    return [
        move_text(verbs, verb.index * 64 + choice)
        for verb in verbs
        for choice in range(choices.get(verb.takes, 1))
    ]


def unfinished_plays(name, games=3):
    """Games in the middle of a compound play, each beside a copy from before that play."""
    for seed in range(games):
        rules = random_rules(name, random.Random(seed))
        game = deckwright.new_game(name, rules, seed, compiled=False)
        before = None
        for _ in random_steps(game, seed, most=24):
            if game._position.unfinished:
                yield game.copy(), before
            else:
                before = game.copy()


@given(data=st.data())
@settings(max_examples=40)
def test_cards_are_conserved_and_games_end(name, data):
    game, seed = dealt(name, data)
    kit = game._position.state.kit
    for _ in random_steps(game, seed):
        assert game.result() is None
        assert sum(count(zone.held) for zone in kit.zones) == count(kit.cards)
        assert sum(zone.held for zone in kit.zones) == kit.cards
    result = game.result()
    assert (game.to_move, game.legal_moves(), len(result.scores)) == (None, [], len(game.seats))
    assert result.outcome in (game._position.rulebook.about.outcomes or ["finished"])


@given(data=st.data())
def test_every_listed_move_plays_and_no_other_does(name, data):
    game, _ = mid_game(name, data)
    legal, before = game.legal_moves(), (game.record(), all_views(game))
    assert len(set(legal)) == len(legal) > 0
    assert set(legal) <= set(every_move(game))
    for move in every_move(game):
        if move in legal:
            assert play(game.copy(), move).moves == [*game.moves, move]
        else:
            with pytest.raises(deckwright.IllegalMove, match=r"[a-z] [a-z]") as caught:
                game.play(move)
            assert not isinstance(caught.value, deckwright.UnreadableMove)
    assert (game.record(), all_views(game)) == before


@given(data=st.data())
def test_a_typed_line_applies_whole_or_not_at_all(name, data):
    game, seed = mid_game(name, data)
    moves = deckwright.new_bot("random", seed).choose_play(game)
    stepwise = play(game.copy(), *moves)
    for extra in ["nonsense", *stepwise.legal_moves()[:1]]:
        assert refusal(game, " ".join([*moves, extra]))
    assert refusal(game, " ".join([*moves[:-1], "nonsense"]))
    game.play(f"  {' , '.join(moves).swapcase()}\r\n")
    assert (game.record(), all_views(game)) == (stepwise.record(), all_views(stepwise))


def test_an_unfinished_play_is_private_and_can_be_withdrawn(name):
    for game, before in unfinished_plays(name):
        for seat in [*range(len(game.seats)), None]:
            assert (game.view(seat) == before.view(seat)) == (seat != game.to_move)
        game.withdraw()
        assert (game.record(), all_views(game)) == (before.record(), all_views(before))
        bot = deckwright.new_bot("random", 0)
        assert bot.choose_play(game) == bot.choose_play(before)


def test_a_complete_play_cannot_be_withdrawn(name):
    game = deckwright.new_game(name, seed=1, compiled=False)
    play(game, *deckwright.new_bot("random", 1).choose_play(game))
    with pytest.raises(deckwright.IllegalMove, match="no unfinished play"):
        game.withdraw()


@given(data=st.data())
@settings(max_examples=6)
def test_records_copies_and_pickles_are_the_same_game_and_go_on_alike(name, data):
    game, seed = mid_game(name, data, compiled=None)
    views = all_views(game)
    assert json.loads(json.dumps(views)) == views
    twins = [
        deckwright.load_record(json.loads(json.dumps(game.record())), compiled=False),
        pickle.loads(pickle.dumps(game)),
        copy.copy(game),
        copy.deepcopy(game),
    ]
    for twin in twins:
        assert all_views(twin) == views
        play_at_random(twin, seed)
    assert all_views(game) == views
    finished = play_at_random(game, seed).record()
    assert [twin.record() for twin in twins] == [finished] * len(twins)
    assert deckwright.load_record(finished, compiled=False).result() == game.result()


@given(data=st.data())
@settings(max_examples=6)
def test_compiled_and_interpreted_games_and_bots_agree(name, data):
    slow, seed = dealt(name, data)
    fast = deckwright.new_game(name, slow.rules, seed, compiled=True)
    assert (fast.compiled, slow.compiled) == (True, False)
    rng = random.Random(seed)
    for move in random_steps(slow, seed):
        assert fast.legal_moves() == slow.legal_moves()
        if rng.random() < 0.05:
            assert all_views(fast) == all_views(slow)
            for bot in quick_bots(name):
                chosen = [deckwright.new_bot(bot, seed).choose(game) for game in (fast, slow)]
                assert chosen[0] == chosen[1], bot
        fast.play(move)
    assert (fast.record(), all_views(fast)) == (slow.record(), all_views(slow))


def columns(name, compiled, bots, first, games):
    rulebook = load(name, compiled=False)
    rules = rulebook.settle()
    seats = rulebook.blank(rules).seats
    seated = [known_bot_name(bots[min(seat, len(bots) - 1)]) for seat in range(seats)]
    return play_batch(Run(find_game(name), compiled, rules, seated, seed=5), first, games)


@pytest.mark.parametrize(
    ("bots", "games"), [(["random"], 30), (["greedy"], 4), (["search:6", "random"], 1)], ids=str
)
def test_compiled_and_interpreted_batches_agree(name, bots, games):
    slow = columns(name, False, bots, 0, games)
    assert len(slow["steps"]) == games
    np.testing.assert_equal(columns(name, True, bots, 0, games), slow)


@pytest.mark.parametrize("bots", [["random"], ["search:20", "greedy"]], ids=str)
def test_game_number_n_depends_on_the_seed_and_n_alone(name, bots):
    whole, part = columns(name, True, bots, 0, 12), columns(name, True, bots, 7, 5)
    np.testing.assert_equal(part, {key: column[7:] for key, column in whole.items()})


def test_every_bot_plays_a_whole_game_and_asking_it_changes_nothing(name):
    for kind in quick_bots(name):
        game, bot = deckwright.new_game(name, seed=3), deckwright.new_bot(kind, 1)
        while game.to_move is not None:
            move = bot.choose(game)
            assert pickle.loads(pickle.dumps(bot)).choose(game) == move
            game.play(move)
        unasked = play(deckwright.new_game(name, seed=3), *game.moves)
        assert game.record() == unasked.record()


def test_a_seed_repeats_a_deal_and_no_seed_does_not(name):
    def deck(seed):
        return deckwright.new_game(name, seed=seed, compiled=False).record()["deck"]

    assert deck(1) == deck(1) != deck(2)
    assert deck(None) != deck(None)
