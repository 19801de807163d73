"""Who holds each seat, and the tokens that prove it."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from ...engine.play.seats import Seat, checked_name
from ...engine.play.seeds import checked_seed
from ...engine.records.record_format import STAND_IN as STAND_IN
from ...kit.errors import SetupError, quoted
from ..requests import SeatWish

_STARS = "Vega Rigel Mira Altair Lyra Sirius Deneb Capella Spica Castor Pollux Antares Atlas"


@dataclass(frozen=True)
class EarlierPlayer:
    name: str
    bot: str | None
    last_play: int


@dataclass(frozen=True)
class Occupant:
    """Whoever has a seat. A person who has sat down has a `holder`, the digest of a token."""

    name: str
    bot: str | None = None
    holder: str | None = None
    standing_in: bool = False
    # Whether a stand-in made plays here that nobody noted, as in a database before version 3.
    stood_in: bool = False
    seed: int = field(default_factory=lambda: checked_seed(None))
    # Those who had the seat before, in this game.
    earlier: list[EarlierPlayer] = field(default_factory=list)
    # The plays that a stand-in made here before the table was made.
    stand_in_plays: list[int] = field(default_factory=list)

    @property
    def played_by(self) -> str | None:
        """The bot that moves for this seat now."""
        return STAND_IN if self.standing_in else self.bot

    @property
    def is_open(self) -> bool:
        return self.holder is None and self.played_by is None

    def as_seat(self) -> Seat:
        return Seat(self.name, self.bot, self.seed if self.bot else None)

    def for_next_game(self, present: bool) -> "Occupant":
        return Occupant(self.name, self.bot, self.holder, self.standing_in and not present)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    """The database holds only this, so a copy of it opens no seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def free_name(typed: str, taken: Sequence[str]) -> str:
    name = checked_name(typed)
    if name.casefold() == "you":
        raise SetupError('"You" would confuse the other players; choose another name')
    if name.casefold() in (other.casefold() for other in taken):
        raise SetupError(f"somebody at this table is already called {quoted(name)}")
    return name


def spare_name(seat: int, taken: Sequence[str], is_bot: bool = False) -> str:
    numbered = (f"{'Bot' if is_bot else 'Player'} {number}" for number in count(seat + 1))
    used = {name.casefold() for name in taken}
    names = chain(_STARS.split(), numbered) if is_bot else numbered
    return next(name for name in names if name.casefold() not in used)


def seat_occupants(wishes: Sequence[SeatWish], host: str) -> list[Occupant]:
    names: list[str] = []
    for wish in wishes:
        names.append(free_name(wish.name, names) if wish.name.strip() else "")
    for seat, wish in enumerate(wishes):
        names[seat] = names[seat] or spare_name(seat, names, wish.kind == "bot")
    return [
        Occupant(
            name, wish.bot if wish.kind == "bot" else None, host if wish.kind == "here" else None
        )
        for name, wish in zip(names, wishes, strict=True)
    ]
