"""Whether a person's bots have to wait for those of tables that nobody is watching."""

import json
import tempfile
import time

import httpx
from websockets.sync.client import connect

from deckwright.engine.loading.loader import load

from .table_server import PATIENCE, Server

UNWATCHED_TABLES = 20
TRICKS = 3
# Long enough for every unwatched table to have asked for its first play.
SECONDS_TO_SETTLE = 3


def deal(http, seats):
    return (
        http.post("/api/tables", json={"game": "hearts", "seats": seats}).raise_for_status().json()
    )


def seconds_for_tricks(server, http):
    """From sitting down, through the pass, against three `search` bots at the instant pace."""
    made = deal(http, [{"kind": "here"}] + [{"kind": "bot", "bot": "search"}] * 3)
    began, played, answered = time.perf_counter(), 0, None
    with connect(server.socket_url(made["id"]), proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": made["token"], "speed": "instant"}))
        while True:
            message = json.loads(socket.recv(PATIENCE))
            view = message.get("view")
            if not view or not view["legal_moves"]:
                continue
            step = message["number"], view["unfinished"]
            if step == answered:
                continue
            answered, move = step, view["legal_moves"][0]
            played += move.startswith("play ")
            if played > TRICKS:
                return time.perf_counter() - began
            steps = [*view["unfinished"], move]
            socket.send(json.dumps({"type": "move", "number": message["number"], "steps": steps}))


def measure():
    load("hearts", compiled=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as http,
    ):
        # The first game starts the workers.
        seconds_for_tricks(server, http)
        alone = seconds_for_tricks(server, http)
        for _ in range(UNWATCHED_TABLES):
            deal(http, [{"kind": "bot", "bot": "expert"}] * 4)
        time.sleep(SECONDS_TO_SETTLE)
        crowded = seconds_for_tricks(server, http)
    print(
        f"{TRICKS} tricks of a person's Hearts: {alone:.2f} s alone, and {crowded:.2f} s "
        f"beside {UNWATCHED_TABLES} unwatched tables of expert bots",
        flush=True,
    )
