"""`check` on cards that are compared, guessed, forced, swapped and looked at."""

import re

import pytest
from design.court import court
from design.small_games import checked

from deckwright.check.findings import Kind

BRANCHES = """\
ours, other = VALUE.of(mine.cards), VALUE.of(theirs.cards)
if ours < other:
    # mine
    self.knock_out(self.turn)
elif other < ours:
    # theirs
    self.knock_out(seat)"""
DUELS = {
    "two branches": {"baron": BRANCHES},
    "a look, and a tie that is announced": {
        "baron": f"mine.peek(seat)\ntheirs.peek(self.turn)\n{BRANCHES}\n"
        "else:\n    self.announce('A tie.')"
    },
    "in the move that plays the card": {
        "on_baron": "seat = self.left_of(self.turn)\n"
        "if card & BARON and not self.out[seat]:\n"
        "    worth = {s: VALUE.of(self.hands[s].cards) for s in (self.turn, seat)}\n"
        "    if worth[seat] != worth[self.turn]:\n"
        "        self.knock_out(min(worth, key=worth.get))\n"
        "    return self.next_turn()"
    },
}
MANY_BARONS = {"Baron": 8}


@pytest.mark.parametrize("form", DUELS)
def test_a_duel_is_a_note_whether_it_is_won_or_tied(form, tmp_path):
    report = checked(court(tmp_path, counts=MANY_BARONS, **DUELS[form]), games=12)
    assert report.findings == []
    notes = " ".join(note.explanation for note in report.notes)
    assert "one of them is shown" in notes
    assert "both stay hidden" in notes


def test_the_line_in_the_note_leaves_only_the_tie(tmp_path):
    notes = checked(court(tmp_path, counts=MANY_BARONS, baron=BRANCHES), games=12).notes
    calls = {
        name: f"{other}.shows_any(VALUE.at_most(VALUE.of({name}.cards)))"
        for name, other in [("mine", "theirs"), ("theirs", "mine")]
    }
    assert any(f"`{call}`" in note.explanation for note in notes for call in calls.values())
    told = re.sub(r"# (\w+)", lambda mark: calls[mark[1]], BRANCHES)
    report = checked(court(tmp_path, counts=MANY_BARONS, baron=told), games=12)
    assert report.findings == []
    assert ["both stay hidden" in note.explanation for note in report.notes] == [True]


@pytest.mark.parametrize("test", ["theirs.cards & card", "theirs.cards == card"])
def test_a_wrong_guess_is_told_by_one_line_for_every_card(test, tmp_path):
    [finding] = checked(court(tmp_path, guard=test), games=8).findings
    assert finding.kind is Kind.UNTOLD_FACT
    assert f"`{test}` gives away" in finding.explanation
    assert "Call `theirs.shows_any(card)`" in finding.explanation


MANY_COUNTESSES = {"Countess": 5, "King": 4}
FORCED = {
    "only": "if hand.cards & COUNTESS and hand.cards & (KING | PRINCE):\n    cards.only(COUNTESS)",
    "without": "if hand.cards & COUNTESS:\n    cards.without(KING | PRINCE)",
}


@pytest.mark.parametrize("form", FORCED)
def test_the_advice_for_a_forced_card_says_when_to_tell(form, tmp_path):
    parts = {"counts": MANY_COUNTESSES, "countess": FORCED[form]}
    [finding] = checked(court(tmp_path, **parts), games=10).findings
    advice = re.search("Call `(.*?)` at the start of `play`, if `(.*?)`", finding.explanation)
    assert advice.groups() == (
        "self.hands[self.turn].shows_any(COUNTESS)",
        "card & (KING | PRINCE)",
    )
    report = checked(court(tmp_path, play=f"if {advice[2]}: {advice[1]}", **parts), games=10)
    assert (report.findings, report.notes) == ([], [])


def test_a_preferred_card_a_swap_and_a_look_need_no_telling(tmp_path):
    prefer = "if hand.cards & (KING | PRINCE):\n    cards.prefer(COUNTESS)"
    report = checked(court(tmp_path, counts=MANY_COUNTESSES, countess=prefer), games=10)
    assert (report.findings, report.notes) == ([], [])
