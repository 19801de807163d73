"""Who plays: `--seats` read into people and bots."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from ..engine.api import Bot, Game, new_bot, position_of
from ..engine.play.position import Position
from ..engine.play.seats import Seat, checked_name
from ..engine.play.seeds import checked_seed, stream
from ..engine.players.bot_names import bot_names, hurried, read_local_bot_name
from ..engine.players.own_bots import names_own_bot
from ..engine.present.cover import seat_option
from ..gamefiles.rulebook import Rulebook
from ..kit.errors import SetupError, unknown
from ..kit.options import Value, tidy_name

PERSON = ("you", "me", "human")
DEFAULT_BOT = "search"
# Each has its own first letter, which is enough to name it in a move.
BOT_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Mia", "Noor", "Oz")


def split_seats(typed: str) -> list[str]:
    entries = [entry.strip() for entry in typed.strip().removesuffix(",").split(",")]
    if not all(entries):
        raise SetupError("--seats has an empty seat; write it like you,search,search")
    return entries


def rules_for_seats(rulebook: Rulebook, rules: dict[str, Value], count: int) -> dict[str, Value]:
    """The rules, with the option for how many play following the seats, unless it was set."""
    option = seat_option(rulebook)
    if option is None or option[0] in rules:
        return rules
    name, values = option
    if count not in values:
        raise SetupError(
            f"{rulebook.about.title} is for {min(values)} to {max(values)} players, "
            f"and --seats names {count}"
        )
    return rules | {name: values[count]}


def seats_for(
    rulebook: Rulebook, entries: list[str] | None, count: int, seed: int | None
) -> list[Seat]:
    """With no entries, you and then `search` bots."""
    usual = ["you", *[DEFAULT_BOT] * (count - 1)]
    entries = entries or usual
    bots = [_bot_in(entry, rulebook) for entry in entries]
    if len(entries) != count:
        raise SetupError(
            f"this table of {rulebook.about.title} has {count} seats, and --seats names "
            f"{len(entries)}; try {','.join((entries + usual[len(entries) :])[:count])}"
        )
    people = [entry.casefold() for entry, bot in zip(entries, bots, strict=True) if not bot]
    initials = {person[0] for person in people if person not in PERSON}
    spare_names = (name for name in BOT_NAMES if name[0].lower() not in initials)
    seats = []
    for number, (entry, bot) in enumerate(zip(entries, bots, strict=True)):
        if bot:
            # Any JSON reader holds 53 bits exactly.
            own_seed = stream(checked_seed(seed), f"seat {number}") % 2**53
            seats.append(Seat(next(spare_names), bot, own_seed))
        elif tidy_name(entry) in PERSON:
            seats.append(Seat("You" if bots.count(None) == 1 else f"Player {number + 1}"))
        else:
            seats.append(Seat(entry))
    return seats


def seats_in_example(moment: Position, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """You get the seat to move. The names stay, since the caption uses them."""
    return tuple(
        replace(seat, bot=_playable(seat.bot, moment.rulebook))
        if seat.bot and number != moment.state.turn
        else Seat(seat.name)
        for number, seat in enumerate(seats)
    )


def _playable(bot: str, rulebook: Rulebook) -> str:
    """Some players exist only in the lab, such as one that it gave a habit."""
    try:
        read_local_bot_name(bot, bot_names(rulebook))
    except SetupError:
        return DEFAULT_BOT
    return bot


def bots_of(game: Game) -> dict[int, Bot]:
    return {
        number: waited_for(seat.bot, position_of(game).rulebook, seat.seed or 0)
        for number, seat in enumerate(game.seats)
        if seat.bot
    }


def waited_for(bot: str, rulebook: Rulebook, seed: int) -> Bot:
    """A bot that keeps nobody waiting, even in an interpreted game."""
    name = read_local_bot_name(bot, bot_names(rulebook))
    return new_bot(str(hurried(name, rulebook)), seed)


def _bot_in(entry: str, rulebook: Rulebook) -> str | None:
    """The bot that an entry names, or None for a person."""
    word, valid = tidy_name(entry), bot_names(rulebook)
    if word in PERSON:
        return None
    if word in valid or ":" in word or names_own_bot(entry):
        return str(read_local_bot_name(entry, valid))
    if entry[0].islower() or get_close_matches(word, valid, cutoff=0.8):
        raise SetupError(
            f"{unknown('bot', entry, [*valid, 'you'])}; a person's name starts with a capital"
        )
    checked_name(entry)
    return None
