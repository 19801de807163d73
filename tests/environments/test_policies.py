"""A policy that was trained on the environment takes a seat."""

import json
import runpy

import pytest
from helpers import DECK, FIXTURES, run_command

import deckwright

POLICIES = FIXTURES / "policies.py"
HASHING = f"{POLICIES}:Hashing"


def test_it_is_shown_what_the_environment_shows():
    environment, bot = deckwright.env("twenty-below"), deckwright.new_bot(HASHING)
    policy = runpy.run_path(POLICIES)["Hashing"]()
    environment.reset(seed=1)
    for agent in environment.agent_iter(40):
        action = policy.act(*environment.observe(agent).values())
        assert bot.choose(environment.game) == environment.moves[action]
        environment.step(action)


def test_its_move_depends_on_its_own_cards_and_no_others():
    def first_play(one, other):
        deck = DECK.copy()
        deck[one], deck[other] = deck[other], deck[one]
        return deckwright.new_bot(HASHING).choose_play(deckwright.new_game("hearts", deck=deck))

    assert all(first_play(one, one + 1) == first_play(0, 0) for one in range(1, 52, 4))
    assert first_play(0, 1) != first_play(0, 0)


def test_it_may_mix_its_moves_by_its_seed():
    game = deckwright.new_game("hearts", seed=1)
    moves = [deckwright.new_bot(f"{POLICIES}:Mixing", n % 6).choose(game) for n in range(12)]
    assert moves[:6] == moves[6:]
    assert len(set(moves)) > 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (":Unmasked", "which is not an action in its mask"),
        (":Wordy", "returned 'pass', which is not an action"),
        (":ForHearts", r"policies\.py, line 26: ValueError"),
        ("", "has several bots"),
    ],
)
def test_a_faulty_one_gets_a_clear_error(name, message):
    with pytest.raises(deckwright.DeckwrightError, match=message):
        deckwright.new_bot(f"{POLICIES}{name}").choose(deckwright.new_game("twenty-below", seed=20))


def test_the_lab_shows_it_the_same(tmp_path):
    arguments = ["--bots", HASHING, "--games", "2", "--workers", "1", "--out", "run"]
    finished = run_command("playtest", "twenty-below", *arguments, cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    played = deckwright.load_record(next((tmp_path / "run" / "records").iterdir())).record()
    game, bot = (
        deckwright.new_game("twenty-below", deck=played["deck"]),
        deckwright.new_bot(HASHING),
    )
    for move in played["moves"][:30]:
        assert bot.choose(game) == move
        game.play(move)


def test_it_plays_in_the_terminal(tmp_path):
    seats = ",".join([f"{POLICIES}:ForHearts"] + ["random"] * 3)
    finished = run_command("play", "hearts", "--seats", seats, "--save", "a.json", cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    record = json.loads((tmp_path / "a.json").read_text())
    hand = sorted(record["deck"][::4], key=DECK.index)
    assert record["moves"][:3] == [f"pass {card}" for card in hand[:-4:-1]]
