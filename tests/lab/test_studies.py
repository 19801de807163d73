"""Each study gives the answer that is known to be right."""

from statistics import fmean

import pyarrow.parquet as pq
import pytest
from lab_helpers import HIGH_CARD, SCRIPTED, kinds, means

import deckwright
from deckwright import lab
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.rules_files import chosen_rules

pytestmark = pytest.mark.usefixtures("in_process")


class TestPlaytest:
    @pytest.mark.parametrize(("head_start", "kind"), [(0, "seats-fair"), (3, "seats-unfair")])
    def test_seat_fairness(self, head_start, kind):
        report = lab.playtest(HIGH_CARD, bots="random", games=400, rules={"Head_Start": head_start})
        assert (kind, "win") in kinds(report)

    def test_precision_chooses_the_number_of_games(self):
        data = lab.playtest(HIGH_CARD, bots="random", precision="score.seat0=0.2").data
        found = data["metrics"]["score.seat0"]
        assert 0.17 < found["high"] - found["mean"] <= 0.2

    def test_a_users_own_bot_plays(self, tmp_path):
        bot = tmp_path / "mine.py"
        bot.write_text("class Swapper:\n    def choose(self, view):\n        return 'swap'\n")
        found = means(lab.playtest(HIGH_CARD, bots=f"{bot},greedy", games=20).data["metrics"])
        assert found["moves.swap"] == 1
        assert "win.mine.py:Swapper" in found


class TestCompare:
    def test_a_grid_is_compared_with_its_first_variant_on_the_same_deals(self):
        vary = {"head-start": [0, 2], "swap-cost": "0,1"}
        data = lab.compare(HIGH_CARD, vary, bots="greedy", games=60).data
        rules = [tuple(variant["rules"].values()) for variant in data["variants"]]
        assert rules == [(0, 0), (0, 1), (2, 0), (2, 1)]
        changes = [change["metrics"]["score.seat0"] for change in data["differences"]]
        ends = [end for change in changes for end in (change["low"], change["high"])]
        assert ends == pytest.approx([0, 0, 2, 2, 2, 2], abs=1e-6)
        assert ["score.seat0" in c["found"] for c in data["differences"]] == [False, True, True]

    def test_no_difference_comes_with_a_bound_and_the_bots(self):
        text = str(lab.compare(HIGH_CARD, {"swap-cost": [0, 5]}, bots="greedy", games=100))
        assert "No difference found between “swap-cost=0” and “swap-cost=5”" in text
        assert "Wins for each seat: within 2.9 percentage points" in text
        assert "rests on games between greedy bots" in text

    def test_a_difference_is_said_with_its_direction_and_size(self):
        text = str(lab.compare(SCRIPTED, {"tied": None}, bots="random", games=40))
        assert "Points in all: down from 17 to 15 with “tied=true”" in text

    def test_too_few_games_give_no_finding(self):
        report = lab.compare(SCRIPTED, {"tied": None}, bots="random", games=5)
        assert kinds(report) == {("too-few", "")}

    def test_precision_applies_to_the_differences(self):
        data = lab.compare(HIGH_CARD, {"head-start": [0, 2]}, bots="random", precision="2%").data
        changes = data["differences"][0]["metrics"]
        widest = max(changes[name]["high"] - changes[name]["mean"] for name in ("win.seat0", "tie"))
        assert 0.015 < widest <= 0.022

    def test_presets_and_table_sizes_can_be_varied(self):
        vary = {"players": [2, 3], "preset": None}
        data = lab.compare("seven-minutes", vary, bots="random", games=4).data
        rules = [(v["rules"]["players"], v["rules"]["built-ranks"]) for v in data["variants"]]
        assert rules == [(2, "at-risk"), (2, "safe"), (3, "at-risk"), (3, "safe")]


@pytest.mark.parametrize(
    ("command", "bots"),
    [(lab.tournament, "random,thrifty"), (lab.skill, "random,thrifty"), (lab.choices, "thrifty")],
)
def test_too_few_games_are_not_taken_to_show_that_bots_are_alike(command, bots):
    report = command(HIGH_CARD, bots=bots, games=20)
    assert any(each.headline.startswith("Too few games to") for each in report.findings)
    assert "warning" not in {each.tone for each in report.findings}
    assert "No difference found" not in str(report)


class TestSkill:
    def test_the_ladder_finds_the_step_that_pays_and_not_the_one_that_does_not(self):
        report = lab.skill(HIGH_CARD, bots="random,greedy,thrifty", games=600)
        assert {("no-step", "greedy"), ("step", "thrifty")} < kinds(report)
        assert report.data["ladder"][1]["metrics"]["win"]["mean"] == 0.5

    def test_by_default_a_slow_bot_plays_fewer_games(self, monkeypatch):
        monkeypatch.setattr("deckwright.lab.commands.skill.SLOWEST_IN_FULL", 3)
        monkeypatch.setattr("deckwright.lab.questions.evidence.INTERPRETED_EFFORT", 0)
        data = lab.skill(HIGH_CARD, bots="random,greedy,search:4").data
        assert [rung["games"] for rung in data["ladder"]] == [800, 800, 120]
        assert [step["win"]["deals"] for step in data["steps"]] == [400, 60]

    def test_a_tournament_of_the_named_strategies(self):
        report = lab.tournament(HIGH_CARD, games=400)
        assert (report.data["ranking"][0], len(report.data["matches"])) == ("thrifty", 6)
        assert report.findings[0].headline == "thrifty beats every other bot here."

    def test_a_cooperative_tournament_is_between_whole_teams(self):
        bots = "greedy,never-build"
        report = lab.tournament("seven-minutes", bots=bots, games=30, rules={"players": 4})
        assert report.findings[0].headline == "never-build beats every other bot here."


class TestChoices:
    @pytest.mark.parametrize(
        ("cost", "verdict", "simple"),
        [(20, "never-worth-it", "simple-strategy"), (-20, "always-worth-it", "thinking-pays")],
    )
    def test_a_move_that_is_never_or_always_worth_making(self, cost, verdict, simple):
        rules = {"swap-cost": cost}
        found = kinds(lab.choices(HIGH_CARD, bots="search:2", moves="swap", games=160, rules=rules))
        assert (verdict, "swap") in found
        assert simple in {kind for kind, _ in found}

    def test_a_real_choice(self):
        report = lab.choices(HIGH_CARD, bots="thrifty", games=600)
        assert {("real-choice", "keep"), ("real-choice", "swap")} < kinds(report)

    def test_a_saved_run_has_a_row_for_each_game_and_is_read_again(self, played):
        settings = {"bots": "thrifty", "moves": "swap", "games": 20, "out": "run"}
        data = lab.choices(HIGH_CARD, **settings).data
        rows = pq.read_table("run/games.parquet").to_pylist()
        never = [row for row in rows if row["variant"] == "thrifty (never swap)"]
        assert (len(rows), len(never)) == (20 * 5, 20)
        wins = fmean(row[f"win.seat{row['game'] % 2}"] for row in never)
        assert wins == data["trials"][0]["metrics"]["win"]["mean"]
        assert max(row["moves.swap"] for row in never) == 1
        played.clear()
        assert (lab.choices(HIGH_CARD, **settings).data, played) == (data, [])

    def test_a_move_that_does_not_matter(self):
        assert ("no-effect", "rest") in kinds(lab.choices(SCRIPTED, bots="random", games=270))

    def test_it_finds_that_never_building_breaks_seven_minutes(self, monkeypatch):
        monkeypatch.delenv("DECKWRIGHT_COMPILE")
        report = lab.choices(
            "seven-minutes", bots="search:50", moves="build", games=300, rules={"players": 5}
        )
        assert ("never-worth-it", "build") in kinds(report)
        (simple,) = (each for each in report.findings if "simple-strategy" in each.kind)
        assert simple.about in ("never-build", "random (never build)")


class TestTune:
    def test_it_tries_a_few_rule_sets_all_and_writes_a_file_that_a_game_accepts(self, tmp_path):
        targets = {"score.seat0": "10.5..11.5"}
        report = lab.tune(HIGH_CARD, targets, vary={"head-start": None}, games=100, out=tmp_path)
        assert (report.data["met"], report.data["exhaustive"], report.data["tried"]) == (1, 1, 13)
        rules = chosen_rules(load(HIGH_CARD), file=tmp_path / "rules.toml")
        assert deckwright.new_game(HIGH_CARD, rules).rules == {"head-start": 4, "swap-cost": 0}

    def test_optuna_searches_many_and_repeats(self):
        targets = {"score.seat0": (17, 23), "score.seat1": (10, 14)}
        first, again = (
            lab.tune(HIGH_CARD, targets, bots="random", games=30, trials=40).data for _ in range(2)
        )
        assert (first["met"], first["exhaustive"]) == (True, False)
        assert first == again

    def test_it_says_so_when_nothing_meets_the_targets(self):
        report = lab.tune(HIGH_CARD, {"score": "100.."}, rules={"swap-cost": 1}, games=10)
        assert report.findings[0].kind == "not-met"
        assert report.data["rules"] == {"head-start": 12, "swap-cost": 1}

    def test_rules_that_already_meet_the_targets_are_left_alone(self):
        report = lab.tune(SCRIPTED, {"steps": "..6"}, bots="random", games=4)
        assert (report.data["met"], report.data["changes"]) == (True, {})

    def test_impossible_tables_are_passed_over(self):
        vary = {"players": [2, 6], "hand-size": [7, 9]}
        report = lab.tune("seven-minutes", {"win": "0..1"}, vary=vary, bots="random", games=2)
        assert report.data["tried"] == 3
