"""Reading and typing the cards of a designer's list."""

import shutil
from pathlib import Path

import pytest

from deckwright import Seat, new_game
from deckwright.engine.loading.loader import load


@pytest.fixture
def dealt(tmp_path):
    """You hold two Owls, an Owl King, a Sea Shell, a Salamander and ten other cards."""
    game = shutil.copytree(Path(__file__).parents[1] / "table" / "menagerie", tmp_path / "zoo")
    listed = load(game, compiled=False).card_list
    own = ["Owl", "Owl", "Owl-King", "Sea-Shell", "Salamander", *["Bee", "Moth"] * 5]
    rest = listed.texts(listed.cards)
    for card in own:
        rest.remove(card)
    deck = [own.pop() if place % 5 == 0 else rest.pop(0) for place in range(75)] + rest
    seats = ["You", *(Seat(name, "random", 1) for name in ("Ada", "Ben", "Cleo", "Dev"))]
    new_game(game, deck=deck, seats=seats, compiled=False).save(tmp_path / "game.json")
    return "play --resume game.json"


def test_a_name_is_typed_whole_or_by_its_start(run, dealt):
    done = run(dealt, "s\nlay SEA sh\nowl\nsal\nowl k\nquit\n")
    assert "Owl ×2" in done.words
    assert "'s' could mean Lay Sea Shell, or lay Salamander." in done.words
    mine = [line for line in done.stdout.splitlines() if line.startswith("You: lay")]
    assert ["Sea Shell" in mine[0], "Owl" in mine[0], "King" in mine[0]] == [True, True, False]
    assert "Owl King" in mine[1]
    assert "Salamander" in mine[1]


def test_a_card_can_be_read(run, dealt):
    done = run(dealt, "card hipp\ncard foxx\nquit\n")
    assert "Hippopotamus 8 Tide. Cost 5, Rarity Common Nothing moves it." in done.words
    assert "did you mean Fox" in done.words


@pytest.mark.usefixtures("dealt")
@pytest.mark.parametrize("command", ["rules zoo", "cards zoo --list"])
def test_the_cards_are_listed_as_they_were_typed(run, command):
    assert "<img src=x onerror=alert(1)> [bold]stays[/bold]" in run(command).words


def test_a_game_for_the_standard_deck_prints_its_cards(run, tmp_path):
    assert "52 cards on 6 sheets" in run("cards hearts --print cards.html").words
    assert (tmp_path / "cards.html").read_text().count('<use href="#full-') == 52
    assert "must end in .html" in run("cards hearts --print rules.py").stderr
