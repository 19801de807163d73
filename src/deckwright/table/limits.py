"""What one server accepts, and how it says no."""

import time
from collections import OrderedDict
from dataclasses import dataclass

from ..kit.errors import DeckwrightError


class Refusal(DeckwrightError):
    """A request that is turned down. `code` is for programs, and the message for people."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code

    @property
    def status(self) -> int:
        return _STATUS.get(self.code, 400)


_STATUS = {
    "forbidden": 403,
    "missing": 404,
    "conflict": 409,
    "changed": 409,
    "too-large": 413,
    "too-fast": 429,
    "fault": 500,
    "damaged": 500,
    "busy": 503,
    "storage": 507,
}


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 4_096
    request_bytes: int = 64_000
    # Room for the longest game, with a shuffle at every move.
    record_bytes: int = 4_000_000
    unfinished_tables: int = 2_000
    stored_tables: int = 100_000
    connections: int = 2_000
    connections_at_a_table: int = 50
    unsent_messages: int = 256
    waiting_reviews: int = 4
    waiting_hints: int = 32
    seconds_to_greet: float = 10
    # How long a turn clock waits for one who has not yet come to the deal in play.
    seconds_to_arrive: float = 120
    seconds_to_think: float = 60
    seconds_to_review: float = 180
    # For each connection.
    messages: Rate = Rate(100, 30)
    # For each network address.
    requests: Rate = Rate(300, 30)
    new_tables: Rate = Rate(30, 0.2)
    analyses: Rate = Rate(60, 2)


LONGEST_COMMENT = 2_000
LONGEST_MESSAGE = 200
KEPT_MESSAGES = 100
# For each player at each table.
SAYINGS = Rate(8, 0.5)
MINUTES_TO_MOVE = 15
ABANDONED_AFTER_DAYS = 30
_MOST_ADDRESSES = 10_000


class Allowance:
    """A token bucket for each asker."""

    def __init__(self, rate: Rate, what: str) -> None:
        self._rate = rate
        self._what = what
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, asker: str = "") -> None:
        now = time.monotonic()
        left, then = self._buckets.pop(asker, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.per_second)
        self._buckets[asker] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_ADDRESSES:
            self._buckets.popitem(last=False)
        if left < 1:
            raise Refusal("too-fast", f"too many {self._what}; wait a moment and try again")
