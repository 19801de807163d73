"""What `diagnose` finds, and what it must not. The games are compiled, since so many are played."""

import pytest
from helpers import FIXTURES

from deckwright import lab
from deckwright.engine.loading.loader import load

PRIZES, STAKES = FIXTURES / "planted.py", FIXTURES / "planted_money.py"


@pytest.fixture(autouse=True)
def compiled(private_folders, in_process, monkeypatch):
    monkeypatch.delenv("DECKWRIGHT_COMPILE")


def diagnosed(game, only, effort, preset=None, **rules):
    return lab.diagnose(game, rules=rules, preset=preset, only=only, effort=effort, progress=False)


def small(file, variant, only, **rules):
    load(file, compiled=True)
    return lab.diagnose(
        file, rules={"game": variant, **rules}, only=only, effort=0.04, progress=False
    ).data


def status(data, kind, move=None):
    return next(c["status"] for c in data["checked"] if (c["kind"], c["move"]) == (kind, move))


@pytest.mark.parametrize(
    ("file", "variant", "kind", "move"),
    [
        (PRIZES, "jackpot", "decisive-move", "grab"),
        (PRIZES, "burn", "dead-move", "burn"),
        (PRIZES, "bonus", "automatic-move", "bonus"),
        (PRIZES, "head-start", "seat-edge", None),
        (PRIZES, "face-value", "simple-strategy", None),
        (PRIZES, "lottery", "luck", None),
        (PRIZES, "snowball", "runaway", None),
        (PRIZES, "easy", "too-easy", None),
        (PRIZES, "hard", "too-hard", None),
        (STAKES, "insurance", "dead-move", "insure"),
    ],
)
def test_each_planted_flaw_is_found(file, variant, kind, move):
    findings = small(file, variant, kind)["findings"]
    assert [(each["kind"], each["move"]) for each in findings] == [(kind, move)]


@pytest.mark.parametrize(
    ("file", "variant", "kind", "move"),
    [
        pytest.param(PRIZES, "boast", "decisive-move", "boast", id="winners merely make it"),
        pytest.param(PRIZES, "knock", "decisive-move", "knock", id="it merely ends the game"),
        pytest.param(PRIZES, "knock", "automatic-move", "knock", id="it claims a win"),
        pytest.param(PRIZES, "dare", "dead-move", "dare", id="it is seldom right, but then pays"),
        pytest.param(PRIZES, "blind", "dead-move", "left", id="it is as good as the other"),
        pytest.param(PRIZES, "guess", "decisive-move", "higher", id="it is the only choice"),
        pytest.param(STAKES, "trickle", "automatic-move", "coin", id="it wins often, not much"),
    ],
)
def test_a_move_that_only_looks_flawed_is_cleared(file, variant, kind, move):
    assert status(small(file, variant, kind), kind, move) == "not-found"


@pytest.mark.parametrize("variant", ["plain", "partners", "match", "team"])
def test_a_sound_game_has_no_finding(variant):
    data = small(PRIZES, variant, None)
    assert data["findings"] == []
    assert status(data, "luck") == "not-found"


def test_the_core_decides_twenty_below_until_its_prize_is_small():
    data = diagnosed("twenty-below", "decisive-move,dead-move", 0.15).data
    [core] = data["findings"]
    assert (core["kind"], core["move"]) == ("decisive-move", "core")
    assert 0.5 < core["size"]["low"] < core["size"]["high"] < 0.9
    assert core["watch"]["record"]["moves"][core["watch"]["step"]].startswith("core ")
    assert any(each["preset"] == "small-prize" and each["removes"] for each in core["remedies"])
    assert diagnosed("twenty-below", "decisive-move", 0.1, "small-prize").findings == []


def test_building_is_dead_among_four_until_the_landing_is_earned():
    data = diagnosed("seven-minutes", "dead-move", 0.2, players=4).data
    [build] = data["findings"]
    assert (build["kind"], build["move"]) == ("dead-move", "build")
    assert any(each["preset"] == "earned-landing" and each["removes"] for each in build["remedies"])
    earned = diagnosed("seven-minutes", "dead-move", 0.1, "earned-landing", players=4).data
    assert status(earned, "dead-move", "build") == "not-found"


def test_a_playtest_warns_of_the_core_but_not_of_a_small_one():
    def first(preset):
        return lab.playtest("twenty-below", preset=preset, games=300, progress=False).findings[0]

    assert (first(None).kind, first(None).about) == ("decisive-move", "core")
    assert first("small-prize").kind != "decisive-move"
