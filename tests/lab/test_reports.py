"""What a run leaves behind, and the commands that make it."""

import csv
import json
import re
import shlex

import pyarrow.parquet as pq
import pytest
from lab_helpers import HIGH_CARD, SCRIPTED, contents
from playwright.sync_api import sync_playwright
from table.browsing import launch

import deckwright
from deckwright import lab
from deckwright.cli import main

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr("sys.argv", ["deckwright", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_compare_saves_a_report_whose_command_repeats_it(command, tmp_path):
    words = [
        "--vary",
        "Head_Start= 0, 4",
        "--bots",
        "random",
        "--games",
        60,
        "--rule",
        "swap-cost=1",
    ]
    status, printed, _ = command("compare", HIGH_CARD, *words)
    (folder,) = (tmp_path / "deckwright-runs").iterdir()
    assert status == 0
    assert f"{folder.name}/report.html" in printed
    saved = json.loads((folder / "results.json").read_text())
    assert json.loads(command(*shlex.split(saved["command"])[1:], "--json")[1]) == saved
    rows = pq.read_table(folder / "games.parquet").to_pydict()
    assert rows["variant"] == ["head-start=0"] * 60 + ["head-start=4"] * 60
    assert sum(rows["win.seat0"][60:]) / 60 == saved["variants"][1]["metrics"]["win.seat0"]["mean"]
    widest = max(
        abs(a - b) for a, b in zip(rows["score.seat0"][60:], rows["score.seat1"][60:], strict=True)
    )
    scores = deckwright.load_record(folder / "records" / "variant2-runaway.json").result().scores
    assert abs(scores[0] - scores[1]) == widest


def test_json_has_the_promised_shape_and_writes_nothing(command, tmp_path):
    status, printed, progress = command("playtest", SCRIPTED, "--games", 7, "--json")
    data = json.loads(printed)
    assert (status, data["games"], data["compiled"]) == (0, 7, False)
    assert all(m["low"] <= m["mean"] <= m["high"] for m in data["metrics"].values())
    assert "7 of 7 games" in progress
    assert not contents(tmp_path)


def test_a_summary_says_how_little_a_figure_rests_on(command):
    _, printed, _ = command("playtest", "twenty-below", "--bots", "greedy,random", "--games", 100)
    assert re.search(r"Comebacks +\d+% \(\d+% to \d+%, 100 deals\)", printed)
    assert "result is clear" not in printed, "two deals are too few to show"
    assert re.search(r"each bot: .*\n +The likely ranges are \d+% to \d+% and \d+% to", printed)


@pytest.mark.parametrize(
    "data",
    [b"\xef\xbb\xbfhead-start = 3\r\n", b"HEAD_START = 3\n", b'  Head-Start="3"  \n\n'],
)
def test_a_rules_file_reads_the_same_however_it_was_saved(command, tmp_path, data):
    (tmp_path / "rules.toml").write_bytes(data)
    words = ["playtest", HIGH_CARD, "--games", 4, "--json"]
    assert command(*words, "--rules", "rules.toml") == command(*words, "--rule", "head-start=3")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("playtest twenty-below --bots serch", "did you mean search?"),
        ("playtest twenty-below --bots random,random,random,random,greedy", "4 seats, and 5 bots"),
        ("playtest twenty-below --games 0", "games is a whole number from 2"),
        ("playtest twenty-below --workers 0", "workers is a whole number from 1"),
        ("playtest twenty-below --scheduler=", "address is like tcp://"),
        ("playtest twenty-below --scheduler foo://127.0.0.1:99999", "address is like tcp://"),
        ("playtest twenty-below --rows xls", "no format of rows 'xls'"),
        ("playtest twenty-below --games 9 --precision 1%", "not both"),
        ("playtest twenty-below --precision 2", "below 1 for a rate"),
        ("playtest twenty-below --precision nan", "takes a number"),
        ("playtest twenty-below --precision settled=1%", "measured on a sample"),
        ("playtest twenty-below --precision margn=1", "did you mean margin?"),
        ("compare twenty-below --vary warm-paymnt=keep,discard", "did you mean warm-payment?"),
        ("compare twenty-below --vary warm-payment=keep,discrad", "did you mean discard?"),
        ("compare twenty-below --vary warm-payment=keep", "two values or more"),
        ("compare twenty-below --vary setup --vary SETUP", "varied twice"),
        ("compare twenty-below --vary preset=none,small", "did you mean small-prize?"),
        ("compare seven-minutes --vary players=3,6 --rule hand-size=9", "players=6 cannot be"),
        ("choices twenty-below --moves thow", "did you mean thaw?"),
        ("skill twenty-below --bots search,search", "two different bots"),
        ("tournament twenty-below --bots greedy", "2 to 16"),
        ("tune seven-minutes --target outcome.lief=0..0.02", "did you mean outcome.life?"),
        ("tune seven-minutes --target win", "METRIC=LOW..HIGH"),
        ("tune seven-minutes --target win=0.3", "LOW..HIGH"),
        ("tune seven-minutes --target win=0.5..0.3", "did you mean 0.3..0.5?"),
        ("tune seven-minutes --target win=30..50", "write 0.3 or 30%"),
        ("people --data nowhere", "there is no folder"),
    ],
)
def test_bad_input_is_refused_before_any_work(command, tmp_path, words, message):
    status, printed, error = command(*words.split(), "--out", "run")
    assert (status, printed) == (2, "")
    assert message in error
    assert not list(tmp_path.iterdir())


def test_rows_as_csv_cover_tables_of_different_sizes(tmp_path):
    lab.compare(
        "seven-minutes", {"players": [2, 3]}, bots="random", games=2, out=tmp_path, rows="csv"
    )
    with (tmp_path / "games.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["game"], row["score.seat2"] == "") for row in rows] == [
        ("0", True),
        ("1", True),
        ("0", False),
        ("1", False),
    ]
    assert all(0 <= int(row["matches"]) <= 7 for row in rows)


def test_the_page_stands_alone_and_fits_a_phone():
    report = lab.compare(SCRIPTED, {"tied": None}, bots="random", games=40)
    assert "&lt;!doctype html&gt;" in report._repr_html_()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(viewport={"width": 360, "height": 700})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.set_content(report.html())
        assert page.inner_text("h1") == "Scripted <b>&: comparing tied"
        headings = page.locator("h2").all_inner_texts()
        assert headings == ["Findings", "Charts", "The figures", "How this was measured"]
        drawn = page.evaluate("[...document.images].map(image => image.naturalWidth > 0)")
        assert drawn == [True] * len(report.charts)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert not re.search(r"p.value|significan|variance", page.inner_text("main"))
    assert all(url.startswith("data:") for url in requests)
