"""The lab's manual is true."""

import re
import runpy

import pytest
from helpers import ROOT
from lab_helpers import HIGH_CARD

from deckwright import lab
from deckwright.games import BUILT_IN

pytestmark = pytest.mark.usefixtures("in_process")

MANUAL = (ROOT / "docs" / "lab.md").read_text(encoding="utf-8")


def test_its_python_example_runs(monkeypatch, capsys):
    monkeypatch.delenv("DECKWRIGHT_COMPILE")
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], {})
    assert "Cards captured in a game: down" in capsys.readouterr().out


def test_it_defines_every_general_metric():
    page = (ROOT / "docs" / "metrics.md").read_text(encoding="utf-8")
    table = page.partition("## The general metrics")[2].partition("A game adds")[0]
    names = [re.sub("[A-Z]+", ".+", name) for name in re.findall("`(.+?)`", table)]
    for metric in lab.playtest(HIGH_CARD, bots="greedy,random", games=100).data["metrics"]:
        assert any(re.fullmatch(name, metric) for name in names), metric


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_built_in_game_gets_the_same_figures_compiled_and_interpreted(game, monkeypatch):
    interpreted = lab.playtest(game, bots="greedy,random", games=4).data
    monkeypatch.delenv("DECKWRIGHT_COMPILE")
    assert lab.playtest(game, bots="greedy,random", games=4).data == interpreted | {
        "compiled": True
    }


def test_the_findings_pages_say_what_their_figures_show():
    tool = runpy.run_path(ROOT / "tools" / "write_findings.py")
    for game in ("twenty-below", "seven-minutes"):
        text, charts = tool["render"](game)
        assert (tool["PAGES"] / f"{game}.md").read_text(encoding="utf-8") == text
        assert all((tool["PAGES"] / name).is_file() for name in charts)
