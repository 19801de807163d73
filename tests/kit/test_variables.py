"""Whatever a game keeps in its attributes is copied, and other state that changes is refused."""

import re
import textwrap

import pytest
from design.small_games import findings
from helpers import ROOT, play, play_at_random

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.players.batches import Run, play_batch
from deckwright.engine.players.bot_names import known_bot_name
from deckwright.gamefiles.uncopied_state import refuse_uncopied_state
from deckwright.kit import card_named, driver
from deckwright.kit.rng import Rng

# Every way of keeping count must come to the number of cards that a seat has played.
TALLIES = """\
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from deckwright import kit

SHOWN = kit.Display("played", "Played", kit.CARD), kit.Display("points", "Points", kit.NUMBER)


class Contract:
    def __init__(self, worth: int) -> None:
        self.worth: Final = worth


@dataclass
class Player:
    pile: kit.Zone
    cards: list[int] = field(default_factory=list)


class Pair(NamedTuple):
    label: str
    cards: list[int]


SOLO = Contract(1)


class Tallies(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2)
        self.hands = self.zone_each("hand")
        self.piles = self.zone_each("pile", kit.EVERYONE)
        self.order = list(self.piles)
        self.points: Final = [0] * self.seats
        self.same_points = self.points
        self.played: list[kit.Card] = []
        self.nested: dict[int, list[set[int]]] = {seat: [set()] for seat in range(2)}
        self.pairs: tuple[list[int], list[int]] = ([], [])
        self.named = [Pair("first", []), Pair("second", [])]
        self.counter: Counter[int] = Counter()
        self.lists: defaultdict[int, list[int]] = defaultdict(list)
        self.queue: deque[list[int]] = deque()
        self.players = [Player(pile) for pile in self.piles]
        self.made: list[Contract] = []
        self.contract = SOLO
        self.later: list[int] | None = None
        self.flat = (0, 0)

    def set_up(self) -> None:
        self.deck.deal(3, to=self.hands)
        self.late = [0, 0]

    @kit.move("play", kit.CARD)
    def play(self, card: kit.Card) -> None:
        seat = self.turn
        assert self.contract is SOLO and self.order[0] is self.players[seat].pile
        assert hasattr(self, "last") == bool(self.played)
        self.hands[seat].give(card, to=self.players[seat].pile)
        self.order.reverse()
        self.same_points[seat] += 1
        self.played.append(card)
        self.nested[seat][0].add(card)
        (self.pairs[1] if seat else self.pairs[0]).append(card)
        self.named[seat].cards.append(card)
        self.counter[seat] += 1
        self.lists[seat].append(card)
        self.queue.append([seat])
        self.players[seat].cards.append(card)
        self.made.append(Contract(seat))
        if self.later is None:
            self.later = []
        self.later.append(seat)
        self.late[seat] += 1
        self.last = card
        self.turn = self.left_of(seat)
        if self.hands[self.turn].size == 0:
            self.end()

    @play.choices
    def held(self, cards: kit.Choices) -> None:
        cards.only(self.hands[self.turn].cards)

    def score(self, seat: int) -> float:
        counts = {
            self.piles[seat].size,
            self.points[seat],
            len(self.nested[seat][0]),
            len(self.pairs[1] if seat else self.pairs[0]),
            len(self.named[seat].cards),
            self.counter[seat],
            len(self.lists[seat]),
            self.queue.count([seat]),
            len(self.players[seat].cards),
            [each.worth for each in self.made].count(seat),
            (self.later or []).count(seat),
            self.late[seat],
        }
        assert len(counts) == 1, counts
        return counts.pop()
"""

SMALL = """\
import functools, itertools, random
from collections import defaultdict
from deckwright import kit
{top}

class Small(kit.Game):
    {member}
    def __init__(self, rules):
        super().__init__(seats=2)
        self.hands = self.zone_each("hand")
        self.pile = self.stack("pile", kit.EVERYONE)
        {init}
    def set_up(self): self.deck.deal(2, to=self.hands)
    def score(self, seat): return 1
    @kit.move("play", kit.CARD)
    def play(self, card):
        self.hands[self.turn].give(card, to=self.pile)
        {rule}
        self.turn = self.left_of(self.turn)
        if self.pile.size == 4: self.end()
    @play.choices
    def held(self, cards): cards.only(self.hands[self.turn].cards)
"""

RARE = """\
from deckwright import kit
total = 0
def note(card: int, seen: list[int] = []) -> None: seen.append(card)
def largest(numbers: list[int]) -> int: return max(numbers)

class Rare(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=2)
        self.points = [0] * self.seats
    def set_up(self) -> None: pass
    def score(self, seat: int) -> float: return largest(self.points)
    @kit.move("stop")
    def stop(self) -> None: self.end()
    def rarely(self, card: kit.Card) -> None:
        global total
        if card & kit.ACES: note(card)
        else: total += 1
"""


@pytest.fixture(scope="module")
def tallies(tmp_path_factory):
    path = tmp_path_factory.mktemp("variables") / "tallies.py"
    path.write_text(TALLIES)
    return path


def small(folder, rule, top="", init="", member=""):
    path = folder / "small.py"
    path.write_text(SMALL.format(top=textwrap.dedent(top), init=init, member=member, rule=rule))
    return path


def run_of(path, bots, compiled=False):
    return Run(load(path, False).source, compiled, {}, [known_bot_name(bot) for bot in bots], 1)


def played_on(rulebook, games=3):
    game, rng = rulebook.blank({}), rulebook.own(Rng)(1)
    for seed in range(games):
        rulebook.own(driver.start)(game, rulebook.blank({}), seed, False)
        while not game.kit.over:
            rulebook.own(driver.step)(game, rulebook.own(driver.legal_moves)(game).random(rng))
    return game


@pytest.mark.parametrize("compiled", [False, True], ids=["interpreted", "compiled"])
class TestCollections:
    def test_each_game_and_each_simulation_has_its_own(self, tallies, compiled):
        assert load(tallies, compiled).compiled == compiled
        rows = play_batch(run_of(tallies, ["search:20", "greedy"], compiled), 0, 6)
        scores = [column for name, column in rows.items() if name.startswith("score")]
        assert [list(column) for column in scores] == [[3] * 6] * 2

    def test_a_copy_and_a_record_go_their_own_ways(self, tallies, compiled):
        game = deckwright.new_game(tallies, seed=1, compiled=compiled)
        play(game, game.legal_moves()[0])
        before = game.view(0)
        assert play_at_random(game.copy(), 1).result().scores == [3, 3]
        assert game.view(0) == before
        assert before["variables"] == {"played": [game.moves[0].split()[1]], "points": [1, 0]}
        opened = deckwright.load_record(game.record(), compiled=compiled)
        assert play_at_random(opened, 2).result().scores == [3, 3]

    def test_none_of_them_is_refused(self, tallies, compiled):
        rulebook = load(tallies, compiled)
        assert refuse_uncopied_state(rulebook, {}, played_on(rulebook)) is None


def test_the_game_on_the_kits_page_has_no_fault_and_its_strategy_wins(tmp_path):
    page = (ROOT / "docs" / "kit.md").read_text(encoding="utf-8")
    path = tmp_path / "high_total.py"
    path.write_text("\n".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)))
    assert findings(path) == []
    rows = play_batch(run_of(path, ["high-first", "random"]), 0, 50)
    first, second = (column.mean() for name, column in rows.items() if name.startswith("score"))
    assert first > second + 3


def test_a_list_with_attributes_of_its_own_is_copied_with_them(tmp_path):
    top = "class Log(list):\n    def __init__(self): self.plays = [0]"
    rule = "self.log.append(card); self.log.plays[0] += 1"
    game = played_on(load(small(tmp_path, rule, top, "self.log = Log()"), compiled=False))
    assert (len(game.log), game.log.plays) == (4, [4])


def test_a_field_that_is_annotated_as_cards_reads_as_cards(tmp_path):
    top = """
        class Player:
            last: kit.Card = kit.card_named("2H")
            def __init__(self):
                self.cards: list[kit.Card] = [kit.card_named("QS")]
                self.best: kit.Card = 4
        class Pot:
            best = 4
    """
    rule = 'self.announce(f"{Player().last}, {Player().cards[0]} and {Pot().best}.")'
    game = deckwright.new_game(small(tmp_path, rule, top), seed=1, compiled=False)
    play(game, game.legal_moves()[0])
    said = [event["text"] for event in game.view(0)["events"] if event["kind"] == "announce"]
    assert said == ["2H, QS and 4."]


def test_withdrawing_a_play_restores_a_list(tmp_path):
    rule = "self.seen.append(card)\n        if len(self.seen) % 2: return self.continue_play()"
    path = small(tmp_path, rule, 'SEEN = kit.Display("seen", "Seen", kit.CARD)', "self.seen = []")
    game = deckwright.new_game(path, seed=1, compiled=False)
    play(game, game.legal_moves()[0])
    assert [len(game.view(seat)["variables"]["seen"]) for seat in (0, 1)] == [1, 0]
    game.withdraw()
    assert game.view(0)["variables"]["seen"] == []


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        ({"top": "total = 0", "rule": "global total; total += 1"}, "the global total"),
        ({"top": "SEEN = {1: []}", "rule": "SEEN[1].append(card)"}, "the global SEEN"),
        (
            {"top": "TRICK = []", "rule": "TRICK.clear() if TRICK else TRICK.append(card)"},
            "the global TRICK",
        ),
        ({"top": "SEEN = []", "rule": "self.seen = SEEN; self.seen.append(1)"}, "the global SEEN"),
        ({"member": "seen = []", "rule": "self.seen.append(1)"}, "class attribute Small.seen"),
        ({"member": "plays = 0", "rule": "Small.plays += 1"}, "class attribute Small.plays"),
        ({"top": "def note(seen=[]): seen.append(1)", "rule": "note()"}, "argument seen of note"),
        ({"top": "def note(): pass", "rule": "note.last = card"}, "note.last"),
        ({"top": "class Box: pass\nBOX = Box()", "rule": "BOX.last = card"}, "the global BOX"),
        ({"top": "IDS = itertools.count()", "rule": "next(IDS)"}, "the global IDS"),
        ({"init": "self.ids = (n for n in range(9999))", "rule": "next(self.ids)"}, "self.ids"),
        ({"rule": "hands = self.hands; hands.append(hands[0])"}, "self.hands"),
        ({"init": "self.dice = random.Random(1)", "rule": "self.dice.random()"}, "from self.dice"),
        ({"rule": "self.dice = random.Random(1)"}, "self.dice holds an object"),
        ({"rule": "random.random()"}, "from Python's random module"),
        (
            {
                "top": "@functools.cache\ndef seen(): return []",
                "rule": "seen().append(card); self.size = len(seen())",
            },
            "self.size differs when a game is played again",
        ),
        ({"top": "import helper", "rule": "helper.plays += 1"}, "the global helper.plays"),
        ({"init": "self.log = []; self.add = self.log.append", "rule": "self.add(1)"}, "self.add"),
        (
            {"init": "log = self.log = []; self.get = lambda: log", "rule": "self.log.append(1)"},
            "self.get holds on to a variable",
        ),
        (
            {"init": "self.won = {}; self.all = self.won.values()", "rule": "self.won[card] = 1"},
            "self.all holds on to a variable",
        ),
    ],
)
def test_state_that_cannot_be_copied_is_refused_by_name_every_time(tmp_path, parts, name):
    (tmp_path / "helper.py").write_text("plays = 0")
    rulebook = load(small(tmp_path, **parts), compiled=False)
    game = played_on(rulebook)
    for _ in range(2):
        with pytest.raises(deckwright.RulesError, match=f"small.py: .*{name}"):
            refuse_uncopied_state(rulebook, {}, game)


@pytest.mark.parametrize(
    "parts",
    [
        {"top": "@functools.cache\ndef worth(card): return [card]", "rule": "worth(card)"},
        {"member": "size = functools.cached_property(lambda self: 2)", "rule": "self.size"},
        {"top": "WORTH = defaultdict(int, {1: 5})", "rule": "WORTH[card]"},
        {"top": "def note(extra=[1]): return extra[0]", "rule": "note()"},
        {"init": "self.ways = {'a': (1, lambda: self.turn)}", "rule": "self.ways['a'][1]()"},
        {"init": "self.next = self.score", "rule": "self.next = self.left_of"},
        {"top": "import logging\nLOG = logging.getLogger('game')", "rule": "LOG.debug('played')"},
        {"top": "class Rule: pass", "init": "self.rule = Rule()", "rule": "pass"},
        {"top": "UNKNOWN = float('nan')", "rule": "self.mean = float('nan')"},
        {
            "top": "class Box: size = functools.cached_property(lambda self: 2)\nBOX = Box()",
            "rule": "BOX.size",
        },
        {
            "init": "self.state = {'rules': rules, 'n': 0}; self.option = lambda name: rules[name]",
            "rule": "self.state['n'] += 1",
        },
    ],
)
def test_what_only_looks_like_such_state_is_not(tmp_path, parts):
    path = small(tmp_path, **parts)
    rulebook = load(path, compiled=False)
    assert refuse_uncopied_state(rulebook, {}, played_on(rulebook)) is None
    assert len(play_batch(run_of(path, ["search:5", "random"]), 0, 2)["steps"]) == 2


def test_an_object_that_cannot_be_copied_is_named_when_a_bot_needs_a_copy(tmp_path):
    path = small(tmp_path, "self.then = lambda: self.turn", init="self.then = None")
    with pytest.raises(deckwright.RulesError, match=r"self\.then holds a function"):
        play_batch(run_of(path, ["search:5", "search:5"]), 0, 1)


def test_a_compiled_game_is_refused_for_a_change_that_the_watched_games_missed(tmp_path):
    path = tmp_path / "rare.py"
    path.write_text(RARE)
    assert load(path, compiled=True).compiled
    for card, name in (("2C", "the global total"), ("AC", "argument seen of note")):
        rulebook = load(path, compiled=True)
        game = rulebook.blank({})
        game.rarely(card_named(card))
        with pytest.raises(deckwright.RulesError, match=name):
            refuse_uncopied_state(rulebook, {}, game)
