"""The browser table under load, on loopback: latency, memory, and moves lost to `kill -9`.

A move is a whole play. Its latency runs from sending its last step until the last of the table's
four clients has the new state. The clients share the machine with the server.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, suppress

import httpx
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from deckwright.engine.loading.loader import load

from . import table_crowding, table_long_match
from .table_server import PATIENCE, Server

GAMES = {"twenty-below": {}, "seven-minutes": {"players": 4}}
BOT_TABLES = 10
DROPPED = (OSError, EOFError, WebSocketException, httpx.TransportError)


class Crowd:
    """What all the simulated tables share."""

    def __init__(self, server, http):
        self.server, self.http = server, http
        self.latencies = []
        self.acknowledged = self.lost = self.rechecked = self.bot_plays = 0
        self.seated = set()

    async def post(self, path, body):
        return (await self.http.post(f"/api{path}", json=body)).raise_for_status().json()

    async def enter(self, stack, table, token, speed):
        url = self.server.socket_url(table)
        socket = await connect(url, proxy=None, open_timeout=PATIENCE, max_queue=None)
        stack.callback(socket.transport.abort)
        await socket.send(json.dumps({"type": "hello", "token": token, "speed": speed}))
        return socket


class People:
    """Four clients who make a move each second, and start a new game when one ends."""

    def __init__(self, crowd, index):
        self.crowd, self.rng = crowd, random.Random(index)
        self.game = list(GAMES)[index % len(GAMES)]
        self.table = self.last_acknowledged = None

    async def run(self):
        await asyncio.sleep(self.rng.random())
        self.due = time.perf_counter()
        while True:
            try:
                async with AsyncExitStack() as stack:
                    await self.sit_down(stack)
                    await self.play()
                self.table = None
            except DROPPED:
                self.crowd.seated.discard(self)
                await asyncio.sleep(0.5 + self.rng.random())

    async def sit_down(self, stack):
        crowd = self.crowd
        if self.table is None:
            seats = [{"kind": "here"}] + [{"kind": "friend"}] * 3
            wish = {"game": self.game, "rules": GAMES[self.game], "seats": seats}
            made = await crowd.post("/tables", wish)
            joining = f"/tables/{made['id']}/join"
            guests = [await crowd.post(joining, {"name": name}) for name in "BCD"]
            self.tokens = [each["token"] for each in (made, *guests)]
            self.table, self.last_acknowledged = made["id"], None
        self.sockets = [await crowd.enter(stack, self.table, t, "instant") for t in self.tokens]
        self.states = [json.loads(await socket.recv()) for socket in self.sockets]
        if self.last_acknowledged is not None:
            crowd.rechecked += 1
            crowd.lost += self.states[0]["number"] <= self.last_acknowledged
        crowd.seated.add(self)

    async def play(self):
        while self.states[0]["table"]["phase"] == "playing":
            self.due = max(self.due + 1, time.perf_counter())
            await asyncio.sleep(self.due - time.perf_counter())
            # A move that the server made by itself meanwhile makes the first try stale.
            while self.states[0]["table"]["phase"] == "playing" and not await self.move():
                pass

    async def move(self):
        number = max(state["number"] for state in self.states)
        await self.catch_up(number)
        seat = self.states[0]["table"]["to_act"]
        view, answer = self.states[seat]["view"], {"type": "draft"}
        if not view["legal_moves"] or any(state["number"] > number for state in self.states):
            return False
        while answer["type"] == "draft":
            view = answer.get("view", view)
            steps = [*view["unfinished"], self.rng.choice(view["legal_moves"])]
            sent = time.perf_counter()
            await self.sockets[seat].send(
                json.dumps({"type": "move", "number": number, "steps": steps})
            )
            while (answer := await self.receive(seat))["type"] == "state":
                pass
        accepted = answer["type"] == "accepted"
        assert accepted or answer["code"] == "stale", answer
        if accepted:
            self.last_acknowledged = number
            self.crowd.acknowledged += 1
        await self.catch_up(number + 1)
        if accepted:
            self.crowd.latencies.append(time.perf_counter() - sent)
        return accepted

    async def catch_up(self, number):
        for seat in range(4):
            while self.states[seat]["number"] < number:
                await self.receive(seat)

    async def receive(self, seat):
        message = json.loads(await self.sockets[seat].recv())
        if message["type"] == "state":
            self.states[seat] = message
        return message


async def watch_bots(crowd):
    wish = {"game": "twenty-below", "seats": [{"kind": "bot", "bot": "search"}] * 4}
    while True:
        try:
            async with AsyncExitStack() as stack:
                socket = await crowd.enter(
                    stack, (await crowd.post("/tables", wish))["id"], None, "fast"
                )
                while json.loads(await socket.recv())["table"]["phase"] != "finished":
                    crowd.bot_plays += 1
        except DROPPED:
            await asyncio.sleep(1)


async def measure(server, tables, seconds, kills):
    # Looking through a pool of connections for each request would load the clients' side.
    limits = httpx.Limits(max_keepalive_connections=0)
    async with (
        httpx.AsyncClient(
            base_url=server.url, timeout=PATIENCE, trust_env=False, limits=limits
        ) as http,
        asyncio.TaskGroup() as group,
    ):
        crowd = Crowd(server, http)
        work = [People(crowd, index).run() for index in range(tables)]
        tasks = [
            group.create_task(each)
            for each in work + [watch_bots(crowd) for _ in range(BOT_TABLES)]
        ]

        async def all_seated():
            async with asyncio.timeout(PATIENCE):
                while len(crowd.seated) < tables:
                    await asyncio.sleep(0.1)

        await all_seated()
        await asyncio.sleep(2)
        crowd.latencies, crowd.bot_plays, peak = [], 0, 0.0
        process = psutil.Process(server.process.pid)
        process.cpu_percent()
        spent_before = sum(process.cpu_times()[:2])
        for _ in range(seconds):
            await asyncio.sleep(1)
            peak = max(peak, await asyncio.to_thread(server.megabytes))
        cuts = statistics.quantiles(crowd.latencies, n=100)
        print(f"{tables} tables of 4 clients and {BOT_TABLES} of search bots, for {seconds} s")
        print(
            f"  moves a second: {len(crowd.latencies) / seconds:.0f} by people, "
            f"{crowd.bot_plays / seconds:.0f} by bots"
        )
        moves = len(crowd.latencies) + crowd.bot_plays
        spent = sum(process.cpu_times()[:2]) - spent_before
        print(
            f"  server's share of one core: {process.cpu_percent():.0f}%, "
            f"or {spent / moves * 1e3:.2f} ms a move"
        )
        print(
            f"  move to broadcast: median {cuts[49] * 1e3:.1f} ms, "
            f"99th percentile {cuts[98] * 1e3:.1f} ms"
        )
        print(f"  peak memory, workers included: {peak:.0f} MB", flush=True)

        rng = random.Random(0)
        for _ in range(kills):
            await asyncio.sleep(1 + rng.random())
            server.kill()
            crowd.seated.clear()
            await asyncio.to_thread(server.start)
            await all_seated()
        print(
            f"  acknowledged moves lost across {kills} kills: {crowd.lost}, "
            f"of {crowd.acknowledged:,}, with {crowd.rechecked:,} checks after restarts"
        )
        for task in tasks:
            task.cancel()


def main(tables=200, seconds=30, kills=20):
    with suppress(ImportError):
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (4096 if most < 0 else min(4096, most), most))
    for game in GAMES:
        load(game, compiled=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        # A pause to collect the clients' garbage would be counted as the server's latency.
        gc.disable()
        try:
            asyncio.run(measure(server, tables, seconds, kills))
        finally:
            gc.enable()
    table_crowding.measure()
    table_long_match.main()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("tables", 200), ("seconds", 30), ("kills", 20)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    main(**vars(parser.parse_args()))
