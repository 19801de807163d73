"""The turn clock, and what the log, the replay and the record say of who made each play."""

import json
import stat
import time

from table.serving import BOT, ME, ROOMY, ROUNDS, Server, eventually, high_card

from deckwright.terminal.replay import replay


def match(server, length=3):
    table, tokens = server.friends("rounds", 2, rules={"length": length})
    return table, [server.enter(table, token) for token in tokens]


def clock_of(player):
    return player.sync()["table"]["clock"]


def told(lines):
    return [line["text"] for line in lines if "show" in line["text"]]


def speakers(lines):
    return [text.partition(":")[0] for text in told(lines)]


def replayed_log(server, table):
    frames = server.http.get(f"/api/tables/{table}/replay").json()["frames"]
    return [line for frame in frames for line in frame["log"]]


def test_a_late_play_is_marked_everywhere_through_a_kill_and_the_person_stays_one(data, capsys):
    with Server(data, games=[str(ROUNDS)]) as server:
        table, (host, guest) = match(server, length=2)
        host.play()
        guest.until_asked()
        guest.socket.close()
        host.send(type="clock", seconds=1)
        host.until(lambda state: state["number"] == 2)
        server.kill()
        server.start()
        host, guest = (server.enter(table, each.token) for each in (host, guest))
        host.send(type="clock", seconds=None)
        assert [seat["late_plays"] for seat in guest.state["table"]["seats"]] == [0, 1]
        for player, whom in ((guest, "you"), (host, "Guest 1")):
            own, late = told(player.first["view"]["log"])
            assert ("bot" in own, late.endswith(f"(A bot played this for {whom}.)")) == (
                False,
                True,
            )
        guest.play()
        host.finish()

        record = server.http.get(f"/api/tables/{table}/record").json()
        assert [seat["bot"] for seat in record["seats"]] == [None, None]
        stand_ins = [seat.get("stand_in") for seat in record["seats"]]
        assert stand_ins == [None, {"bot": "search", "plays": [2]}]
        opened = server.post("/records", record).json()["id"]
        for each in (table, opened):
            assert {n["play"] for n in replayed_log(server, each) if n.get("stand_in")} == {2}
        eventually((path := data / "records" / f"{table}.json").exists)
    replay(path, None)
    assert " ".join(capsys.readouterr().out.split()).count("A bot played this for Guest 1") == 1


def test_the_clock_waits_behind_a_deals_result_and_in_a_rematch(brief):
    table, (host, guest) = match(brief, length=2)
    host.send(type="clock", seconds=600)
    assert clock_of(host)["left"] > 500
    host.play()
    guest.until_asked()
    guest.play()
    assert (clock_of(guest)["left"], 60 < clock_of(guest)["starts_in"] <= 120) == (None, True)
    host.send(type="ready", deal=2)
    assert clock_of(host)["left"] is None
    guest.send(type="ready", deal=2)
    assert (clock_of(guest)["left"] > 500, clock_of(guest)["starts_in"]) == (True, None)
    guest.play()
    host.finish()

    rematch = brief.post(f"/tables/{table}/rematch", {}, host.token).json()["id"]
    host = brief.enter(rematch, host.token)
    assert (clock_of(host)["left"], clock_of(host)["starts_in"] > 60) == (None, True)
    brief.enter(rematch, guest.token)
    assert clock_of(host)["left"] > 500


def test_the_longer_wait_ends(data):
    with Server(data, f"{ROOMY}, seconds_to_arrive=0.1", games=[str(ROUNDS)]) as server:
        _, (host, guest) = match(server)
        host.play()
        guest.until_asked()
        guest.play()
        host.send(type="clock", seconds=1)
        assert host.until(lambda state: state["number"] > 2)["table"]["seats"][1]["late_plays"]


def test_neither_a_stand_in_nor_a_reconnection_gives_a_guest_more_time(brief):
    table, (host, guest) = match(brief)
    host.play()
    for player in (host, guest):
        player.send(type="speed", speed="slow")
    host.send(type="clock", seconds=600)
    host.sync()
    time.sleep(0.6)
    for on in (True, False):
        guest.send(type="stand-in", seat=1, on=on)
    assert clock_of(guest)["left"] < 599.5
    spectator = brief.enter(table)
    for player in (host, guest):
        player.socket.close()
    spectator.until(lambda state: state["table"]["clock"]["left"] is None)
    assert clock_of(brief.enter(table, guest.token))["left"] < 599.5


def test_playing_on_in_a_bots_seat_keeps_the_names_on_the_plays_that_were_made(brief):
    table, token = brief.create("rounds", [ME, BOT])
    brief.enter(table, token).finish()
    made = brief.post(f"/tables/{table}/play-on", {"number": 2, "seats": [1]}, token).json()
    player = brief.enter(made["id"], made["token"])
    assert speakers(player.first["view"]["log"]) == ["Host", "Vega"]
    player.finish()
    in_order = ["Host", "Vega", "Host", "Rigel", "Rigel", "Host"]
    assert speakers(replayed_log(brief, made["id"])) == in_order
    seats = brief.http.get(f"/api/tables/{made['id']}/record").json()["seats"]
    assert [(seat["name"], seat["earlier"]) for seat in seats] == [
        ("Rigel", [{"name": "Host", "bot": None, "last_play": 2}]),
        ("Host", [{"name": "Vega", "bot": "greedy", "last_play": 2}]),
    ]

    wish = {"number": 4, "seats": [1]}
    again = brief.post(f"/tables/{made['id']}/play-on", wish, made["token"]).json()
    log = brief.enter(again["id"], again["token"]).first["view"]["log"]
    assert speakers(log) == ["Host", "Vega", "You", "Rigel"]


def test_a_freed_seats_plays_keep_their_players_name(brief):
    table, (host, guest) = match(brief)
    host.play()
    guest.until_asked()
    guest.play()
    host.send(type="free-seat", seat=1)
    host.sync()
    kim = brief.enter(table, brief.join(table, "Kim"))
    kim.play()
    assert speakers(brief.enter(table).first["view"]["log"]) == ["Host", "Guest 1", "Kim"]


def test_a_restart_repairs_records_clears_litter_and_makes_the_files_private(data, tmp_path):
    with Server(data, games=[str(high_card(tmp_path))]) as server:
        table, (host, _) = server.ended()
        path = data / "records" / f"{table}.json"
        eventually(path.exists)
        unrated = path.read_text()
        server.post(f"/tables/{table}/feedback", {"comment": "\x1b[2JTense\x07"}, host.token)
        rated = path.read_text()
        assert json.loads(rated)["feedback"][0]["comment"] == "[2JTense"
        server.kill()
        path.write_text(unrated)
        litter = path.with_name(f".{path.name}.0badf00d.partial")
        litter.touch()
        private = [*data.glob("tables.sqlite3*"), path.parent]
        for each in (data, *private):
            each.chmod(0o755)
    # The repair needs no game, so an edit to the rules cannot prevent it.
    with Server(data):
        eventually(lambda: path.read_text() == rated)
        assert not litter.exists()
        assert [stat.S_IMODE(each.stat().st_mode) & 0o077 for each in private] == [0] * 4
