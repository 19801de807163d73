"""Moves that the seats choose together: their order, their effects and their limits."""

import pytest
from helpers import DECK, FIXTURES, all_views, hand, play, play_at_random, refusal, written

import deckwright
from deckwright.engine.loading.loader import compiling_is_wanted
from deckwright.engine.play.together import asking, still_choosing
from deckwright.environments.environment import Environment

EVERY_CHOICE = FIXTURES / "every_choice.py"

GAME = """
class Fair(Game):
    def __init__(self, rules):
        super().__init__(seats=3)
        self.hands = self.zone_each("hand")
        self.kept = self.zone_each("kept")
        self.market = self.zone("market", EVERYONE)
        self.chips = self.per_seat("chips")
        self.stage, self.calls = "bidding", []
    def set_up(self):
        self.deck.deal(2, self.hands)
        self.deck.deal(2, [self.market])
        self.chips.fill(3)
    def score(self, seat): return self.chips[seat]

    @move("bid", NUMBER, "Bid", stage="bidding", together=True)
    def bid(self, number):
        self.calls.append((self.turn, number))
        self.chips[self.turn] -= number
        # effect
    @bid.choices
    def affordable(self, numbers):
        numbers.between(1, self.chips[self.turn], "you do not have {number}")
    @move("keep", CARD, "Keep", stage="bidding", together=True)
    def keep(self, card):
        self.calls.append((self.turn, "keep"))
        self.hands[self.turn].give(card, self.kept[self.turn])
    @keep.choices
    def held(self, cards):
        cards.only(self.hands[self.turn].cards)
        cards.require(self.chips[self.turn])
    @bid.afterwards
    def settle(self):
        self.calls.append((self.turn, "afterwards"))
        if not any(self.chips):
            self.stage = "resting"
        # afterwards

    @move("rest", stage="resting")
    def rest(self): self.end()
"""
TAKE = """
    @move("take", CARD, stage="bidding", together=True)
    def take(self, card): self.market.give(card, self.kept[self.turn])
    @take.choices
    def for_sale(self, cards): cards.only(self.market.cards)
"""


def fair(folder, *edits, more=""):
    text = GAME + more
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return written(folder, text, deck=DECK, seats=["Ada", "Bo", "Cy"])


def calls(game):
    return game._position.state.calls


def log(game, seat):
    return [(line["seat"], line["text"]) for line in game.view(seat)["log"] if line["play"]]


def line_of(text, game=GAME):
    return 2 + game[: game.index(text)].count("\n")


def test_effects_wait_for_the_last_seat_and_then_run_in_order(tmp_path):
    game = play(fair(tmp_path), "bid 2", "keep 2C")
    assert (game.to_move, calls(game)) == (2, [])
    assert game.view(2)["counters"]["chips"] == [3, 3, 3]
    game.play("bid 1")
    assert calls(game) == [(0, 2), (1, "keep"), (2, 1), (0, "afterwards")]
    assert (game.to_move, game.moves) == (0, ["bid 2", "keep 2C", "bid 1"])
    assert refusal(game, "bid 2") == "you do not have 2"


def test_afterwards_runs_even_if_nobody_chose_its_move(tmp_path):
    game = play(fair(tmp_path), "keep AC", "keep 2C", "keep 3C")
    assert calls(game)[3:] == [(0, "afterwards")]


def test_a_method_that_follows_two_moves_runs_once(tmp_path):
    game = fair(tmp_path, "@bid.afterwards", "@bid.afterwards\n    @keep.afterwards")
    assert calls(play(game, "bid 1", "keep 2C", "bid 1"))[3:] == [(0, "afterwards")]


def test_a_seat_with_no_choice_is_left_out(tmp_path):
    game = play(fair(tmp_path), "bid 3", "bid 1", "bid 1")
    assert game.to_move == 1
    assert game.view(0)["together"] == {"choosing": [1, 2], "chosen": [], "choice": None}
    play(game, "bid 2", "bid 2")
    assert calls(game)[4:] == [(1, 2), (2, 2), (0, "afterwards")]
    assert game.legal_moves() == ["rest"]
    assert "together" not in game.view(0)


def test_if_nobody_has_a_choice_afterwards_runs_at_once(tmp_path):
    game = fair(tmp_path, "fill(3)", "fill(0)")
    assert (calls(game), game.legal_moves()) == ([(0, "afterwards")], ["rest"])


@pytest.mark.parametrize("edit", [("@bid.afterwards", ""), ('self.stage = "resting"', "pass")])
def test_a_round_in_which_nobody_ever_has_a_choice_is_a_fault(tmp_path, edit):
    with pytest.raises(deckwright.RulesError, match="no seat has a legal move where all choose"):
        fair(tmp_path, "fill(3)", "fill(0)", *edit)


def test_the_turn_is_put_back_unless_afterwards_changes_it(tmp_path):
    edits = "fill(3)", "fill(3); self.turn = 1", "# effect", "self.turn = 2"
    game = fair(tmp_path, *edits)
    assert game.to_move == 0
    assert play(game, "bid 3", "bid 3", "bid 3").to_move == 1
    game = fair(tmp_path, *edits, "# afterwards", "self.turn = self.left_of(self.turn)")
    assert play(game, "bid 3", "bid 3", "bid 3").to_move == 2


def test_an_ordinary_move_can_lead_to_a_round(tmp_path):
    again = 'def rest(self): self.stage, self.turn = "bidding", 2; self.chips.fill(1)'
    game = play(fair(tmp_path, "def rest(self): self.end()", again), *["bid 3"] * 3, "rest")
    assert game.to_move == 0
    assert play(game, *["bid 1"] * 3).to_move == 2


@pytest.mark.parametrize("effect", ["self.end()", 'self.stage = "resting"'])
def test_an_effect_cannot_rob_a_later_seat_of_its_move(tmp_path, effect):
    game = play(fair(tmp_path, "# effect", effect), "bid 1", "bid 2", "keep 3C")
    assert calls(game) == [(0, 1), (1, 2), (2, "keep"), (0, "afterwards")]
    assert game.legal_moves() == ([] if "end" in effect else ["rest"])


def test_a_match_deals_again_afterwards(tmp_path):
    match = "self.stage, self.calls =", "self.deals = Deals(self); self.stage, self.calls ="
    game = fair(tmp_path, *match, "# afterwards", "self.deals.deal_again()")
    play(game, "bid 1", "bid 2", "bid 3")
    assert (game.view(0)["deal"]["number"], game.to_move) == (2, 0)
    assert [e["scores"] for e in game.view(0)["events"] if e["kind"] == "deal"] == [[2, 1, 0]]
    game = fair(
        tmp_path, *match, "# afterwards", "self.deals.deal_again()", "# effect", "self.end()"
    )
    assert play(game, "bid 1", "bid 2", "bid 3").result().scores == [2, 1, 0]


@pytest.mark.parametrize(
    ("effect", "reason"),
    [("self.deals.deal_again()", "in its afterwards method"), ("self.continue_play()", "one step")],
)
def test_what_an_effect_may_not_do_is_refused_with_its_line(tmp_path, effect, reason):
    match = "self.stage, self.calls =", "self.deals = Deals(self); self.stage, self.calls ="
    game = play(fair(tmp_path, *match, "# effect", effect), "bid 1", "bid 1")
    with pytest.raises(deckwright.RulesError, match=f"line {line_of('# effect')}: .*{reason}"):
        game.play("bid 1")
    assert game.moves == ["bid 1", "bid 1"]


def test_two_seats_that_take_one_card_are_named_as_the_cause(tmp_path):
    game = play(fair(tmp_path, more=TAKE), "take 7C", "take 7C")
    line = line_of("def take", GAME + TAKE)
    with pytest.raises(deckwright.RulesError, match=f"line {line}: .*chose the same card"):
        game.play("bid 1")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (
            ('"Keep", stage="bidding", together=True', '"Keep", stage="bidding"'),
            f"bid on line {line_of('NUMBER')} has together=True, and keep on line",
        ),
        (('"rest", stage="resting"', '"rest"'), "give each a stage= of its own"),
        (("def settle(self)", "def settle(self, seat)"), "line .*takes only self"),
        (("def settle(self)", "def bid(self)"), "line .*a method name of its own"),
        (("self.end()", "self.end()\n    @rest.afterwards\n    def f(self): pass"), "rest lacks"),
    ],
)
def test_unsound_declarations_are_refused(tmp_path, edit, message):
    with pytest.raises(deckwright.RulesError, match=message):
        fair(tmp_path, *edit)


def test_a_subclass_may_replace_an_effect_and_what_follows(tmp_path):
    more = """
class Quick(_Fair):
    def bid(self, number): self.chips[self.turn] += number
    def settle(self): self.end()
"""
    game = play(fair(tmp_path, "class Fair", "class _Fair", more=more), "bid 1", "bid 2", "bid 3")
    assert game.result().scores == [4, 5, 6]


def test_a_chooser_sees_its_own_choice_and_the_others_only_that_it_has_chosen(tmp_path):
    game = play(fair(tmp_path), "bid 2")
    assert game.view(0)["together"] == {"choosing": [1, 2], "chosen": [0], "choice": "bid 2"}
    assert game.view(0)["events"][-1] == {"play": 1, "kind": "choose", "seat": 0, "move": "bid 2"}
    for other in (1, None):
        assert game.view(other)["together"]["choice"] is None
        assert game.view(other)["events"][-1]["move"] is None


def test_afterwards_a_number_is_public_and_a_hidden_card_stays_hidden(tmp_path):
    game = fair(tmp_path, "# afterwards", 'self.announce("Sold.")')
    play(game, "bid 2", "keep 2C", "bid 1")
    assert log(game, 0) == [
        (0, "Ada: bid 2."),
        (1, "Bo: keep a card."),
        (2, "Cy: bid 1."),
        (None, "Sold."),
    ]
    assert log(game, 1)[1] == (1, "Bo: keep 2♣.")
    assert "2C" not in [event.get("card") for event in game.view(0)["events"]]


def test_a_game_saved_in_a_round_goes_on_from_there(tmp_path):
    game = play(fair(tmp_path), "bid 2", "keep 2C")
    for twin in (deckwright.load_record(game.record(), compiled=False), game.copy()):
        assert twin.view(1) == game.view(1)
        assert calls(play(twin, "bid 1"))[:3] == [(0, 2), (1, "keep"), (2, 1)]
    assert calls(game) == []


def test_any_seat_can_be_asked_first_and_that_settles_nothing(tmp_path):
    game = fair(tmp_path)
    assert still_choosing(game._position) == [0, 1, 2]
    last = deckwright.Game(asking(game._position, 2), game.seats)
    assert last.legal_moves() == ["bid 1", "bid 2", "bid 3", "keep 3C", "keep 6C"]
    chosen = [deckwright.new_bot("search:30", seed).choose(last) for seed in range(4)]
    assert calls(play(last, "bid 3")) == []
    assert last.view(2)["together"]["choice"] == "bid 3"
    play(game, "bid 1", "bid 2")
    assert still_choosing(game._position) == [2]
    assert chosen == [deckwright.new_bot("search:30", seed).choose(game) for seed in range(4)]


@pytest.mark.parametrize("passed", [0, 1, 2])
def test_hearts_passes_in_any_order(passed):
    game = deckwright.new_game("hearts", seed=1, compiled=False)
    for _ in range(3 * passed):
        game.play(game.legal_moves()[0])
    assert still_choosing(game._position) == [0, 1, 2, 3][passed:]
    last = deckwright.Game(asking(game._position, 3), game.seats)
    held, steps = hand(last, 3), deckwright.new_bot("expert:8", 1).choose_play(last)
    assert hand(play(last, *steps), 3) == held - {step.split()[1] for step in steps}
    while game.to_move != 3:
        game.play(game.legal_moves()[0])
    assert still_choosing(play(game, *steps)._position) == []


MARKET = """
DECK = Deck([{"name": "Owl", "count": 2}, {"name": "Fox", "count": 1}])
class Market(Game):
    def __init__(self, rules):
        super().__init__(seats=2, cards=DECK.cards)
        self.market, self.piles = self.zone("market", EVERYONE), self.zone_each("pile", EVERYONE)
    def set_up(self): self.deck.deal(3, [self.market])
    def score(self, seat): return self.piles[seat].size
    @move("take", CARD, together=True)
    def take(self, card): self.market.give(card, self.piles[self.turn])
    @take.choices
    def for_sale(self, cards): cards.only(self.market.cards)
    @take.afterwards
    def close(self): self.end()
"""


def test_two_seats_that_take_one_kind_of_card_get_a_copy_each(tmp_path):
    assert play(written(tmp_path, MARKET), "take Owl", "take Owl").result().scores == [1, 1]


def test_an_observation_has_a_seats_own_choice_and_the_state_has_them_all(tmp_path):
    environment = Environment(play(fair(tmp_path), "bid 2", "keep 2C"), "win", None)
    own = [
        environment.observe(f"player_{seat}")["observation"][environment.layout["chosen"]].sum()
        for seat in range(3)
    ]
    assert own == [1, 1, 0]
    assert environment.state()[environment.state_layout["chosen"]].sum() == 2


@pytest.mark.skipif(not compiling_is_wanted(), reason="compiling is turned off")
def test_a_compiled_game_plays_its_rounds_as_the_interpreter_does():
    for seed in range(5):
        ours, plain = (
            play_at_random(deckwright.new_game(EVERY_CHOICE, seed=seed, compiled=compiled), seed)
            for compiled in (True, False)
        )
        assert ours.compiled
        assert all_views(ours) == all_views(plain)
