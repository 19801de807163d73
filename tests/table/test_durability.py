"""What a table keeps through a kill, a stop, an edit to its game and damage to its database."""

import json
import shutil
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from table.serving import BOT, ME, PATIENCE, Server, edited, high_card, shuffled
from websockets.exceptions import InvalidStatus

from deckwright.table.http.addresses import Site
from deckwright.table.limits import Refusal
from deckwright.table.server import listening, port_of
from deckwright.table.storage.store import Store


def rows_of(server, tickets):
    games = server.post("/my-games", {"tokens": dict(tickets)}).json()["games"]
    return {row["id"]: row for row in games}


def alter(data, *statements):
    with closing(sqlite3.connect(data / "tables.sqlite3")) as database, database:
        for statement in statements:
            database.execute(statement)


def test_a_kill_loses_no_move_message_or_rating_and_a_stop_leaves_one_whole_file(data, tmp_path):
    with Server(data, games=[str(high_card(tmp_path))]) as server:
        table, (host, guest) = server.ended()
        guest.ask(type="say", text="Well flown")
        server.post(f"/tables/{table}/feedback", {"rating": 5}, host.token)
        before = host.sync()
        server.kill()
        server.start()
        host = server.enter(table, host.token)
        assert (host.state["number"], host.state["you"]) == (before["number"], before["you"])
        assert host.state["you"]["feedback"][0]["rating"] == 5
        assert host.ask(type="read-messages")["messages"][0]["text"] == "Well flown"

        latest, _ = server.create()
        server.process.terminate()
        server.process.wait(PATIENCE)
        assert not (data / "tables.sqlite3-wal").exists()
        with closing(Store(shutil.copy(data / "tables.sqlite3", tmp_path / "copy"))) as copy:
            assert copy.holds(latest)


def test_an_edit_never_changes_a_result_silently_and_no_row_vanishes(data, tmp_path):
    file = high_card(tmp_path)
    edited(file, "deal(HAND", "deal([HAND][self.bonus]")
    with Server(data, games=[str(file)]) as server:
        faulty = server.post(
            "/tables", {"game": "high-card", "seats": [ME, BOT], "rules": {"bonus": 1}}
        )
        assert (faulty.json()["code"], file.name in faulty.text) == ("fault", False)
        assert file.name in server.console()
        tickets = [server.create("high-card", [ME, BOT], shuffled(1)) for _ in range(3)]
        (ended, _), (unnoted, _), (begun, _) = tickets
        result = server.enter(*tickets[0]).finish()["view"]["result"]
        server.enter(*tickets[1]).finish()
        assert len(result["winners"]) == 1
        server.kill()
        # As the first version of the database has it.
        alter(data, f"DELETE FROM notes WHERE table_id = '{unnoted}'")
        edited(file, "lowest_wins=False", "lowest_wins=True")
        server.start()
        assert "rules have changed" in server.enter(*tickets[0]).first["reason"]
        assert "rules have changed" in server.enter(*tickets[1]).state["table"]["doubt"]
        assert "ending" not in server.http.get(f"/api/tables/{unnoted}/record").json()
        rows = rows_of(server, tickets)
        assert rows[ended]["result"]["winners"] == result["winners"]
        assert (rows[unnoted]["result"], rows[begun]["problem"]) == (None, None)

        server.kill()
        edited(file, "HAND = 2", "HAND = 3")
        server.start()
        assert "have changed" in rows_of(server, tickets)[begun]["problem"]
    with Server(data) as server:
        row = rows_of(server, tickets)[begun]
        assert (row["title"], "does not offer" in row["problem"]) == ("High Card", True)


DAMAGE = [
    "UPDATE tables SET details = '{\"host' WHERE id = '{}'",
    "UPDATE tables SET details = '[]' WHERE id = '{}'",
    "UPDATE tables SET details = json_set(details, '$.chairs', json('[]')) WHERE id = '{}'",
    "UPDATE tables SET opening = CAST(x'ff00fe80' AS TEXT) WHERE id = '{}'",
    "UPDATE tables SET opening = json_remove(opening, '$.deck') WHERE id = '{}'",
    "INSERT INTO plays VALUES ('{}', 0, 0, '7', 'trace')",
    "INSERT INTO plays VALUES ('{}', 0, 0, '[\"fly\"]', 'trace')",
    "INSERT INTO notes VALUES ('{}', 'result', '{}')",
    "INSERT INTO notes VALUES ('{}', 'messages', '7')",
    "INSERT INTO notes VALUES ('{}', 'clock', '\"soon\"')",
]


def test_a_damaged_row_costs_that_table_alone_and_is_left_as_it_is(data):
    with Server(data) as server:
        sound, *tickets = [server.create() for _ in range(1 + len(DAMAGE))]
        server.kill()
        pairs = zip(DAMAGE, tickets, strict=True)
        alter(data, *(harm.replace("{}", table, 1) for harm, (table, _) in pairs))
        server.start()
        rows = rows_of(server, [sound, *tickets])
        assert rows[sound[0]]["problem"] is None
        for table, token in tickets:
            assert "damaged" in rows[table]["problem"]
            assert server.enter(table, token).first["code"] == "damaged"
        with closing(Store(data / "tables.sqlite3")) as store:
            assert all(store.holds(table) for table, _ in tickets)


def test_a_socket_over_the_rate_limit_is_told_so(data):
    with Server(data, "requests=Rate(1, 0.0001)") as server:
        table, _ = server.create()
        with pytest.raises(InvalidStatus) as refused:
            server.socket(table)
        response = refused.value.response
        assert (response.status_code, json.loads(response.body)["code"]) == (429, "too-fast")
        assert "ERROR" not in server.console()


@pytest.mark.parametrize(("free", "cause"), [(0, "disk is full"), (10**9, "cannot use")])
def test_a_database_that_cannot_be_made_blames_the_disk_only_if_it_is_full(
    tmp_path, monkeypatch, free, cause
):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(Refusal, match=cause):
        Store(tmp_path / "absent" / "tables.sqlite3")


@pytest.mark.parametrize("host", ["::", "::0"])
def test_a_server_on_every_address_answers_at_each_link_that_it_gives(monkeypatch, host):
    addresses = ["192.168.1.5", "::1", "fe80::1%eth0", "fd00::5"]
    card = [
        SimpleNamespace(family=socket.AF_INET6 if ":" in each else socket.AF_INET, address=each)
        for each in addresses
    ]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": card})
    site = Site(host, 80)
    assert site.own_url == "http://127.0.0.1:80"
    assert site.shared_urls == ["http://192.168.1.5:80", "http://[fd00::5]:80"]
    assert Site("0.0.0.0", 80).shared_urls == ["http://192.168.1.5:80"]

    loopbacks, create_server = {host: "::1", "0.0.0.0": "127.0.0.1"}, socket.create_server

    def on_loopback(address, **more):
        return create_server((loopbacks[address[0]], address[1]), **more)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    with listening(host, 0) as listeners:
        for address in loopbacks.values():
            socket.create_connection((address, port_of(listeners))).close()


@pytest.mark.parametrize("line", ["exit()", "raise SystemExit(3)", "import sys; sys.exit()"])
def test_a_game_that_exits_costs_only_its_own_table(data, tmp_path, line):
    file = high_card(tmp_path)
    edited(file, "self.end()", line)
    with Server(data, games=[str(file)]) as server:
        bystander = server.enter(*server.create())
        table, tokens = server.friends("high-card", 2)
        first, second = (server.enter(table, token) for token in tokens)
        first.play()
        assert second.move(second.until_asked()["view"]["legal_moves"][0])["code"] == "fault"
        against_a_bot = server.enter(*server.create("high-card", [ME, BOT]))
        against_a_bot.play()
        assert against_a_bot.until(lambda state: state["table"]["trouble"])
        assert bystander.finish()["view"]["result"]
        assert "high-card.py, line" in server.console()
