"""People's games, from the records that a table leaves."""

import csv
import json

import pytest
from helpers import play_at_random
from lab_helpers import HIGH_CARD, SCRIPTED, kinds

import deckwright
from deckwright import Seat, lab

BOT = Seat("Bot", "random", 1)
COMMENTS = ["=1+1", "+1", "-2", "@SUM(A1)", "\t=A1", "<i>[red]fun\x1b[2J", 'a "b",\nc 🂡']


@pytest.fixture
def leave(tmp_path):
    records = tmp_path / "data" / "records"
    records.mkdir(parents=True)

    def write(seats, feedback=(), game=SCRIPTED, moves=100, **rules):
        record = play_at_random(deckwright.new_game(game, rules, 1, seats=seats), 1, moves).record()
        said = [{"seat": s, "rating": r, "comment": comment} for s, r, comment in feedback]
        path = records / f"{len(list(records.iterdir()))}.json"
        path.write_text(json.dumps(record | {"feedback": said}))
        return path

    return write


def test_games_are_summarised_by_rule_set_without_the_bots(leave):
    leave(["A", "B", BOT], [(0, 5, "tense"), (1, 4, ""), (2, 1, "from a bot's seat")])
    leave([BOT, "B", "C"], [(1, 3, ""), (2, None, "")])
    leave(["A", "B", "C"], [(0, 2, "")], moves=2, tied=True)
    leave([Seat(name, "random", 1) for name in "XYZ"])
    leave(["A", "B"], game=HIGH_CARD)
    usual, tied = lab.people(SCRIPTED).data["rule_sets"]
    assert (usual["games"], usual["games_with_bots"], usual["ratings"]) == (2, 2, 3)
    assert usual["metrics"]["rating"]["mean"] == 4
    assert 1 <= usual["metrics"]["rating"]["low"] < usual["metrics"]["rating"]["high"] <= 5
    assert usual["metrics"]["win"]["mean"] == 1 / 4
    assert [said["comment"] for said in usual["comments"]] == ["tense"]
    assert (tied["rules"], tied["finished"], list(tied["metrics"])) == (
        {"tied": True},
        0,
        ["rating"],
    )
    assert lab.people().data["games"] == 4


def test_comments_stay_text_in_a_spreadsheet_a_page_and_a_terminal(leave, tmp_path):
    for comment in COMMENTS:
        leave(["=A", "B", "C"], [(0, 3, comment)])
    report = lab.people(out=tmp_path / "out")
    with (tmp_path / "out" / "people.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["comment"]]
    safe = [*(f"'{c.strip()}" for c in COMMENTS[:5]), "<i>[red]fun[2J", COMMENTS[6]]
    assert [row["comment"] for row in rows] == safe
    assert {row["name"] for row in rows} == {"'=A"}
    assert "&lt;i&gt;[red]fun" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "<i>[red]fun[2J" in str(report)


def test_damage_loses_no_more_than_it_must(leave, tmp_path):
    leave(["A", "B", "C"]).write_text("{")
    leave(["A", "B", "C"], [(0, 9, "half an emoji \ud83d"), (1, True, None), ("2", 3, "")])
    game = tmp_path / "gone.py"
    game.write_text(SCRIPTED.read_text())
    leave(["A", "B", "C"], [(0, 4, "")], game=game)
    game.unlink()
    report = lab.people(out=tmp_path / "out")
    assert list(report.data["skipped"]) == ["0.json", "2.json"]
    assert [each["ratings"] for each in report.data["rule_sets"]] == [0, 1]


def test_a_rating_outlives_a_stand_in_but_the_result_is_not_the_persons(leave):
    path = leave(["A", BOT, Seat("C", "search", 1)], [(0, 4, "good")])
    record = json.loads(path.read_text())
    record["seats"][0]["stand_in"] = {"bot": "search", "plays": [0]}
    path.write_text(json.dumps(record))
    [found] = lab.people().data["rule_sets"]
    assert (found["ratings"], found["comments"][0]["name"]) == (1, "A")
    assert list(found["metrics"]) == ["rating"]


def test_known_deals_are_counted_apart(leave):
    leave(["A", "B", "C"], [(0, 2, "")])
    again = leave(["A", "B", "C"], [(0, 5, "")])
    again.write_text(json.dumps(json.loads(again.read_text()) | {"known_deal": True}))
    report = lab.people()
    rated = {s["known_deal"]: s["metrics"]["rating"]["mean"] for s in report.data["rule_sets"]}
    assert (rated, report.data["known_deals"]) == ({False: 2, True: 5}, 1)
    assert "known deals: rated 5.0" in str(report)


def test_no_win_is_counted_where_an_edit_may_have_changed_the_winner(leave, tmp_path):
    game = tmp_path / "edited.py"
    game.write_text(SCRIPTED.read_text())
    path = leave(["A", "B", "C"], [(0, 4, "")], game=game)
    record = json.loads(path.read_text())
    del record["ending"]
    path.write_text(json.dumps(record))
    assert "win" in lab.people().data["rule_sets"][0]["metrics"]
    game.write_text(SCRIPTED.read_text() + "# edited\n")
    found = lab.people().data
    assert list(found["rule_sets"][0]["metrics"]) == ["rating"]
    assert "does not say who won" in found["skipped"][path.name]


def test_no_games_yet():
    assert kinds(lab.people()) == {("no-games", "")}
