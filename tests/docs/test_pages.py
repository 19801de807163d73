"""The code and commands in the docs run as printed, and their links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from helpers import ROOT, run_page
from studio.designing import Studio, line_of

import deckwright
from deckwright import kit
from deckwright.starter import TEMPLATE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def run(command, folder, **environment):
    environment |= {"DECKWRIGHT_DATA": str(folder / "data")}
    return subprocess.run(
        [sys.executable, "-m", *shlex.split(command)],
        cwd=folder,
        env=os.environ | environment,
        input="1\n" * 100,
        capture_output=True,
        text=True,
    )


def test_the_tutorial_from_idea_to_report(tmp_path):
    game = "\n\n".join(blocks("tutorial.md", "python"))
    (tmp_path / "brink.py").write_text(game)
    commands = [line for block in blocks("tutorial.md", "sh") for line in block.splitlines()]
    commands.remove("deckwright studio brink.py")
    for command in commands:
        done = run(command, tmp_path)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        assert "interpreted" not in done.stderr
    assert "limit" in (tmp_path / "limits" / "report.html").read_text(encoding="utf-8")
    assert list((tmp_path / "tuned").glob("*.toml"))


def test_the_tutorials_edits_in_the_studio(tmp_path):
    game = "\n\n".join(blocks("tutorial.md", "python")[:2])

    def has_grown(run, name):
        cell = next((f["cells"][-1] for f in run.get("figures", ()) if f["name"] == name), {})
        return (change := cell.get("change")) and change["sure"] and change["text"][0] == "+"

    with Studio(tmp_path, game, "brink.py") as studio:
        studio.at_version(1)
        studio.file.write_text(game.replace("deal(7", "deal(9"))
        studio.ran("playtest", lambda run: has_grown(run, "steps") and has_grown(run, "piles"))
        studio.file.write_text(game.replace("- self.total", "- self.totl"))
        assert studio.saying("totl")["error"]["line"] == line_of(game, "- self.total")
        studio.file.write_text(game.replace("low=13", "low=5"))
        studio.at_version(3)
        [finding] = studio.ran("check")["findings"]
        assert finding["kind"] == "no-legal-move"
        opened = studio.ask("watch", run="check", game=finding["watch"]).json()
        state = studio.enter(opened["id"], opened["token"]).state
        assert state["you"]["seats"] == [0, 1, 2]
        stuck = state["table"]["seats"][state["view"]["to_move"]]["name"]
        assert f"It is {stuck.lower()}'s turn" in state["table"]["watch"]["caption"]


def test_the_tutorial_from_spreadsheet_to_printed_cards(tmp_path):
    [cards], [game] = (blocks("cards-tutorial.md", kind) for kind in ("csv", "python"))
    (folder := tmp_path / "soup").mkdir()
    (folder / "cards.csv").write_text(cards)
    (folder / "rules.py").write_text(game)

    said = []
    for command in "".join(blocks("cards-tutorial.md", "sh")).splitlines():
        if command == "deckwright studio soup":
            # That part is in test_cards_tutorial.py.
            continue
        done = run(command, tmp_path, DECKWRIGHT_COMPILE="0")
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        said.append(done.stdout)
    _, played, report, _ = said
    assert "Wild Garlic" in played
    assert "Soup: playtest" in report
    assert (tmp_path / "soup.html").read_text(encoding="utf-8").count(">Cools the pot.<") == 3


def test_a_users_own_bot_takes_a_seat_in_the_lab(tmp_path):
    (tmp_path / "cautious.py").write_text(blocks("bots.md", "python")[0])
    done = run(blocks("bots.md", "sh")[0], tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Cautious" in done.stdout


def test_the_readmes_python_plays_a_game():
    assert run_page("../README.md")["game"].result().winners


def test_the_game_with_cards_of_its_own_plays_to_its_end(tmp_path):
    (tmp_path / "cards.csv").write_text(blocks("cards.md", "csv")[0])
    (tmp_path / "beach.py").write_text(blocks("cards.md", "python")[0])
    game = deckwright.new_game(tmp_path / "beach.py", seed=1, compiled=False)
    while game.to_move is not None:
        game.play(game.legal_moves()[0])
    assert len(game.moves) == 12
    assert "keep Sea-Shell" in game.moves


def test_the_kit_reference_names_all_that_the_kit_exports():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "kit.md").read_text(encoding="utf-8")))
    assert set(kit.__all__) <= words


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_tutorial_quotes_the_starter():
    [quoted] = blocks("tutorial.md", "py")
    starter = [line.strip() for line in TEMPLATE.read_text(encoding="utf-8").splitlines()]
    assert {line.strip() for line in quoted.splitlines()} <= set(starter)
