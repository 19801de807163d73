"""Who sits at a table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from ...kit.errors import SetupError, quoted
from .seeds import checked_seed

LONGEST_NAME = 24
MOST_SEATS_READ = 1_000
# They have no width, but Persian spells with the first, and many emoji need the second.
JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class Seat:
    """A name, and for a seat that a bot plays, that bot's name and seed."""

    name: str
    bot: str | None = None
    seed: int | None = None


def checked_name(name: object) -> str:
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    is_printable = all(letter.isprintable() or letter in JOINERS for letter in tidy)
    if not 0 < len(tidy) <= LONGEST_NAME or not is_printable:
        raise SetupError(f"a name has 1 to {LONGEST_NAME} printable characters, not {quoted(name)}")
    if tidy.isdigit():
        raise SetupError(f"the name {quoted(name)} could be taken for a seat's number")
    return tidy


@cache
def numbered_seats(count: int) -> tuple[Seat, ...]:
    """People read these names in logs, so they count from 1."""
    return tuple(Seat(f"Seat {number + 1}") for number in range(count))


def checked_seats(seats: Iterable[str | Seat] | None, count: int) -> tuple[Seat, ...]:
    if seats is None:
        return numbered_seats(count)
    if not isinstance(seats, Iterable):
        raise SetupError(f"seats are a list of names, not {quoted(seats)}")
    given = [seats] if isinstance(seats, str) else list(islice(seats, MOST_SEATS_READ))
    if isinstance(seats, str) or len(given) != count:
        raise SetupError(f"this table has {count} seats, not {len(given)}")
    checked = tuple(_checked(seat if isinstance(seat, Seat) else Seat(seat)) for seat in given)
    names = [seat.name.casefold() for seat in checked]
    for seat in checked:
        if names.count(seat.name.casefold()) > 1:
            raise SetupError(f"two seats are both called {quoted(seat.name)}")
    return checked


def _checked(seat: Seat) -> Seat:
    seed = None if seat.seed is None else checked_seed(seat.seed)
    return replace(seat, name=checked_name(seat.name), seed=seed)
