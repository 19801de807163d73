"""A version that fails is said to, and once it is mended it is left behind."""

import json

import pytest
from studio.designing import GAME, Studio, line_of, with_hand

from deckwright import lab
from deckwright.gamefiles.sources import find_game
from deckwright.kit.errors import RulesError
from deckwright.studio.work.checking import admit

GIVE = "        self.hands[self.turn].give(card, to=self.played[self.turn])\n"
SCORE = (
    "        return self.bonus * kit.count(self.played[seat].cards & (kit.HEARTS | kit.DIAMONDS))\n"
)
# Nobody holds the ace of clubs in the games that admit a save.
RARE_CRASH = GAME.replace(GIVE, GIVE + '        assert card != kit.CLUBS & -kit.CLUBS, "unlucky"\n')
ENDLESS = GAME.replace(GIVE, "")


def measuring(*lines):
    method = "\n    def measure(self):\n" + "".join(f"        {line}\n" for line in lines)
    declared = GAME.replace("HAND = 2", 'HAND = 2\nREDS = kit.Metric("reds", "Red cards")')
    return declared.replace(SCORE, SCORE + method)


def steps(studio, baseline, version):
    def is_ready(run):
        return (run["baseline"], run["version"]) == (baseline, version) and run.get("deals", 0) > 30

    run = studio.ran("playtest", is_ready)
    cells = next(each for each in run["figures"] if each["name"] == "steps")["cells"]
    return [cell["mean"] for cell in cells], [each["version"] for each in run["passed_over"]]


def test_a_mended_game_is_compared_with_the_last_version_that_worked(studio):
    studio.file.write_text(RARE_CRASH)
    failed = studio.ran("playtest", lambda run: run["error"])
    assert (failed["version"], failed["error"]["line"]) == (2, line_of(RARE_CRASH, "assert"))

    studio.file.write_text(ENDLESS)
    # It is told together with the version, before any long game has been played.
    [finding] = studio.at_version(3)["runs"]["check"]["findings"]
    assert (finding["kind"], finding["urgent"]) == ("may-never-end", True)

    studio.file.write_text(with_hand(3))
    assert steps(studio, 1, 4) == ([4, 6], [3, 2])
    studio.kill()
    studio.start()
    state = studio.at_version(4)
    assert [each["failed"] for each in state["versions"]] == [False, True, True, False]
    assert state["runs"]["playtest"]["baseline"] == 1
    studio.ask("pin", version=2)
    assert steps(studio, 1, 4) == ([4, 6], [2, 3])


def test_a_mended_first_version_gets_its_figures_alone(tmp_path):
    with Studio(tmp_path, RARE_CRASH) as studio:
        studio.at_version(1)
        studio.file.write_text(GAME)
        assert steps(studio, None, 2) == ([4], [1])


@pytest.mark.parametrize(
    ("text", "at", "words"),
    [
        (GAME.replace("return self.bonus", "self.bonus"), "def score", "score(0) is None"),
        (GAME.replace(SCORE, "        return 'high'\n"), "def score", "score(0) is 'high'"),
        (measuring("pass"), "def measure", "must return a dictionary"),
        (measuring("n = None", "return {'reds': n}"), "{'reds'", "reds is None"),
        (measuring("n = 1", "return {'red': n}"), "{'red'", "Did you mean reds?"),
    ],
    ids=["no score", "text score", "no measures", "no value", "wrong name"],
)
def test_a_wrong_score_or_measure_names_its_line(tmp_path, text, at, words):
    (game := tmp_path / "tops.py").write_text(text)
    with pytest.raises(RulesError, match=f"tops.py, line {line_of(text, at)}: ") as raised:
        admit(find_game(game))
    assert words in str(raised.value)


def test_the_lab_names_the_line_of_a_score_that_is_sometimes_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_COMPILE", "0")
    monkeypatch.chdir(tmp_path)
    text = GAME.replace(
        SCORE, "        if self.played[seat].cards & kit.HEARTS:\n            return 1\n"
    )
    (game := tmp_path / "tops.py").write_text(text)
    with pytest.raises(RulesError, match=f"line {line_of(text, 'def score')}: a score must be a"):
        lab.playtest(game, games=10, workers=1, progress=False)


def test_a_diagnosis_outlasts_the_studio_and_can_be_made_harder(tmp_path):
    with Studio(tmp_path) as studio:
        studio.at_version(1)
        studio.ask("cancel", run="playtest")
        studio.ask("diagnose", effort=0.0001)
        first = studio.ran("diagnose")
        assert "harder" in [finding["button"] for finding in first["findings"]]
        assert " --" not in json.dumps(first["findings"])

        studio.kill()
        studio.start()
        assert studio.at_version(1)["runs"]["diagnose"] == first
        studio.ask("cancel", run="playtest")
        assert "Tops: diagnosis" in studio.http.get("/studio/api/report").text
        studio.ask("diagnose", effort=first["harder"])
        assert studio.state()["runs"]["diagnose"]["findings"] == first["findings"]
        assert studio.ran("diagnose")["harder"] == pytest.approx(4 * first["harder"])

        studio.kill()
        next(studio.data.glob("studio/*/answers/diagnose.json")).write_text('{"about": 1')
        studio.start()
        assert studio.at_version(1)["runs"]["diagnose"]["status"] == "idle"


def test_too_many_values_are_refused_in_words(tmp_path):
    with Studio(tmp_path, GAME.replace("high=3", "high=9")) as studio:
        studio.at_version(1)
        reason = studio.ask("vary", option="bonus", values=list(range(1, 8))).json()["reason"]
        assert reason == "up to 6 values can be compared at once, and these are 7"
