"""What a move and a replay cost in a match of Spades, and in one that is ten times as long.

Times are processor time, of the server and its workers together.
"""

import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median

import httpx
from websockets.sync.client import connect

import deckwright
from deckwright.engine.api import position_of
from deckwright.engine.loading.loader import build_state, load
from deckwright.gamefiles.sources import find_game

from .table_server import PATIENCE, Server

MOVES_IN_A_DEAL = 56
DEALS = 10, 100
# The cost of a move is the mean over a match's last two deals, played a few times.
MOVES_TIMED = 2 * MOVES_IN_A_DEAL
REPEATS = 3


def a_move(game, rng, must_end):
    """The bids keep both scores away from the ends of the match, until it `must_end`."""
    moves = game.legal_moves()
    if not moves[0].startswith("bid"):
        return rng.choice(moves)
    score = position_of(game).state.score(game.to_move)
    return moves[-1] if must_end or score > 500 else moves[2 if score > 200 else 3]


def long_match(deals):
    """A seed, and its finished game of at least so many deals."""
    seats = [deckwright.Seat(name, "greedy", 1) for name in ("Ada", "Bo", "Cy", "Di")]
    for seed in count():
        game = deckwright.new_game("spades", {"target": 1000}, seed, seats=seats)
        rng, made = random.Random(seed), 0
        while game.to_move is not None:
            game.play(a_move(game, rng, must_end=made >= deals * MOVES_IN_A_DEAL))
            made += 1
        if made >= deals * MOVES_IN_A_DEAL:
            return seed, game
    raise AssertionError


def moves_at_the_table(server, http, table, start, seats):
    """Bytes and seconds for each move, with `seats` on one device and bots in the others."""
    wish = {"number": start, "seats": seats}
    made = http.post(f"/api/tables/{table}/play-on", json=wish).raise_for_status().json()
    rng, told, received, answered, before = random.Random(0), {}, 0, None, None
    with connect(server.socket_url(made["id"]), proxy=None, max_size=None) as socket:

        def send(**message):
            socket.send(json.dumps(message))

        send(type="hello", token=made["token"], speed="instant")
        while True:
            text = socket.recv(PATIENCE)
            state = json.loads(text)
            if state["type"] != "state":
                continue
            number, seat, view = state["number"], state["you"]["seat"], state["view"]
            told[seat] = view["event_count"]
            # By the second trick every seat and worker has been told the past, once.
            if before is None and number >= start + 12:
                before, received = (number, server.cpu_seconds()), 0
            received += len(text.encode())
            if number >= start + MOVES_TIMED or view["result"]:
                moves = number - before[0]
                http.delete(f"/api/tables/{made['id']}", headers=bearing(made["token"]))
                return received / moves, (server.cpu_seconds() - before[1]) / moves
            mover = state["table"]["to_act"]
            if mover not in seats or (number, seat) == answered:
                continue
            answered = number, seat
            if mover != seat:
                send(type="look", seat=mover, since=told.get(mover, 0))
            else:
                legal = view["legal_moves"]
                move = legal[min(3, len(legal) - 1)] if "bid" in legal[0] else rng.choice(legal)
                send(type="move", number=number, steps=[move])


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def replay(server, http, table):
    """Bytes of JSON, seconds, and the most memory that was in use."""
    before, megabytes = server.cpu_seconds(), 0
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(http.get, f"/api/tables/{table}/replay")
        while not answer.done():
            megabytes = max(megabytes, server.megabytes())
            time.sleep(0.02)
    size = len(answer.result().raise_for_status().content)
    return size, server.cpu_seconds() - before, megabytes


def choosing(finished, seed, start):
    """Seconds for each call of `choose_play` in the Python API."""
    record = finished.record()
    game = deckwright.new_game("spades", record["rules"], seed)
    for move in record["moves"][:start]:
        game.play(move)
    bot, spent = deckwright.new_bot("random", 1), []
    for move in record["moves"][start : start + MOVES_TIMED]:
        before = time.process_time()
        bot.choose_play(game)
        spent.append(time.process_time() - before)
        game.play(move)
    return sum(spent[12:]) / len(spent[12:])


def costs(deals):
    seed, game = long_match(deals)
    start = deals * MOVES_IN_A_DEAL - MOVES_TIMED
    found = {"choose_play, ms": 1e3 * choosing(game, seed, start)}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as http,
    ):
        table = http.post("/api/records", json=game.record()).raise_for_status().json()["id"]
        # The first replay starts the worker.
        replay(server, http, table)
        replays = [replay(server, http, table) for _ in range(REPEATS)]
        size, seconds, megabytes = (median(figures) for figures in zip(*replays, strict=True))
        found |= {"replay, MB": size / 1e6, "replay, s": seconds, "replay, MB in use": megabytes}
        for name, seats in (("four on one device", [0, 1, 2, 3]), ("one with three bots", [0])):
            runs = [moves_at_the_table(server, http, table, start, seats) for _ in range(REPEATS)]
            size, seconds = (median(figures) for figures in zip(*runs, strict=True))
            found |= {f"a move, {name}, kB": size / 1e3, f"a move, {name}, ms": 1e3 * seconds}
        found["after the moves, MB in use"] = server.megabytes()
    return {"moves": len(game.moves)} | found


def main():
    if build_state(find_game("spades")) != "interpreted":
        load("spades", compiled=True)
    build = "compiled" if load("spades").compiled else "interpreted"
    print(f"A long match of Spades, {build}")
    short, long = map(costs, DEALS)
    for name, first in short.items():
        print(f"{name:40}{first:10.2f}{long[name]:10.2f}{long[name] / first:8.1f} times")
