import re

import pytest
from helpers import DECK, FIXTURES

from deckwright import Seat, new_game

SPADES = "play spades --seed 2 --pace 0 --save game.json --seats "
# Dealt in turn: hands, badges, two laps of grids. Then comes the top of the deck.
DEALT = [
    "2H",
    "3H",
    "4H",
    "5H",
    "JOKER",
    "7D",
    "JOKER2",
    "9D",
    "2S",
    "3S",
    "4S",
    "5S",
    "6S",
    "7S",
    "8S",
    "9S",
    "KC",
    "QC",
]


def cards_in(text):
    return set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]|Jkr|Jk2", text))


@pytest.fixture
def secrets(tmp_path):
    def secrets(*seats):
        deck = DEALT + [card for card in DECK if card not in DEALT]
        game = new_game(FIXTURES / "kinds_of_sight.py", deck=deck, seats=seats, compiled=False)
        game.save(tmp_path / "game.json")
        return "play --resume game.json --pace 0"

    return secrets


def test_a_seat_sees_its_sides_zones_others_hands_and_its_own_peeks(terminal, secrets):
    playing = terminal(secrets("Ann", "Bob", "Cy", "Di"), NO_COLOR="1")
    assert cards_in("".join(playing.frames)) == set()
    ann = playing.type("\n")
    assert cards_in(ann) == {"3♥", "4♥", "5♥", "Jkr"}
    assert re.search("Cy +4♥ +Joker2", ann)
    assert "Ann's hand  [▒▒▒]" in ann
    # A place is picked by its own number.
    assert "0[▒▒▒] 1{6♠ }" in playing.type("1\n")
    assert "{Q♣ } {K♣ }" in playing.type("scout\n")
    hand_over = playing.type("That will do\n")
    assert "Pass the keyboard to Bob" in hand_over
    assert cards_in(hand_over) == set()
    assert "Joker" not in hand_over
    assert cards_in(playing.type("\n")) == {"2♥", "4♥", "5♥", "7♦", "9♦"}
    playing.type("stop\n")
    assert "Cy's badge  [Jk2]" in playing.type("\n")


def test_a_deals_result_at_a_shared_keyboard_shows_only_what_was_turned_up(terminal, secrets):
    playing = terminal(secrets("Ann", "Bob", "Cy", "Di"), NO_COLOR="1")
    for _ in range(4):
        playing.type("\n")
        result = playing.type("stop\n")
    assert "Press Enter for the next deal" in result
    assert "[2♠ ] [6♠ ]" in result
    assert cards_in(result) == {f"{rank}♠" for rank in range(2, 10)}
    assert re.search(r"Deal +Ann and Cy +Bob and Di\n +1 +4 \(\+4\) +6 \(\+6\)", result)
    assert "Pass the keyboard to Bob" in playing.type("\n")


def test_a_resumed_match_dwells_on_no_old_deal_and_names_the_winning_side(run, secrets):
    command = secrets("Ann", "Bob", "Cy", "Di")
    first = run(command, "stop\n" * 5)
    assert first.stdout.count("━ deal 1\n") == 1
    second = run(command, "score\n" + "stop\n" * 3)
    assert "━ deal 1\n" not in second.stdout
    assert "> score Deal Ann and Cy Bob and Di 1 4 (+4) 6 (+6)" in second.words
    ending = second.words.partition("game over")[2]
    assert re.search("▸ ┌ Bob .* ▸ └ Di .* ┌ Ann .* └ Cy ", ending)
    assert "2 8 (+4) 12 (+6) The highest score wins. Bob and Di win!" in ending


def test_replay_shows_each_deal_of_a_match_before_its_story(run, secrets):
    run(secrets("Ann", "Bob", "Cy", "Di"), "stop\n" * 8)
    _, first, second = re.split("━ deal [12]\n", run("replay game.json").stdout)
    assert re.search("Ann +2♥ +Joker ", first)
    assert "After deal 1: Ann and Cy 4, Bob and Di 6." in first
    assert "Deal 2, dealer: Ann" in second
    assert "After deal 2" in second
    assert "After deal 1" not in second


@pytest.mark.parametrize("size", [(80, 24), (44, 24)])
def test_a_match_waits_on_each_deal_with_its_last_trick(terminal, saved, size):
    playing = terminal(SPADES + "you,greedy,greedy,greedy", size)
    while "next deal" not in playing.frames[-1]:
        assert playing.running, playing.frames[-1]
        playing.type("1\n")
    plays = [move for move in saved().moves if move.startswith("play")]
    assert len(plays) == 52
    trick = playing.frames[-1].partition("Last trick")[2]
    assert len(cards_in(trick)) == 4
    assert {card[:-1] for card in cards_in(trick)} == {move[5:-1] for move in plays[-4:]}
    assert "You and Ben" in trick
    assert "Deal 2" in playing.type("\n")
    for frame in playing.frames:
        assert len(frame.removesuffix("\n").split("\n")) <= size[1], frame


def test_a_match_of_bots_waits_for_nobody(terminal, secrets):
    watching = terminal(secrets(*(Seat(name, "random", 1) for name in ("Ann", "Bob", "Cy", "Di"))))
    assert watching.process.returncode == 0
    assert any("━ deal 1\n" in frame for frame in watching.frames)
    assert "Bob and Di win!" in watching.frames[-1]


def test_counters_read_as_the_look_says_and_a_pile_set_aside_can_be_looked_through(run):
    told = run(SPADES + "you,random,random,random", "nil\n1\ncards\n").words
    assert "Hand Bid Tricks Bags ▸ ┌ You 13 cards 0 0 └" in told
    assert "▸ ┌ You 13 cards nil 0 0" in told
    assert "Taken" not in told
    assert re.search(r"> cards .*taken( \S+[♣♦♥♠]){4} ", told)
