"""Tables that nobody watches cannot hold up a person's bots."""

import asyncio
import time
from contextlib import closing

from deckwright.table.live.bot_workers import BotWorkers

FOR_EVER = 3_600


def test_a_person_is_answered_while_unwatched_bots_think_for_ever():
    async def scene(workers):
        arrival = asyncio.Event()
        unwatched = [
            asyncio.create_task(workers.for_nobody(time.sleep, FOR_EVER, 0, arrival))
            for _ in range(20)
        ]
        await asyncio.sleep(0.05)
        assert await workers.for_people(str.split, "take 7D", playing=True) == ["take", "7D"]
        assert not any(task.done() for task in unwatched)
        arrival.set()
        assert await asyncio.gather(*unwatched) == [None] * 20

    with closing(BotWorkers(FOR_EVER)) as workers:
        asyncio.run(asyncio.wait_for(scene(workers), 120))
