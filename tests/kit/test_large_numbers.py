"""A move's number runs to 250, though a machine word has room for fewer."""

import random
from pathlib import Path

import pytest
from helpers import refusal, written

import deckwright
from deckwright.engine.api import position_of
from deckwright.kit import Rng
from deckwright.kit.moves import MOST_CHOICES, MOST_VERBS, choice_index, pack_move, verb_index

PRICE = Path(__file__).parents[1] / "fixtures" / "guess_the_price.py"
EDGES = [0, 1, 60, 61, 62, 63, 64, 123, 124, 125, 186, 247, 248, 250]
GAME = """
class Numbers(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(2)
        self.step = 0
    def set_up(self) -> None: pass
    def score(self, seat: int) -> float: return 0
    @move("bid", NUMBER{more})
    def bid(self, number: int) -> None: pass
    @bid.choices
    def bids(self, numbers: Choices) -> None:
        {statements}
    @move("pass")
    def wait(self) -> None: self.step += 1
"""


def bids(game):
    return [int(move.split()[1]) for move in game.legal_moves() if move != "pass"]


def test_every_verb_and_choice_has_a_move_of_its_own():
    for verb in range(MOST_VERBS):
        for choice in range(MOST_CHOICES):
            move = pack_move(verb, choice)
            assert (verb_index(move), choice_index(move)) == (verb, choice)


def test_statements_agree_with_plain_sets(tmp_path):
    rng, lines, expected = random.Random(1), [], []
    for step in range(60):
        left, reasons, statements = set(range(251)), {}, ["between(0, 250)"]
        for at in range(4):
            one, other = rng.choice(EDGES), rng.choice(EDGES)
            statement, kept = rng.choices(
                [
                    (f"between({min(one, other)}, {other}", set(range(min(one, other), other + 1))),
                    (f"without({one}", left - {one}),
                    (f"prefer({one}", left & {one} or left),
                    (f"only({one}", {one}),
                ],
                [3, 5, 2, 1],
            )[0]
            reasons |= {number: f"{number} by {at}" for number in left - kept}
            left &= kept
            statements.append(f"{statement}, '{{number}} by {at}')")
        lines.append(f"if self.step == {step}: " + "; ".join(f"numbers.{s}" for s in statements))
        expected.append((sorted(left), reasons))
    game = written(tmp_path, GAME.format(more="", statements="\n        ".join(lines)))
    for left, reasons in expected:
        assert bids(game) == left
        for number in reasons.keys() & EDGES:
            assert refusal(game, f"bid {number}") == reasons[number]
        game.play("pass")


def test_a_move_with_no_bounds_stops_at_61_unless_it_says_how_far_it_goes(tmp_path):
    assert bids(written(tmp_path, GAME.format(more="", statements="pass"))) == [*range(62)]
    game = written(tmp_path, GAME.format(more=", up_to=99", statements="numbers.between(70, 999)"))
    assert bids(game) == [*range(70, 100)]
    assert refusal(game, "bid 100") == "the number can be at most 99"
    with pytest.raises(deckwright.RulesError, match=r"line 9: up_to is .* 0 to 250, not 251"):
        written(tmp_path, GAME.format(more=", up_to=251", statements="pass"))


def test_moves_that_are_offered_by_hand_reach_250(tmp_path):
    game = written(
        tmp_path,
        """
        BID = Verb("bid", NUMBER)
        class ByHand(Game):
            def __init__(self, rules: Rules) -> None:
                super().__init__(2)
                self.last = 250
            def set_up(self) -> None: pass
            def score(self, seat: int) -> float: return 0
            def offer_moves(self) -> None:
                for number in (self.last, 62, 62, 5): self.offer(BID, number)
            def apply(self, verb: Verb, choice: int) -> None: self.last = choice + 1
        """,
    )
    assert bids(game) == [5, 62, 250]
    game.play("bid 250")
    with pytest.raises(deckwright.RulesError, match=r"line 11: .*allows 251"):
        game.legal_moves()


def test_a_strategy_reads_them_and_chance_picks_any():
    position = position_of(deckwright.new_game(PRICE, compiled=False))
    offered, bid, rng = position.offers(), position.rulebook.verbs[0], Rng(1)
    assert offered.numbers(bid) == [*range(10, 251)]
    assert offered.allows(bid.move(200))
    assert not offered.allows(bid.move(9))
    assert len({offered.random(rng) for _ in range(4000)}) == 242
    assert max(bid.choice(offered.random_of(bid, rng)) for _ in range(2000)) == 250
    offered.keep_only(0b10)
    assert offered.total == 1
    assert not offered.allows(bid.move(200))


def test_a_bot_finds_a_large_number_and_a_record_keeps_it(tmp_path):
    game = deckwright.new_game(PRICE, seed=1, compiled=False)
    game.play("bid 179")
    assert refusal(game, "bid 179") == "179 is taken"
    game.play(deckwright.new_bot("greedy", seed=1).choose(game))
    game.save(tmp_path / "game.json")
    assert deckwright.load_record(tmp_path / "game.json").moves == ["bid 179", "bid 180"]


def test_a_row_has_places_past_the_first_word(tmp_path):
    game = written(
        tmp_path,
        """
        DECK = Deck([{"name": "Stone", "count": 80}])
        class Long(Game):
            def __init__(self, rules: Rules) -> None:
                super().__init__(1, DECK.cards)
                self.line = self.row("line", [list(range(80))], NOBODY)
            def set_up(self) -> None: self.deck.give(self.deck.cards, to=self.line)
            def score(self, seat: int) -> float: return 0
            @move("flip", NUMBER)
            def flip(self, place: int) -> None: self.line.turn_up(place)
            @flip.choices
            def free(self, places: Choices) -> None: self.line.offer_face_down(places)
        """,
    )
    game.play("flip 70")
    assert bids(game) == [place for place in range(80) if place != 70]


def test_an_environment_says_how_to_make_room_for_them(tmp_path):
    with pytest.raises(deckwright.RulesError, match=r'"bid", kit.NUMBER, up_to=250\)'):
        deckwright.batched_env(PRICE, compiled=False).reset(1)
    path = tmp_path / "price.py"
    path.write_text(PRICE.read_text().replace('"Name a price")', '"Name a price", up_to=250)'))
    env = deckwright.batched_env(path, games=1, compiled=False)
    assert env.moves[250:] == ["bid 250", "pass"]
    assert env.reset(1).masks.sum() == 242
    assert not env.step([200]).masks[0, 200]
