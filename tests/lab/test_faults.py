"""A game that raises, hangs or crashes in mid-run is named, and leaves a record."""

import json
from pathlib import Path

import pytest
from lab_helpers import FAULTY

import deckwright
from deckwright import RulesError, lab


def line_of(text):
    return FAULTY.read_text().split(text)[0].count("\n") + 1


def failure(fault, bots="random", **settings):
    with pytest.raises(RulesError) as caught:
        lab.playtest(FAULTY, bots=bots, games=500, rules={"fault": fault}, workers=1, **settings)
    return str(caught.value)


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(
    ("fault", "bots", "cause"),
    [
        ("raise", "random", "the ace of spades"),
        ("deal", "random", "a bad deal"),
        # This bot meets the ace in a game that it only imagines.
        ("raise", "search:200", "the ace of spades"),
    ],
)
def test_the_record_reproduces_an_error(fault, bots, cause, tmp_path):
    message = failure(fault, bots, out=tmp_path / "run")
    line = line_of(f'ValueError("{cause}")')
    place = f"faulty.py, line {line}: ValueError: {cause}"
    assert place in message
    (record,) = (tmp_path / "run" / "faults").iterdir()
    assert message.endswith(f"To see it happen again: deckwright replay {record}")
    with pytest.raises(RulesError, match=place):
        deckwright.load_record(record)


def test_a_hang_in_compiled_code_is_traced_to_its_line(monkeypatch, tmp_path):
    monkeypatch.delenv("DECKWRIGHT_COMPILE")
    monkeypatch.setenv("DECKWRIGHT_PATIENCE", "0.1")
    assert deckwright.new_game(FAULTY, compiled=True).compiled
    message = failure("hang")
    loop = line_of("for lap in")
    assert any(f"line {line}: this was still running" in message for line in (loop, loop + 1))
    path = Path(message.rpartition("deckwright replay ")[2])
    assert path.parent == tmp_path / "data" / "faults"
    record = json.loads(path.read_text())
    assert record["moves"][-1] == "draw"
    assert record["deck"][record["moves"].count("draw") - 1] == "AS"


def test_a_crash_names_its_game():
    number = failure("raise").split()[1]
    assert f"game {number} of the run failed: the game crashed its process" in failure("crash")
