import re

import pytest

from deckwright import new_game
from deckwright.kit.names import with_symbol

TWENTY_BELOW = "play twenty-below --seed 3 --seats you,greedy,random,search:20 --pace 0"
COLOUR = re.compile(rb"\x1b\[[0-9;]*m")
ENTER_ALTERNATE_SCREEN, LEAVE_ALTERNATE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


def cards_in(text):
    return set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", text))


def test_ctrl_c_loses_nothing_and_resumes_to_the_same_game(terminal, run, saved):
    run(f"{TWENTY_BELOW} --save whole.json", "1\n" * 500)
    playing = terminal(f"{TWENTY_BELOW} --save game.json")
    for _ in range(3):
        playing.type("1\n")
    last_words = playing.interrupt()
    assert playing.process.returncode == 130
    assert LEAVE_ALTERNATE_SCREEN in playing.received
    assert "deckwright play --resume game.json" in last_words
    assert "Traceback" not in last_words
    assert 3 < len(saved().moves) < len(saved("whole.json").moves)
    terminal("play --resume game.json --pace 0").play_out()
    assert saved().record() == saved("whole.json").record()


def test_ctrl_d_saves_and_exits_0(terminal, saved, stacked):
    playing = terminal(stacked)
    playing.type("take 7d\n")
    playing.type("\x04")
    assert playing.process.returncode == 0
    assert saved().moves == ["take 7D"]


@pytest.mark.parametrize(
    ("game", "seats", "size"),
    [
        ("twenty-below", 4, (80, 24)),
        ("twenty-below", 4, (44, 24)),
        ("twenty-below", 4, (120, 40)),
        ("seven-minutes", 6, (80, 24)),
        ("seven-minutes", 3, (44, 24)),
        ("hearts", 4, (80, 24)),
    ],
)
def test_every_frame_fits_the_screen(terminal, game, seats, size):
    playing = terminal(f"play {game} --seed 2 --pace 0 --seats you" + ",random" * (seats - 1), size)
    playing.play_out()
    assert COLOUR.search(playing.received)
    assert len(playing.frames) > 10
    for frame in playing.frames[:-1]:
        lines = frame.removesuffix("\n").split("\n")
        assert len(lines) <= size[1], frame
        assert max(map(len, lines)) <= size[0], frame


def test_no_color_draws_cards_in_brackets(terminal, stacked):
    playing = terminal(stacked, NO_COLOR="1")
    assert "*7♦ * [4♠ ] *6♥ * next" in playing.frames[-1]
    assert not COLOUR.search(playing.received)


def test_a_hand_over_hides_the_last_players_cards(terminal):
    game = new_game("seven-minutes", {"players": 2}, seed=4, compiled=False)
    ann, bob = (
        {with_symbol(card) for zone in game.view(seat)["zones"] for card in zone["cards"]}
        for seat in (0, 1)
    )
    playing = terminal("play seven-minutes --seed 4 --seats Ann,Bob --pace 0")
    assert "Pass the keyboard to Ann" in playing.frames[-1]
    assert cards_in("".join(playing.frames)) == set()
    assert cards_in(playing.type("\n")) == ann
    playing.type("plan 9\n")
    # The second Enter is typed ahead, and must not dismiss the hand-over.
    hand_over = playing.type("pass\n\n")
    assert "Pass the keyboard to Bob" in hand_over
    assert "Ann asked Bob for 9s and got none. Researched and drew a card." in hand_over
    assert cards_in(hand_over) == set()
    assert cards_in(playing.type("\n")) == bob
    # The up arrow recalls nothing that Ann typed.
    assert "Type a move" in playing.type("\x1b[A\x1b[A\n")
    assert ENTER_ALTERNATE_SCREEN in playing.received.split(b"\x1b[H")[0]
    assert LEAVE_ALTERNATE_SCREEN not in playing.received


def test_the_landing_is_turned_card_by_card(terminal, saved):
    playing = terminal(
        "play seven-minutes --seed 4 --seats you,greedy --pace 0.01 --save game.json"
    )
    playing.play_out()
    landing = next(zone for zone in saved().view(0)["zones"] if zone["name"] == "landing")
    cards = [with_symbol(card) for card in landing["places"] if card]
    frames = playing.frames[-9:-1]
    assert "Press Enter to begin" in frames[0]
    for turned, frame in enumerate(frames):
        assert cards_in(frame) & set(cards) == set(cards[:turned])
    assert f"Landed with {saved().view(0)['variables']['matches']} match" in playing.frames[-1]


def test_the_news_starts_at_your_last_play_though_a_forced_step_finished_it(terminal):
    playing = terminal("play go-fish --seed 11 --seats you,random --pace 0")
    for _ in range(8):
        assert "type log for more" not in playing.type("1\n")


def test_the_rules_are_shown_a_page_at_a_time(terminal, stacked):
    playing = terminal(stacked)
    assert "Setting up" in playing.type("rules\n")
    assert "The core and the score" in playing.type("\n")
    assert "Your turn." in playing.type("q\n")


def test_a_command_typed_on_the_help_page_is_carried_out(terminal, stacked):
    playing = terminal(stacked)
    assert "go back" in playing.type("help\n")
    assert "Hint: " in playing.type("hint\n")
