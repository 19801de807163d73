"""A counter with a number for each seat, and whose screen may show each."""

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .journal import ALL_VIEWERS
from .zones import EVERYONE, NOBODY, OTHERS, SIDE


@final
class PerSeat:
    """A whole number for each seat, such as points or tricks. Bots may read all of them."""

    def __init__(self, name: str, seats: int, shown: bool, by_side: bool, seen_by: int) -> None:
        self.name: Final = name
        self.shown: Final = shown
        self.by_side: Final = by_side
        self.numbers: Final = vec[i64]([0] * seats)
        # Each seat's side, for a number that partners share.
        self.sides: Final = vec[i64]([0] * seats)
        self.seen_by: Final = seen_by
        self.is_private: Final = seen_by != EVERYONE
        # By seat: a bit for each viewer whose screen may show that number.
        self.viewers: Final = vec[i64]([ALL_VIEWERS] * seats)
        # Those who may see every number that has been read since `KitState.watch_counters`.
        self.reads_seen_by: int = ALL_VIEWERS

    def __getitem__(self, seat: int) -> int:
        if self.is_private:
            self.reads_seen_by &= self.viewers[seat]
        return self.numbers[seat]

    def __setitem__(self, seat: int, number: int) -> None:
        self.numbers[seat] = number
        for other in range(len(self.sides) if self.by_side else 0):
            if self.sides[other] == self.sides[seat]:
                self.numbers[other] = number

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[int]:
        return iter([self[seat] for seat in range(len(self.numbers))])

    def __repr__(self) -> str:
        return f"<{self.name}: {list(self)}>"

    def fill(self, number: int) -> None:
        for seat in range(len(self.numbers)):
            self.numbers[seat] = number

    def seat_sides(self, sides: list[int]) -> None:
        for owner in range(len(sides)):
            self.sides[owner] = sides[owner]
            if self.is_private:
                self.viewers[owner] = self._viewers_of(owner, sides)

    def as_seen(self, viewer: int) -> list[int | None]:
        """None stands for a number that is kept from this seat or spectator."""
        seen: list[int | None] = []
        for seat in range(len(self.numbers)):
            if self.viewers[seat] >> viewer & 1:
                seen.append(self.numbers[seat])
            else:
                seen.append(None)
        return seen

    def _viewers_of(self, owner: int, sides: list[int]) -> int:
        owners = 0
        for seat in range(len(sides)):
            is_shared = self.by_side or self.seen_by == SIDE
            if seat == owner or (is_shared and sides[seat] == sides[owner]):
                owners |= 1 << seat
        if self.seen_by == OTHERS:
            return (1 << len(sides)) - 1 & ~owners
        return 0 if self.seen_by == NOBODY else owners
