"""A report leads with what matters, in words that mean one thing."""

import html
import re
import shlex
import shutil

import numpy as np
import pytest
from lab_helpers import HIGH_CARD, SCRIPTED, SIDES, edited, start_command

from deckwright import RulesError, SetupError, lab
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.rules_files import chosen_rules
from deckwright.lab.reports.words import roughly

pytestmark = pytest.mark.usefixtures("in_process")


def test_more_draws_lead_with_the_longer_game():
    report = lab.compare("crazy-eights", {"draws": [1, 3]}, bots="greedy", games=60)
    assert report.findings[0].headline.startswith("Length in moves: up")
    assert "“draws”: How many cards must be drawn before passing? 1 or 3." in report.basis


def test_tables_of_different_sizes_are_compared_through_their_fair_shares():
    vary = {"table": ["pairs", "three-pairs"]}
    even = lab.compare(SIDES, vary, bots="high", games=60)
    assert "win.side0" in even.data["differences"][0]["found"]
    assert not [finding for finding in even.findings if "Wins" in finding.headline]
    assert "Wins for each side against a fair share: within" in str(even)
    uneven = lab.compare(SIDES, vary, bots="high", games=60, rules={"head-start": 1})
    said = "from 100% (where 50% is fair) to 100% (where 33% is)"
    assert f"Wins for side 1 against a fair share: up, {said}" in uneven.findings[0].headline


def test_a_playtest_tells_who_wins_how_it_ends_and_how_long_it_takes():
    report = lab.playtest(SCRIPTED, bots="random", games=40)
    assert [f.kind for f in report.findings[:4]] == ["seats-unfair", "endings", "length", "own"]
    assert report.findings[0].headline == "With random bots, seat 1 has an edge."
    assert not re.search(r"(?i)seat 0", report.html())


@pytest.mark.parametrize(("value", "said"), [(0.955, "1"), (2.34, "2.3"), (41.7, "42"), (0, "0")])
def test_a_sentence_rounds_its_figures(value, said):
    assert roughly(value) == said


def test_games_that_are_all_as_long_have_no_shortest():
    report = lab.playtest(HIGH_CARD, games=20, out="run")
    titles = [example.title for example in report.examples]
    assert titles == ["A typical game", "The closest finish", "The widest win"]


@pytest.mark.parametrize("settings", [{"out": "my run", "rows": "csv"}, {}])
def test_the_pages_command_makes_the_report_again(tmp_path, settings):
    page = lab.playtest(HIGH_CARD, games=4, **settings).html()
    words = shlex.split(html.unescape(re.search("<pre.*><code>(.*)</code>", page)[1]))
    folder = tmp_path / words[words.index("--out") + 1]
    shutil.rmtree(folder, ignore_errors=True)
    with start_command(*words[1:], "--workers", 1) as command:
        command.communicate()
    assert (folder / f"games.{settings.get('rows', 'parquet')}").is_file()
    assert (folder / "report.html").read_text(encoding="utf-8").startswith(page[:-200])


def test_a_change_too_small_to_print_is_not_told_as_two_equal_figures(tmp_path):
    game = edited(HIGH_CARD, tmp_path, ("+ self.extra[seat]", "+ self.head_start / 10**6"))
    told = str(lab.compare(game, {"head-start": [0, 1]}, bots="greedy", games=40))
    assert "Score: up very slightly, and still" in " ".join(told.split())


def test_tune_lists_only_the_changes_that_matter():
    """No greedy bot ever swaps, and the first rule set of the grid is not the usual one."""
    vary = {"head-start": [0, 4], "swap-cost": [3, 5]}
    report = lab.tune(HIGH_CARD, {"score.seat0": "10.."}, vary=vary, games=60)
    assert report.data["changes"] == {"head-start": 4}
    assert report.findings[0].headline == "Your targets are met by head-start=4."
    assert "head-start=4, swap-cost" not in str(report)
    # Random bots do swap, so the cost changes the figures, but the target is met without it.
    vary = {"head-start": [0, 8], "swap-cost": [0, 1]}
    report = lab.tune(HIGH_CARD, {"score.seat0": "10.."}, vary=vary, bots="random", games=20)
    assert report.data["changes"] == {"head-start": 8}
    assert "head-start=8, swap-cost" not in str(report)


@pytest.mark.parametrize("name", ["two words", "a.b", "größe", "a=b#c", 'say "so"'])
def test_tunes_rules_file_reads_back(tmp_path, name):
    value = "the “odd” one’s \\ 🂡"
    option = f"ODD = Choice({name!r}, 'Odd?', {{{value!r}: 'Odd'}})\nKEEP = "
    game = tmp_path / "odd.py"
    text = edited(HIGH_CARD, tmp_path, ("    About,", "    About, Choice,")).read_text()
    game.write_text(text.replace("KEEP = ", option), encoding="utf-8")
    report = lab.tune(game, {"steps": "..2"}, vary={"head-start": [0]}, games=2, out="run")
    assert chosen_rules(load(game), file=report.folder / "rules.toml")[name] == value


class TestAnyIterable:
    @pytest.mark.parametrize("values", [np.arange(0, 3, 2), range(0, 3, 2), {2, 0}, iter([0, 2])])
    def test_compare(self, values):
        plain = lab.compare(HIGH_CARD, {"head-start": [0, 2]}, bots="random", games=4, rotate=True)
        assert plain.data == (
            lab.compare(
                HIGH_CARD,
                {"head-start": values},
                bots=np.array(["random"]),
                games=np.int64(4),
                seed=np.uint8(1),
                rotate=np.True_,
                workers=np.int32(1),
                out="run",
            ).data
        )

    def test_the_other_studies(self):
        settings = {"games": np.int64(4), "rules": {"head-start": np.int8(1)}, "out": None}
        bots = np.array(["random", "greedy"])
        assert len(lab.skill(HIGH_CARD, bots=bots, **settings).data["ladder"]) == 2
        assert len(lab.tournament(HIGH_CARD, bots=iter(bots), **settings).data["ranking"]) == 2
        moves = np.array(["keep", "swap"])
        assert (
            "--moves keep,swap"
            in lab.choices(HIGH_CARD, bots="greedy", moves=moves, **settings).command
        )
        targets, vary = {"score": np.array([1.5, np.inf])}, {"swap-cost": np.int64(0)}
        tuned = lab.tune(HIGH_CARD, targets, vary=vary, trials=np.int64(2), **settings)
        assert tuned.data["targets"] == {"score": [1.5, None]}

    def test_an_endless_one_is_refused(self):
        with pytest.raises(SetupError, match="at most 100,000 values"):
            lab.compare(HIGH_CARD, {"head-start": iter(int, 1)})


@pytest.mark.parametrize("score", ["inf", "nan"])
def test_a_score_must_be_finite(tmp_path, score):
    game = edited(SCRIPTED, tmp_path, ("return self.points[seat]", f"return float('{score}')"))
    with pytest.raises(RulesError, match="must be finite"):
        lab.playtest(game, bots="random", games=2)


@pytest.mark.parametrize("value", ["inf", "nan"])
def test_a_metric_must_be_finite(tmp_path, value):
    measure = f"    def measure(self):\n        return {{'odds': float('{value}')}}\n\n"
    game = edited(
        HIGH_CARD,
        tmp_path,
        ("    Move,", "    Metric,\n    Move,"),
        ("KEEP = ", "ODDS = Metric('odds', 'The odds')\nKEEP = "),
        ("    def score(", measure + "    def score("),
    )
    with pytest.raises(RulesError, match=f"a metric must be finite, and odds is {value}"):
        lab.playtest(game, bots="random", games=2)
