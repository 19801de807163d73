"""`check` finds what the rules make public and the bots are not told, and its advice works."""

import re

import pytest
from design.small_games import checked, findings, small_game

import deckwright
from deckwright.check.findings import Kind

DEAL = "self.deck.deal(6, to=self.hands)"
PLAY = "hand.give(choice, to=self.pile)"
OWN = "choices.only(hand.cards)"
LOW = "(rank(2) | rank(3) | rank(4) | rank(5) | rank(6))"

# Words of the finding, and the game. A line that ends in "# tells" is left out at first.
UNTOLD = {
    "a pile of kings": (
        "the heap hides only kings",
        {
            "set_up": "self.deck.give(KINGS, to=self.heap)\nself.heap.shows_any(~KINGS) # tells\n"
            f"self.heap.shuffle()\n{DEAL}"
        },
    ),
    "a stripped deck": (
        "shows_any",
        {
            "set_up": f"self.deck.give({LOW}, to=self.box)\nself.box.shows_any(~{LOW}) # tells\n"
            f"self.deck.shuffle()\n{DEAL}"
        },
    ),
    "one queen taken out": (
        "the box hides only QC",
        {
            "set_up": f"self.deck.show(first(QUEENS)) # tells\n"
            f"self.deck.give(first(QUEENS), self.box)\n{DEAL}"
        },
    ),
    "an ace at the bottom": (
        "the bottom of the deck got only AC",
        {"set_up": f"self.deck.show(1) # tells\nself.deck.put_under(1, self.deck)\n{DEAL}"},
    ),
    "following suit": (
        "hand hides no hearts",
        {
            "choices": f"{OWN}\nif hand.cards & self.suit: choices.only(self.suit)",
            "play": f"choice & self.suit or hand.shows_any(self.suit) # tells\n{PLAY}",
        },
    ),
    "drawing only when stuck": (
        "hand hid no hearts before it got more cards",
        {
            "choices": "choices.only(hand.cards & HEARTS)",
            "may_pass": "not hand.cards & HEARTS",
            "on_pass": "hand.shows_any(HEARTS) # tells\nself.deck.draw(to=hand)",
        },
    ),
    "naming a rank that one holds": (
        "hand holds at least one of",
        {"takes": "RANK", "play": "hand.shows_any(choice) # tells\npass"},
    ),
    "handing over all of a rank": (
        "hand hides no",
        {
            "takes": "RANK",
            "choices": "pass",
            "play": "other.shows_all(choice) # tells\n"
            "other.give(other.cards & choice, to=hand, openly=True)",
        },
    ),
    "burying anything but a heart": (
        "the box hides no hearts",
        {
            "choices": "choices.only(hand.cards & ~HEARTS)",
            "play": "hand.give(choice, to=self.box)\nself.box.shows_any(HEARTS) # tells",
        },
    ),
    "laying down every pair": (
        "hides no 2 of a kind",
        {
            "set_up": f"{DEAL}\nfor hand in self.hands:\n    hand.shows_of_a_kind(2) # tells\n"
            "    hand.give(paired(hand.cards), to=self.pile)"
        },
    ),
    "a draw that is shown if it is a heart": (
        "hearts",
        {
            "on_pass": "self.deck.top_shows(HEARTS) # tells\n"
            "self.deck.draw(to=self.box, openly=bool(self.deck.top & HEARTS))"
        },
    ),
}

# These make nothing public that one answer could state.
SOUND = {
    "the highest card goes face down": {
        "set_up": f"{DEAL}\nfor hand in self.hands: hand.give(highest(hand.cards), to=self.box)"
    },
    "the highest card must be passed on": {
        "set_up": "self.deck.deal(13, to=self.hands)",
        "choices": "choices.only(hand.cards & ranks_of(highest(hand.cards)))",
        "play": "hand.give(choice, to=other)",
    },
    "any one card is stolen": {"on_pass": "hand.give(first(hand.cards), to=self.box)"},
    "a hand is shuffled back": {
        "on_pass": "hand.give(hand.cards, to=self.deck)\nself.deck.shuffle()\n"
        "self.deck.deal(6, to=[hand])\nself.deck.draw(to=self.pile)"
    },
    "a hand is stacked unshuffled": {
        "on_pass": "hand.give(hand.cards, to=self.heap)\nself.deck.deal(3, to=[hand])"
    },
    "passing needs a high total": {"may_pass": "sum(map(rank_number, each(hand.cards))) > 40"},
    "passing needs a low total": {
        "set_up": "self.deck.deal(3, to=self.hands)",
        "may_pass": "sum(map(rank_number, each(hand.cards))) < 16",
    },
    "passing needs some pair": {"may_pass": "paired(hand.cards)"},
    "passing needs some flush": {
        "set_up": "self.deck.deal(3, to=self.hands)",
        "may_pass": "count(suits_of(hand.cards)) == 13",
    },
    "some pair goes face down": {
        "choices": "choices.only(paired(hand.cards))",
        "play": "hand.give(hand.cards & ranks_of(choice), to=self.box)",
    },
    "following suit face down": {
        "set_up": "self.deck.deal(17, to=self.hands)",
        "choices": f"{OWN}\nchoices.prefer(self.suit)",
        "play": "hand.give(choice, to=self.box)",
    },
    "following suit with nobody to watch": {
        "seats": 1,
        "choices": f"{OWN}\nchoices.prefer(self.suit)",
    },
    "a peek and a card put under": {
        "on_pass": "self.deck.peek(self.turn, self.deck.top_cards(2))",
        "play": "self.deck.put_under(choice, hand)\nself.deck.draw(to=hand)",
    },
}


def without_telling(parts):
    return {name: re.sub(r"(?m)^.*# tells$", "", text) for name, text in parts.items()}


@pytest.mark.parametrize("rule", UNTOLD)
def test_a_public_fact_is_found_until_the_bots_are_told(rule, tmp_path):
    words, parts = UNTOLD[rule]
    [finding] = findings(small_game(tmp_path, **without_telling(parts)), games=20)
    assert finding.kind is Kind.UNTOLD_FACT
    assert words in finding.explanation
    assert findings(small_game(tmp_path, **parts), games=10) == []


@pytest.mark.parametrize("rule", SOUND)
def test_a_tendency_or_a_private_reason_is_no_public_fact(rule, tmp_path):
    assert findings(small_game(tmp_path, **SOUND[rule]), games=12) == []


# The rule that gives the fact away, and a call that fits every position.
ADVICE = {
    "a pile of kings": ("self.deck.give(KINGS, to=self.heap)", "self.heap.shows_any(~KINGS)"),
    "following suit": ("choices.only(self.suit)", "self.hands[self.turn].shows_any(self.suit)"),
    "drawing only when stuck": (
        "choices.require(not hand.cards & HEARTS)",
        "self.hands[self.turn].shows_any(HEARTS)",
    ),
    "naming a rank that one holds": (
        "choices.only(hand.cards)",
        "self.hands[self.turn].shows_any(choice)",
    ),
    "burying anything but a heart": (
        "choices.only(hand.cards & ~HEARTS)",
        "self.box.shows_any(HEARTS)",
    ),
    "handing over all of a rank": (
        "other.give(other.cards & choice, to=hand, openly=True)",
        "other.shows_any(choice)",
    ),
}


@pytest.mark.parametrize("rule", ADVICE)
def test_the_advice_is_in_terms_of_the_rule_and_its_line(rule, tmp_path):
    code, call = ADVICE[rule]
    path = small_game(tmp_path, **without_telling(UNTOLD[rule][1]))
    [finding] = findings(path, games=3)
    [line] = [n for n, text in enumerate(path.read_text().splitlines(), 1) if code in text]
    assert finding.explanation.startswith(f"{path}, line {line}: `{code}`")
    assert f"Call `{call}`" in finding.explanation


def test_preferences_need_no_other_telling(tmp_path):
    choices = f"{OWN}\nchoices.prefer(self.suit)\nchoices.prefer(SPADES)\nchoices.prefer(~ACES)"
    report = checked(small_game(tmp_path, choices=choices), games=4)
    assert (report.findings, report.notes) == ([], [])


BY_CHANCE = {
    "a prefer that excuses some hands": {
        "choices": f"{OWN}\nif count(hand.cards & SPADES) != 2: choices.prefer(ACES)"
    },
    "a choice among cards that were read beforehand": {
        "set_up": "self.deck.deal(1, to=self.hands)",
        "choices": "choices.require(False)",
        "on_pass": "other = self.hands[self.left_of(self.turn)]\n"
        "ours, theirs = hand.cards, other.cards\nhand.give(ours, to=other)\n"
        "other.give(first(ours | theirs), to=hand)",
    },
}


@pytest.mark.parametrize("rule", BY_CHANCE)
def test_a_rule_that_only_looks_like_one_that_the_kit_follows_is_found(rule, tmp_path):
    found = findings(small_game(tmp_path, **BY_CHANCE[rule]), games=12)
    assert Kind.TOLD_BY_CHANCE in [finding.kind for finding in found]


VAULT = """\
from deckwright import kit

OPEN, LEAVE = kit.Verb("open"), kit.Verb("leave")

class Vault(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=1)
        self.vault = self.stack("vault")
        self.prize = self.zone("prize", kit.EVERYONE)

    def set_up(self):
        self.deck.give(kit.ACES, to=self.vault)
        # advice

    def offer_moves(self):
        self.offer(OPEN)
        self.offer(LEAVE)

    def apply(self, verb, choice):
        if verb is OPEN:
            self.vault.draw(to=self.prize)
        self.end()

    def score(self, seat):
        return 2 * kit.count(self.prize.cards & kit.ACES) - self.prize.size
"""


def test_the_very_line_that_check_suggests_makes_the_bots_play_well(tmp_path):
    def plays():
        game = deckwright.new_game(path, seed=1, compiled=False)
        return {
            str(deckwright.new_bot(bot, 1).choose_play(game)) for bot in ("greedy", "search:50")
        }

    path = tmp_path / "vault.py"
    path.write_text(VAULT)
    [finding] = findings(path)
    [before] = plays()
    path.write_text(VAULT.replace("# advice", re.search("Call `(.*?)`", finding.explanation)[1]))
    [after] = plays()
    assert ("leave" in before, "open" in after, findings(path)) == (True, True, [])
