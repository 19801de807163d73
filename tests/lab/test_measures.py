"""Each metric, on a case worked out by hand."""

import numpy as np
import pytest
from lab_helpers import HIGH_CARD, SCRIPTED, means

from deckwright import lab
from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName
from deckwright.lab.experiments.plain import distances, settled_and_suspense

pytestmark = pytest.mark.usefixtures("in_process")


def scripted(tmp_path=None, change=("", ""), **settings):
    game = SCRIPTED
    if tmp_path:
        game = tmp_path / "changed.py"
        game.write_text(SCRIPTED.read_text().replace(*change))
    return lab.playtest(game, **{"bots": "random", "games": 100} | settings).data


def test_the_scripted_game():
    data = scripted()
    found = means(data["metrics"])
    rests = found["moves.rest"]
    assert 0.1 < rests < 0.4, "one of the four moves of step 3"
    assert found == pytest.approx(
        {
            **{"win.seat0": 1, "win.seat1": 0, "win.seat2": 0, "tie": 0},
            **{"score.seat0": 9, "score.seat1": 7, "score.seat2": 1, "score": 17 / 3},
            **{"score-spread": 8, "margin": 2, "outcome.early": 0, "outcome.late": 1, "total": 17},
            # Seat 0 leads, then seat 1 from step 3, which is half-way, then seat 0 again.
            **{"lead-changes": 2, "comeback": 1, "settled": 0, "suspense": 0},
            # Seat 0's first two steps are one turn, so there are five.
            "endless": 0,
            **{"steps": 6, "choices": 2, "choices-per-turn": 2 / 5, "options-per-choice": 3},
            **{"moves.gain": 6 - rests, "moves.rest": rests},
            **{"uptake.gain": 1 - rests, "uptake.rest": rests},
        }
    )
    assert data["definitions"].keys() == found.keys()
    assert all(line and "\n" not in line for line in data["definitions"].values())


def test_a_tie_splits_the_win_and_changes_no_lead():
    found = means(scripted(rules={"tied": True})["metrics"])
    names = ["win.seat0", "win.seat1", "tie", "margin", "lead-changes", "comeback"]
    assert [found[name] for name in names] == [0.5, 0.5, 1, 0, 1, 0]


def test_where_the_lowest_score_wins(tmp_path):
    found = means(scripted(tmp_path, ("GOLF = False", "GOLF = True"))["metrics"])
    names = ["win.seat2", "margin", "score-spread", "lead-changes", "comeback"]
    assert [found[name] for name in names] == [1, 6, 8, 0, 0]


def test_a_cooperative_game_has_no_seats_or_race_to_measure(tmp_path):
    found = means(scripted(tmp_path, ("lowest_wins=GOLF", "cooperative=True"))["metrics"])
    assert (found["win"], found["outcome.late"]) == (1, 1)
    assert not found.keys() & {"win.seat0", "margin", "tie", "lead-changes", "comeback", "suspense"}


def test_a_games_own_metric_replaces_a_general_one(tmp_path):
    assert means(scripted(tmp_path, ('"total"', '"steps"'))["metrics"])["steps"] == 17


def test_a_measure_that_seldom_applies_says_how_little_it_rests_on(tmp_path):
    game = tmp_path / "rare.py"
    game.write_text(
        "from deckwright import kit\n"
        "RED = kit.Metric('red', 'Red', rate=True)\n"
        "class Rare(kit.Game):\n"
        " def __init__(self, rules): super().__init__(seats=1)\n"
        " def set_up(self): pass\n"
        " def score(self, seat): return 0\n"
        " def measure(self): return {'red': 1} if self.deck.top & kit.ACES else {}\n"
        " @kit.move('stop')\n"
        " def stop(self): self.end()\n"
    )
    report = lab.playtest(game, bots="random", games=60)
    deals = report.data["metrics"]["red"]["deals"]
    assert f"Red: 100%, but it applied to only {deals} deals" in str(report)


def test_a_bot_keeps_its_seat_unless_seats_rotate():
    seated = means(scripted(bots="greedy,random")["metrics"])
    assert (seated["win.greedy"], seated["win.random"], seated["score.random"]) == (1, 0, 4)
    rotated = scripted(bots="greedy,random", rotate=True, games=10)
    assert rotated["games"] == 12
    assert rotated["metrics"]["score.greedy"]["mean"] == pytest.approx(17 / 3)
    assert rotated["metrics"]["score.greedy"]["deals"] == 4


@pytest.mark.parametrize(
    ("forecasts", "expected"),
    [
        ([(1, 1)] * 10, (0, 0)),
        ([(0.5, 0.5)] * 4 + [(0.8, 0.8)] * 6, (0.4, 0.4)),
        # The onlooker is sure and wrong at the seventh moment: no suspense, but nothing settled.
        ([(0.9, 0.9)] * 6 + [(0.1, 0.9)] + [(1, 1)] * 3, (0.7, 0)),
    ],
)
def test_settled_and_suspense(forecasts, expected):
    assert settled_and_suspense(forecasts) == expected


def test_the_onlooker_cannot_see_the_cards_that_have_already_decided_the_game():
    found = means(lab.playtest(HIGH_CARD, games=500).data["metrics"])
    assert found["deal-decides"] == 1
    assert found["suspense"] > 0.9


def test_a_few_replays_say_nothing_about_the_deal():
    assert "deal-decides" not in lab.playtest(HIGH_CARD, bots="random", games=60).data["metrics"]


def test_distances_between_results():
    first, second = np.array([1.0, 0]), np.array([0, 1.0])
    assert distances(first, second, first, second) == (0, 2)
    assert distances(first, second, second, second) == (1, 1)


def test_the_deal_decides_as_much_as_theory_says():
    # Over all deals: the part of the variance of a win that the four top cards explain.
    ranks = np.array(np.meshgrid(*[range(13)] * 4)).reshape(4, -1)
    a, b, c, d = ranks[:, [len(set(deal)) == 4 for deal in ranks.T]]
    chance = np.mean([a > b, a > c, c > b, c > d], axis=0)
    truth = chance.var() / 0.25
    found = lab.playtest(HIGH_CARD, bots="random", games=12_000).data["metrics"]["deal-decides"]
    assert 0 < found["low"] < truth < found["high"] < 1


def test_game_n_depends_on_the_seed_and_n_alone_and_luck_leaves_the_deals():
    rulebook = load(HIGH_CARD)

    def scores(bot, first, games, luck=0):
        run = Run(rulebook.source, False, rulebook.settle(), [BotName(bot)] * 2, 5, luck=luck)
        return play_batch(run, first, games)["score.seat0"].tolist()

    assert scores("random", 0, 40)[25:] == scores("random", 25, 15)
    assert scores("random", 0, 40) != scores("random", 0, 40, luck=1)
    assert scores("greedy", 0, 40) == scores("greedy", 0, 40, luck=1)


SAFE = """
from deckwright import kit

ABOUT = kit.About("Safe", cooperative=True)


class Safe(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=1)
        self.tries = self.right = 0

    def set_up(self):
        pass

    @kit.move("dial", kit.NUMBER)
    def dial(self, number):
        self.tries, self.right = self.tries + 1, self.right + number
        if self.tries == TRIES:
            self.end()

    @dial.choices
    def numbers(self, numbers):
        numbers.between(0, 1, "Dial 0 or 1")

    def score(self, seat):
        return self.right

    def wins(self, seat):
        return self.right == TRIES
"""


# With one try the onlooker's odds are even, and with four it is sure of a loss.
@pytest.mark.parametrize("tries", [1, 4])
def test_suspense_is_left_out_where_the_bots_outplay_the_onlooker(tmp_path, tries):
    (game := tmp_path / "safe.py").write_text(SAFE.replace("TRIES", str(tries)))
    assert "suspense" in lab.playtest(game, bots="random", games=500).data["metrics"]
    report = lab.playtest(game, bots="search:100", games=10)
    assert report.data["metrics"]["win"]["mean"] == 1
    assert not report.data["metrics"].keys() & {"suspense", "settled"}
    assert "Suspense could not be measured" in str(report)
