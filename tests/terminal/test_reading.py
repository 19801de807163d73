import subprocess
import sys
from pathlib import Path

from deckwright.engine.loading.loader import load
from deckwright.games import BUILT_IN
from deckwright.kit.names import with_symbol


def test_games_lists_each_game_in_order(run):
    lines = run("games").stdout.splitlines()
    assert (
        tuple(line.split()[0] for line in lines if line.endswith(("players", "cooperative")))
        == BUILT_IN
    )


def test_rules_shows_the_page_the_credit_and_every_option(run):
    words = run("rules Seven_Minutes").words
    assert "An example" in words
    assert "Daniel Solis" in words
    for option in load("seven-minutes", compiled=False).options:
        assert f"{option.name}: {option.help}" in words


def test_replay_shows_every_card_of_an_unfinished_game(run, saved, stacked):
    told = run("replay game.json").stdout
    assert "The game is unfinished." in told
    assert all(with_symbol(card) in told for card in saved().record()["deck"])


def test_the_generated_docs_are_fresh(environment):
    tool = Path(__file__).parents[2] / "tools" / "write_docs.py"
    done = subprocess.run(
        [sys.executable, tool, "--check"], capture_output=True, text=True, env=environment
    )
    assert (done.returncode, done.stderr) == (0, "")
