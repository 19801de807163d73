"""A record from before an edit opens only if the players would see the same game."""

import json

import pytest
from helpers import DECK, FIXTURES

import deckwright
from deckwright.terminal.replay import replay

GOLF = (FIXTURES / "golf.py").read_text()


def reopened(path, old, new):
    path.write_text(GOLF)
    record = deckwright.new_game(path, deck=DECK, compiled=False).record()
    assert old in GOLF
    path.write_text(GOLF.replace(old, new))
    return deckwright.load_record(record, compiled=False)


@pytest.mark.parametrize(
    "instead",
    [
        "grid.turn_up(1)",
        "grid.turn_up(2); self.turn = 1",
        "grid.turn_up(2); self.deck.give(self.deck.bottom, to=self.deck)",
    ],
    ids=["another card is face up", "another seat starts", "the deck is in another order"],
)
def test_an_edit_that_leaves_each_card_in_its_zone_is_noticed(tmp_path, instead):
    with pytest.raises(deckwright.RecordError, match="rules have changed"):
        reopened(tmp_path / "golf.py", "grid.turn_up(2)", instead)


def test_an_unused_zone_is_no_change(tmp_path):
    hands = 'self.zone_each("hand")'
    assert reopened(tmp_path / "golf.py", hands, f'{hands}; self.stack("spare")').to_move == 0


FOUR_SCORES = """
from deckwright import kit

ABOUT = kit.About("Four scores")

class FourScores(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=4)

    def set_up(self):
        pass

    @kit.move("stop")
    def stop(self):
        self.end()

    def score(self, seat):
        return seat % 2
"""


def finished(path):
    path.write_text(FOUR_SCORES)
    game = deckwright.new_game(path, seed=1, compiled=False)
    game.play("stop")
    return game.record()


@pytest.mark.parametrize(
    "edited",
    [
        FOUR_SCORES.replace('scores")', 'scores", lowest_wins=True)'),
        FOUR_SCORES + "\n    def wins(self, seat):\n        return seat == 1\n",
        FOUR_SCORES + "\n    def side_of(self, seat):\n        return seat % 2\n",
    ],
    ids=["lowest_wins", "wins", "side_of"],
)
def test_an_edit_to_who_wins_is_noticed(tmp_path, edited):
    record = finished(tmp_path / "four.py")
    (tmp_path / "four.py").write_text(edited)
    with pytest.raises(deckwright.RecordError, match=r"rules have changed.*same winners"):
        deckwright.load_record(record, compiled=False)


@pytest.mark.filterwarnings("error")
def test_a_record_with_no_ending_opens_after_an_edit_with_a_warning(tmp_path, capsys):
    record = finished(tmp_path / "four.py")
    bare = {field: value for field, value in record.items() if field != "ending"}
    deckwright.load_record(bare, compiled=False)
    (tmp_path / "four.py").write_text(FOUR_SCORES + "# A comment.\n")
    deckwright.load_record(record, compiled=False)
    with pytest.warns(UserWarning, match="does not say who won"):
        assert deckwright.load_record(bare, compiled=False).result().scores == [0, 1, 0, 1]

    (tmp_path / "bare.json").write_text(json.dumps(bare))
    replay(tmp_path / "bare.json", None)
    assert "Note: the game's file has changed" in capsys.readouterr().out
