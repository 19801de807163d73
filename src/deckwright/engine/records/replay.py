"""From a game to its record, and back by replaying it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from ...gamefiles.rulebook import Rulebook
from ...kit.cards import first
from ...kit.errors import IllegalMove, RecordError, RulesError, SetupError, quoted
from ...kit.rng import MASK
from ..play.lines import play_line
from ..play.notation import move_text
from ..play.position import Position
from ..play.seats import Seat, checked_seats
from ..play.stacked_decks import read_deck
from ..present.events import Json
from ..present.views import result_of
from .record_format import FORMAT, VERSION, checksum


def record_of(position: Position, seats: Sequence[Seat]) -> Json:
    rulebook, source = position.rulebook, position.rulebook.source
    deck, *shuffles = [
        list(map(rulebook.card_list.text, order)) for order in position.state.kit.shuffler.made
    ]
    record: Json = {
        "format": FORMAT,
        "version": VERSION,
        "game": {
            "name": source.name,
            "version": rulebook.about.version,
            "source": None if source.built_in else source.rules_hash,
            "identity": None if source.built_in else source.files.record_digest,
        },
        "rules": dict(position.rules),
        "seats": [asdict(seat) for seat in seats],
        "deck": deck,
        "shuffles": shuffles,
        "shuffle_seed": f"{position.shuffle_seed:016x}",
        "moves": [move_text(rulebook.verbs, move) for move in position.moves],
        "trace": position.trace,
    }
    if source.studio_version:
        record["game"]["studio_version"] = source.studio_version
    # A game whose `wins` is at fault still needs a record, by which to find the fault.
    with suppress(RulesError):
        if ending := ending_of(position):
            record["ending"] = ending
    defaults = {option.name: option.default for option in rulebook.options}
    return record | {"checksum": checksum(record, defaults)}


def ending_of(position: Position) -> Json | None:
    """Who has won, and with whom. The trace covers the scores, but not what is made of them."""
    result, state = result_of(position), position.state
    if result is None:
        return None
    sides = [int(state.side_of(seat)) for seat in range(state.seats)]
    return {"winners": list(result.winners), "sides": sides}


def doubt_about(record: Json, position: Position) -> str:
    """What replaying a record to `position` could not confirm, if anything."""
    if (
        not position.over
        or "ending" in record
        or not _check_game(record["game"], position.rulebook)
    ):
        return ""
    return (
        "the game's file has changed since, and the record does not say who won: "
        "the scores are as they were, but the winner may not be"
    )


def replay(record: Json, rulebook: Rulebook) -> tuple[Position, tuple[Seat, ...]]:
    """The game that a well-formed record holds, played through under `rulebook`."""
    changed = _check_game(record["game"], rulebook)
    excuse = (
        "the game's rules have changed since it was recorded" if changed else "it has been edited"
    )
    try:
        position = Position(rulebook, rulebook.settle(record["rules"]))
        seats = [Seat(seat["name"], seat.get("bot"), seat.get("seed")) for seat in record["seats"]]
        checked = checked_seats(seats, position.state.seats)
        _deal(position, record)
        _play_moves(position, record["moves"], [seat.name for seat in checked])
    except (SetupError, RecordError) as error:
        raise RecordError(f"{excuse}: {error}") from None
    # The tidied form is compared, so that a change of letter case or spacing is no edit. A changed
    # file may have other defaults, so there the trace alone decides.
    expected = record["checksum"].strip().lower()
    if not changed and record_of(position, checked)["checksum"] != expected:
        raise RecordError(f"{excuse}: its deck, moves or rules are not those that were saved")
    if position.trace != record["trace"].strip().lower():
        raise RecordError(f"{excuse}: its moves no longer lead to the same game")
    if "ending" in record and record["ending"] != ending_of(position):
        raise RecordError(f"{excuse}: its game no longer has the same winners and sides")
    return position, checked


def is_edited(recorded: Json, rulebook: Rulebook) -> bool:
    """Whether the game has changed since a record's `game` field was written."""
    if rulebook.source.built_in:
        return bool(recorded["version"] != rulebook.about.version)
    if not recorded.get("identity"):
        # An older record has a digest of the rules' own file alone.
        return bool(recorded.get("source") != rulebook.source.rules_hash)
    return not rulebook.source.files.had_record_digest(recorded["identity"])


def _check_game(recorded: Json, rulebook: Rulebook) -> bool:
    """Refuse another game's record. Returns whether a designer's file has changed since."""
    source, title = rulebook.source, rulebook.about.title
    if not source.built_in:
        return is_edited(recorded, rulebook)
    if recorded["name"].strip().lower() != source.name:
        raise RecordError(f"it is a game of {quoted(recorded['name'])}, not of {title}")
    if recorded["version"] != rulebook.about.version:
        advice = "; upgrade to open it" if recorded["version"] > rulebook.about.version else ""
        raise RecordError(
            f"it follows version {recorded['version']} of {title}'s rules, "
            f"and this Deckwright has version {rulebook.about.version}{advice}"
        )
    return False


def _deal(position: Position, record: Json) -> None:
    deck = read_deck(record["deck"], position.state)
    # The shuffler picks the copies, from those that are being shuffled.
    named = position.rulebook.card_list.named
    shuffles = [[first(named(text)) for text in order] for order in record["shuffles"]]
    seed = record["shuffle_seed"].strip()
    if not re.fullmatch("[0-9a-fA-F]{1,16}", seed) or int(seed, 16) > MASK:
        raise RecordError("its shuffle_seed is not one that Deckwright writes")
    position.deal(int(seed, 16), [deck, *shuffles])


def _play_moves(position: Position, moves: list[str], names: list[str]) -> None:
    for number, move in enumerate(moves, start=1):
        try:
            play_line(position, move, names)
        except IllegalMove as error:
            raise RecordError(
                f"move {number}, {quoted(move)}, cannot be played ({error})"
            ) from None
