import io
import json
import os
import signal
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from helpers import FIXTURES, ROOT, edited_starter, run_command, untrained_policy

import deckwright
from deckwright.engine.players.policy_files import PolicyFile, read_policy_file
from deckwright.engine.players.policy_format import opened

LEDUC = ROOT / "examples" / "leduc.py"
TABLE = FIXTURES / "policies" / "leduc-1.policy"
SECOND_FORMAT = FIXTURES / "policies" / "leduc-2.policy"
MODEL = FIXTURES / "policies" / "hearts-1.policy"


@pytest.fixture(autouse=True)
def interpreted(monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_COMPILE", "0")


def choice(bot, game, rules=None, **settings):
    return deckwright.new_bot(bot, 1).choose(deckwright.new_game(game, rules, **settings))


@pytest.mark.parametrize("policy", [TABLE, SECOND_FORMAT], ids=["format 1", "format 2"])
def test_a_table_of_each_format_still_plays_well(policy):
    def answers(*deck):
        game = deckwright.new_game(LEDUC, deck=deck)
        for move in ("raise", "call", "raise"):
            game.play(move)
        return {deckwright.new_bot(f"trained:{policy}", n).choose(game) for n in range(5)}

    assert "fold" in answers("KH", "JH", "KS", "JS", "QH", "QS")
    assert answers("JH", "KH", "KS", "JS", "QH", "QS") == {"raise"}


def test_a_model_of_the_first_format_still_plays_well():
    taken = 0
    for seed in range(16):
        game = deckwright.new_game("hearts", seed=seed)
        bots = [deckwright.new_bot(name, seed) for name in (f"trained:{MODEL}", *["random"] * 3)]
        while game.to_move is not None:
            game.play(bots[game.to_move].choose(game))
        taken += game.result().scores[0]
    assert taken / 16 < 3.5, "a random player takes 6.5"


def rewritten(folder, policy=TABLE, **members):
    path = folder / "changed.policy"
    with zipfile.ZipFile(policy) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, members.get(name.partition(".")[0], old.read(name)))
    return path


def saved(array):
    np.save(written := io.BytesIO(), array)
    return written.getvalue()


def test_a_damaged_or_foreign_file_is_refused_in_words(tmp_path):
    header = json.loads(zipfile.ZipFile(TABLE).read("header.json"))
    cases = [
        ({"header": json.dumps(header | {"version": 3})}, "newer Deckwright"),
        ({"header": json.dumps(header | {"unit": 0})}, "damaged"),
        ({"header": json.dumps(header | {"version": "one"})}, "damaged"),
        ({"header": json.dumps(header | {"unit": 1e-320})}, "damaged"),
        ({"header": json.dumps(header | {"rounds": 10**400})}, "damaged"),
        ({"header": json.dumps(header | {"game": ["Leduc"]})}, "damaged"),
        ({"header": "[]"}, "damaged"),
        ({"header": "[" * 100_000}, "damaged"),
        ({"shares": saved(np.zeros(3))}, "damaged"),
        ({"keys": saved(np.array([print], object))}, "damaged"),
    ]
    for members, said in cases:
        with pytest.raises(deckwright.SetupError, match=said):
            deckwright.new_bot(f"trained:{rewritten(tmp_path, **members)}")
    for data in (b"", b"hello", TABLE.read_bytes()[:-40]):
        (tmp_path / "cut").write_bytes(data)
        with pytest.raises(deckwright.SetupError, match="is not a policy"):
            deckwright.new_bot(f"guided:{tmp_path / 'cut'}")


def test_whatever_stands_in_for_an_array_is_refused(tmp_path):
    np.savez(archive := io.BytesIO(), weights=np.zeros(3))
    sound = saved(np.zeros(3, "<i2"))
    for data in (
        archive.getvalue(),
        b"",
        sound[:-1],
        sound.replace(b"(3,), } ", b"((3,), }"),
        sound.replace(b"(3,), }" + b" " * 24, b"(3" + b"0" * 24 + b",), }"),
        sound.replace(b"'<i2'", b"(   )"),
        saved(np.array("text")),
    ):
        for policy, member in ((MODEL, "weights"), (TABLE, "keys")):
            with pytest.raises(deckwright.SetupError, match="damaged"):
                deckwright.new_bot(f"trained:{rewritten(tmp_path, policy, **{member: data})}")


def test_no_change_to_one_byte_of_the_archives_index_is_a_crash(tmp_path):
    sound = TABLE.read_bytes()
    start, refused = sound.index(b"PK\x01\x02"), 0
    for place in range(start, len(sound)):
        # The middle two name other kinds of compression.
        for byte in (1, 12, 14, 255):
            data = sound[:place] + bytes([byte]) + sound[place + 1 :]
            try:
                assert opened(PolicyFile(tmp_path, data)).header.game == "Leduc Poker"
            except deckwright.SetupError:
                refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("trained", "needs a file"),
        ("guided:", "takes a file"),
        ("guided:0:x", "1 to 1,000,000"),
        ("trained:nowhere.policy", "cannot read"),
    ],
)
def test_a_bad_name_says_what_is_wanted(name, said):
    with pytest.raises(deckwright.SetupError, match=said):
        deckwright.new_bot(name)


def test_with_other_rules_a_model_works_or_says_why_not(tmp_path):
    policy = tmp_path / "Bids.POLICY"
    policy.write_bytes(untrained_policy(edited_starter(tmp_path)).data)
    bot = f" Trained : {policy} "
    before = choice(bot, edited_starter(tmp_path), seed=1)
    assert choice(bot, edited_starter(tmp_path), {"carry-over": False}, seed=1) == before
    counted = ("self.upsets = 0", 'self.upsets = 0\nself.lives = self.per_seat("lives")')
    assert choice(bot, edited_starter(tmp_path, counted), seed=1) == before
    with pytest.raises(deckwright.SetupError, match=r"Sealed Bids with players=3.*knows 3 seats"):
        choice(bot, edited_starter(tmp_path), {"players": 4})
    with pytest.raises(deckwright.SetupError, match="never made the move pass"):
        choice(bot, "hearts")


def test_a_table_refuses_rules_whose_situations_it_lacks(tmp_path):
    edited = tmp_path / "leduc.py"
    edited.write_text(LEDUC.read_text().replace("self.staked.fill(1)", "self.staked.fill(2)"))
    with pytest.raises(deckwright.SetupError, match="100% of those met here are not in it"):
        choice(f"trained:{TABLE}", edited)


SCORE = "return WORTH.of(self.winnings[seat].cards)"
LOWEST_WINS = ("narrated=True,", "narrated=True, lowest_wins=True,")
RETITLED = ('title="Sealed Bids"', 'title="Open Market"')
SHORTER = ("HAND_SIZE = 8", "HAND_SIZE = 5")
CARDS_COUNT_TOO = (SCORE, f"{SCORE} + self.winnings[seat].size * 3")


@pytest.fixture(scope="module")
def bids_policy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("policy")
    (folder / "bids.policy").write_bytes(untrained_policy(edited_starter(folder)).data)
    return folder / "bids.policy"


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([LOWEST_WINS], "the goal is now the opposite"),
        ([(SCORE, SCORE.replace("return ", "return -"))], "the goal is now the opposite"),
        (
            [("def measure", "def wins(self, seat): return not super().wins(seat)\ndef measure")],
            "the goal is now the opposite",
        ),
        ([LOWEST_WINS, SHORTER], "learnt that the highest score wins, and here the lowest"),
        ([RETITLED, SHORTER], "this game is Open Market"),
        ([RETITLED, LOWEST_WINS], "this game is Open Market"),
    ],
    ids=["declared", "negated", "own wins", "declared and edited", "other game", "other goal"],
)
def test_another_game_or_the_opposite_goal_is_refused(tmp_path, bids_policy, edits, said):
    with pytest.raises(deckwright.SetupError, match=said):
        choice(f"trained:{bids_policy}", edited_starter(tmp_path, *edits))


@pytest.mark.parametrize(
    "edits",
    [
        [SHORTER],
        [CARDS_COUNT_TOO],
        [RETITLED],
        [LOWEST_WINS, (SCORE, SCORE.replace("return ", "return -"))],
    ],
    ids=["other play", "other points", "other title", "the same goal in other words"],
)
def test_a_policy_carries_over_to_an_edit(tmp_path, bids_policy, edits):
    assert choice(f"trained:{bids_policy}", edited_starter(tmp_path, *edits)).startswith("bid ")


@pytest.mark.parametrize("policy", [TABLE, SECOND_FORMAT], ids=["format 1", "format 2"])
def test_training_leaves_a_policy_for_the_opposite_goal_as_it_is(tmp_path, policy):
    misere, out = tmp_path / "leduc.py", tmp_path / "leduc.policy"
    paid = "self.staked[1 - seat] if seat == self.winner else -self.staked[seat]"
    misere.write_text(LEDUC.read_text().replace(paid, f"-({paid})"))
    out.write_bytes(policy.read_bytes())
    refused = run_command(
        "train", str(misere), "--out", str(out), "--minutes", "0.001", cwd=tmp_path
    )
    assert refused.returncode == 2
    assert "goal" in refused.stderr
    assert out.read_bytes() == policy.read_bytes()


def test_a_table_that_is_far_from_full_says_so_and_plays_under_its_own_rules(tmp_path):
    game, out = FIXTURES / "planted.py", tmp_path / "guess.policy"
    options = ["--rule", "game=guess", "--minutes", "0.001", "--workers", "1", "--out", str(out)]
    assert "It has never met" in run_command("train", str(game), *options, cwd=tmp_path).stdout
    assert choice(f"trained:{out}", game, {"game": "guess"}) in ("higher", "lower")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_keeps_the_policy_and_the_command_goes_on_from_it(tmp_path):
    arguments = ["train", str(LEDUC), "--out", "new/leduc.policy", "--workers", "2", "--minutes"]
    with subprocess.Popen(
        [sys.executable, "-m", "deckwright", *arguments, "0.2"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        points = (line for line in process.stdout if "±" in line)
        next(points), next(points)
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert "holds the best so far" in rest
    assert "Traceback" not in rest
    first = opened(read_policy_file(tmp_path / "new/leduc.policy"))
    assert first.arrays["shares"].any()

    again = run_command(*arguments, "0.005", cwd=tmp_path)
    assert "Going on from" in again.stdout
    assert "deckwright play" in again.stdout
    second = opened(read_policy_file(tmp_path / "new/leduc.policy"))
    assert second.header.curve[: len(first.header.curve)] == first.header.curve
    assert second.header.curve[-1].games > first.header.curve[-1].games
    assert set(first.arrays["keys"]) <= set(second.arrays["keys"])


def test_another_file_is_never_written_over(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    refused = run_command("train", str(LEDUC), "--out", "notes.txt", cwd=tmp_path)
    assert refused.returncode == 2
    assert "It is left as it is" in refused.stderr
    assert (tmp_path / "notes.txt").read_text() == "mine"
