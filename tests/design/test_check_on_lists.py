"""`check` on a designer's own list, with copies and a second deck."""

import json
from textwrap import indent

import pytest
from design.small_games import checked, findings
from helpers import run_command

from deckwright.check.findings import Kind

FRAME = """\
from deckwright import kit

NAMES = ["Owl", "Fox", "Hare", "Sea Otter", "Elk"]
DECK = kit.Deck(
    [{{"name": name, "count": {copies}, "power": n, "pile": "a"}} for n, name in enumerate(NAMES)]
    + [{{"name": name, "count": 2, "power": 0, "pile": "b"}} for name in ("Rain", "Sun")]
)
OWL, POWER = DECK.named("Owl"), DECK.values("power")

class Woods(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=3, cards=DECK.cards)
        self.sky = self.stack("sky", cards=DECK.where(pile="b"))
        self.hands = self.zone_each("hand")
        self.totems = self.zone_each("totem")
        self.box = self.zone("box")
        self.pile = self.stack("pile", kit.EVERYONE)
        self.points = self.per_seat("points")
        self.last = self.steps = 0

    def set_up(self):
        self.deck.deal(3, to=self.hands)
        self.deck.deal(1, to=self.totems)
{set_up}

    @kit.move("play", kit.CARD)
    def play(self, card):
        hand, left = self.hands[self.turn], self.left_of(self.turn)
        ours, theirs = self.totems[self.turn], self.totems[left]
{play}
        self.turn, self.steps = left, self.steps + 1
        if self.steps == 6:
            self.end()

    @play.choices
    def playable(self, cards):
        hand = self.hands[self.turn]
{choices}

    def score(self, seat):
        return self.points[seat]
"""
OWN, PLAY = "cards.only(hand.cards)", "hand.give(card, to=self.pile)"


def woods(folder, copies=5, set_up="", play=PLAY, choices=OWN):
    blocks = {"set_up": set_up, "play": play, "choices": choices}
    path = folder / "woods.py"
    path.write_text(
        FRAME.format(copies=copies, **{n: indent(b, " " * 8) for n, b in blocks.items()})
    )
    return path


SOUND = {
    "a hundred cards": {"copies": 20, "choices": f"{OWN}\ncards.prefer(DECK.named('Elk'))"},
    "a card that is remembered": {"play": f"{PLAY}\nself.last = card"},
    "a turn of the second deck": {"play": f"{PLAY}\nself.sky.size and self.sky.draw(self.pile)"},
    "a card that is shown, and a draw": {"play": "hand.show(card)\nself.deck.draw(to=hand)"},
    "a guess": {"choices": "pass", "play": "self.points[self.turn] += theirs.shows_any(card)"},
    "hands that go round": {"play": "hand.show(card)\nself.pass_left(self.hands)"},
}


@pytest.mark.parametrize("rule", SOUND)
def test_sound_rules_pass(rule, tmp_path):
    report = checked(woods(tmp_path, **SOUND[rule]), games=3)
    assert (report.findings, report.notes) == ([], [])


FAULTS = {
    "one owl scores": (
        Kind.COPIES_DIFFER,
        "line 31: `card & OWL & -OWL` depends on which copy it meets",
        {"play": f"{PLAY}\nif card & OWL & -OWL:\n    self.points[self.turn] += 1"},
    ),
    "a copy in a variable that nothing marks as cards": (
        Kind.COPIES_DIFFER,
        "self.last differs",
        {"play": f"{PLAY}\nself.last = int(str(hex(card)), 16)"},
    ),
    "a hidden card in a variable": (
        Kind.SECRET_IN_VARIABLE,
        "self.last differs",
        {"play": f"{PLAY}\nself.last = self.sky.top"},
    ),
    "a hidden card in the log": (
        Kind.SECRET_IN_TEXT,
        "in the log",
        {"play": f"{PLAY}\nself.announce(f'{{ours.cards}} {{theirs.cards}}')"},
    ),
    "owls first": (
        Kind.UNTOLD_FACT,
        "hides no Owl, yet bots imagine deals in which that is untrue. "
        "Call `self.hands[self.turn].shows_any(OWL)`",
        {"choices": "cards.only(hand.cards & OWL or hand.cards)"},
    ),
    "a set of cards as a number": (
        Kind.CARDS_AS_NUMBER,
        "The log reads",
        {"play": f"{PLAY}\nself.announce('It lies on {{number}}.', number=self.pile.cards)"},
    ),
}


@pytest.mark.parametrize("rule", FAULTS)
def test_a_fault_is_found(rule, tmp_path):
    kind, words, parts = FAULTS[rule]
    found = [each for each in findings(woods(tmp_path, **parts), games=6) if each.kind is kind]
    assert any(words in finding.explanation for finding in found)


def test_a_guess_that_takes_the_card_is_no_fault(tmp_path):
    play = "if theirs.shows_any(card):\n    theirs.give(card, self.pile)"
    assert not findings(woods(tmp_path, choices="pass", play=play), games=6)


DUEL = "ours.size and theirs.size and POWER.of(ours.cards)"
COMPARISONS = {
    "the weaker card is lost, and a tie loses none": (
        f"if {DUEL} != POWER.of(theirs.cards):\n"
        "    loser, winner = sorted([ours, theirs], key=lambda zone: POWER.of(zone.cards))\n"
        "    winner.shows_any(DECK.where(power=lambda power: power <= POWER.of(loser.cards)))\n"
        "    loser.give(loser.cards, to=self.pile)"
    ),
    "a tie is announced": f"if {DUEL} == POWER.of(theirs.cards):\n    self.announce('A tie.')",
    "a tie scores": f"self.points[self.turn] += {DUEL} == POWER.of(theirs.cards)",
}


@pytest.mark.parametrize("rule", COMPARISONS)
def test_that_two_hidden_cards_are_equal_is_a_note(rule, tmp_path):
    report = checked(woods(tmp_path, play=f"{PLAY}\n{COMPARISONS[rule]}"), games=10)
    assert report.findings == []
    assert [note.kind for note in report.notes] == [Kind.UNSTATABLE_FACT]


def test_a_note_is_printed_and_does_not_fail_the_check(tmp_path):
    path = woods(tmp_path, play=f"{PLAY}\n{COMPARISONS['a tie is announced']}")
    command = "check", str(path), "--games", "4", "--out", str(tmp_path)
    printed, as_json = (run_command(*command, *more, cwd=tmp_path) for more in ([], ["--json"]))
    assert (printed.returncode, as_json.returncode) == (0, 0)
    assert "Note: The rules make a fact public that the kit has no way to state" in printed.stdout
    assert [note["kind"] for note in json.loads(as_json.stdout)["notes"]] == ["unstatable-fact"]
