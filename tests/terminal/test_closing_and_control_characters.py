import os
import select
import subprocess
import sys

import pytest
from helpers import edited_starter

ERASING = "\\x1b[2J\\x9b"


@pytest.mark.parametrize("seats", ["you,random", "random,random", "Al,Bo"])
def test_a_terminal_that_closes_without_a_signal_gives_no_traceback(environment, tmp_path, seats):
    keyboard, device = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "deckwright", "play", "go-fish", "--seats", seats],
        stdin=device,
        stdout=device,
        stderr=subprocess.PIPE,
        env=environment,
    )
    os.close(device)
    assert select.select([keyboard], [], [], 180)[0]
    os.close(keyboard)
    assert (process.communicate(timeout=180)[1], process.returncode) == (b"", 143)
    assert len(list((tmp_path / "data" / "saves").iterdir())) == 1


def test_no_text_of_a_game_or_of_an_error_steers_the_terminal(run, tmp_path):
    words = ["Sealed Bids", "was put up as a prize.", "Bid a card from your hand", '"winnings']
    game = edited_starter(tmp_path, *[(text, text + ERASING) for text in words])
    played = run(f"play {game} --seats you,random,random", "help\ncards\nrules\n" + "1\n" * 8)
    assert "game over" in played.stdout
    refused = run("play no\x1b[2Jgame")
    assert refused.returncode == 2
    assert not {"\x1b", "\x9b"} & set(played.stdout + run(f"rules {game}").stdout + refused.stderr)
