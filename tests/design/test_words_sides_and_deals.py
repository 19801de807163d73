"""`check` on what players read, on partners, on matches, and on games written the longer way."""

import pytest
from design.small_games import A_MATCH, findings, small_game
from helpers import FIXTURES

import deckwright
from deckwright.check.findings import Kind
from deckwright.check.proofreader import proofread
from deckwright.engine.loading.loader import load

DEAL = "self.deck.deal(6, to=self.hands)"
OWN = "choices.only(hand.cards)"
SIDES = "def side_of(self, seat): return seat % 2"
TEXT, VARIABLE, PARTNERS = Kind.SECRET_IN_TEXT, Kind.SECRET_IN_VARIABLE, Kind.PARTNERS_DIFFER


def saying(*arguments):
    return {"on_pass": f"self.announce({', '.join(arguments)})"}


BROKEN = {
    "a card": (TEXT, "Next comes", saying("'Next comes {cards}.'", "cards=self.deck.top")),
    "a rank": (TEXT, "in the log", saying("'It has {rank}.'", "cards=first(hand.cards)")),
    "a suit": (TEXT, "in the log", saying("'It has {suit}.'", "cards=self.deck.bottom")),
    "a number": (TEXT, "hearts", saying("'{number} hearts'", "number=count(hand.cards & HEARTS)")),
    "a card spelt out": (
        TEXT,
        "Drew the",
        saying("f'Drew {card_name(self.deck.draw(to=hand))}.'"),
    ),
    "a line that is only sometimes said": (
        TEXT,
        "nothing",
        {"on_pass": "if hand.cards & ACES: self.announce('An ace is about.')"},
    ),
    "a card that one seat peeked at": (
        TEXT,
        "Saw the",
        {
            "on_pass": "self.deck.peek(self.turn, self.deck.top)\n"
            "self.announce(f'Saw {card_name(self.deck.top)}.')"
        },
    ),
    "a slip in a later deal": (
        TEXT,
        "Last lies",
        A_MATCH
        | {
            "set_up": f"{DEAL}\nif self.deals.number == 2:\n"
            "    self.announce('Last lies {cards}.', cards=self.deck.bottom)"
        },
    ),
    "a prompt": (
        TEXT,
        "prompt is",
        {"choices": f"{OWN}\nchoices.prompt(f'Beat {{cards_text(other.cards)}}.')"},
    ),
    "a reason": (
        TEXT,
        "The reason against",
        {"choices": f"choices.without(self.deck.cards, '{{card}} is in the deck')\n{OWN}"},
    ),
    "a reason the longer way": (
        TEXT,
        "The reason against",
        {"more": "def why_not(self, verb, choice): return suit_name(self.deck.top)"},
    ),
    "a secret trump": (
        VARIABLE,
        "self.trick.trumps differs",
        {
            "init": "self.trick = Trick(self)",
            "set_up": f"{DEAL}\nself.trick.set_trumps(suits_of(self.deck.top))",
        },
    ),
    "a counter that is not shown": (
        VARIABLE,
        "the counter hearts differs",
        {
            "init": "self.hearts = self.per_seat('hearts', shown=False)",
            "on_pass": "self.hearts[self.turn] = count(hand.cards & HEARTS)",
        },
    ),
    "a hand that only the others see": (
        Kind.HIDDEN_CARDS_DECIDE_MOVES,
        "gives them away",
        {"init": "self.hands = self.zone_each('brow', OTHERS)"},
    ),
    "a peek that can be taken back": (
        Kind.EARLY_REVEAL,
        "shows seat",
        {
            "more": "@kit.move('look')\ndef look(self):\n    self.suit = SPADES\n"
            "    self.deck.peek(self.turn, self.deck.top)\n    self.continue_play()\n"
            "@look.choices\ndef once(self, look): look.require(self.suit == HEARTS)"
        },
    ),
    "a partner who wins alone": (
        PARTNERS,
        "only seat 3 wins",
        {"score": "0", "more": f"{SIDES}\ndef wins(self, seat): return seat == 2"},
    ),
    "partners apart between deals": (
        PARTNERS,
        "after deal 1",
        A_MATCH | {"score": "seat * (self.deals.number == 1)", "more": SIDES},
    ),
    "a match that goes on past its finish": (
        Kind.WRONG_FINISH,
        "goes on after deal 3",
        {
            "init": "self.deals = Deals(self, target=2)",
            "score": "seat",
            "ending": "self.end() if self.deals.number == 5 else self.deals.deal_again()",
        },
    ),
    "an infinite standing": (
        Kind.NOT_FINITE,
        "score(0) is inf",
        A_MATCH | {"score": "1e999 if self.deals.number == 2 else 0"},
    ),
}

SOUND = {
    "a match that plays on while it is tied": {
        "init": "self.deals = Deals(self, length=1)",
        "score": "0",
        "ending": "self.end() if self.deals.number == 5 else self.deals.deal_again()",
    },
    "a drawn card, which the kit hides": saying("'Got {rank}.'", "cards=self.deck.draw(to=hand)"),
    "an answer given aloud": saying("'Hearts.' if hand.shows_any(HEARTS) else 'None.'"),
    "a card named just before it is shown": {
        "on_pass": "self.announce(card_name(self.deck.top))\nself.deck.draw(to=self.pile)"
    },
    "a prompt about one's own hand": {"choices": f"{OWN}\nchoices.prompt(cards_text(hand.cards))"},
    "a prompt about a partner's open hand": {
        "seats": 4,
        "init": "self.hands = self.zone_each('rack', SIDE)",
        "choices": f"{OWN}\nchoices.prompt(cards_text(self.hands[self.turn - 2].cards))",
        "score": "self.hands[seat].size + self.hands[seat - 2].size",
        "more": SIDES,
    },
    "hands counted when each deal is over": {
        "init": A_MATCH["init"] + "\nself.aces = 0",
        "ending": "self.aces += count(self.hands[0].cards & ACES)\n"
        "self.announce('{cards} were left.', cards=self.hands[0].cards)\n" + A_MATCH["ending"],
    },
    "deals thrown in until somebody plays": {
        "init": A_MATCH["init"],
        "ending": "self.end() if self.pile.size else self.deals.deal_again()",
    },
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_slip_is_found(fault, tmp_path):
    kind, words, parts = BROKEN[fault]
    found = findings(small_game(tmp_path, **parts))
    assert {finding.kind for finding in found} == {kind}
    assert words in found[0].explanation
    assert deckwright.load_record(found[0].record, compiled=False).moves == found[0].record["moves"]


@pytest.mark.parametrize("rule", SOUND)
def test_a_sound_game_that_comes_close_passes(rule, tmp_path):
    assert findings(small_game(tmp_path, **SOUND[rule]), games=12) == []


def test_a_game_that_defines_offer_moves_and_apply_is_checked_too(tmp_path):
    golf = FIXTURES / "golf.py"
    assert findings(golf) == []
    (tmp_path / "golf.py").write_text(golf.read_text().replace("self.offer(DRAW)", "pass"))
    [finding] = findings(tmp_path / "golf.py")
    assert finding.explanation.endswith("offer_moves offers it nothing.")


def test_a_long_match_is_mostly_sampled_and_a_fault_at_its_end_is_still_found(tmp_path):
    ending = "1 // 0 if self.deals.number == 60 else self.deals.deal_again()"
    path = small_game(tmp_path, **A_MATCH | {"ending": ending})
    report = proofread(load(path, compiled=False), {}, games=4, seed=1)
    assert [len(finding.moves) for finding in report.findings] == [360]
    assert report.steps < 2 * 360


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"ending": "raise SystemExit"}, r"line \d+: exit\(\) would stop"),
        ({"score": "float('nan')"}, "a score must be finite"),
    ],
)
def test_an_exit_or_a_score_that_is_no_number_is_a_fault_that_changes_nothing(
    parts, message, tmp_path
):
    game = deckwright.new_game(small_game(tmp_path, **parts), compiled=False)
    for _ in range(5):
        game.play("pass")
    before = game.view(2)
    with pytest.raises(deckwright.RulesError, match=message):
        game.play("pass")
    assert game.view(2) == before
