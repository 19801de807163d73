"""A limit on the size of files stands in for a full disk: a file can be made, but not filled."""

import resource
import subprocess
import sys

import pytest


@pytest.fixture
def cramped(environment, tmp_path):
    def cramped(words, stdout=subprocess.PIPE):
        done = subprocess.run(
            [sys.executable, "-B", "-m", "deckwright", *words.split()],
            cwd=tmp_path,
            env=environment | {"PYTHONUNBUFFERED": ""},
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8)),
        )
        return done.returncode, done.stderr

    return cramped


def test_a_new_game_that_does_not_fit_says_so_and_leaves_no_file(cramped, tmp_path):
    assert cramped("new mine.py") == (2, "Error: cannot write mine.py: File too large\n")
    assert list(tmp_path.iterdir()) == []


def test_a_sheet_that_does_not_fit_leaves_the_earlier_one(cramped, tmp_path):
    (tmp_path / "sheet.html").write_text("the earlier sheet")
    status, said = cramped("rules go-fish --sheet sheet.html")
    assert (status, said) == (2, "Error: cannot write sheet.html: File too large\n")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the earlier sheet"]


@pytest.mark.parametrize("words", ["--version", "rules go-fish"])
def test_output_that_does_not_fit_gets_one_line(cramped, tmp_path, words):
    with (tmp_path / "output").open("w") as output:
        assert cramped(words, output) == (2, "Error: cannot write the output: File too large\n")
