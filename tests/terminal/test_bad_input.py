import json

import pytest


def assert_refused(done, message):
    assert done.returncode == 2
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    assert line.startswith("Error: ")
    assert message in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play twenty-bellow", "did you mean twenty-below?"),
        ("rules seven-minits", "did you mean seven-minutes?"),
        ("play twenty-below --rule warm-paymnt=keep", "did you mean warm-payment?"),
        ("play twenty-below --rule warm-payment=discrad", "did you mean discard?"),
        ("play twenty-below --preset nonsense", "there is no preset 'nonsense'"),
        ("play twenty-below --rules missing.toml", "missing.toml: it cannot be read"),
        ("play twenty-below --seats you,serach,search,search", "did you mean search?"),
        ("play twenty-below --seats you,Gredy,search,search", "did you mean greedy?"),
        ("play twenty-below --seats you,missing.py:Bot,you,you", "cannot read"),
        ("play twenty-below --seats you,greedy", "try you,greedy,search,search"),
        ("play twenty-below --seats you,,you,you", "an empty seat"),
        ("play seven-minutes --seats Ada,ADA", "two seats are both called"),
        ("play seven-minutes --seats you", "is for 2 to 6 players"),
        ("play seven-minutes --seats you,you --rule players=4", "has 4 seats"),
        ("play seven-minutes --rule players=6 --rule hand-size=9", "6 x 9 + 7 = 61"),
        ("play --resume game.json --seed 1", "--resume does not go with"),
        ("replay missing.json", "it cannot be read"),
    ],
)
def test_bad_arguments(run, tmp_path, arguments, message):
    assert_refused(run(arguments), message)
    assert not (tmp_path / "data").exists()


def edited(**changes):
    def edit(text):
        record = json.loads(text)
        return json.dumps(record | {name: new(record[name]) for name, new in changes.items()})

    return edit


@pytest.mark.parametrize(
    ("command", "damage", "message"),
    [
        ("replay", lambda text: text[:200], "cut short"),
        ("play --resume", lambda text: text[:200], "cut short"),
        ("replay", lambda text: text + " " * 16_000_000, "too large"),
        ("replay", edited(version=lambda version: version + 1), "from a newer Deckwright"),
        ("play --resume", edited(moves=lambda _: ["pass"]), "it has been edited"),
        ("replay", edited(deck=lambda deck: deck[1:]), "lacks 3C"),
        ("replay", edited(deck=lambda deck: [*deck, "3C"]), "repeats 3C"),
        ("replay", edited(deck=lambda deck: ["3X", *deck[1:]]), "no card '3X'; did you mean 3"),
    ],
)
def test_bad_records(run, stacked, tmp_path, command, damage, message):
    path = tmp_path / "game.json"
    path.write_text(damaged := damage(path.read_text()))
    assert_refused(run(f"{command} game.json"), message)
    assert path.read_text() == damaged


def test_save_never_overwrites_a_file(run, tmp_path):
    (tmp_path / "notes.txt").write_text("precious")
    assert_refused(run("play twenty-below --save notes.txt"), "already exists")
    assert_refused(run("play twenty-below --save notes.txt/game.json"), "cannot be saved")
    assert (tmp_path / "notes.txt").read_text() == "precious"
