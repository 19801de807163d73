"""The one view that screens draw, with a look and without."""

import json
import random
import re
import runpy
import shutil
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from helpers import (
    DECK,
    FIXTURES,
    ROOT,
    edited_starter,
    play,
    play_at_random,
    presented,
    random_steps,
    stack_deck,
)

import deckwright
from deckwright.compiler.layout import package_name
from deckwright.engine.loading.loader import load
from deckwright.engine.loading.looks import look_of
from deckwright.engine.present.cover import goal_under, seat_option
from deckwright.engine.present.presenter import Presenter, present
from deckwright.engine.present.shapes import View
from deckwright.gamefiles.sources import PACKAGE, find_game
from deckwright.games import BUILT_IN
from deckwright.kit.journal import REFEREE, SPECTATOR
from deckwright.kit.names import SUIT_WORDS
from deckwright.starter import TEMPLATE


def new_game(game, rules=None, **more):
    return deckwright.new_game(game, rules, compiled=False, **more)


def copied(name, folder, look=True):
    ignored = shutil.ignore_patterns("__pycache__", *([] if look else ["look"]))
    return shutil.copytree(find_game(name).path, folder / "our-own", ignore=ignored)


def with_look(folder, arguments, name="hearts"):
    game = copied(name, folder)
    text = f"from deckwright.kit import *\n\nLOOK = Look({arguments})\n"
    (game / "look" / "__init__.py").write_text(text)
    return game


def roles(view):
    return {zone["name"]: zone["role"] for zone in view["zones"]}


def fits(value, hint):
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        hints = get_type_hints(hint)
        return (
            isinstance(value, dict)
            and hint.__required_keys__ <= value.keys() <= hints.keys()
            and all(fits(value[key], hints[key]) for key in value)
        )
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is list:
        return isinstance(value, list) and all(fits(each, parts[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and all(fits(each, parts[1]) for each in value.values())
    if origin is Literal:
        return value in parts
    return hint is Any or type(value) in {float: (int, float), None: (NoneType,)}.get(hint, (hint,))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_copy_under_another_name_is_shown_the_same_and_fits_the_types(name, tmp_path):
    game, copy = new_game(name, seed=2), new_game(copied(name, tmp_path), seed=2)

    def compare(seat, turned=None):
        view = presented(game, seat, turned)
        assert presented(copy, seat, turned) == view | {"game": "our-own"}
        view.pop("outlook", None)
        assert fits(view, View)
        assert [choice["move"] for choice in view["choices"]] == view["legal_moves"]

    for number, move in enumerate(random_steps(game, 2, most=200)):
        if number % 9 == 0:
            compare(game.to_move)
        copy.play(move)
    for turned in (0, 3, None):
        compare(None, turned)


def test_the_clients_types_are_up_to_date():
    tool = runpy.run_path(ROOT / "tools" / "write_types.py")
    assert tool["TARGET"].read_text() == tool["declarations"](), "run tools/write_types.py"


def test_no_screen_names_a_game_or_one_of_its_stages_or_verbs():
    # Some words of our games are also words of the protocol, of the deck or of the roles.
    ordinary = {"play", "size", "again", "hand", "sets", "played", "pile", "deck", "call", "ask"}
    ordinary |= {"playing", "plan", *SUIT_WORDS}
    words = set(BUILT_IN)
    for name in BUILT_IN:
        rulebook = load(name, compiled=False)
        game = rulebook.blank(rulebook.settle())
        words |= {each.name for each in (*rulebook.verbs, *rulebook.options, *game.kit.zones)}
        stages = [stage for move in rulebook.declared for stage in move.stages]
        words |= {getattr(stage, "value", stage) for stage in stages}
    named = re.compile(f"""["'`]({"|".join(map(re.escape, words - ordinary))})["'`]""")
    files = [
        path
        for part in ("table", "engine/present")
        for path in (PACKAGE / part).rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html")
    ]
    assert len(files) > 50
    assert {
        (path.name, word) for path in files for word in named.findall(path.read_text())
    } == set()


@pytest.mark.parametrize(
    ("name", "rules", "expected"),
    [
        ("hearts", {}, {"hand": "hand", "passing": "spread", "trick": "played", "taken": "kept"}),
        ("go-fish", {}, {"deck": "pile", "hand": "hand", "books": "kept"}),
        ("seven-minutes", {"open-hands": True}, {"hand": "hand", "discards": "spread"}),
        ("twenty-below", {}, {"pile": "kept", "board": "spread", "core": "pile"}),
    ],
)
def test_roles_follow_from_structure_when_there_is_no_look(name, rules, expected, tmp_path):
    view = presented(new_game(copied(name, tmp_path, look=False), rules), 0)
    assert expected.items() <= roles(view).items()


def test_roles_do_not_follow_from_names(tmp_path):
    text = (
        TEMPLATE.read_text()
        .replace('"hand"', '"purse"')
        .replace('"bid", EVERYONE', '"hand", OWNER')
    )
    (tmp_path / "renamed.py").write_text(text)
    found = roles(presented(new_game(tmp_path / "renamed.py"), 0))
    assert (found["purse"], found["hand"]) == ("hand", "spread")


LATE = """
from deckwright import kit

class Late(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.hands = self.zone_each("held", kit.EVERYONE)
        self.fronts = self.zone_each("front", kit.EVERYONE)
        self.points = self.per_seat("points")
        self.bags = self.per_seat("bags")

    def set_up(self): pass
    def score(self, seat): return self.points[seat]

    @kit.move("hit")
    def hit(self): self.deck.draw(to=self.hands[self.turn])

    @kit.move("lay")
    def lay(self):
        self.hands[self.turn].give(kit.first(self.hands[self.turn].cards), self.fronts[self.turn])

    @kit.move("knock")
    def knock(self): raise AssertionError("nobody made this move")
"""


def test_a_view_rests_on_declarations_and_tries_no_move(tmp_path):
    (tmp_path / "late.py").write_text(LATE)
    view = presented(new_game(tmp_path / "late.py"), 0)
    assert roles(view) == {"deck": "pile", "held": "hand", "front": "kept"}
    assert view["decline"] is None
    assert [tally["label"] for tally in view["tallies"]] == ["Bags"]


def test_a_card_that_is_laid_alone_lies_in_the_middle_until_another_joins_it(tmp_path):
    (tmp_path / "late.py").write_text(LATE)
    game = play(new_game(tmp_path / "late.py", deck=DECK), "hit", "hit", "lay")
    assert presented(game, 1)["played"]["cards"] == [{"seat": 0, "card": "AC", "zone": "front:0"}]
    assert presented(play(game, "lay"), 1)["played"] is None


def test_sealed_bids_linger_once_they_are_shown_and_not_before():
    game = play_at_random(new_game(TEMPLATE, seed=1), 1, most=2)
    assert presented(game, 2)["played"] is None
    played = presented(play_at_random(game, 1, most=1), None)["played"]
    assert [each["card"] for each in played["cards"]] == [move[4:] for move in game.moves]
    assert (played["swept"], played["taker"]) == (True, None)


def test_ranks_are_in_the_order_of_the_look_or_else_of_the_trick(tmp_path):
    assert presented(new_game(ROOT / "examples" / "president.py"), 0)["ranks"][-3:] == [*"KA2"]
    assert presented(new_game("go-fish"), 0)["ranks"][0] == "A"
    rules = copied("spades", tmp_path) / "rules.py"
    rules.write_text(rules.read_text().replace("trumps=SPADES", "SPADES, 'A 10 K Q J 9'"))
    assert presented(new_game(rules.parent), 0)["ranks"][-6:] == ["9", *"JQK", "10", "A"]


def first_deal(name):
    game = new_game(name, {"length": "to-100"} if name == "hearts" else None, seed=1)
    for _ in random_steps(game, 1):
        if game._position.state.kit.deals.number > 1:
            break
    (row,) = presented(game, 0)["sheet"]
    return row


def test_a_deals_result_has_its_final_cards_and_what_its_points_were_for():
    golf = first_deal(ROOT / "examples" / "golf.py")
    assert [(zone["id"], len(zone["cards"])) for zone in golf["shown"]] == [
        ("grid:0", 6),
        ("grid:1", 6),
    ]
    assert [int(re.search(r"scored (-?\d+):", line)[1]) for line in golf["account"]] == golf[
        "gains"
    ]
    scopa = first_deal(ROOT / "examples" / "scopa")
    points = re.findall(r"scored (\d) for", " ".join(scopa["account"]))
    assert sum(map(int, points)) == sum(scopa["gains"]) > 0
    president = first_deal(ROOT / "examples" / "president.py")
    first = president["gains"].index(2)
    assert any(
        f"Seat {first + 1} came first, and scored 2" in line for line in president["account"]
    )
    assert sum(zone["size"] for zone in first_deal("hearts")["shown"]) == 14


def test_part_of_the_sheet_is_the_end_of_the_whole():
    game = new_game("spades", seed=1)
    play_at_random(game, 1, most=56)
    since = presented(game, 0)["event_count"]
    play_at_random(game, 1, most=56)
    presenter, names = Presenter(game._position, None, read_only=False), list("ABCD")
    whole = presenter.view(0, names)["sheet"]
    assert len(whole) == 2
    assert presenter.view(0, names, since, whole_sheet=False)["sheet"] == whole[1:]


@pytest.mark.parametrize("name", ["hearts", "spades"])
def test_the_leader_of_a_trick_is_not_told_to_follow_suit(name):
    game = new_game(name, seed=1)
    while not game.legal_moves()[0].startswith("play"):
        game.play(game.legal_moves()[0])
    assert presented(game, game.to_move)["prompt"] == "Lead a card to the trick."
    game.play(game.legal_moves()[0])
    assert "following clubs" in presented(game, game.to_move)["prompt"]


def test_twenty_below_says_truly_whether_there_is_more_to_pass():
    answers = set()
    for seed, rules in enumerate([{}, {"frozen-turns": "full"}, {"captures": "one"}]):
        game = new_game("twenty-below", rules, seed=seed)
        while (seat := game.to_move) is not None:
            more = presented(game, seat)["more_to_pass"]
            assert more == (play(game, "pass").to_move == seat)
            answers.add(more)
    assert answers == {True, False}


@pytest.mark.parametrize("name", ["twenty-below", "seven-minutes", "crazy-eights"])
def test_the_declining_verb_is_found_without_a_look(name, tmp_path):
    game, declines = new_game(copied(name, tmp_path, look=False), seed=4), 0
    for _ in random_steps(game, 4, most=80):
        view = presented(game, game.to_move)
        assert view["decline"] == ("pass" if "pass" in view["legal_moves"] else None)
        assert ("more_to_pass" in view) == bool(view["decline"])
        declines += bool(view["decline"])
    assert declines


def test_a_score_is_known_in_whole_in_part_or_not_at_all():
    deck = stack_deck(["3C 4S 7S 2H KH", "", "", ""], 5, ("", 8), ("7D 9S 10S", 24))
    game = play(new_game("twenty-below", deck=deck), "take 7D 7S")
    assert presented(game, 0)["standing"][0] == {"value": 19, "known": "whole"}
    assert presented(game, 1)["standing"][0] == {"value": 7, "known": "part"}
    assert presented(game, 0)["standing"][1] == {"value": None, "known": "none"}
    game = new_game("twenty-below", {"hand-scores": False}, deck=deck)
    assert presented(game, None)["standing"] == [{"value": 0, "known": "whole"}] * 4


def test_choices_carry_their_words_and_what_stands_for_them():
    deck = stack_deck(["QS QH 2C 3C 4C", "", ""], 5)
    game = new_game("go-fish", deck=deck, seats=["Ada", "Bo", "Cy"])
    queens = presented(game, 0)["choices"][-1]
    assert (queens["move"], queens["label"]) == ("seek Q", "Seek queens")
    assert queens["cards"] == ["QH", "QS"]
    asks = presented(play(game, "seek Q"), 0)["choices"]
    assert [(each["label"], each["seat"]) for each in asks] == [("Ask Bo", 1), ("Ask Cy", 2)]
    assert presented(game, 1)["choices"] == []


def test_a_book_counts_as_one():
    game = new_game("go-fish", deck=stack_deck(["QS QH QC QD 2C", "AC 3C 4C 5C 6C", ""], 5))
    books = next(zone for zone in presented(game, None)["zones"] if zone["id"] == "books:0")
    assert (books["label"], books["count"], books["size"]) == ("Books", 1, 4)


def test_the_last_trick_lingers_with_its_taker():
    game = new_game("hearts", {"passing": "none"}, deck=DECK)
    made = [(game.to_move, move[5:]) for move in random_steps(game, 1, most=4)]
    played = presented(game, None)["played"]
    assert [(each["seat"], each["card"]) for each in played["cards"]] == made
    assert (played["swept"], played["taker"]) == (True, game.to_move)
    played = presented(play_at_random(game, 1, most=1), None)["played"]
    assert (len(played["cards"]), played["swept"]) == (1, False)


def test_a_finale_gives_a_look_nothing_of_the_unturned_cards(tmp_path):
    spy = "lambda s: {'spied': [s.game.matches, s.game.kit.outcome, s.game.landing.cards]}"
    folder = with_look(
        tmp_path, f"finale=Finale('landing', ['matches']), extras={spy}", "seven-minutes"
    )
    game = play_at_random(new_game(folder, deck=DECK), 3)
    landing = next(zone for zone in game.view(0)["zones"] if zone["id"] == "landing")["places"]
    cut = DECK.index(landing[2])
    twin = play(new_game(folder, deck=DECK[:cut] + DECK[cut:][::-1]), *game.moves)
    assert json.dumps(presented(game, 0, turned=2)) == json.dumps(presented(twin, 0, turned=2))
    assert presented(game, 0, turned=3) != presented(twin, 0, turned=3)
    assert presented(game, 0, turned=6)["verdict"] == ""
    assert presented(game, 0, turned=7)["verdict"] in ("Everyone wins", "Nobody wins")


def test_the_goal_follows_the_rules():
    rulebook = load("seven-minutes", compiled=False)
    assert goal_under(rulebook, rulebook.settle()).endswith("at most one match, or all seven.")
    assert goal_under(rulebook, rulebook.settle({"life-on-mars": False})).endswith("one match.")
    assert "rank is built" in goal_under(rulebook, rulebook.settle({"landing": "sets"}))


def test_the_option_for_the_number_of_seats_is_found_by_what_it_does(tmp_path):
    game = edited_starter(tmp_path, ('Number("players"', 'Number("bidders"'))
    assert seat_option(load(game, compiled=False)) == ("bidders", {2: 2, 3: 3, 4: 4, 5: 5})
    assert seat_option(load("twenty-below", compiled=False)) is None


def test_editing_a_look_changes_neither_the_build_nor_a_record(tmp_path):
    folder = copied("hearts", tmp_path)
    build, record = package_name(find_game(folder)), play_at_random(new_game(folder), 1).record()
    (folder / "look" / "__init__.py").write_text("from deckwright import kit\nLOOK = kit.Look()\n")
    assert package_name(find_game(folder)) == build
    assert deckwright.load_record(record, compiled=False).record() == record


def test_a_game_in_one_file_declares_its_look_at_the_top_level(tmp_path):
    look = (
        'LOOK = Look(goal="Go low.", places={"swap": "grid"}, buttons={"swap": "Into {} it goes"})'
    )
    text = (FIXTURES / "golf.py").read_text() + f"\nfrom deckwright.kit import Look\n{look}\n"
    (tmp_path / "golf.py").write_text(text)
    view = presented(play(new_game(tmp_path / "golf.py"), "draw"), 0)
    assert (view["goal"], view["choices"][0]["label"]) == ("Go low.", "Into 0 it goes")
    assert view["choices"][0]["place"] == {"zone": "grid:0", "number": 0}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("roles={'trik': 'played'}", "no zone 'trik'; did you mean trick?"),
        ("roles={'trick': 'plaid'}", "no role 'plaid'; did you mean played?"),
        ("roles=['trick']", "roles are a dictionary"),
        ("labels={'takn': 'Won'}", "no zone or counter 'takn'; did you mean taken?"),
        ("buttons={'plai': 'Go'}", "no verb 'plai'; did you mean play?"),
        ("decline='play'", "no verb without a choice 'play'"),
        ("finale=Finale('taken', ['nothing'])", "no variable or counter 'nothing'"),
        ("ranks='A K X'", "no rank 'X'"),
        ("poster=['1Z']", "no card '1Z'"),
        ("goal=5", "text or a function, not 5"),
        ("gaol='Win'", "line 3: TypeError"),
        ("goal=lambda sight: 1 / 0", "line 3: ZeroDivisionError"),
        ("goal=lambda sight: None", "must return text"),
        ("extras=lambda sight: {'zones': []}", "may not replace the view's 'zones'"),
        ("extras=lambda sight: {'odds': {1, 2}}", "not JSON serializable"),
    ],
)
def test_a_faulty_look_is_named_with_its_file(arguments, message, tmp_path):
    folder = with_look(tmp_path, arguments)
    with pytest.raises(deckwright.RulesError, match=re.escape(message)) as caught:
        presented(new_game(folder), 0)
    assert str(caught.value).startswith(str(folder / "look" / "__init__.py"))


def test_the_example_on_the_looks_page_fits_hearts(tmp_path):
    folder = copied("hearts", tmp_path)
    example = re.search("```python\n(.*?)```", (ROOT / "docs" / "looks.md").read_text(), re.S)
    (folder / "look" / "__init__.py").write_text(example[1])
    assert look_of(load(folder, compiled=False)).labels == {"taken": "Cards taken"}
    assert presented(new_game(folder, {"passing": "across"}), 0)["goal"].endswith("passing across.")


def test_a_nil_reads_as_nil_and_a_bid_not_yet_made_as_nothing():
    game = new_game("spades", seed=1)
    assert [each["label"] for each in presented(game, 0)["choices"][:2]] == ["Nil", "Bid 1"]
    bids = presented(play(game, "bid 0", "bid 4"), 0)["tallies"][0]
    assert (bids["values"], bids["texts"]) == ([0, 4, 0, 0], ["nil", "4", "", ""])


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_view_that_shares_its_parts_is_the_view_made_alone(name):
    game = deckwright.new_game(name, seed=1, compiled=False)
    position, rng = game._position, random.Random(1)
    seats = range(position.state.seats)
    for _ in range(30):
        if position.over:
            break
        since = position.state.kit.journal.complete
        game.play(rng.choice(game.legal_moves()))
        shared = Presenter(position, 1, read_only=True)
        # The referee comes first, with the most to give away.
        for viewer in (REFEREE, *seats, SPECTATOR):
            names = ["You" if seat == viewer else f"Seat {seat}" for seat in seats]
            assert shared.view(viewer, names, since) == present(position, viewer, names, since, 1)
