"""Moves, stacked decks, records and the log of a game with its own cards."""

from collections import Counter

import pytest
from helpers import presented

import deckwright
from deckwright.gamefiles.rulebook import forget, interpret
from deckwright.gamefiles.sources import find_game

RULES = """
from deckwright import kit

DECK = kit.Deck("cards.csv")
TASKS = kit.Deck([{"name": "Nest", "count": 2}, {"name": "Hunt"}, {"name": "Sing"}])
POINTS = DECK.values("points")


class Market(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2, cards=DECK.cards)
        self.deals = kit.Deals(self)
        self.tasks = self.stack("tasks", kit.NOBODY, cards=TASKS.cards)
        self.goals = self.zone_each("goal")
        self.market = self.row("market", [[0, 1, 2, 3]], kit.EVERYONE)
        self.kept = self.zone_each("kept", kit.EVERYONE)

    def set_up(self) -> None:
        self.tasks.deal(1, self.goals)
        self.deck.give(self.deck.top_cards(4), self.market)

    @kit.move("keep", kit.CARD)
    def keep(self, card: kit.Card) -> None:
        self.market.give(card, self.kept[self.turn])
        self.announce(f"{card} left {kit.count(~card)} others.")
        self.turn = self.left_of(self.turn)
        if self.deck.size > 3:
            self.deck.shuffle()
            self.deck.draw(self.market)
        elif self.deals.number < 2:
            self.deals.deal_again()
        else:
            self.end()

    @keep.choices
    def offered(self, cards: kit.Choices) -> None:
        cards.only(self.market.cards, "{card} is not for sale")

    def score(self, seat: int) -> float:
        return POINTS.of(self.kept[seat].cards)
"""
ROWS = ["Sea Shell,4,1", "Sea,1,0", "+2,1,2", "2,2,3", '"Stop, Thief!",1,0', "Keep,1,0", "QS,1,5"]
TEXTS = [*["Sea-Shell"] * 4, "Sea", "+2", "2", "2", "Stop,-Thief!", "Keep", "QS"]


@pytest.fixture
def market(tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    save_list(tmp_path, ROWS)
    return tmp_path


def save_list(folder, rows):
    (folder / "cards.csv").write_text("\n".join(["name,count,points", *rows]))


def stacked(folder, *top):
    rest = (Counter(TEXTS) - Counter(top)).elements()
    return deckwright.new_game(folder, deck=[*top, *rest], compiled=False)


def played(folder, seed, compiled=False):
    game = deckwright.new_game(folder, seed=seed, compiled=compiled)
    bot = deckwright.new_bot("random", seed)
    while game.to_move is not None:
        game.play(bot.choose(game))
    return game


def zone(game, seat, name):
    return next(each for each in game.view(seat)["zones"] if each["id"] == name)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("sea-SHELL", "Sea-Shell"),
        ("Sea  shell", "Sea-Shell"),
        ("sea", "Sea"),
        ("+2", "+2"),
        ("2", "2"),
        ("stop, thief!", "Stop,-Thief!"),
        ("keep", "Keep"),
        ("qs", "QS"),
    ],
)
def test_any_name_can_be_typed(market, typed, text):
    game = stacked(market, text)
    game.play(f"Keep {typed}")
    assert game.moves == [f"keep {text}"]


def test_copies_are_one_move_and_a_refusal_uses_the_name(market):
    game = stacked(market, "2", "2", "Sea", "QS")
    assert game.legal_moves() == ["keep Sea", "keep 2", "keep QS"]
    with pytest.raises(deckwright.IllegalMove, match="Sea Shell is not for sale"):
        game.play("keep sea-shell")
    with pytest.raises(deckwright.IllegalMove, match="did you mean Sea-Shell"):
        game.play("keep see shell")


def test_the_log_counts_copies(market):
    game = stacked(market, "Sea-Shell", "QS", "Sea-Shell", "Sea-Shell")
    assert game.view(0)["log"][0]["text"] == "Sea Shell ×3, QS were turned up for the market."


def test_a_stacked_deck_may_order_the_second_deck_too(market):
    deck = ["Sing", *TEXTS, "nest", "Hunt", "Nest"]
    game = deckwright.new_game(market, deck=deck, compiled=False)
    assert [zone(game, seat, f"goal:{seat}")["cards"] for seat in (0, 1)] == [["Sing"], ["Nest"]]
    with pytest.raises(deckwright.SetupError, match="too many of Sea and lacks QS;"):
        deckwright.new_game(market, deck=[*TEXTS[:-1], "Sea"], compiled=False)


def test_each_deal_gathers_the_second_deck_into_its_own_stack(market):
    game = played(market, 1)
    assert game.view(0)["deal"]["number"] == 2
    tasks = zone(game, 0, "tasks")
    assert tasks["size"] == 2
    assert set(TEXTS) & set(zone(game, 0, "deck")["ruled_out"]) == set()
    assert {"Nest", "Hunt", "Sing"} & set(zone(game, 0, "deck")["ruled_out"])


@pytest.mark.parametrize("seed", range(8))
def test_a_record_replays_exactly_although_copies_share_a_text(market, seed):
    game = played(market, seed)
    again = deckwright.load_record(game.record(), compiled=False)
    assert (again.record(), again.view(0)) == (game.record(), game.view(0))


def test_a_record_opens_after_an_edit_to_the_list_unless_its_game_would_differ(market):
    record = played(market, 3).record()
    save_list(market, [*ROWS[::-1], "Unused,0,1"])
    assert deckwright.load_record(record, compiled=False).moves == record["moves"]
    for rows in ([*ROWS, "Extra,1,0"], [row[:-1] + "9" for row in ROWS]):
        save_list(market, rows)
        with pytest.raises(deckwright.RecordError, match="rules have changed"):
            deckwright.load_record(record, compiled=False)


def test_a_users_bot_names_the_cards_of_the_game_that_it_plays(market):
    (market / "bot.py").write_text(
        "from deckwright import kit\n"
        "class Bot:\n"
        "    def choose(self, view): return 'keep ' + kit.card_name(kit.card_named('sea-shell'))\n"
    )
    game = stacked(market, "Sea-Shell", "Sea")
    assert deckwright.new_bot(str(market / "bot.py")).choose(game) == "keep Sea-Shell"


def test_a_compiled_game_plays_and_speaks_as_the_interpreter_does(market):
    compiled = played(market, 5, compiled=True)
    assert compiled.compiled
    assert compiled.view(0) == played(market, 5).view(0)
    assert any(line["text"].endswith(" left 14 others.") for line in compiled.view(0)["log"])


def test_a_version_keeps_its_list_when_the_file_is_saved_again(market):
    source = find_game(market)
    kinds = interpret(source).card_list.kinds
    save_list(market, ["Other,9,1"])
    forget(source)
    assert interpret(source).card_list.kinds == kinds
    assert deckwright.new_game(market, seed=1, compiled=False).legal_moves() == ["keep Other"]


def test_a_display_names_copies_once_with_their_number(market):
    display = 'WANTED = kit.Display("wanted", "Wanted", kit.CARD)\nPOINTS = '
    variable = 'self.wanted = DECK.named("Sea Shell") | DECK.named("Sea")\n        self.kept = '
    rules = RULES.replace("POINTS = ", display).replace("self.kept = ", variable)
    (market / "rules.py").write_text(rules)
    view = presented(stacked(market), 0)
    assert [fact["text"] for fact in view["facts"]] == ["Sea Shell ×4, Sea"]
    assert view["variables"]["wanted"] == TEXTS[:5]
