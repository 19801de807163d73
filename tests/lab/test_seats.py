"""A seat's edge is judged alike by every command, and only counts if two kinds of bot show it."""

import pytest
from lab_helpers import HIGH_CARD, MATCH, edited, kinds

from deckwright import lab
from deckwright.lab.questions import seats

pytestmark = pytest.mark.usefixtures("in_process")

# The game is fair, and this bot plays well only in the second seat.
LOPSIDED = (
    "        return KEEP.move()\n",
    "        is_low = rank_number(game.hands[game.turn].cards) < 7\n"
    "        return SWAP.move() if is_low == game.turn else KEEP.move()\n",
)


def diagnosed(game, **rules):
    report = lab.diagnose(game, rules=rules, only="seat-edge", effort=0.005, progress=False)
    return report.data["checked"][0]["status"], report


def test_an_edge_that_a_bot_makes_is_not_reported_as_the_games(tmp_path):
    report = lab.playtest(edited(HIGH_CARD, tmp_path, LOPSIDED), games=500)
    assert report.data["metrics"]["win.seat1"]["low"] > 0.65
    finding = report.findings[0]
    assert (finding.kind, finding.tone) == ("seats-unconfirmed", "note")
    assert "seat 2 has an edge, but other bots do not show that" in finding.headline
    assert all(f"With {bot} bots, seat 2 wins" in finding.detail for bot in ("random", "search:50"))


def test_a_real_edge_names_the_bot_that_confirmed_it():
    finding = lab.playtest(HIGH_CARD, games=500, rules={"head-start": 2}).findings[0]
    assert (finding.kind, finding.tone) == ("seats-unfair", "warning")
    assert "With random bots too, seat 1 wins" in finding.detail


@pytest.mark.parametrize(
    ("threshold", "playtest", "diagnosis"),
    [(0.1, "seats-unfair", "found"), (0.6, "seats-nearly-fair", "not-found")],
)
def test_one_threshold_serves_both_commands(monkeypatch, threshold, playtest, diagnosis):
    monkeypatch.setattr(seats, "EDGE", seats.Threshold(0, threshold))
    assert (playtest, "win") in kinds(lab.playtest(HIGH_CARD, games=500, rules={"head-start": 2}))
    assert diagnosed(HIGH_CARD, **{"head-start": 2})[0] == diagnosis


def test_a_diagnosis_withdraws_an_edge_that_only_the_search_shows(tmp_path):
    """The first seat alone may take a bonus or a fine, and only a search sees which is which."""
    late = (
        ("self.extra[self.turn] -= self.swap_cost", "self.swapped = self.swapped or not self.turn"),
        ("self.extra = self", "self.swapped = False\n        self.extra = self"),
        ("self.extra[seat]", "(0 if seat else 6 if self.swapped else -6)"),
        ("        return KEEP.move()\n", "        return offered.random(rng)\n"),
    )
    status, report = diagnosed(edited(HIGH_CARD, tmp_path, *late))
    assert (status, report.findings) == ("disputed", [])
    assert "The bots disagree" in str(report)


def test_few_games_do_not_call_the_seats_fine():
    finding = lab.playtest(HIGH_CARD, bots="random", games=40).findings[0]
    assert (finding.kind, finding.tone) == ("seats-fair", "note")
    assert "more games to rule one out" in finding.detail


def test_a_dealers_edge_is_confirmed_too():
    report = lab.playtest(MATCH, bots="random", games=40, rules={"bonus": 3})
    (finding,) = (each for each in report.findings if each.kind == "dealer-edge")
    assert "With greedy bots it does" in finding.detail
