"""Games of several deals, by match and by deal."""

import pytest
from lab_helpers import MATCH, edited, kinds, means

from deckwright import lab
from deckwright.batch import story

pytestmark = pytest.mark.usefixtures("in_process")

ALL_SCORE = "& (kit.HEARTS | kit.DIAMONDS)", ""


@pytest.mark.parametrize("bots", ["random", "greedy"])
@pytest.mark.parametrize("stake", [0, 50])
def test_a_match_worked_out_by_hand(tmp_path, bots, stake):
    """A side gains 2 in each deal, and 3 more for dealing. Side 1 deals twice in three."""
    rules = {"length": 3, "bonus": 3, "stake": stake}
    report = lab.playtest(edited(MATCH, tmp_path, ALL_SCORE), bots=bots, games=30, rules=rules)
    expected = {"deals": 3, "steps": 12, "steps-per-deal": 4, "dealer-edge": 3}
    expected |= {"points-per-deal.side0": 3, "points-per-deal.side1": 4, "points-per-deal": 3.5}
    expected |= {"score.side1": stake + 12, "margin": 3}
    assert means(report.data["metrics"]).items() >= expected.items()
    assert ("dealer-edge", "dealer-edge") in kinds(report)
    assert "These matches took 3 deals on average, or 12 moves." in str(report)


def test_a_dealer_with_no_edge():
    assert ("no-dealer-edge", "dealer-edge") in kinds(lab.playtest(MATCH, bots="random", games=40))


def test_a_match_is_never_counted_as_a_deal():
    report = lab.compare(MATCH, {"length": [1, 2]}, bots="random", games=32)
    assert "the same 32 sets of deals" in report.basis
    assert "A game here is a whole match" in report.basis
    assert "32 deals" not in report.html()


def test_a_deal_compared_with_a_match_is_sized_and_counted_as_one(monkeypatch):
    monkeypatch.setattr("deckwright.lab.commands.compare.QUICK_GAMES", 8)
    report = lab.compare("hearts", {"length": None}, bots="random")
    assert "the same 2 sets of deals" in report.basis


def test_the_onlooker_gives_up_on_a_match_that_it_imagines_to_be_endless(tmp_path, monkeypatch):
    """The bots stop after a few moves, where the onlooker's players would go on and on."""
    stop = [
        ('TURN = kit.Verb("turn")', 'TURN = kit.Verb("turn")\nSTOP = kit.Verb("stop")'),
        ("self.offer(TURN)", "self.offer(TURN)\n        self.offer(STOP)"),
        (
            "        if self.deck",
            "        if verb is STOP:\n            self.end()\n        elif self.deck",
        ),
    ]
    game = edited(MATCH, tmp_path, *stop)
    with game.open("a") as file:
        file.write(
            "\n\nclass Playout(kit.Strategy[Reds]):\n"
            "    def choose(self, game, offered, rng):\n        return TURN.move()\n"
        )
    steps, step = [], story.step
    monkeypatch.setattr(story, "step", lambda *given: (steps.append(1), step(*given)))
    report = lab.playtest(game, bots="greedy,random", games=50, rules={"length": 500})
    assert report.data["metrics"]["suspense"]["deals"] == 1
    assert "Time in suspense" not in str(report)
    assert len(steps) < 20_000, "one imagined match alone would take 2,000"
