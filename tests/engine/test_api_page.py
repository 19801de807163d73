import pytest
from helpers import ROOT, play_at_random, run_page

import deckwright
from deckwright.games import BUILT_IN


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_pages_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_page("api.md")["result"].winners


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_field_of_a_view_and_a_record_is_described(name):
    game = play_at_random(deckwright.new_game(name, seed=1, compiled=False), 1, most=20)
    view = game.view(0)
    words = {key for part in (view, *view["zones"], *view["events"]) for key in part}
    words |= {event["kind"] for event in view["events"]}
    assert [word for word in words if f"`{word}`" not in page("api.md")] == []
    assert [field for field in game.record() if f"`{field}`" not in page("records.md")] == []
