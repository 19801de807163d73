"""Comparing two versions of a game."""

import json
import shlex
import shutil

import pytest
from lab_helpers import HIGH_CARD, SIDES, edited, kinds, means, start_command

from deckwright import lab
from deckwright.gamefiles.sources import find_game
from deckwright.kit import SetupError

pytestmark = pytest.mark.usefixtures("in_process")

QUICK = {"bots": "greedy", "games": 200}
BONUS = ("self.extra[0] = self.head_start", "self.extra[0] = self.head_start + 3")
NEW_OPTION = ("KEEP = ", 'TIP = Number("tip", "Unused", default=1, low=0, high=5)\nKEEP = ')


def mismatches(tmp_path, *changes, **settings):
    return lab.compare(HIGH_CARD, edited(HIGH_CARD, tmp_path, *changes), **QUICK | settings).data[
        "mismatches"
    ]


def test_an_edit_measures_as_the_same_change_of_option_does(tmp_path):
    by_edit = lab.compare(HIGH_CARD, edited(HIGH_CARD, tmp_path, BONUS), **QUICK)
    by_option = lab.compare(HIGH_CARD, {"head-start": [0, 3]}, **QUICK)
    difference = by_edit.data["differences"][0]
    assert difference["metrics"] == by_option.data["differences"][0]["metrics"]
    assert difference["metrics"]["score.seat0"]["low"] == pytest.approx(3, abs=1e-4)
    assert by_edit.data["same_deals"]
    assert by_edit.data["mismatches"] == {}
    assert "“edited.py”" in by_edit.findings[0].headline


def test_other_decks_are_not_called_the_same_deals(tmp_path):
    new = edited(HIGH_CARD, tmp_path, ("cards=CLUBS", "cards=CLUBS | CLUBS << 13"))
    report = lab.compare(HIGH_CARD, new, **QUICK)
    assert not report.data["same_deals"]
    assert (report.findings[0].about, report.findings[0].tone) == ("deck", "warning")
    assert "the same 200" not in report.basis
    assert "same shuffles" not in report.html()

    def width(part):
        return part["metrics"]["score.seat0"]["high"] - part["metrics"]["score.seat0"]["low"]

    assert width(report.data["differences"][0]) > 1.2 * max(map(width, report.data["variants"]))


@pytest.mark.parametrize(
    ("change", "about", "said"),
    [
        (NEW_OPTION, "options", "Only “edited.py” has the option “tip”"),
        (("default=0, low=0", "default=2, low=0"), "options", "“edited.py” with head-start=2"),
        (('Verb("swap")', 'Verb("trade")'), "moves", "Only “high_card.py” has the move “swap”"),
        (("seats=2", "seats=3"), "seats", "“edited.py” has 3 seats"),
        (('"High Card"', '"High Card", lowest_wins=True'), "aim", "lowest"),
        (('"High Card"', '"High Card", cooperative=True'), "seats", "in one team"),
        (("class Greedy", "class Idle"), "bots", "“high_card.py” has its own “greedy”"),
        (("return KEEP.move()\n", "return SWAP.move()\n"), "bots", "was edited"),
        (("deal(1, to=self.hands)", "deal(1, to=self.hands[::-1])"), "dealing", "other places"),
    ],
)
def test_what_does_not_correspond_is_said(tmp_path, change, about, said):
    assert said in " ".join(mismatches(tmp_path, change, games=40)[about])


def test_a_metric_of_another_kind_under_an_old_name_is_not_compared(tmp_path):
    new = edited(
        HIGH_CARD,
        tmp_path,
        ("    Move,", "    Metric,\n    Move,"),
        ("KEEP = ", 'OWN = Metric("steps", "Stairs climbed")\nKEEP = '),
        ("    def score", '    def measure(self):\n        return {"steps": 9}\n\n    def score'),
    )
    data = lab.compare(HIGH_CARD, new, **QUICK).data
    assert data["mismatches"] == {"metrics": ["Only “edited.py” has the measure “steps”"]}
    assert "steps" not in data["differences"][0]["metrics"]


def test_a_rule_goes_to_each_version_that_has_it(tmp_path):
    new = edited(HIGH_CARD, tmp_path, NEW_OPTION, ("high=12", "high=20"))
    data = lab.compare(HIGH_CARD, new, rules={"Tip": 4, "head-start": 1}, **QUICK).data
    assert [(v["rules"].get("tip"), v["rules"]["head-start"]) for v in data["variants"]] == [
        (None, 1),
        (4, 1),
    ]
    with pytest.raises(SetupError, match=r"high_card\.py.*0 to 12"):
        lab.compare(HIGH_CARD, new, rules={"head-start": 15})
    with pytest.raises(SetupError, match="tap"):
        lab.compare(HIGH_CARD, new, rules={"tap": 1})


def test_unlike_games_still_make_a_page():
    report = lab.compare(HIGH_CARD, SIDES, bots="random", games=80, rotate=True, out="run")
    assert ("mismatch", "seats") in kinds(report)
    assert (report.folder / "report.html").is_file()


def test_sources_are_compared_as_they_were_read(tmp_path):
    path = edited(HIGH_CARD, tmp_path)
    old = find_game(path)
    new = find_game(edited(HIGH_CARD, tmp_path, BONUS))
    path.unlink()
    report = lab.compare(old, new, **QUICK)
    assert [variant["label"] for variant in report.data["variants"]] == ["old", "new"]
    assert means(report.data["differences"][0]["metrics"])["score.seat0"] == pytest.approx(3)
    assert "gives the same report again" not in report.html()


def test_a_saved_comparison_goes_on_without_mixing_the_versions(tmp_path, played):
    new = edited(HIGH_CARD, tmp_path, BONUS)
    whole = lab.compare(HIGH_CARD, new, out="run", **QUICK).data
    next((tmp_path / "run" / "chunks").glob("old-*")).unlink()
    played.clear()
    assert lab.compare(HIGH_CARD, new, out="run", **QUICK).data == whole
    assert len(played) == 1
    assert whole["variants"] == lab.compare(HIGH_CARD, new, **QUICK).data["variants"]
    with pytest.raises(SetupError, match="another run"):
        lab.compare(new, HIGH_CARD, out="run", **QUICK)


def test_the_command_takes_folders_and_repeats(tmp_path):
    for name, changes in (("monday", []), ("tuesday", [BONUS, NEW_OPTION])):
        (tmp_path / name).mkdir()
        shutil.move(edited(HIGH_CARD, tmp_path, *changes), tmp_path / name / "rules.py")
    words = ["monday", "tuesday", "--rule", "tip=2", "--bots", "greedy", "--games", 60]
    data = json.loads(start_command("compare", *words, "--json").communicate()[0])
    assert "score.seat0" in data["differences"][0]["found"]
    again = start_command(*shlex.split(data["command"])[1:], "--json").communicate()[0]
    assert json.loads(again) == data


def test_the_table_of_differences_is_in_the_order_of_the_findings(tmp_path):
    report = lab.compare(HIGH_CARD, edited(HIGH_CARD, tmp_path, BONUS), **QUICK)
    names = [row[0].metric for row in report.tables[0].rows]
    assert names[0] == report.findings[0].about
    assert names[-1] == "score.seat0"
    assert "The rise was the same in every deal." in str(report)
