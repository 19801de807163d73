"""Kills, restarts, full disks, edited games and old databases."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
from helpers import FIXTURES
from table.serving import BOT, PATIENCE, Server, eventually, shuffled, zone

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.gamefiles.sources import PACKAGE
from deckwright.games import BUILT_IN
from deckwright.table import requests
from deckwright.table.catalogue import Catalogue
from deckwright.table.limits import Refusal
from deckwright.table.live.table import Table
from deckwright.table.storage.migrations import MIGRATIONS
from deckwright.table.storage.occupants import seat_occupants
from deckwright.table.storage.store import Details, Saved, Store

FIXTURE_TOKEN = "the host's token"


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "jobs.worker" in " ".join(child.cmdline())]


def test_after_a_kill_every_table_goes_on_and_so_do_its_bots(data):
    for featured in BUILT_IN[:2]:
        load(featured, compiled=True)
    with Server(data, compiled=True) as server:
        table, token = server.create(deck=shuffled(1))
        player = server.enter(table, token)
        for _ in range(3):
            player.until_asked()
            player.play()
        unwatched, _ = server.create(seats=[BOT] * 4)
        before, workers = player.state, workers_of(server)
        server.kill()
        assert workers
        eventually(
            lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers)
        )

        with closing(Store(data / "tables.sqlite3")) as store:
            plays = len(store.load(unwatched).plays)
            server.start()
            eventually(lambda: len(store.load(unwatched).plays) > plays)
        player = server.enter(table, token)
        assert player.state["number"] >= before["number"]
        assert zone(player.state["view"], "hand:0") == zone(before["view"], "hand:0")

        # A worker that dies is replaced.
        for worker in eventually(lambda: workers_of(server)):
            worker.kill()
        assert player.finish()["view"]["result"]


def test_a_move_that_does_not_fit_on_the_disk_is_refused_and_not_made(tmp_path):
    game = deckwright.new_game("hearts", seed=1, compiled=False)
    details = Details("host", seat_occupants([requests.SeatWish(kind="here")] * 4, "host"), True)
    with closing(Store(tmp_path / "tables.sqlite3")) as store:
        store.add_table("t" * 900, Saved(game.record(), details, []), finished=False)
        table = Table("t" * 900, Catalogue().by_slug("hearts"), store.load("t" * 900), store)
        bot = deckwright.new_bot("random", 1)

        def play_on():
            while game.to_move is not None:
                steps = bot.choose_play(game)
                table.play(game.to_move, steps)
                game.play(" ".join(steps))

        # SQLite reports this limit with the very error that it gives for a full disk.
        store.connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(Refusal, match="disk is full"):
            play_on()
        assert table.record()["moves"] == game.moves
        store.connection.execute("PRAGMA max_page_count = 10000")
        play_on()
        assert store.load(table.id).plays[-1].trace == game.record()["trace"]


def test_a_designers_table_survives_an_edit_that_leaves_its_moves_intact(data, tmp_path):
    file = tmp_path / "My Eights.py"
    text = (PACKAGE / "games" / "crazy_eights" / "rules.py").read_text()
    file.write_text(text)
    file.with_suffix(".md").write_text("# Title\n\nBe *first*. <script>alert(1)</script>")
    rules = tmp_path / "house.toml"
    rules.write_text("players = 2\ndraws = 3")
    with Server(data, games=[str(file)], rules_file=rules) as server:
        assert server.http.get("/api/games/my-eights/page").json()["html"] == (
            "<p>Be <em>first</em>. &lt;script&gt;alert(1)&lt;/script&gt;</p>\n"
        )
        table, tokens = server.friends("my-eights", 2)
        player = server.enter(table, tokens[0])
        assert player.state["table"]["rules"]["draws"] == 3
        player.play()

        def restarted_with(edited):
            server.kill()
            file.write_text(edited)
            server.start()
            return server.enter(table, tokens[0]).first

        assert (
            restarted_with(text.replace("Draw a card", "Take one"))["number"]
            >= player.state["number"]
        )
        changed = restarted_with(text.replace("to=self.hands)", "to=self.hands[::-1])"))
        assert "rules of Crazy Eights have changed" in changed["reason"]


def test_a_database_of_each_version_opens(data):
    for version in range(1, len(MIGRATIONS) + 1):
        shutil.rmtree(data, ignore_errors=True)
        data.mkdir()
        with closing(sqlite3.connect(data / "tables.sqlite3")) as database:
            database.executescript((FIXTURES / "tables" / f"version-{version}.sql").read_text())
        with Server(data) as server:
            ended = server.enter("finished", FIXTURE_TOKEN).state
            assert ended["view"]["result"]["outcome"] == "lost"
            assert ended["table"]["seats"][0]["late_plays"] == (1 if version >= 3 else 0)
            player = server.enter("unfinished", FIXTURE_TOKEN)
            assert player.state["number"] == 11
            assert player.finish()["view"]["result"]


def refusal_to_serve(data, *arguments):
    command = [
        sys.executable,
        "-m",
        "deckwright",
        "serve",
        "--no-browser",
        "--port",
        "0",
        *arguments,
    ]
    environment = os.environ | {"DECKWRIGHT_DATA": str(data), "DECKWRIGHT_COMPILE": "0"}
    done = subprocess.run(
        command, capture_output=True, text=True, env=environment, timeout=PATIENCE
    )
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_busy_port_or_folder_gets_a_clear_message(server, data):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--port" in refusal_to_serve(data, "--port", str(busy.getsockname()[1]))
    assert "another Deckwright is serving" in refusal_to_serve(server.data)


def test_a_rules_file_that_fits_no_game_is_refused(data, tmp_path):
    (tmp_path / "house.toml").write_text("wram-payment = 'keep'")
    assert "did you mean warm-payment" in refusal_to_serve(data, "--rules", tmp_path / "house.toml")


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    newer, damaged = tmp_path / "newer", tmp_path / "damaged"
    with closing(sqlite3.connect(newer)) as database:
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    damaged.write_text("not a database, " * 100)
    for path, cause in ((newer, "newer Deckwright"), (damaged, "not a database")):
        before = path.read_bytes()
        with pytest.raises(Refusal, match=cause):
            Store(path)
        assert path.read_bytes() == before
