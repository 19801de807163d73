"""Who holds each seat, and the tokens that prove it."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...engine.play.seats import Seat, checked_name
from ...engine.play.seeds import checked_seed
from ...kit.errors import SetupError, quoted
from ..requests import SeatWish

STAND_IN = "search"
_STARS = "Vega Rigel Mira Altair Lyra Sirius Deneb Capella Spica Castor Pollux Antares Atlas"


@dataclass(frozen=True)
class Occupant:
    """Whoever has a seat. A person who has sat down has a `holder`, the digest of a token."""

    name: str
    bot: str | None = None
    holder: str | None = None
    standing_in: bool = False
    # Whether a stand-in ever moved here, after which the record no longer calls it a person.
    stood_in: bool = False
    seed: int = field(default_factory=lambda: checked_seed(None))

    @property
    def played_by(self) -> str | None:
        """The bot that moves for this seat now."""
        return STAND_IN if self.standing_in else self.bot

    @property
    def is_open(self) -> bool:
        return self.holder is None and self.played_by is None

    def as_seat(self) -> Seat:
        bot = STAND_IN if self.stood_in else self.bot
        return Seat(self.name, bot, self.seed if bot else None)

    def for_next_game(self, present: bool) -> "Occupant":
        standing_in = self.standing_in and not present
        return replace(self, standing_in=standing_in, stood_in=False, seed=checked_seed(None))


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
    numbered = [f"Player {number}" for number in range(seat + 1, seat + 20)]
    used = {name.casefold() for name in taken}
    return next(
        name for name in (_STARS.split() if is_bot else numbered) if name.casefold() not in used
    )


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
