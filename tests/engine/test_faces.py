"""What the cards of a list show, with and without a look."""

import html

import pytest

from deckwright.engine.loading.colours import (
    clear_shade,
    colour_in,
    contrast,
    deepened,
    ink_on,
    tint,
)
from deckwright.engine.loading.loader import load
from deckwright.engine.present.faces.drawing import face_html, is_whole
from deckwright.engine.present.faces.face import faces_of, picture_faults
from deckwright.engine.present.sheet import sheet_html
from deckwright.kit.errors import RulesError

GAME = """
from deckwright import kit

ABOUT = kit.About("Draw", "Draw a card.")
DECK = kit.Deck({rows!r})
LOOK = kit.Look(face=kit.Face({face}))


class Draw(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2, cards=DECK.cards)

    def set_up(self):
        pass

    @kit.move("stop", help="Stop")
    def stop(self):
        self.end()

    def score(self, seat):
        return 0
"""
OWL = {
    "name": "Owl",
    "Victory Points": -1,
    "cost": 0,
    "type": "night",
    "rarity": "rare",
    "effect": "Draw.\nDiscard.",
    "notes": "too strong",
}
FOX = OWL | {"name": "Fox", "Victory Points": None, "cost": 2, "type": "forest"}


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()

    def game(rows, face=""):
        (file := tmp_path / "game" / "draw.py").write_text(GAME.format(rows=rows, face=face))
        return load(file, compiled=False)

    return game


def test_with_no_look_each_column_finds_its_place(game):
    owl, fox = faces_of(game([OWL, FOX])).values()
    assert owl.corners == [("Cost", "0", "Cost"), ("Victory points", "-1", "VP"), None, None]
    assert fox.corners == [("Cost", "2", "Cost"), None, None, None]
    assert owl.description == "Night. Cost 0, Victory points -1, Rarity rare. Draw. Discard."
    assert (owl.group.symbol, fox.group.symbol) == ("moon", "leaf")
    assert owl.group.colour != fox.group.colour


def test_numbers_past_the_four_corners_are_not_lost(game):
    (face,) = faces_of(game([{"name": "Ox", **dict.fromkeys("abcdef", 7)}])).values()
    assert [entry.label for entry in (*face.corners, *face.details)] == [*"ABCDEF"]


def test_a_look_places_the_columns(game):
    look = """corners=["", "victory_points"], details="", text="notes", flavour="",
        colours={"Night": "#123"}, labels={"Victory points": "Fame"}"""
    owl = faces_of(game([OWL, FOX], look))["Owl"]
    assert owl.corners == [None, ("Fame", "-1", "Fame"), None, None]
    assert (owl.wording, owl.details, owl.group.colour) == ("too strong", [], "#112233")


@pytest.mark.parametrize(
    ("look", "said"),
    [
        ('corners=["cots"]', "did you mean cost"),
        ('corners=["cost"] * 5', "four corners"),
        ('colours={"night": "blurple"}', "'blurple' is no colour"),
        ('colours={"nihgt": "red"}', "did you mean night"),
        ('picture=["a", "b"]', "one column"),
    ],
)
def test_a_mistake_in_a_face_is_named(game, look, said):
    with pytest.raises(RulesError, match=said):
        faces_of(game([OWL, FOX], look))


def test_every_colour_has_its_own_symbol_and_inks_that_can_be_read(game):
    cells = ["Red", "dark green", "#ff0", "777777", "white", "rouge", "red;}body{x:y"]
    faces = faces_of(game([{"name": f"Card {n}", "colour": c} for n, c in enumerate(cells)]))
    colours = [face.group.colour for face in faces.values()]
    assert colours[1:4] == ["#006400", "#ffff00", "#747575"]
    assert all(colour_in(colour) == colour for colour in colours)
    assert len(set(colours)) == len({face.group.symbol for face in faces.values()}) == len(cells)
    for colour in (colour_in(f"#{number:03x}") for number in range(0, 4096, 7)):
        assert contrast(ink_on(shade := clear_shade(colour)), shade) >= 4.5
        assert contrast(deepened(colour), tint(colour)) >= 4.5


def test_cells_stay_text(game):
    cell = '"><script>x</script>'
    rulebook = game([{"name": "A<i>", "text": cell + "\x1b[2J", "type": cell, cell: 1}])
    for page in (face_html(*faces_of(rulebook).values()), sheet_html(rulebook, {})):
        assert html.escape(cell) in page
        assert not any(markup in page for markup in ("<script>x", "A<i>", "\x1b"))


def test_a_picture_comes_only_from_the_games_folder(game, tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(b"private")
    (tmp_path / "game" / "link.png").symlink_to(outside)
    (tmp_path / "game" / "art").mkdir()
    (tmp_path / "game" / "art" / "in.png").write_bytes(b"picture")
    cells = ["art\\in.png", "../outside.png", str(outside), "link.png", "lost.png", "draw.py"]
    rulebook = game([{"name": f"Card {n}", "art": cell} for n, cell in enumerate(cells)])
    pictures = [face.picture and face.picture.data for face in faces_of(rulebook).values()]
    assert pictures == [b"picture", *[None] * 5]
    assert len(faults := picture_faults(rulebook)) == 5
    assert faults[3].endswith("the picture 'lost.png' is not in the game's folder.")


def test_text_that_cannot_fit_is_noticed(game):
    rows = [{"name": f"Card {n}", "text": "Draw a card. " * n} for n in (50, 100)]
    assert [*map(is_whole, faces_of(game(rows)).values())] == [True, False]


def test_two_packs_are_drawn_as_standard_cards(game):
    rows = [{"rank": r, "suit": s, "count": 2} for s in ("hearts", "spades") for r in "9JQKA"]
    faces = [*faces_of(game(rows)).values()]
    assert [face.standard for face in faces[:3]] == ["9H", "JH", "QH"]
    assert 'href="#full-9H"' in face_html(faces[0])
