"""What a save does, however it is made and whatever is in it."""

import subprocess
import sys

from studio.designing import GAME, WITH_DATA, Studio, line_of, with_hand
from table.serving import BOT, FRIEND, ME, zone


def figure(run, name):
    return next(each for each in run["figures"] if each["name"] == name)["cells"]


def compared(studio, baseline, version):
    def is_ready(run):
        return (run["baseline"], run["version"]) == (baseline, version) and run.get("deals", 0) > 50

    return studio.ran("playtest", is_ready)


def test_a_save_is_compared_with_the_one_before_or_a_pinned_one(studio):
    studio.file.write_text(with_hand(3))
    run = compared(studio, 1, 2)
    assert [cell["mean"] for cell in figure(run, "steps")] == [4, 6]
    assert figure(run, "steps")[1]["change"]["sure"]
    lines = studio.state()["changes"][0]["lines"]
    assert [(line["kind"], line["text"]) for line in lines if line["kind"] != "same"] == [
        ("removed", "HAND = 2"),
        ("added", "HAND = 3"),
    ]
    # Saves that outrun the playtest, made as careful editors make them.
    for size in (9, 8, 7, 6, 5):
        (spare := studio.file.with_name(".tops.py.swp")).write_text(with_hand(size))
        spare.replace(studio.file)
    latest = studio.until(lambda state: state["versions"][-1]["edit"] == "HAND = 5")["version"]
    studio.ask("pin", version=1)
    run = compared(studio, 1, latest)
    assert [cell["mean"] for cell in figure(run, "steps")] == [4, 10]
    assert studio.ask("pin", version=99).json()["reason"] == "there is no version 99"


def test_a_bad_save_names_its_line_and_leaves_the_last_good_version_playable(studio):
    in_a_move = "        self.turn = self.left_of(self.turn)"
    for old, new, words in [
        ("HAND = 2", "HAND = = 2", "SyntaxError"),
        ("HAND = 2", "exit()", "exit()"),
        ("HAND = 2", "while True: pass", "endless"),
        (in_a_move, "        self.turn = nxet", "NameError"),
        (in_a_move, "        exit(1)", "exit()"),
        (in_a_move, "        while True: pass", "endless"),
    ]:
        studio.file.write_text(text := GAME.replace(old, new))
        error = studio.saying(words)["error"]
        assert (error["file"], error["line"]) == ("tops.py", line_of(text, new))
        assert [line["text"] for line in error["lines"] if line["kind"] == "fault"] == [new]
    for text, words in [
        (GAME + "import os; os._exit(3)", "exit status 3"),
        ("", "not a game"),
        (GAME[:200], "SyntaxError"),
        (GAME.partition("class Tops")[0], "one subclass of Game"),
    ]:
        studio.file.write_text(text)
        studio.saying(words)
    studio.file.unlink()
    assert studio.saying("is gone")["version"] == 1
    assert studio.sit_down()[1].finish()["view"]["result"]
    studio.file.write_text(GAME)
    assert len(studio.at_version(1)["versions"]) == 1


def test_games_finish_under_their_own_rules_across_saves_and_a_restart(studio):
    table, host = studio.create("tops", [ME, FRIEND])
    guest = studio.join(table, "Ann")
    studio.enter(table, host).play()
    studio.file.write_text(with_hand(4).replace('ones.")', 'ones.", lowest_wins=True)'))
    studio.at_version(2)
    studio.ask("pin", version=1)
    studio.kill()
    studio.file.write_text("from deckwright import kit\noops(")
    studio.start()
    state = studio.saying("SyntaxError")
    assert (state["version"], state["pinned"]) == (2, 1)

    players = [studio.enter(table, token) for token in (host, guest)]
    while (now := players[0].sync()["table"])["phase"] == "playing":
        if players[now["to_act"]].sync()["view"]["legal_moves"]:
            players[now["to_act"]].play()
    assert players[0].state["number"] == 4
    games = {game["slug"]: game for game in studio.http.get("/api/games").json()["games"]}
    assert (games[now["game"]]["lowest_wins"], games["tops-v2"]["lowest_wins"]) == (False, True)
    assert zone(studio.sit_down()[1].state["view"], "hand:0")["size"] == 4

    studio.post(f"/tables/{table}/feedback", {"rating": 4, "comment": "<b>Short</b>"}, guest)
    run = studio.ran("ratings", lambda run: any(g["ratings"] for g in run.get("groups", ())))
    [group] = run["groups"]
    assert (group["version"], group["finished"]) == (1, 1)
    assert group["comments"][0]["comment"] == "<b>Short</b>"


def test_a_data_file_its_tables_and_its_ratings_belong_to_each_version(tmp_path):
    (hand := tmp_path / "hand.txt").write_text("2")
    # Only running this game shows which file it reads.
    unnamed = WITH_DATA.replace('"hand.txt"', '".".join(["hand", "txt"])')
    with Studio(tmp_path, unnamed) as studio:
        studio.at_version(1)
        table, token = studio.create("tops", [ME, BOT])
        hand.write_text("3")
        assert studio.at_version(2)["changes"][0]["file"] == "hand.txt"
        assert [cell["mean"] for cell in figure(compared(studio, 1, 2), "steps")] == [4, 6]
        hand.write_text("2")
        studio.at_version(3)
        studio.kill()
        hand.write_text("5")
        next(studio.data.glob("studio/*/versions.json")).unlink()
        studio.start()
        edits = [each["edit"] for each in studio.at_version(4)["versions"]]
        assert edits == ["", "hand.txt: 3", "hand.txt: 2", "hand.txt: 5"]

        state = studio.enter(table, token).finish()
        assert (state["table"]["game"], state["number"]) == ("tops-v1", 4)
        studio.post(f"/tables/{table}/feedback", {"rating": 4}, token)
        run = studio.ran("ratings", lambda run: any(g["ratings"] for g in run.get("groups", ())))
        assert [(group["version"], group["finished"]) for group in run["groups"]] == [(1, 1)]


def test_a_folders_look_and_page_belong_to_each_version(tmp_path):
    look = tmp_path / "tops" / "look"
    look.mkdir(parents=True)
    (look / "skin.css").write_text("p { color: red }")
    (look.parent / "rules.md").write_text("First words")
    with Studio(tmp_path, name="tops/rules.py", game=look.parent) as studio:
        studio.at_version(1)
        studio.sit_down()
        (look.parent / "rules.md").write_text("Second words")
        studio.at_version(2)
        (look / "skin.css").write_text("p { color: blue }")
        assert studio.at_version(3)["game"]["skin"]["styles"] == ["/looks/tops-v3/skin.css"]
        assert "red" in studio.http.get("/looks/tops-v1/skin.css").text
        assert "blue" in studio.http.get("/looks/tops-v3/skin.css").text
        assert "First words" in studio.http.get("/api/games/tops-v1/page").text
        assert "Second words" in studio.http.get("/api/games/tops/page").text
        (look / "__init__.py").write_text("from deckwright import kit\nLOOK = kit.Lok()\n")
        error = studio.saying("Lok")["error"]
        assert (error["file"], error["line"]) == ("__init__.py", 2)
        for path in ("tops-v3/../rules.py", "tops-v3/%2e%2e/rules.py", "nothing/skin.css", ""):
            assert studio.http.get(f"/looks/{path}").status_code == 404


def test_a_missing_game_is_refused_in_one_line(tmp_path):
    command = [sys.executable, "-m", "deckwright", "studio", str(tmp_path / "none.py")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "none.py" in done.stderr
