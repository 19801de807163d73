"""Results between sides, and games that are played for the score."""

import json
from statistics import fmean

import pyarrow.parquet as pq
import pytest
from helpers import play_at_random
from lab_helpers import HIGH_CARD, SIDES, edited, kinds, means

import deckwright
from deckwright import SetupError, lab

pytestmark = pytest.mark.usefixtures("in_process")

LOWEST = "lowest_wins=False", "lowest_wins=True"
FOR_SCORE = "plays_for=None", 'plays_for="score"'


def playtest(game=SIDES, bots="high,low", games=36, rules=None, **settings):
    return lab.playtest(game, bots=bots, games=games, rules=rules, **settings)


@pytest.mark.parametrize(
    ("table", "sides"), [("pairs", 2), ("three-pairs", 3), ("lone", 2), ("singles", 3)]
)
def test_partners_who_win_together_have_not_tied(table, sides):
    report = playtest(rules={"table": table})
    found = means(report.data["metrics"])
    assert [found[f"win.side{side}"] for side in range(sides)] == [1, *[0] * (sides - 1)]
    names = ["score.side0", "score.side1", "tie", "margin", "win.high", "win.low", "comeback"]
    assert [found[name] for name in names] == [2, 1, 0, 1, 1, 0, 0]
    assert found["score"] == pytest.approx((sides + 1) / sides)
    assert report.data["fair_share"] == pytest.approx(1 / sides)
    assert f"a fair share is {1 / sides:.0%}" in str(report)
    assert "Wins for seat" not in str(report)


def test_sides_split_a_tie():
    found = means(playtest(bots="high,high,low", rules={"table": "three-pairs"}).data["metrics"])
    names = ["win.side0", "win.side1", "win.side2", "win.seat3", "tie", "margin", "score-spread"]
    assert [found[name] for name in names] == [0.5, 0.5, 0, 0.5, 1, 0, 1]


def test_the_lead_passes_between_sides():
    found = means(playtest(bots="low,high").data["metrics"])
    assert (found["lead-changes"], found["comeback"], found["win.side1"]) == (1, 1, 1)


def test_the_lowest_side_can_win(tmp_path):
    found = means(playtest(edited(SIDES, tmp_path, LOWEST)).data["metrics"])
    assert (found["win.side1"], found["win.low"], found["margin"], found["tie"]) == (1, 1, 1, 0)


@pytest.mark.parametrize(
    ("table", "bots", "seatings"),
    [
        ("pairs", "high,low", ["hlhl", "lhlh"]),
        ("pairs", "high,low,random", ["hlrr", "lhrr"]),
        ("three-pairs", "high,low", ["hllhll", "lhllhl", "llhllh"]),
        ("lone", "high,low", ["lhll", "hlhh"]),
        ("singles", "high,low", ["hll", "lhl", "llh"]),
    ],
)
def test_whole_sides_change_places(table, bots, seatings, tmp_path):
    playtest(bots=bots, games=6, rules={"table": table}, rotate=True, out=tmp_path / "run")
    rows = pq.read_table(tmp_path / "run" / "games.parquet").to_pydict()
    seated = ["".join(bot[0] for bot in row.split(" | ")) for row in rows["bots"]]
    assert seated == seatings * (6 // len(seatings))
    first = 1 if table == "lone" else 0
    assert rows[f"score.seat{first}"] == [2 if each[first] == "h" else 1 for each in seated]


def test_a_mixed_side_cannot_change_places_with_a_smaller_one():
    with pytest.raises(SetupError, match="name 2 bots at most"):
        playtest(bots="high,low,random", rules={"table": "lone"}, rotate=True)


@pytest.mark.parametrize(
    ("table", "fair"), [("pairs", 1 / 2), ("three-pairs", 1 / 3), ("lone", 0.5)]
)
def test_contests_set_a_whole_side_against_the_rest(table, fair):
    settings = {"games": 90, "rules": {"table": table}}
    skill = lab.skill(SIDES, bots="low,high", against="low", **settings)
    wins = [rung["metrics"]["win"]["mean"] for rung in skill.data["ladder"]]
    assert [*wins, skill.data["fair_share"]] == pytest.approx([fair, 1, fair])
    assert "as a whole side" in skill.basis
    assert lab.tournament(SIDES, bots="low,high", **settings).data["ranking"] == ["high", "low"]
    choices = lab.choices(SIDES, bots="high", moves="low", **settings)
    assert [t["change"]["mean"] for t in choices.data["trials"][:2]] == pytest.approx([0, -fair])


def test_a_habit_that_beats_the_free_bot_is_a_finding():
    assert ("habit-does-better", "high") in kinds(lab.choices(SIDES, bots="low", games=80))


def test_an_edge_is_a_sides():
    unfair = playtest(bots="random", games=100, rules={"head-start": 1}).findings[0]
    assert unfair.headline == "With random bots, side 1 has an edge."
    assert unfair.detail.startswith("Side 1 (seats 1 and 3) wins")
    assert ("seats-fair", "win") in kinds(playtest(bots="random", games=100))


@pytest.mark.parametrize("table", ["together", "alone"])
def test_one_side_has_a_score_and_no_race(table, tmp_path):
    report = playtest(bots="random", games=100, rules={"table": table}, out=tmp_path / "run")
    absent = {"tie", "margin", "comeback", "lead-changes", "suspense", "settled", "win.side0"}
    assert not absent & report.data["metrics"].keys()
    assert (report.findings[0].kind, report.data["fair_share"]) == ("score", None)
    rows = pq.read_table(tmp_path / "run" / "games.parquet")
    assert all(rows[name].null_count == 100 for name in ("comeback", "lead-changes", "suspense"))
    ladder = lab.skill(SIDES, bots="low,high", games=40, rules={"table": table})
    assert ladder.findings[0].headline == "Skill matters: low scores 1, and high scores 2."


def test_a_game_for_one_that_can_be_lost_is_in_suspense(tmp_path):
    wins = "    def wins(self, seat: int) -> bool:\n        return self.points[0] == 2\n\n"
    game = edited(SIDES, tmp_path, ("    def score", f"{wins}    def score"))
    found = means(playtest(game, "random", 1_000, {"table": "alone"}).data["metrics"])
    assert found["suspense"] > 0.8
    assert "comeback" not in found


def test_tune_and_compare_speak_of_sides():
    vary = {"head-start": [0, 2]}
    tuned = lab.tune(SIDES, {"win.side0": "0.9.."}, vary=vary, bots="random", games=20)
    assert tuned.data["changes"] == {"head-start": 2}
    compared = lab.compare(SIDES, vary, bots="random", games=60)
    assert compared.findings[0].headline.startswith("Wins for side 1 (a fair share is 50%): up")


def test_partners_at_a_table_each_have_the_whole_win(tmp_path):
    game = deckwright.new_game(SIDES, {"head-start": 5}, 1, seats=list("ABCD"))
    (tmp_path / "game.json").write_text(json.dumps(play_at_random(game, 1, 9).record()))
    (found,) = lab.people(data=tmp_path).data["rule_sets"]
    assert (found["metrics"]["win"]["mean"], found["fair_share"]) == (0.5, 0.5)


class TestPlayedForTheScore:
    @pytest.mark.parametrize(("changes", "order"), [([], "low,high"), ([LOWEST], "high,low")])
    def test_contests_go_by_score_where_wins_cannot_tell(self, tmp_path, changes, order):
        """With this head start no move changes who wins."""
        game, (worse, better) = edited(SIDES, tmp_path, FOR_SCORE, *changes), order.split(",")
        settings = {"games": 80, "rules": {"head-start": 2}}
        skill = lab.skill(game, bots=order, against="low", **settings)
        assert ("skill-matters", better) in kinds(skill)
        (step,) = skill.data["steps"]
        assert (step["found"], step["score_found"], skill.data["judged_by"]) == (0, 1, "score")
        assert "wins 50% of games" in skill.findings[0].headline
        ranked = lab.tournament(game, bots=order, **settings)
        assert ranked.findings[0].headline == f"{better} beats every other bot here."
        found = kinds(lab.choices(game, bots=better, **settings))
        assert {("never-worth-it", worse), ("always-worth-it", better)} < found

    @pytest.mark.parametrize(
        ("plays_for", "kind"), [("win", "seats-fair"), ("score", "seats-unfair")]
    )
    def test_seats_that_win_alike_can_score_unequally(self, tmp_path, plays_for, kind):
        about = 'About("High Card")', f'About("High Card", plays_for="{plays_for}")'
        score = "return rank_number(self.hands[seat].cards) + self.extra[seat]"
        # Seat 0 wins by more than seat 1 does.
        stakes = (
            "ours, theirs = (rank_number(self.hands[at].cards) for at in (seat, 1 - seat))\n"
            "        return (ours > theirs) * (2 - seat)"
        )
        report = lab.playtest(edited(HIGH_CARD, tmp_path, about, (score, stakes)), games=300)
        assert (report.findings[0].kind, report.findings[0].about) == (kind, plays_for)


def test_the_edges_of_all_sides_cancel(tmp_path):
    game = edited(SIDES, tmp_path, FOR_SCORE)
    found = means(playtest(game, "high", rules={"table": "lone", "head-start": 3}).data["metrics"])
    assert found["score-edge.side0"] == 1.5
    assert fmean(found[f"score-edge.side{side}"] for side in range(2)) == 0
