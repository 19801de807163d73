"""What `expert` is shown of the other seats' plays, and what it makes of them."""

from collections import Counter

import pytest
from helpers import edited_starter, play_at_random, random_steps

import deckwright
from deckwright.batch import recap
from deckwright.batch.recap import Recap
from deckwright.bots.history import SeatHistory
from deckwright.bots.simple.basic import Watcher
from deckwright.engine.players.bot_names import BotName, make_bot
from deckwright.games import BUILT_IN
from deckwright.kit import Rng


class Notebook(Watcher):
    def forget(self):
        self.plays = []

    def watch(self, before, play, rng):
        self.plays.append((before.outline.turn, placed(before), play))


def placed(imagination):
    return [zone.held for zone in imagination.outline.kit.zones]


def show(game, watcher):
    position = game._position
    own = position.rulebook.own
    replay = own(Recap)(lambda: position.rulebook.blank(position.rules))
    replay.show(position.state, watcher, own(Rng)(0))
    return watcher


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_seat_is_shown_the_others_open_plays_with_what_it_knew_at_the_time(name):
    again = deckwright.new_game(name, seed=4, compiled=False)
    steps = len(play_at_random(again.copy(), 4).moves) - 1
    game = play_at_random(again.copy(), 4, most=steps)
    viewer = game.to_move
    plays = []
    for move, _ in zip(
        game._position.moves[: game._position.settled], random_steps(again, 4), strict=False
    ):
        if not again._position.unfinished:
            plays.append((again.to_move, placed(again._position.imagination(viewer)), []))
        plays[-1][2].append(move)
    recent = [play for play in plays[-recap.MOST_PLAYS :] if play[0] != viewer]
    assert len(recent) > 3
    assert show(game, Notebook()).plays == recent


@pytest.mark.parametrize("name", ["twenty-below", "hearts"])
def test_a_recap_that_goes_on_tells_what_a_new_one_does(name):
    rules = {"length": "to-100"} if name == "hearts" else {}
    game = deckwright.new_game(name, rules, seed=4, compiled=False)
    position = game._position
    going_on = Recap(lambda: position.rulebook.blank(position.rules))

    def told(tell):
        plays, history = Notebook(), SeatHistory(position.rulebook.blank(position.rules), True)
        tell(plays)
        tell(history)
        moves = [(past.move, past.event, past.memory.path) for past in history.moves]
        return plays.plays, moves, history.memory.path, list(history.memory.placed)

    for step, _ in zip(range(80), random_steps(game, 4), strict=False):
        if step % 2 and not position.over:
            kept = told(lambda watcher: going_on.show(position.state, watcher, Rng(0)))
            assert kept == told(lambda watcher: show(game, watcher))


def test_a_play_that_hid_its_cards_is_not_shown():
    game, bot = (
        deckwright.new_game("hearts", seed=1, compiled=False),
        deckwright.new_bot("random", 1),
    )
    while len(game.moves) < 14:
        game.play(bot.choose(game))
    assert [move.split()[0] for move in game.moves] == ["pass"] * 12 + ["play"] * 2
    shown = [play for _, _, play in show(game, Notebook()).plays]
    assert shown == [[move] for move in game._position.moves[12:]]


def taken_for_skilled(others):
    """For each other seat, how often an expert in seat 0 casts it as skilled on its third turn."""
    skilled, casts = Counter(), 0
    for seed in range(10):
        game = deckwright.new_game("twenty-below", seed=seed)
        bots = [deckwright.new_bot(name, seed) for name in ["greedy", *others]]
        position = game._position
        while game.to_move is not None and (game.to_move or position.state.board.face_down > 9):
            game.play(bots[game.to_move].choose(game))
        if game.to_move is None:
            continue
        expert = make_bot(BotName("expert"), position.rulebook, position.rules)
        rivals, rng = show(game, expert.watcher), position.rulebook.own(Rng)(seed)
        for _ in range(50):
            rivals.cast(rng)
            casts += 1
            skilled.update(seat for seat in (1, 2, 3) if rivals.is_skilled(seat))
    return [skilled[seat] / casts for seat in (1, 2, 3)]


def test_an_expert_tells_greedy_rivals_from_others():
    assert max(taken_for_skilled(["greedy"] * 3)) < 0.25
    assert min(taken_for_skilled(["search"] * 3)) > 0.75
    one, other, greedy = taken_for_skilled(["random", "search", "greedy"])
    assert greedy < 0.6 < 0.75 < min(one, other)


def beside_a_strategy(folder, body, more=""):
    """The starter game, with a named strategy whose `choose` is `body`."""
    path = edited_starter(folder)
    path.with_name("my_game_strategies.py").write_text(
        "from deckwright.kit import Strategy\n"
        "class Fussy(Strategy):\n"
        "    def choose(self, game, offered, rng):\n"
        f"        {body}\n{more}"
    )
    return deckwright.new_game(path, seed=1, compiled=False)


@pytest.mark.parametrize(
    "body", ["return offered.moves()[1000]", "return offered.nth(1000)", "return -1"]
)
def test_a_strategy_that_cannot_cope_with_a_position_does_not_stop_an_expert(tmp_path, body):
    game = beside_a_strategy(tmp_path, body)
    with pytest.raises(deckwright.RulesError):
        deckwright.new_bot("fussy", 1).choose(game)
    expert = deckwright.new_bot("expert:8", 1)
    for _ in range(8):
        game.play(expert.choose(game))
    assert len(game.moves) == 8


def test_an_expert_names_the_line_of_a_strategy_that_never_returns(tmp_path):
    game = beside_a_strategy(tmp_path, "while True: pass")
    with pytest.raises(deckwright.RulesError, match=r"strategies.py, line 4: .*endless"):
        deckwright.new_bot("expert:100", 1).choose(game)


def test_a_strategy_may_try_a_move_in_the_world_that_an_expert_shows_it(tmp_path):
    trying = "verb = game.kit.verbs[offered.nth(0) >> 6]; "
    trying += "game.apply(verb, verb.choice(offered.nth(0))); "
    played = []
    for body in (trying, ""):
        game = beside_a_strategy(tmp_path, f"{body}return offered.nth(0)")
        for _ in range(8):
            game.play(deckwright.new_bot("expert:20", 1).choose(game))
        played.append(game.moves)
    assert played[0] == played[1]


def test_a_strategy_that_remembers_does_not_change_an_experts_mind(tmp_path):
    body = "self.calls += 1; return offered.nth(self.calls % offered.total)"
    game = beside_a_strategy(tmp_path, body, "    calls = 0\n")
    expert = deckwright.new_bot("expert:20", 1)
    for _ in range(12):
        move = expert.choose(game)
        assert expert.choose(game) == move
        game.play(move)


def test_a_strategy_that_needs_arguments_is_no_bot_and_no_style(tmp_path):
    game = beside_a_strategy(tmp_path, "return -1", "    def __init__(self, limit): pass\n")
    assert deckwright.new_bot("expert:8", 1).choose(game) in game.legal_moves()
    with pytest.raises(deckwright.RulesError, match=r"Fussy.__init__.. missing .* 'limit'"):
        deckwright.new_bot("fussy", 1).choose(game)
