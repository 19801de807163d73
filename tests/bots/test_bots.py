import pickle

import pytest
from helpers import play, stack_deck

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import BotName, hurried

OWN_BOTS = """
class First:
    def choose(self, view):
        return view["legal_moves"][0]

class Dicey:
    def choose(self, view, rng):
        return rng.choice(view["legal_moves"]).lower()

class Wrong:
    def choose(self, view):
        return "take JOKER"

class Broken:
    def choose(self, view):
        return view["no such field"]
"""


@pytest.fixture
def own_bots(tmp_path):
    path = tmp_path / "mine.py"
    path.write_bytes(b"\xef\xbb\xbf" + OWN_BOTS.replace("\n", "\r\n").encode())
    return path


def columns(game, bot, games):
    rulebook = load(game)
    rules = rulebook.settle()
    bots = [bot] * rulebook.blank(rules).seats
    return play_batch(Run(rulebook.source, rulebook.compiled, rules, bots, 1), 0, games)


@pytest.mark.parametrize("name", ["search", "expert"])
def test_a_search_takes_ten_points_that_cost_one_cold_card(name):
    deck = stack_deck(["10C 2C 3C 4S 7S", "", "", ""], 5, ("", 8), ("KH AS", 2))
    game = deckwright.new_game("twenty-below", deck=deck)
    assert deckwright.new_bot(name, 1).choose(game) == "take KH"


def test_a_large_crew_that_searches_keeps_its_last_cards_of_a_rank():
    hands = ["AC AD 2C 3C 4C 5C 6C", *(f"7{s} 8{s} 9{s} 10{s} J{s} Q{s} K{s}" for s in "CDHS")]
    deck = stack_deck(hands, 7, ("2D", 1))
    game = play(deckwright.new_game("seven-minutes", {"players": 5}, deck=deck), "plan 3 1")
    assert game.legal_moves() == ["build A", "build 2", "pass"]
    assert deckwright.new_bot("search", 1).choose(game) == "pass"


@pytest.mark.parametrize("name", ["random", "greedy", "search:50", "expert:2000"])
def test_a_bot_repeats_itself_and_survives_pickling(name):
    game, bot = deckwright.new_game("hearts", seed=1), deckwright.new_bot(name, 3)
    assert bot.choose_play(game) == pickle.loads(pickle.dumps(bot)).choose_play(game)
    assert game.moves == []


def test_one_random_bot_does_not_repeat_its_luck_from_deal_to_deal():
    bot = deckwright.new_bot("random", 1)
    games = [deckwright.new_game("hearts", seed=seed) for seed in range(30)]
    assert len({game.legal_moves().index(bot.choose(game)) for game in games}) > 6


@pytest.mark.parametrize("kind", ["random", "greedy", "search"])
def test_a_habit_is_kept_wherever_there_is_a_choice(kind):
    budget = 10 if kind == "search" else None
    never = columns("seven-minutes", BotName(kind, budget, avoids="build"), 20)
    assert never["optional.build"].sum() > never["moves.build"].sum() == 0
    always = columns("twenty-below", BotName(kind, budget, insists="thaw"), 20)
    assert always["optional.thaw"].sum() == always["moves.thaw"].sum() > 0


def test_bots_think_less_only_when_interpreted_and_not_told_how_much():
    interpreted = load("twenty-below", compiled=False)
    assert 0 < hurried(BotName("search"), interpreted).simulations < 1000
    assert hurried(BotName("search", 5000), interpreted) == BotName("search", 5000)
    assert hurried(BotName("search"), load("twenty-below", compiled=True)) == BotName("search")


def test_a_users_own_bot_plays_from_its_view(own_bots):
    game, bot = deckwright.new_game("hearts", seed=1), deckwright.new_bot(f"{own_bots}:First")
    while game.to_move is not None:
        move = bot.choose(game)
        assert move == game.legal_moves()[0]
        game.play(move)


def test_a_users_own_bot_may_take_a_seeded_generator(own_bots):
    game = deckwright.new_game("hearts", seed=1)
    moves = [deckwright.new_bot(f"{own_bots}:Dicey", seed % 8).choose(game) for seed in range(16)]
    assert moves[:8] == moves[8:]
    assert len(set(moves)) > 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (":Wrong", "returned 'take JOKER', which is not in"),
        (":Broken", "mine.py, line 16: KeyError"),
        (":Frist", "did you mean First"),
        ("", "has several bots; name one"),
    ],
)
def test_a_faulty_own_bot_gets_a_clear_error(own_bots, name, message):
    with pytest.raises(deckwright.DeckwrightError, match=message):
        deckwright.new_bot(f"{own_bots}{name}").choose(deckwright.new_game("hearts", seed=1))


def test_a_file_that_is_no_bot_is_not_run(tmp_path):
    (tmp_path / "other.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(deckwright.SetupError, match="is not a bot"):
        deckwright.new_bot(f"{tmp_path / 'other.py'}:Thing")
    assert not (tmp_path / "ran").exists()
