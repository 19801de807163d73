"""A record from before an edit opens only if the players would see the same game."""

import pytest
from helpers import DECK, FIXTURES

import deckwright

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
