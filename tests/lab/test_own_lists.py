"""Reports on a designer's list have one name and one row for all the copies of a card."""

from hedgerow import HEDGEROW, ROWS, dealt, with_rows

from deckwright import lab
from deckwright.bots.simple.extremes import ExtremeBot
from deckwright.engine.api import position_of
from deckwright.engine.players.card_columns import heights
from deckwright.kit import Rng


def test_a_breakdown_has_a_row_for_each_card_and_each_group(tmp_path):
    report = lab.breakdown(HEDGEROW, games=400, bots="random", seed=1, workers=1, out=tmp_path)
    groups = {}
    for row in report.data["rows"]:
        groups.setdefault(row["group"], []).append(row["label"])
    names = ["Mouse", "Hare", "Wren", "Barn Owl", "=Adder <b>"]
    assert groups["“lay” by card"] == groups["Starting cards by card"] == names
    assert groups["“lay” by “family”"][0] == "a card with family fur"
    assert groups["Starting cards by “family”: fur"][1] == "1 card with family fur"
    assert any(row["found"] for row in report.data["rows"] if row["label"] == "Barn Owl")
    page = (tmp_path / "report.html").read_text()
    assert "=Adder &lt;b&gt;" in page
    assert "Adder <b>" not in page


def test_two_versions_of_a_list_are_compared_by_name(tmp_path):
    rows = ["Toad,1,scale,1", "Mouse,5,fur,1", "Hare,4,fur,5", *ROWS[2:]]
    edited = with_rows(tmp_path / "edited", rows)
    report = lab.compare(
        HEDGEROW, edited, bots="random", games=20, seed=1, workers=1, out=tmp_path / "run"
    )
    points = {f.about: f.points for f in report.findings if f.kind == "mismatch"}
    assert points["deck"] == [
        "Only “edited” has Toad",
        "Mouse has a count of 6 in “hedgerow”, and 5 in “edited”",
    ]
    assert points["cards"] == ["The “points” of Hare is 3 in “hedgerow”, and 5 in “edited”"]


def test_the_highest_card_goes_by_the_first_column_of_numbers():
    position = position_of(
        dealt(["Hare", "Wren", "Wren", "Mouse", "Mouse"], ["Mouse"] * 4 + ["Wren"])
    )
    verbs, by_kind = position.state.kit.verbs, heights(position.rulebook.card_list, False)
    for highest, name in ((True, "Hare"), (False, "Mouse")):
        bot = ExtremeBot(verbs, highest, by_kind)
        move = bot.choose(position.imagination(1), position.offers(), Rng(1))
        assert move == verbs[0].move(position.rulebook.card_list.named(name))
