"""Lists as people save them give one deck, and a list that is unclear asks what it means."""

import ast
import re
import zipfile

import pytest
from helpers import FIXTURES
from openpyxl import Workbook

from deckwright.kit.card_rows import read_rows, rows_from, rows_in
from deckwright.kit.errors import SetupError

PLAIN = "name,count,points,text\nSea Shell,4,2,Draw\nOwl,3,-1,Look\nCafé,1,1.5,\n"
CARDS = [
    ("Sea Shell", 4, {"points": 2, "text": "Draw"}),
    ("Owl", 3, {"points": -1, "text": "Look"}),
    ("Café", 1, {"points": 1.5, "text": None}),
]
SEMICOLONS = PLAIN.replace(",", ";").replace("1.5", "1,5")
HARBOURS = [FIXTURES / "lists" / "harbour.xlsx", FIXTURES / "lists" / "harbour.ods"]


def read(text, **options):
    return rows_in("cards.csv", text.encode() if isinstance(text, str) else text, **options)


def plainly(rows):
    return [(row.name, row.count, row.columns) for row in rows]


def counts(rows):
    return {row.name: row.count for row in rows}


def refusal(call, *given, **options):
    with pytest.raises(SetupError) as raised:
        call(*given, **options)
    return str(raised.value)


def workbook(path, rows, **cells):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for spot, value in cells.items():
        book.active[spot] = value
    book.save(path)
    return path


SAVED = {
    "plain": PLAIN,
    "semicolons": SEMICOLONS,
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", " | "),
    "sep line": "sep=;\r\n" + SEMICOLONS,
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "windows": PLAIN.encode("cp1252"),
    "old mac": PLAIN.replace("\n", "\r"),
    "loose accents": PLAIN.replace("é", "e\u0301"),
    "capitals": PLAIN.replace("name,count,points", "NAME,Count, Points "),
    "padding": PLAIN.replace(",", " ,\xa0").replace("Draw", '"Draw" ').replace('\xa0"', ' "'),
    "blank rows": "\n,,,\n" + PLAIN.replace("Owl", ",,,\n\nOwl") + ",,,\n",
    "title": "Beach, second draft\n\n" + PLAIN,
    "title that is a header's word": "Card,,,\nTitle,Beach,,\n" + PLAIN,
    "title with commas": "One, two, three, four, five\n" + SEMICOLONS,
    "line break in a name": PLAIN.replace("Sea Shell", '"Sea\nShell"'),
    "whole floats": PLAIN.replace("4,2", "4.0,2.00"),
    "times": PLAIN.replace(",4,", ",4x,"),
    "total": PLAIN + "Total,8,,\n",
    "total with no name": PLAIN + "\n,8,2.5,\n",
    "rows made ready": PLAIN + ",0,0,\n,0,0,\n",
    "comment": PLAIN.replace("Owl", "# the birds\nOwl"),
    "header again": PLAIN.replace("Owl", "Name,Count,Points,Text\nOwl"),
    "margin": PLAIN.replace("\n", ",,\n").replace("Look,,", "Look,,too strong?"),
    "a row for each copy": PLAIN.replace("Owl,3", "Owl,1") + "Owl,2,-1,Look\n",
    "short row": PLAIN.replace("1.5,", "1.5").strip(),
    **{word: PLAIN.replace("count", word) for word in ("Qty", "copies", "QUANTITY", "@count")},
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_one_deck(way):
    assert repr(plainly(read(SAVED[way]))) == repr(CARDS)


def test_dictionaries_give_the_same_deck():
    given = [{"Name": name, "count": float(count), **cells} for name, count, cells in CARDS]
    assert plainly(rows_from(given)) == CARDS
    assert counts(rows_from([{"name": "Total"}, {"name": "B", "count": 2}])) == {"Total": 1, "B": 2}
    assert "row 1: 'Owl' is not a dictionary" in refusal(rows_from, ["Owl"])


@pytest.mark.parametrize("path", HARBOURS, ids=lambda path: path.suffix)
def test_a_workbook_gives_the_values_that_it_shows(path):
    rows = read_rows(path, sheet="ships")
    assert counts(rows) == {"Dinghy": 3, "Barge": 2, "007": 1, "Wreck": 0}
    assert [list(row.columns.values()) for row in rows[:3]] == (
        [
            ["Red", 2, 1.5, False, "Small\nand quick"],
            ["Red", 4, 0.5, False, None],
            ["Blue", 3, 2, True, "Flies no flag"],
        ]
    )
    assert {type(row.columns["cost"]) for row in rows} == {int}
    assert rows[1].place == f"{path.name}, sheet 'Ships', row 5"


@pytest.mark.parametrize("path", HARBOURS, ids=lambda path: path.suffix)
def test_sheets_and_their_errors(path):
    assert "several sheets ('Ships', 'Broken'); " in refusal(read_rows, path)
    assert "did you mean Ships?" in refusal(read_rows, path, sheet="Shps")
    assert counts(read_rows(path, sheet="Sums")) == {"Ghost": 1}
    said = refusal(read_rows, path, sheet="Broken")
    assert "row 3: the column 'cost' shows the error #DIV/0!" in said


def test_a_formula_with_no_saved_value_is_no_blank(tmp_path):
    path = workbook(tmp_path / "cards.xlsx", [["name", "cost"], ["Owl", "=1+1"]])
    assert "row 2: the column 'cost' has a formula with no saved value" in refusal(read_rows, path)
    with zipfile.ZipFile(HARBOURS[1]) as old, zipfile.ZipFile(tmp_path / "c.ods", "w") as new:
        for name in old.namelist():
            unsaved = rb'(table:formula="of:=\[.D4\]\*2")[^>]*>.*?</text:p>'
            new.writestr(name, re.sub(unsaved, rb"\1>", old.read(name)))
    said = refusal(read_rows, tmp_path / "c.ods", sheet="Ships")
    assert "row 5: the column 'Cost' has a formula with no saved value" in said


UNCLEAR = [
    ("name,count\nOwl,\nFox,2\n", "row 2: the column 'count' is blank", {"Owl": 1, "Fox": 2}),
    ("name,Duplication\nOwl,3\n", "the column 'Duplication' may be", {"Owl": 3}),
    ("name,No. of cards\nOwl,3\n", "the column 'No. of cards' may be", {"Owl": 3}),
    ("name,cuont\nOwl,3\n", "the column 'cuont' may be", {"Owl": 3}),
    ("name,count,qty\nOwl,3,4\n", "'count', 'qty' could each be", {"Owl": 3}),
    ("Tier,count\nEule,3\n", "no column is headed 'name'", {"Eule": 3}),
    ("name,hue\nOwl,red\nowl,blue\n", "rows 2 and 3 are both", {"Owl red": 1, "owl blue": 1}),
    ("name,cost\nOwl,1\nFox,2\nTotal,7\n", "row 4: 'Total' may be", {"Owl": 1, "Fox": 1}),
    ("name,cost\nOwl,1\nFox,2\n\nSaved in May\n", "row 5: 'Saved in", {"Owl": 1, "Fox": 1}),
    ("name,count\nOwl,1\nBirds,many\n", "row 3: the column 'count' has 'many'", None),
    ("name;count\nOwl;2,000\n", "row 2: the column 'count' is the number", {"Owl": 2}),
]


@pytest.mark.parametrize(("text", "words", "settled"), UNCLEAR)
def test_the_argument_that_a_message_offers_settles_it(text, words, settled):
    said = refusal(read, text)
    assert said.startswith("cards.csv")
    assert words in said
    name, value = re.search(r"(\w+)=('[^']*'|\[.*\]|\d)", said).groups()
    assert counts(read(text, **{name: ast.literal_eval(value)})) == (settled or {"Owl": 1})


def test_the_other_answers():
    assert counts(read("name,count\nOwl,\nFox,2\n", blank_count=0)) == {"Owl": 0, "Fox": 2}
    assert plainly(read("id,gem_count\n7,3\n", count=1)) == [("7", 1, {"gem_count": 3})]
    assert plainly(read("name,qty,gem count\nA,2,3\n")) == [("A", 2, {"gem count": 3})]
    assert "Total" in counts(read("name,cost\nOwl,1\nFox,2\nTotal,3\n", keep="total"))
    assert "did you mean blank_count?" in refusal(read, PLAIN, blank=1)
    assert "did you mean points?" in refusal(read, PLAIN, count="pionts")


@pytest.mark.parametrize("header", ["country", "counter", "number", "cost", "colour", "quality"])
def test_an_ordinary_header_is_no_count(header):
    assert counts(read(f"name,{header}\nOwl,3\n")) == {"Owl": 1}


def test_names():
    assert counts(read("name\nOwl\n007\n1.50\nOwl\n")) == {"Owl": 2, "007": 1, "1.50": 1}
    assert "rows 2 and 3: 'Sea Shell' and 'sea-shell'" in refusal(
        read, "name\nSea Shell\nsea-shell"
    )
    assert plainly(read("name,qty,cost\nOwl,0,1\nOwl,2,3\n")) == [("Owl", 2, {"cost": 3})]
    assert counts(read("name\n\x1bO\u202ewl\n")) == {"Owl": 1}
    [queen] = read("Rank,Suit\nQ,Hearts\n", count=2)
    assert (queen.name, queen.count, queen.is_named) == ("Q of Hearts", 2, False)
    assert "no column is headed 'name'" in refusal(read, "Nom,Type\nChat,Card\nLoup,Title\n")


def test_a_card_may_be_called_anything():
    assert counts(read("title,rank\nDuke,3\nCount,2\n")) == {"Duke": 1, "Count": 1}
    assert "'Sum' may be a total" in refusal(read, "name,qty\nA,1\nB,1\nSum,2\nC,2\n")


def test_a_list_that_was_saved_as_another_kind(tmp_path):
    workbook(tmp_path / "cards.xlsx", [["name"], ["Owl"]])
    assert "did you mean cards.xlsx?" in refusal(read_rows, tmp_path / "cards.csv")


def test_numbers():
    def cells(separator, *written, **options):
        lines = [f'card {at}{separator}"{cell}"\n' for at, cell in enumerate(written)]
        rows = read(f"name{separator}cost\n" + "".join(lines), **options)
        return [row.columns["cost"] for row in rows]

    assert cells(",", "+2", "−3", "1.500", "007", "1e5", "３") == [2, -3, 1.5, "007", "1e5", 3]
    assert cells(";", "1,500", "2") == ["1,500", 2]
    assert cells(";", "1,500", "2", decimal=",") == [1.5, 2]
    assert cells(";", "1.500", "2,5") == [1500, 2.5]
    assert cells(",", "1,2", "all") == ["1,2", "all"]
    assert cells(",", "TRUE", "false") == [True, False]


def test_text_in_a_column_of_numbers():
    blank, free, unclear = read('name,cost,text\nA,,a\nB,X,b\nC,"1,500",c\n')
    assert blank.number("cost") == 0
    said = refusal(free.number, "cost")
    assert "cards.csv, row 3: the column 'cost'" in said
    assert "text={'X': 0}" in said
    assert (free.number("cost", 4), free.number("cost", {"x": 5})) == (4, 5)
    assert "decimal=" in refusal(unclear.number, "cost", 0)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("name,count\n", "no cards below"),
        ("name,count\nOwl,0\n", "every count is 0"),
        ("name,count\nOwl,1.5\n", "whole number"),
        ("name,count\nOwl,-1\n", "whole number"),
        ("name,cost,Cost\nOwl,1,2\n", "columns B and C are both headed"),
        ("name,text\nOwl,Look, then draw\n", "row 2 has more cells"),
        ("name,text\n,Look\n", "row 2 has no name"),
        ("name,cost\nOwl,#REF!\n", "shows the error #REF!"),
        ('name,text\nOwl,"Look\nFox,"Hide"\n', "row 2: a cell is far too long, or opens"),
        ('name,text\nOwl,"Look at', "was the file saved to its end?"),
        (PLAIN + "Fox,2", "row 5 stops after 2 of 4 cells"),
        ("name,count\nOwl,250\nFox,1\n", "has 251 cards, and a deck may have 250"),
        ("name,count\nOwl,1000000000000\n", "a deck may have 250"),
        pytest.param("name,w,x,y\n" + "a,b,c,d\n" * 26000, "more than 100,000 cells", id="long"),
        pytest.param("name\n" + "x" * 5_000_000, "over 5 MB", id="large"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(text, words):
    assert words in refusal(read, text)


@pytest.mark.parametrize("path", HARBOURS, ids=lambda path: path.suffix)
def test_a_half_saved_workbook(path):
    whole = path.read_bytes()
    for data in (b"", whole[: len(whole) // 2], PLAIN.encode()):
        assert "half saved" in refusal(rows_in, path.name, data)


def test_a_small_workbook_that_would_fill_the_memory(tmp_path):
    far = workbook(tmp_path / "far.xlsx", [["name"], ["Owl"]], XFD1048576="stray")
    assert "reaches row 1048576 and column XFD" in refusal(read_rows, far)
    with zipfile.ZipFile(far, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(21_000_000))
    assert "unpacks to more than 20 MB" in refusal(read_rows, far)
