"""A game's own cards: finding them, and what the kit's functions make of them."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import written

import deckwright
from deckwright import kit
from deckwright.engine.api import position_of
from deckwright.kit import cards as standard
from deckwright.kit.card_list import STANDARD

BIRDS = [
    {"name": "Owl", "count": 3, "colour": "Brown", "points": 2, "victory points": 1},
    {"name": "Sea Gull", "count": 2, "colour": "white", "points": -1},
    {"name": "Dodo", "count": 0, "colour": "grey", "points": 9},
    {"name": "Wren", "count": 1, "colour": "brown"},
]
PACK = [{"rank": r, "suit": s} for s in "CDHS" for r in ["A", *range(2, 11), *"JQK"]]
GAME = """
{top}
class Own(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(2, {cards})
        self.hands = self.zone_each("hand")
        {init}
    def set_up(self) -> None:
        self.deck.deal(2, self.hands)
    def score(self, seat: int) -> float: return 0
    @move("play", CARD)
    def play(self, card: Card) -> None:
        {effect}
"""


def game_with(folder, top=f"DECK = Deck({BIRDS})", cards="DECK.cards", init="pass", effect="pass"):
    return written(folder, GAME.format(top=top, cards=cards, init=init, effect=effect))


def said(game, move):
    game.play(move)
    return next(e["text"] for e in game.view(0)["events"][::-1] if e["kind"] == "announce")


def test_cards_are_found_by_name_and_by_column():
    deck = kit.Deck(BIRDS)
    owl, gull, wren = 0b111, 0b11000, 0b100000
    assert deck.cards == owl | gull | wren
    assert deck.kinds == [owl, gull, wren]
    assert deck.named("sea-GULL") == deck.named("Sea Gull") == gull
    assert deck.named("Dodo") == deck.where(colour="grey") == deck.where(points=7) == 0
    assert deck.where(colour="BROWN") == owl | wren
    assert deck.where(colour="brown", points=2) == deck.where(victory_points=1) == owl
    assert deck.where(points=None) == wren
    assert deck.where(points=[2, -1]) == deck.where(points=lambda p: p < 5) == owl | gull
    assert deck.groups("colour") == {"Brown": owl | wren, "white": gull}
    assert [deck.cell(0b10, column) for column in ("name", "colour")] == ["Owl", "Brown"]
    assert deck.values("points").of(deck.cards) == 4
    assert deck.copies(0b1010) == owl | gull
    assert deck.one_of_each(0b11110) == 0b1010


@pytest.mark.parametrize(
    ("asking", "message"),
    [
        (lambda deck: deck.named("Sea Gul"), "did you mean Sea Gull"),
        (lambda deck: deck.where(color="brown"), "did you mean colour"),
        (lambda deck: deck.where(colour="whit"), "did you mean white"),
        (lambda deck: deck.where(colour=True), "no colour 'True'"),
        (lambda deck: deck.values("point"), "did you mean points"),
        (lambda deck: deck.values("colour"), "row 1: the column 'colour' .* text="),
        (lambda deck: deck.cell(deck.cards, "colour"), "reads one card"),
        (
            lambda deck: kit.Deck([{"name": "A", "cost": 1.5}]).values("cost"),
            "row 1: .* whole numbers",
        ),
        (lambda deck: kit.rank_number(deck.named("Owl")), "no column 'rank'"),
        (lambda deck: deck.cards | kit.HEARTS, "different lists"),
    ],
)
def test_a_slip_is_told_what_was_meant(asking, message):
    with pytest.raises(deckwright.DeckwrightError, match=message):
        asking(kit.Deck(BIRDS))


def test_a_list_of_the_standard_pack_gives_the_standard_answers():
    deck, rng = kit.Deck(PACK), random.Random(1)
    for _ in range(200):
        hand = sum(1 << at for at in rng.sample(range(52), rng.randrange(14)))
        own = deck.cards & hand
        for name in ("count", "rank_number", "ranks_of", "suits_of", "paired", "highest", "lowest"):
            assert getattr(kit, name)(own) == getattr(standard, name)(hand), name
        assert kit.of_a_kind(own, 3) == standard.of_a_kind(hand, 3)
        assert kit.highest(own, True) == standard.highest(hand, True)
        assert kit.lowest(own, True) == standard.lowest(hand, True)
        assert kit.cards_text(own) == STANDARD.line(hand)


def test_two_packs_have_standard_names_and_spellings():
    deck = kit.Deck(PACK, count=2)
    queens = deck.named("QS")
    assert queens == deck.named("queen of spades") == deck.where(rank=12, suit="♠")
    assert (repr(queens), kit.card_name(queens)) == ("QS QS", "the queen of spades")
    assert kit.count(~queens) == 102
    assert kit.count(kit.of_a_kind(deck.where(suit=["hearts", "spades", "C"]), 6)) == 78


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"cards": ""}, "line 6: .*cards=DECK.cards"),
        ({"cards": "STANDARD_DECK"}, "line 6: kit.STANDARD_DECK belongs to the standard deck"),
        ({"cards": "~DECK.named('Owl')"}, "line 6: the deck holds cards that do not exist"),
        ({"cards": "DECK.cards * 2"}, r"line 6: .*kit\.Deck"),
        ({"effect": "print(card & HEARTS)"}, r'line 14: .*DECK.where\(suit="hearts"\)'),
        ({"init": "self.trick = Trick(self)"}, "line 8: a Trick needs the cards' suits"),
        ({"init": "self.more = Deck([{'name': 'Elk'}])"}, "line 8: this deck comes too late"),
        ({"top": f"QS = card_named('QS'); DECK = Deck({BIRDS})"}, "line 3: .* too late"),
        ({"top": f"DECK, TWIN = Deck({BIRDS}), Deck({BIRDS})"}, "line 3: .* already a deck"),
        ({"top": f"DECK, MORE = Deck({PACK}, count=4), Deck({PACK})"}, "line 3: .* 260 cards"),
        ({"top": "DECK = Deck('missing.csv')"}, "line 3: cannot read .*missing.csv"),
    ],
)
def test_what_cannot_work_is_refused_with_its_line(tmp_path, parts, message):
    with pytest.raises(deckwright.RulesError, match=message):
        game_with(tmp_path, **parts)


def test_each_game_names_its_own_cards_in_rules_and_helpers_in_any_thread(tmp_path):
    games = {}
    for name in ("Owl", "Elk", "AC"):
        (folder := tmp_path / name).mkdir()
        (folder / "cards.csv").write_text(f"name,count\n{name},70\n")
        (folder / "words.py").write_text(
            "from deckwright import kit\n"
            "def tell(card): return f'{kit.cards_text(card)} {kit.count(~card)}'\n"
        )
        top = "import words" + ("" if name == "AC" else "; DECK = Deck('cards.csv')")
        cards = "STANDARD_DECK" if name == "AC" else "DECK.cards"
        effect = "self.announce(f'{card} {count(~first(card))} {words.tell(card)}')"
        games[name] = game_with(folder, top, cards, effect=effect)

    def told(name):
        return {said(games[name], f"play {name}") for _ in range(60)}

    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(told, games))
    assert found == [{"Owl 69 Owl 69"}, {"Elk 69 Elk 69"}, {"AC 52 AC 52"}]


def test_a_plain_import_finds_the_list_beside_the_rules(tmp_path):
    (tmp_path / "cards.csv").write_text("name,count\nOwl,2\nSea Gull,2\n")
    top = "DECK = Deck('cards.csv'); TASKS = Deck([{'name': 'Nest'}]); NEST = card_named('nest')"
    game_with(tmp_path, top)
    code = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import written\n"
        "from deckwright import kit\n"
        "print(written.DECK.cards, int(written.NEST), kit.card_name(4), written.Own({}).seats)"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout == "Owl Owl Sea-Gull Sea-Gull 16 Sea Gull 2\n"


def test_a_name_that_two_decks_share_is_told_apart_by_its_list(tmp_path):
    for name, points in (("spring", 1), ("winter", 5)):
        (tmp_path / f"{name}.csv").write_text(f"name,count,points\nOwl,4,{points}\n")
    top = "OLD, DECK = Deck('spring.csv'), Deck('winter.csv')"
    effect = "self.announce(f'{card_name(card)}: {DECK.values(\"points\").of(card)}')"
    game = game_with(tmp_path, top, effect=effect)
    assert said(game, *game.legal_moves()) == "Owl (winter): 5"


@pytest.mark.parametrize(
    ("ranks", "played", "winner"),
    [
        ("", ["9-of-Sun", "40-of-Sun"], 1),
        ("", ["9-of-Sun", "9-of-Sun"], 0),
        ("", ["1-of-Sun", "40-of-Rain"], 0),
        ("", ["40-of-Sun", "1-of-Moon"], 1),
        ("9 40", ["40-of-Sun", "9-of-Sun"], 1),
    ],
)
def test_a_trick_goes_by_the_lists_own_suits_and_ranks(tmp_path, ranks, played, winner):
    rows = "[dict(power=n, sky=s) for s in ('Sun', 'Rain', 'Moon') for n in range(40, 0, -1)]"
    top = f"DECK = Deck([r | dict(name='{{power}} of {{sky}}'.format(**r)) for r in {rows}], "
    game = game_with(
        tmp_path,
        top + "count=2, rank='power', suit='sky')",
        init=f"self.trick = Trick(self, DECK.where(sky='moon'), {ranks!r})",
    )
    state = position_of(game).state
    for hand, text in zip(state.hands, played, strict=True):
        card = standard.first(state.kit.table.card_named(text) & state.deck.cards)
        state.deck.give(card, hand)
        state.trick.play(card, hand)
    assert state.trick.winner == winner
