"""A file that is named by a symbolic link is written where the link leads."""

import os

import pytest
from helpers import ROOT, run_command

import deckwright
from deckwright.engine.records.files import replace_text

LEDUC = str(ROOT / "examples" / "leduc.py")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.policy", ["train", LEDUC, "--minutes", "0.001", "--workers", "1", "--out"]),
        ("run", ["playtest", LEDUC, "--bots", "random", "--games", "4", "--workers", "1", "--out"]),
        ("cards.html", ["cards", LEDUC, "--print"]),
    ],
    ids=["train", "playtest", "cards"],
)
def test_a_command_writes_through_a_link_that_leads_nowhere_yet(
    tmp_path, monkeypatch, name, command
):
    monkeypatch.setenv("DECKWRIGHT_COMPILE", "0")
    (tmp_path / name).symlink_to(f"kept/{name}")
    done = run_command(*command, name, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / name).is_symlink()
    assert (tmp_path / "kept" / name).stat().st_size > 0


def test_a_record_replaces_the_end_of_a_chain_of_links(tmp_path):
    (tmp_path / "game.json").write_text("old")
    (tmp_path / "second").symlink_to("game.json")
    (tmp_path / "first").symlink_to("second")
    deckwright.new_game("hearts", compiled=False).save(tmp_path / "first")
    assert deckwright.load_record(tmp_path / "game.json", compiled=False).moves == []
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_symlink()) == [
        "first",
        "second",
    ]


def test_a_circle_of_links_and_a_pipe_are_left_as_they_are(tmp_path):
    (tmp_path / "circle").symlink_to("circle")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    for name, reason in (("circle", "symbolic links"), ("link", "not an ordinary file")):
        with pytest.raises(OSError, match=reason):
            replace_text(tmp_path / name, "text")
    assert (tmp_path / "circle").is_symlink()
    assert (tmp_path / "link").is_fifo()
