"""How results vary with roles, choices and starting cards."""

import pyarrow.parquet as pq
import pytest
from helpers import FIXTURES
from lab_helpers import HIGH_CARD, MATCH, edited, kinds

from deckwright import lab
from deckwright.kit import SetupError

pytestmark = pytest.mark.usefixtures("in_process")

AUCTION = FIXTURES / "lab" / "auction.py"


def broken_down(game, **settings):
    report = lab.breakdown(game, **{"bots": "random", "games": 400} | settings)
    return report, {(row["group"], row["label"]): row for row in report.data["rows"]}


@pytest.mark.parametrize(
    ("pays", "row", "kind"),
    [
        ("bid", ("“bid” by number", "2"), ("moves", "bid")),
        ("ace", ("Starting cards by rank", "an ace"), ("hand", "")),
        ("role", ("Roles", "Highest bidder"), ("roles", "")),
    ],
)
def test_what_pays_is_found_at_its_size(pays, row, kind):
    report, rows = broken_down(AUCTION, rules={"pays": pays})
    assert rows[row]["found"]
    assert rows[row]["score"]["gap"]["mean"] == pytest.approx(1, abs=0.15)
    assert kind in kinds(report)
    assert "not causes" in report.basis


def test_a_hundred_rows_of_luck_make_no_finding():
    report, rows = broken_down(AUCTION)
    gaps = [row["win"]["gap"] for row in rows.values()]
    assert len(gaps) > 90
    assert 0 < sum(not gap["low"] <= 0 <= gap["high"] for gap in gaps) < 0.1 * len(gaps)
    assert kinds(report) == {("no-link", ""), ("association", "")}


def test_a_starting_card_has_its_exact_result():
    _, rows = broken_down(HIGH_CARD, bots="greedy", by="hand")
    king = rows["Starting cards by rank", "a king"]
    assert (king["win"]["having"]["mean"], king["score"]["having"]["mean"]) == (1, 13)
    assert {row["topic"] for row in rows.values()} == {"hand"}


def test_a_match_is_judged_deal_by_deal_and_counted_by_match():
    report, rows = broken_down(MATCH, rules={"bonus": 5, "stake": 50}, games=60, rotate=True)
    dealer = rows["Roles", "Dealer"]["score"]
    assert dealer["having"]["low"] < 6 < dealer["having"]["high"] < 6.5
    assert dealer["others"]["low"] < 1 < dealer["others"]["high"]
    assert dealer["gap"]["deals"] == 30
    # The dealer is also the last to move, which is not worth saying again.
    assert (
        sum("scores 6" in point or "scores 5" in point for point in report.findings[0].points) == 1
    )


def test_a_team_has_one_result(tmp_path):
    team = edited(HIGH_CARD, tmp_path, ('"High Card"', '"High Card", cooperative=True'))
    report, rows = broken_down(team, bots="greedy")
    assert "A team is judged by score" in report.basis
    assert rows["Starting cards by rank", "a king"]["score"]["gap"]["low"] > 0
    assert not any(group == "Roles" for group, _ in rows)


def test_a_move_can_be_named_and_a_wrong_name_is_refused():
    _, rows = broken_down(AUCTION, by=" BID ", games=40)
    assert {row["move"] for row in rows.values()} == {"bid"}
    with pytest.raises(SetupError, match="did you mean hand"):
        lab.breakdown(AUCTION, by="hands")


def test_a_saved_run_goes_on_and_keeps_plain_rows(tmp_path):
    first, _ = broken_down(AUCTION, games=200, out="run")
    next((tmp_path / "run" / "chunks").iterdir()).unlink()
    assert broken_down(AUCTION, games=200, out="run")[0].data == first.data
    assert not any("|" in name for name in pq.read_schema("run/games.parquet").names)


def test_too_few_games_are_said_to_be():
    assert kinds(broken_down(AUCTION, games=4)[0]) == {("too-few", "")}
