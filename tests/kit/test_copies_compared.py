"""Rules that are written as if the copies of a card were one card."""

import pytest
from helpers import written

import deckwright
from deckwright.engine.loading.loader import compiling_is_wanted
from deckwright.kit.errors import RulesError

GAME = """
from collections import Counter

DECK = Deck([
    {{"name": "Owl", "count": 4, "points": 2}},
    {{"name": "Gull", "count": 3, "points": 5}},
    {{"name": "Wren", "count": 1, "points": 7}},
])
OWL = DECK.named("Owl")
GULL = DECK.named("Gull")
BIG = OWL | GULL
POINTS = DECK.values("points")
SOUNDS = {{OWL: "hoot", GULL: "cry"}}

class Birds(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(2, DECK.cards)
        self.hands = self.zone_each("hand")
        self.pile = self.stack("pile", EVERYONE)
        self.last = NO_CARDS
        self.guessed = NO_CARDS
    def set_up(self) -> None:
        self.deck.deal(3, self.hands)
    def score(self, seat: int) -> float: return 0
    def holds(self, seat, card):
        return bool(self.hands[seat].cards & card)
    def taken(self, mine, theirs):
        before = theirs.cards
        theirs.give(before, mine)
        return mine.cards & before
    def shown_by(self, hand: Zone, card: Card) -> Cards:
        hand.show(card)
        return hand.shown
    @move("play", CARD)
    def play(self, card: Card) -> None:
        mine, theirs = self.hands
        mine.give(card, self.pile)
        self.announce(str({played}))
        self.last = card
        if not mine.size:
            self.end()
    @play.choices
    def held(self, cards: Choices) -> None:
        cards.only(self.hands[0].cards)
        {playable}
    @move("guess", CARD)
    def guess(self, card: Card) -> None:
        mine, theirs = self.hands
        self.announce(str({guessed}))
        self.guessed |= card
    @guess.choices
    def new(self, cards: Choices) -> None:
        cards.without(self.guessed)
"""
# Seat 0 holds two owls and a gull, and seat 1 the other two owls and a gull.
DEAL = ["Owl", "Owl", "Owl", "Owl", "Gull", "Gull", "Gull", "Wren"]


def birds(folder, played="0", guessed="0", playable="pass"):
    rules = GAME.format(played=played, guessed=guessed, playable=playable)
    return written(folder, rules, deck=DEAL)


def said(game, *moves):
    for move in moves:
        game.play(move)
    return [e["text"] for e in game.view(0)["events"] if e["kind"] == "announce"]


SECOND = [
    "card == self.last",
    "not self.last != card",
    "card == self.last == self.pile.bottom",
    "bool(card & self.last)",
    "self.last <= card <= self.last",
    "card in [self.last]",
    "card in {self.last: 1}",
    "{self.last: True}.get(card, False)",
    "[self.last, card].count(card) == 2",
    "len({self.last, card}) == 1",
    "len({each: 1 for each in (self.last, card)}) == 1",
    "Counter([self.last, card])[card] == 2",
    "count(self.pile.cards & card) == 2",
]


@pytest.mark.parametrize("test", SECOND)
def test_a_second_copy_is_the_same_card(tmp_path, test):
    game = birds(tmp_path, played=test)
    assert said(game, "play Owl", "play Owl", "play Gull") == ["False", "True", "False"]


NAMED = [
    "card == GULL",
    "DECK.named('Gull') == card",
    "card in (GULL, DECK.named('Wren'))",
    "SOUNDS[card] == 'cry'",
    "card & GULL == card",
    "POINTS.of(card & BIG) == 5",
]


@pytest.mark.parametrize("test", NAMED)
def test_one_card_is_the_card_that_the_deck_names(tmp_path, test):
    game = birds(tmp_path, played=test)
    assert said(game, "play Owl", "play Gull", "play Owl") == ["False", "True", "False"]


GUESSES = [
    "bool(theirs.cards & card)",
    "theirs.cards & card == card",
    "not card & ~theirs.cards",
    "theirs.cards & ~card != theirs.cards",
    "self.holds(1, card)",
    "card in each(theirs.cards)",
    "any(one == card for one in each(theirs.cards))",
    "any(one & card for one in each(theirs.cards))",
    "theirs.shows_any(card)",
    "bool(self.shown_by(theirs, card) & card)",
    "POINTS.of(card) < 7",
]


@pytest.mark.parametrize("test", GUESSES)
def test_a_guess_finds_any_copy(tmp_path, test):
    game = birds(tmp_path, guessed=test)
    assert said(game, "guess Owl", "guess Wren", "guess Gull") == ["True", "False", "True"]
    assert not [move for move in game.legal_moves() if move.startswith("guess")]


@pytest.mark.parametrize(("taken", "left"), [("card", "Owl Gull"), ("theirs.cards & card", "Gull")])
def test_a_guessed_card_can_be_taken(tmp_path, taken, left):
    game = birds(tmp_path, guessed=f"theirs.give({taken}, mine) or cards_text(theirs.cards)")
    assert said(game, "guess Owl") == [left]


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        ("mine.cards & DECK.copies(theirs.cards)", "Owl Gull"),
        ("mine.cards & DECK.cards & ~mine.shown", "Owl Gull"),
        ("self.taken(mine, theirs)", "Owl Owl Gull"),
    ],
)
def test_what_can_overlap_is_not_refused(tmp_path, code, cards):
    assert said(birds(tmp_path, played=f"cards_text({code})"), "play Owl") == [cards]


def test_a_pair_is_still_two_cards(tmp_path):
    pairs = "sum(a != b for a in each(theirs.cards) for b in each(theirs.cards))"
    rest = "count((self.pile.cards | mine.cards) & ~card)"
    assert said(birds(tmp_path, played=f"({pairs}, {rest})"), "play Owl") == ["(6, 2)"]


@pytest.mark.parametrize(
    ("where", "code", "words"),
    [
        ("played", "card == BIG", "BIG is 2 different cards.* card & BIG"),
        ("played", "theirs.cards == OWL", "OWL is all 4 copies.* theirs.cards & OWL"),
        ("played", "[c for c in each(mine.cards) if c != card]", "one copy of the card or all"),
        ("played", "card == 'Owl'", r"not its name; write card & DECK.named\('Owl'\)"),
        ("guessed", "card in ('Owl', 'Gull')", "not its name"),
        ("played", "card > 5", "not its number"),
        ("played", "card is self.last", "not with `is`"),
        ("played", "mine.cards & theirs.cards", r"always empty.*mine.cards & DECK.copies\(theirs"),
        ("played", "mine.cards & BIG & self.pile.cards", r"DECK.copies\(self.pile.cards\)"),
        ("played", "self.deck.top_cards(2) & self.hands[1].cards", "always empty"),
        ("played", "mine.cards & ~theirs.cards", r"mine.cards & ~DECK.copies\(theirs.cards\)"),
        ("playable", "a = self.pile.cards\n        cards.only(a & self.deck.cards)", "`a & DECK"),
        ("playable", "a = self.pile.cards\n        a &= self.deck.cards", "`a & DECK"),
        ("playable", "cards.without(self.last)", r"without\(DECK.copies\(self.last\)\)"),
    ],
)
def test_what_could_mean_either_is_refused_with_its_line(tmp_path, where, code, words):
    with pytest.raises(RulesError, match=rf"line \d+: .*{words}"):
        birds(tmp_path, **{where: code})


@pytest.mark.parametrize(
    "line", ["from matching import same", "from .matching import same", "from . import matching"]
)
def test_a_module_beside_the_rules_compares_in_the_same_way(tmp_path, line):
    (tmp_path / "matching.py").write_text(
        "from deckwright import kit\n\ndef same(a: kit.Card, b: kit.Card):\n    return a == b\n"
    )
    call = "same" if line.endswith("same") else "matching.same"
    rules = line + GAME.format(played=f"{call}(card, self.last)", guessed="0", playable="pass")
    game = written(tmp_path, rules, deck=DEAL)
    assert said(game, "play Owl", "play Owl", "play Gull") == ["False", "True", "False"]


@pytest.mark.skipif(not compiling_is_wanted(), reason="compiling is turned off")
def test_rules_with_a_module_beside_them_compile_and_compare_alike(tmp_path):
    (tmp_path / "words.py").write_text("def told(*tests):\n    return list(tests)\n")
    played, guessed = (f"told({', '.join(tests)})" for tests in (SECOND + NAMED, GUESSES))
    rules = GAME.format(played=played, guessed=guessed, playable="pass")
    slow = written(tmp_path, "from .words import told" + rules, deck=DEAL)
    fast = deckwright.new_game(tmp_path / "written.py", deck=DEAL, compiled=True)
    assert fast.compiled
    moves = "guess Owl", "guess Wren", "play Owl", "play Owl", "play Gull"
    assert said(fast, *moves) == said(slow, *moves)
