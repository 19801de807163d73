"""`deckwright check` passes on sound games, and catches a broken one of each kind."""

import json

import pytest
from design.small_games import checked, findings, small_game
from helpers import FIXTURES, edited_starter, run_command

import deckwright
from deckwright.check.findings import Kind
from deckwright.games import BUILT_IN
from deckwright.kit import driver

GIVE = "self.hands[self.turn].give(card, to=self.bids[self.turn])"
HAND = "self.hands[self.turn].cards"
OFFER = f'cards.only({HAND}, "{{card}} is not in your hand")'
METHOD = "def turn_up_prize(self) -> None:"
VARIABLE = "self.upsets = 0"
UPSET = "self.upsets += 1"
DEAL = "self.deck.deal(HAND_SIZE, to=self.hands)"
GLOBAL = "HAND_SIZE = 8"
END = "self.end()"


def after(line, *added):
    """An edit that adds lines below one of the starter game's."""
    return line, "\n".join([line, *added])


def declared(*lines):
    """An edit that adds methods to the starter game."""
    return METHOD, "\n".join([*lines, METHOD])


# The kind of finding, words of its explanation, and the edits that cause it.
BROKEN = {
    "a seat that is left out for want of a heart": (
        Kind.LEFT_OUT_IN_SECRET,
        "where all choose `bid` together",
        [
            ('face down")', 'face down", together=True)'),
            ("if self.bids[self.turn].size > 0:", "if False:"),
            after(OFFER, "cards.only(0x1F << 26)"),
            declared("@bid.afterwards", "def stop(self): self.end()"),
        ],
    ),
    "bids in any order that seat 0 must begin": (
        Kind.ORDER_MATTERS,
        "has any_order=True, yet",
        [
            ('face down")', 'face down", any_order=True)'),
            ("if self.bids[self.turn].size > 0:", "if self.turn == 0:"),
        ],
    ),
    "a big deal": (Kind.TOO_FEW_CARDS, "deals 56 cards", [(GLOBAL, "HAND_SIZE = 11")]),
    "no prize left": (Kind.EMPTY_PILE, "deck, which is empty", [(GLOBAL, "HAND_SIZE = 9")]),
    "a card that cannot be bid": (
        Kind.NO_LEGAL_MOVE,
        "`bid` leave it nothing",
        [(HAND, f"{HAND} & ~1")],
    ),
    "a stage without a move": (
        Kind.NO_LEGAL_MOVE,
        "no move is declared for the stage 'biding'",
        [('face down")', 'face down", stage="bidding")'), after(VARIABLE, 'self.stage = "biding"')],
    ),
    "passing for ever": (
        Kind.MAY_NEVER_END,
        "kept playing `pass`",
        [declared('@move("pass")', "def wait(self): pass")],
    ),
    "cards that go round and round": (
        Kind.MAY_NEVER_END,
        "still going after 600 moves",
        [
            ("to=self.discards, openly=True", "to=self.hands[seat - 1], openly=True"),
            ("card = self.deck.draw(to=self.prize)", "card = NO_CARDS"),
        ],
    ),
    "a loop": (Kind.ENDLESS_LOOP, "{line}", [(END, "while self.seats: pass  # here")]),
    "a recursion": (Kind.ENDLESS_LOOP, "for ever", [after(UPSET, "self.settle_bids()")]),
    "a lost card": (
        Kind.CARDS_LOST_OR_DOUBLED,
        "nowhere",
        [after(DEAL, "self.deck.held ^= self.deck.top")],
    ),
    "a doubled card": (
        Kind.CARDS_LOST_OR_DOUBLED,
        "'s bid and in the prize",
        [after(GIVE, "self.prize.held |= card")],
    ),
    "one bad bid": (
        Kind.MOVE_FAILS,
        "{line}: ZeroDivisionError",
        [after(GIVE, "1 // (card - 1)  # here")],
    ),
    "a bad score": (
        Kind.ERROR,
        "{line}: IndexError",
        [("return WORTH", "[][0]  # here\nreturn WORTH")],
    ),
    "an exit": (Kind.MOVE_FAILS, "{line}: exit() would stop", [(END, "exit()  # here")]),
    "an infinite score": (Kind.NOT_FINITE, "is inf", [("return WORTH", "return 1e999 + WORTH")]),
    "a metric that is no number": (
        Kind.NOT_FINITE,
        "upsets is nan",
        [(": self.upsets}", ": float('nan')}")],
    ),
    "a bad table": (Kind.ERROR, "{line}", [after(VARIABLE, "1 // (self.seats - 5)  # here")]),
    "a stray metric": (Kind.ERROR, "'upset'", [('{"upsets"', '{"upset"')]),
    "a turn for nobody": (Kind.ERROR, "no seat", [after(DEAL, "self.turn = -1")]),
    "help in the wrong place": (
        Kind.MISDECLARED,
        "as help=",
        [after(GLOBAL, "from deckwright.kit import Verb", 'FOLD = Verb("fold", "Give up")')],
    ),
    **{
        f"a display of {name}": (
            Kind.MISDECLARED,
            f"names '{name}'",
            [
                after(
                    GLOBAL, "from deckwright import kit", f"SHOWN = kit.Display('{name}', '', CARD)"
                )
            ],
        )
        for name in ("upset", "prize")
    },
    "an unknown blank": (Kind.MISDECLARED, "fills {{card}}", [("bid {cards}", "bid {card}")]),
    "a blank with no seat": (Kind.MISDECLARED, "as `other`", [("{seat} bid", "{other} bid")]),
    "a peek": (
        Kind.HIDDEN_CARDS_DECIDE_MOVES,
        "gives them away",
        [(HAND, f"{HAND} if self.deck.top & 8191 else highest({HAND})")],
    ),
    "a remembered bid": (
        Kind.SECRET_IN_VARIABLE,
        "self.last_bid differs",
        [after(VARIABLE, "self.last_bid = 0"), after(GIVE, "self.last_bid = card")],
    ),
    "a secret trump": (
        Kind.SECRET_IN_VARIABLE,
        "self.trump differs",
        [after(VARIABLE, "self.trump = 0"), after(DEAL, "self.trump = self.deck.bottom")],
    ),
    "a telling turn": (
        Kind.SECRET_IN_VARIABLE,
        "whose turn it is differs",
        [after(DEAL, "self.turn = 0 if self.hands[0].cards & 15 else 1")],
    ),
    "a hand read aloud": (
        Kind.SECRET_IN_TEXT,
        "in the log",
        [after(GIVE, f'self.announce("{{cards}} stayed.", cards={HAND})')],
    ),
    "clubs first": (
        Kind.UNTOLD_FACT,
        "hides no",
        [after(OFFER, f"if {HAND} & 8191: cards.only(8191)"), (GIVE, GIVE[:-1] + ", openly=True)")],
    ),
    "partners with their own winnings": (
        Kind.PARTNERS_DIFFER,
        "Seats 1 and 3 are on one side, yet at the end they score",
        [declared("def side_of(self, seat): return seat % 2")],
    ),
    "a free look": (
        Kind.EARLY_REVEAL,
        "shows seat 1",
        [
            declared(
                '@move("look")',
                "def look(self): self.turn_up_prize(); self.continue_play()",
                "@look.choices",
                "def once(self, look): look.require(self.deck.size == 27)",
            )
        ],
    ),
    "a bid in a list": (
        Kind.SECRET_IN_VARIABLE,
        "self.seen differs",
        [after(VARIABLE, "self.seen = {0: []}"), after(GIVE, "self.seen[0].append(card)")],
    ),
    "a bid in a late attribute": (
        Kind.SECRET_IN_VARIABLE,
        "self.last differs",
        [after(GIVE, "self.last = card")],
    ),
    "an offer that sorts a list": (
        Kind.SIDE_EFFECT,
        "self.order",
        [after(VARIABLE, "self.order = [2, 1]"), after(OFFER, "self.order.sort()")],
    ),
    "a prize as a number in the log": (
        Kind.CARDS_AS_NUMBER,
        'The log reads "Prize ',
        [('"{cards} was put up as a prize.", cards=card', '"Prize {number}.", number=card')],
    ),
    "a hand as a number in a prompt": (
        Kind.CARDS_AS_NUMBER,
        'The prompt reads "Bid one of ',
        [after(OFFER, f"cards.prompt('Bid one of ' + str({HAND}))")],
    ),
    "a card displayed as a number": (
        Kind.CARDS_AS_NUMBER,
        "The Display of 'up' reads",
        [
            after(GLOBAL, "from deckwright import kit", "UP = kit.Display('up', 'Up', kit.NUMBER)"),
            ("card = self.deck.draw(", "card = self.up = self.deck.draw("),
        ],
    ),
    "a global": (
        Kind.OUTSIDE_STATE,
        "global TALLY",
        [after(GLOBAL, "TALLY = {0: 0}"), after(UPSET, "TALLY[0] += 1")],
    ),
    "a smuggled card": (
        Kind.OUTSIDE_STATE,
        "without the kit moving it",
        [after(END, "self.discards.held, self.prize.held = self.prize.held, self.discards.held")],
    ),
    "the random module": (
        Kind.OUTSIDE_RANDOMNESS,
        "random module",
        [after(DEAL, "import random", "self.turn = random.randrange(self.seats)")],
    ),
    "a generator of its own": (
        Kind.OUTSIDE_RANDOMNESS,
        "global DICE",
        [after(GLOBAL, "import random", "DICE = random.Random(1)"), after(UPSET, "DICE.random()")],
    ),
    "the system's chance": (
        Kind.OUTSIDE_RANDOMNESS,
        "different after the deal",
        [after(DEAL, "import secrets", "self.upsets = secrets.randbits(60)")],
    ),
    "a counting offer": (Kind.SIDE_EFFECT, "self.upsets", [after(OFFER, UPSET)]),
    "an idle verb": (
        Kind.UNUSED_MOVE,
        "`fold`",
        [
            declared(
                '@move("fold")',
                "def fold(self): pass",
                "@fold.choices",
                "def never(self, fold): fold.require(False)",
            )
        ],
    ),
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_game_passes(name):
    report = checked(name, games=9)
    assert (report.findings, report.notes) == ([], [])


def test_there_is_a_broken_game_of_each_kind():
    # See test_check_on_lists.py, test_untold_facts.py and test_words_sides_and_deals.py.
    elsewhere = {Kind.COPIES_DIFFER, Kind.TOLD_BY_CHANCE, Kind.UNSTATABLE_FACT, Kind.WRONG_FINISH}
    assert {kind for kind, _, _ in BROKEN.values()} == set(Kind) - elsewhere


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_game_is_caught_and_its_record_reproduces_the_fault(fault, tmp_path, monkeypatch):
    monkeypatch.setattr(driver, "MOST_STEPS", 600)
    kind, words, edits = BROKEN[fault]
    path = edited_starter(tmp_path, *edits)
    here = [n for n, line in enumerate(path.read_text().splitlines(), 1) if "# here" in line]
    found = findings(path, games=2 if kind is Kind.MAY_NEVER_END else 8)
    if kind is Kind.TOO_FEW_CARDS:  # The smaller tables run out of prizes instead.
        found = [finding for finding in found if finding.kind is not Kind.EMPTY_PILE]
    if kind is Kind.NO_LEGAL_MOVE:  # Nor are bots told that a face-down bid is never that card.
        found = [finding for finding in found if finding.kind is not Kind.UNTOLD_FACT]
    assert [finding.kind for finding in found] == [kind]
    finding = found[0]
    assert words.format(line=f"{path}, line {here and here[0]}") in finding.explanation
    assert len(finding.moves) <= 200
    if finding.record is None:
        with pytest.raises(deckwright.RulesError):
            deckwright.new_game(path, finding.rules, compiled=False)
    elif finding.then or kind in (Kind.TOO_FEW_CARDS, Kind.NO_LEGAL_MOVE):
        with pytest.raises(deckwright.RulesError):
            deckwright.load_record(finding.record, compiled=False).play(finding.then or "bid AC")
    elif kind not in (Kind.OUTSIDE_RANDOMNESS, Kind.ERROR, Kind.NOT_FINITE):
        assert deckwright.load_record(finding.record, compiled=False).moves == finding.moves


def test_large_numbers_and_lists_are_no_fault(tmp_path):
    stakes = "self.announce(f'{100_000_000} and {16384 << len(self.seen)} are at stake.')"
    edits = after(VARIABLE, "self.seen = []"), after(GIVE, "self.seen.append(self.turn)", stakes)
    assert findings(edited_starter(tmp_path, *edits)) == []


def test_a_fault_under_one_option_names_that_option_unless_it_is_fixed_otherwise(tmp_path):
    path = edited_starter(tmp_path, ("self.prize.cards, to=self.discards", "1, to=self.discards"))
    assert [finding.rules for finding in findings(path, games=20)] == [{"carry-over": False}]
    assert findings(path, **{"carry-over": True}) == []


@pytest.mark.slow
def test_twenty_below_as_published_has_a_53rd_card_and_a_core_that_nobody_thaws(tmp_path):
    published = FIXTURES / "twenty_below_as_published.py"
    done = run_command("check", published, "--games", "30", "--json", cwd=tmp_path)
    card, core = json.loads(done.stdout)["findings"]
    assert (done.returncode, card["kind"], core["kind"]) == (1, "too-few-cards", "may-never-end")
    assert "line 19: the setup deals 53 cards, and the deck has 52" in card["explanation"]
    assert "`pass`. Nobody had reached the core, with 9 of the cards" in core["explanation"]
    # The record reaches the same standstill in the game that only lacks the last ring card.
    record = json.loads((tmp_path / core["record"]).read_text())
    game = deckwright.new_game(
        "twenty-below", {"setup": "short-ring"}, deck=record["deck"], compiled=False
    )
    for move in record["moves"]:
        if game.to_move is not None:
            game.play(move)
    assert game.result().outcome == "core-frozen"


def test_the_command_explains_a_finding_and_saves_its_record(tmp_path):
    path = edited_starter(tmp_path, (GLOBAL, "HAND_SIZE = 9\nprint('noise')"))
    done = run_command("check", path, "--games", "9", "--out", "found", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.startswith("1. A card is drawn from an empty pile\n")
    assert "Options: --rule players=5" in done.stdout
    [record] = (tmp_path / "found").iterdir()
    assert f"Record:  found/{record.name} (34 moves)" in done.stdout


def test_a_clean_game_exits_with_0_and_writes_nothing(tmp_path):
    done = run_command("check", "hearts", "--games", "2", cwd=tmp_path)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])
    assert done.stdout.startswith("Hearts: nothing found in 2 games")


def test_bad_input_exits_with_2(tmp_path):
    path = edited_starter(tmp_path, (END, "self.end("))
    done = run_command("check", path, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"{path}, line" in done.stderr
    with pytest.raises(deckwright.SetupError, match="= 61 cards"):
        findings("seven-minutes", **{"players": 6, "hand-size": 9})


def test_a_seat_in_a_move_is_named_as_in_the_explanation(tmp_path):
    play = "self.steps += 1 // (choice - 1)"
    game = small_game(tmp_path, takes="SEAT", choices="choices.between(0, 2)", play=play)
    printed = run_command("check", str(game), "--games", "8", cwd=tmp_path).stdout
    (path,) = tmp_path.glob("deckwright-findings/*move-fails.json")
    assert "play Seat 2, at once" in printed
    assert json.loads(path.read_text())["watch"]["caption"].endswith("play play Seat 2 here.")
    with pytest.raises(deckwright.RulesError, match="ZeroDivisionError"):
        deckwright.load_record(path, compiled=False).play("play Seat 2")
