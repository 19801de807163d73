"""A move's choices, effect and words, declared in one place."""

import pytest
from helpers import DECK, play, refusal, written

import deckwright

GAME = """
class Auction(Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.hands = self.zone_each("hand")
        self.stage, self.high = "bidding", 2
    def set_up(self): self.deck.deal(2, self.hands)
    def score(self, seat): return 0

    @move("bid", NUMBER, "Bid", stage="bidding", not_now="the bidding is over")
    def bid(self, number): self.high, self.stage = number, "naming"
    @bid.choices
    def bids(self, numbers):
        numbers.between(self.high + 1, 5, f"{{number}} does not beat {self.high}, or is over 5")
        numbers.without(4, f"{self.reason_that_takes_work()} is unlucky")
        numbers.prompt(f"Beat {self.high}.")
    def reason_that_takes_work(self):
        WORK.append(1)
        return "four"

    @move("name", SEAT, "Name a partner", stage="naming")
    def name(self, seat): self.stage = "calling"
    @name.choices
    def others(self, seats):
        seats.without(self.turn, "{seat} is you")
        seats.reminder("first name a partner")

    @move("call", SUIT, "Call a suit", stage=("calling", "bidding"))
    def call(self, suit): self.end()
    @call.choices
    def held(self, suits): suits.only(self.hands[self.turn].cards, "you hold no {suit}")

    @move("pass", help="Bid no more", stage="bidding")
    def drop_out(self): self.turn = self.left_of(self.turn)
    @move("pass", help="Call nothing", stage="calling")
    def give_up(self): self.end("thrown-in")
WORK = []
"""


@pytest.fixture
def game(tmp_path):
    return written(tmp_path, GAME, deck=DECK, seats=["Ada", "Bo", "Cy"])


def test_each_stage_offers_its_own_moves(game):
    assert game.legal_moves() == ["bid 3", "bid 5", "call C", "pass"]
    assert play(game, "bid 3").legal_moves() == ["name 1", "name 2"]
    assert play(game, "name Bo").legal_moves() == ["call C", "pass"]


def test_one_name_has_another_effect_in_each_stage(game):
    assert play(game, "pass").to_move == 1
    assert play(game, "bid 3", "name Ada", "pass").result().outcome == "thrown-in"


def test_the_statement_that_rules_a_choice_out_gives_the_reason(game):
    assert refusal(game, "bid 2") == "2 does not beat 2, or is over 5"
    assert refusal(game, "bid 4") == "four is unlucky"
    assert refusal(game, "call hearts") == "you hold no hearts"
    assert refusal(play(game, "bid 3"), "name Ada") == "Ada is you"


def test_a_refusal_names_players_and_never_numbers_them_from_0(game):
    play(game, "bid 3")
    assert refusal(game, "name 7").startswith("there is no such seat; the players are Ada, Bo")
    assert refusal(game, "name 1 bid").startswith("the play is complete after name Bo,")


def test_a_move_of_another_stage_gets_the_reminder_or_its_own_words_or_the_legal_moves(game):
    assert refusal(game, "name Bo").startswith("name Bo is not legal now; you can play bid 3")
    assert refusal(play(game, "bid 3"), "bid 5") == "first name a partner"
    assert refusal(play(game, "name Bo"), "bid 5") == "the bidding is over"


def test_the_prompt_is_the_stages_own_or_else_its_moves_help(game):
    assert game.view(0)["prompt"] == "Beat 2."
    assert play(game, "bid 3", "name Bo").view(0)["prompt"] == "Call a suit, or call nothing."


def test_a_reason_is_only_worded_when_it_is_given(game):
    work = type(game._position.state).bid.__globals__["WORK"]
    refusal(game, "bid 2")
    assert work == []
    refusal(game, "bid 4")
    assert work == [1]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (
            'stage="calling")',
            'stage="bidding")',
            "two moves are both called pass in the same stage",
        ),
        ('"pass", help="Call', '"pass", CARD, help="Call', "must all take the same kind"),
        ('"pass", help="Call nothing"', '"pass", "Call nothing"', "give its description as help="),
        ('@move("bid", NUMBER,', "@move(NUMBER,", "line 11: a move starts with its name"),
        ("def bids(", "def bid(", "need a method name of their own"),
        ('self.stage, self.high = "bidding", 2', "self.high = 2", "must set self.stage"),
        ("WORK = []", 'BID = verb_of(Auction, "bids")', "did you mean bid"),
    ],
)
def test_a_slip_in_a_declaration_is_named(tmp_path, old, new, complaint):
    assert GAME.count(old) == 1
    with pytest.raises(deckwright.RulesError, match=complaint):
        written(tmp_path, GAME.replace(old, new))
