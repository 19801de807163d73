"""What each card is worth, in games where that can be worked out, and the flaws of cards."""

import json
import shutil
from collections import defaultdict
from itertools import combinations
from statistics import fmean

import pytest
from helpers import FIXTURES, written
from lab_helpers import edited, start_command

import deckwright
from deckwright import lab
from deckwright.kit import SetupError
from deckwright.lab.questions.outliers import dip_of, gap_of
from deckwright.lab.statistics import ALPHA, Status, around

pytestmark = pytest.mark.usefixtures("in_process")

GAMES = FIXTURES / "card_flaws"
KNOWN = GAMES / "known.py"
POINTS = {"Pebble": 0, "Shell": 1, "Coral": 2, "Pearl": 4, "Ruby": 8}
DECK = [*POINTS, *POINTS]
# Beside any of the nine other cards.
WHEN_DEALT = {name: points - (30 - points) / 9 for name, points in POINTS.items()}


def known(game, bots="random", effort=0.0003, **settings):
    return lab.cards(KNOWN, rules={"game": game}, bots=bots, effort=effort, **settings)


def rows_of(report):
    return {row["card"]: row for row in report.data["cards"]}


def is_near(row, truth):
    """Within twice its range, which luck exceeds once in ten thousand times."""
    return abs(row["worth"] - truth) <= row["high"] - row["low"] < 2.5


def when_taken():
    """Two of four cards, by a player who takes the best and never goes back for the last copy."""
    gains = defaultdict(list)

    def less(cards, card):
        return [each for at, each in enumerate(cards) if at != cards.index(card)]

    def best(cards):
        return max(POINTS[card] for card in cards)

    for table in map(list, combinations(DECK, 4)):
        for card in set(table):
            rest = less(table, card)
            others = [POINTS[o] + best(less(rest, o)) for o in set(table) - {card}]
            gains[card].append(POINTS[card] + best(rest) - fmean(others))
        left = set(less(table, max(table, key=POINTS.get)))
        for card in left:
            gains[card].append(POINTS[card] - fmean(POINTS[o] for o in left - {card}))
    return {card: fmean(found) for card, found in gains.items()}


@pytest.mark.parametrize("game", ["dealt", "drawn", "partners", "match"])
def test_a_card_that_comes_by_chance_has_its_true_worth(game):
    rows = rows_of(known(game))
    assert list(rows) == list(reversed(POINTS))
    assert all(is_near(rows[name], WHEN_DEALT[name]) for name in POINTS)
    assert {row["how"] for row in rows.values()} == {"dealt"}


@pytest.mark.parametrize("game", ["solo", "team"])
def test_a_card_that_is_taken_has_its_true_worth(game):
    rows, truth = rows_of(known(game, "greedy", 0.0006)), when_taken()
    assert all(is_near(rows[name], truth[name]) for name in POINTS)
    assert (rows["Ruby"]["uptake"], rows["Pebble"]["uptake"]) == ({"take": 1}, {"take": 0})


def test_a_card_may_be_taken_by_its_place():
    report = known("slots", "greedy")
    assert list(rows_of(report)) == list(reversed(POINTS))
    assert rows_of(report)["Ruby"]["how"] == "taken"
    assert not report.data["numbers"]


def test_the_ranges_hold_the_truth_as_often_as_they_claim():
    rows = [
        row for seed in range(8) for row in known("dealt", effort=0.0001, seed=seed).data["cards"]
    ]
    held = [row["low"] <= WHEN_DEALT[row["card"]] <= row["high"] for row in rows]
    assert len(held) == 40
    assert sum(held) >= 35


def test_a_card_that_only_goes_with_winning_is_worth_nothing():
    company = lab.breakdown(KNOWN, rules={"game": "crown"}, by="roles", bots="random", games=100)
    taker = next(row for row in company.data["rows"] if row["move"] == "take")
    assert taker["score"]["gap"]["low"] > 2
    crown = rows_of(known("crown"))["Crown"]
    assert crown["worth"] == 0
    assert crown["high"] < 0.5


def status(worths, card, above=True):
    figures = {at: around(worth, 0.01, 100) for at, worth in enumerate(worths)}
    return gap_of(card, figures, 1.0, above).judge(ALPHA)


def test_the_end_of_a_ladder_does_not_stand_apart():
    assert status([0, 1, 2, 3], 3) == status([0, 1, 2, 3], 0, False) == Status.NOT_FOUND
    assert status([-1, -1, -0.8, -0.5, 0, 1.5, 3.5, 6], 7) == Status.NOT_FOUND
    assert status([1, 1, 2, 2, 3, 9], 5) == Status.FOUND


def test_one_flaw_does_not_hide_another():
    assert status([-20, 1, 2, 2, 3, 9], 5) == Status.FOUND
    assert status([1, 1, 2, 2, 3, 3, 9, 10], 6) == Status.FOUND


def test_a_bid_is_bad_only_where_the_curve_dips():
    def dip(worths, at):
        figures = {number: around(worth, 0.01, 100) for number, worth in enumerate(worths)}
        return dip_of(at, figures, 1.0).judge(ALPHA)

    assert {dip([-2, 1, 3, 1, -2, -6], at) for at in range(6)} == {Status.NOT_FOUND}
    assert dip([-2, 1, -3, 1, -2], 2) == Status.FOUND


def market(folder, *changes):
    shutil.copytree(GAMES / "market", folder)
    text = (folder / "cards.csv").read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / "cards.csv").write_text(text)
    return folder


def moment_of(flaw):
    """The moves on offer at an example's moment, and the one that was made."""
    record, step = flaw.watch["record"], flaw.watch["step"]
    moves = deckwright.load_record(record).moves
    game = deckwright.new_game(record["game"]["name"], record["rules"], deck=record["deck"])
    for move in moves[:step]:
        game.play(move)
    return game.legal_moves(), moves[step]


@pytest.fixture
def flawed(tmp_path):
    edited(KNOWN, tmp_path, ('"Ruby": 8', '"Ruby": 40'))
    return tmp_path / "edited.py"


def test_a_strong_card_is_named_and_shown(flawed):
    report = lab.cards(flawed, rules={"game": "solo"}, bots="greedy", effort=0.002)
    (strong,) = report.findings
    assert (strong.kind, strong.card) == ("strong-card", "Ruby")
    assert moment_of(strong)[1] == "take Ruby"
    assert strong.watch["description"].startswith("Seat 1 takes Ruby here.")


def test_a_card_that_nobody_can_afford_is_dead(tmp_path):
    game = market(tmp_path / "dear", ("Barge,3,5,7", "<Barge>,3,50,7"))
    report = lab.cards(game, bots="random", effort=0.002, out=tmp_path / "run")
    (dead,) = report.findings
    assert (dead.kind, dead.card) == ("dead-card", "<Barge>")
    assert not any("Barge" in move for move in moment_of(dead)[0])
    assert "has come out, and nobody can pay for it" in dead.watch["description"]
    assert report.data["price"] == report.charts[0].across == "cost"
    assert rows_of(report)["<Barge>"]["worth"] is None
    page = (tmp_path / "run" / "report.html").read_text()
    assert 'class="card-face"' in page
    assert "<Barge>" not in page
    again = lab.cards(game, bots="random", effort=0.002, out=tmp_path / "run")
    assert again.data == report.data


def test_a_card_that_pays_whoever_wins_it_is_the_point_and_one_that_pays_its_holder_is_not():
    def report(rule):
        return lab.cards(GAMES / "tricks.py", rules={rule: 30}, bots="random", effort=0.002)

    assert [(flaw.kind, flaw.card) for flaw in report("bounty").findings] == [("strong-card", "9C")]
    assert not report("queen").findings


SHARED_POT = """
ABOUT = About("Shared pot", plays_for="score")
class SharedPot(Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.cut, self.pot = self.zone("cut", EVERYONE), 0
    def set_up(self): pass
    @move("bid", NUMBER, up_to=4)
    def bid(self, number):
        self.pot = (3, 4, 30, 4, 3)[number] + rank_number(self.deck.draw(self.cut))
        self.end()
    def score(self, seat): return self.pot + seat * rank_number(self.cut.cards or 1) % 3
"""


def test_a_bid_that_pays_both_sides_is_too_strong_in_a_game_for_the_score(tmp_path):
    written(tmp_path, SHARED_POT)
    report = lab.cards(tmp_path / "written.py", bots="greedy", effort=0.0005)
    assert [(flaw.kind, flaw.card) for flaw in report.findings] == [("strong-card", "2")]


def test_two_lists_are_compared_card_by_card(flawed):
    report = lab.compare(flawed, KNOWN, bots="random", games=300)
    assert (report.data["cards"][-1]["card"], report.data["cards"][-1]["found"]) == ("Ruby", True)
    assert any("Ruby lost worth" in finding.headline for finding in report.findings)


def test_a_standard_deck_is_judged_by_its_ranks():
    report = lab.cards(GAMES / "draft.py", rules={"kings": 12}, bots="random", effort=0.002)
    assert report.data["cards"][0]["card"] == "K"
    groups = [row["group"] for row in report.data["cards"]]
    assert (groups.count("rank"), groups.count("suit")) == (13, 0)
    assert len(report.data["single_cards"]) == 52


def test_a_breakdown_does_not_flag_the_best_rank_of_a_sound_draft():
    report = lab.breakdown(GAMES / "draft.py", by="keep", games=300)
    assert not any("king" in point for finding in report.findings for point in finding.points)


def test_thin_evidence_is_said_to_be():
    report = lab.cards("twenty-below", bots="random", effort=0.0001)
    assert not report.findings
    assert "unsettled" in {remark.kind for remark in report.remarks}
    assert "No flaw was found" not in str(report)


def test_one_bot_plays_every_seat():
    with pytest.raises(SetupError, match="name only one"):
        known("dealt", bots="random,greedy")


def test_the_command_prints_json():
    words = ["--json", "--effort", 0.0001, "--bots", "random", "--workers", 1]
    printed, _ = start_command("cards", KNOWN, *words).communicate()
    assert {"card", "worth", "low", "high"} <= json.loads(printed)["cards"][0].keys()
