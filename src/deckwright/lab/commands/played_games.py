"""Reading the records that a table leaves, as far as each can be read."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...engine.loading.loader import load
from ...engine.present.events import Json
from ...engine.present.views import result_of
from ...engine.present.wording import printable
from ...engine.records import record_format
from ...engine.records.replay import doubt_about, is_edited, replay
from ...gamefiles.sources import GameSource, find_game
from ...kit.errors import DeckwrightError, SetupError
from ..setup import setup_of
from ..variants import changed_options, rules_label
from .answers import Reply, answers_in
from .study import GameName

RATINGS = range(1, 6)


@dataclass(frozen=True)
class Person:
    """`score` and `win` are None unless the person played the whole game, and it still replays."""

    seat: int
    name: str
    score: float | None
    win: float | None
    rating: int | None
    comment: str


@dataclass(frozen=True)
class PlayedGame:
    """One game. Those with the same `rule_set` agree in options, game file and `known_deal`."""

    file: str
    game: str
    title: str
    rules: dict[str, Any]
    rules_label: str
    rule_set: str
    known_deal: bool
    outcome: str | None
    with_bots: bool
    fair_share: float | None
    people: list[Person]
    answers: list[Reply]


def read_played_games(
    folder: Path, game: GameName | None, must_exist: bool
) -> tuple[list[PlayedGame], dict[str, str]]:
    """The games that people played, and for each record that gave trouble, why."""
    if must_exist and not folder.is_dir():
        raise SetupError(f"there is no folder {folder}")
    wanted = None if game is None else find_game(game).name
    records = folder / "records" if (folder / "records").is_dir() else folder
    games, skipped = [], {}
    for path in sorted(records.glob("*.json")):
        try:
            record = record_format.read_file(path)
        except DeckwrightError as error:
            skipped[printable(path.name)] = printable(str(error))
            continue
        if _seats_of_people(record) and wanted in (None, record["game"]["name"]):
            played, trouble = played_game(path.name, record)
            games.append(played)
            if trouble:
                skipped[played.file] = f"only its ratings and comments count, since {trouble}"
    return games, skipped


def played_game(
    file: str, record: Json, source: GameSource | None = None
) -> tuple[PlayedGame, str]:
    """Also why it could not be read in full, if so. `source` replaces the record's own game."""
    game, rules = record["game"], record["rules"]
    title, label, result, trouble = Path(game["name"]).name, rules_label(rules), None, ""
    fair_share = None
    try:
        rulebook = load(source or game["name"], compiled=False)
        title = rulebook.about.title
        rules = rulebook.settle(rules)
        setup = setup_of(rulebook, rules)
        fair_share = None if setup.team else 1 / len(setup.sides)
        label = rules_label(changed_options(rulebook, rules))
        if not rulebook.source.built_in and is_edited(game, rulebook):
            label += f" (file version {str(game.get('identity') or game.get('source'))[:6]})"
        position = replay(record, rulebook)[0]
        trouble = doubt_about(record, position)
        result = None if trouble else result_of(position)
    except DeckwrightError as error:
        trouble = str(error)
    entries, people = _feedback(record), []
    for number in _seats_of_people(record):
        seat, score, win = record["seats"][number], None, None
        if result and record_format.played_throughout(seat):
            score, sharers = result.scores[number], len(result.winning_sides)
            win = 1 / sharers if number in result.winners else 0.0
        name, (rating, comment) = printable(seat["name"]), _said(entries.get(number, {}))
        people.append(Person(number, name, score, win, rating, comment))
    known_deal = record.get("known_deal", False)
    played = PlayedGame(
        printable(file),
        game["name"],
        printable(title),
        rules,
        printable(label),
        json.dumps([game, rules, known_deal], sort_keys=True),
        known_deal,
        result.outcome if result else None,
        any(seat.get("bot") is not None or "stand_in" in seat for seat in record["seats"]),
        fair_share,
        people,
        [answer for person in people for answer in answers_in(entries.get(person.seat, {}))],
    )
    return played, printable(trouble)


def _seats_of_people(record: Json) -> list[int]:
    return [number for number, seat in enumerate(record["seats"]) if seat.get("bot") is None]


def _feedback(record: Json) -> dict[int, Json]:
    """By seat."""
    entries = record.get("feedback")
    return {
        entry["seat"]: entry
        for entry in (entries if isinstance(entries, list) else [])
        if isinstance(entry, dict) and type(entry.get("seat")) is int
    }


def _said(entry: Json) -> tuple[int | None, str]:
    """What is not a rating or a comment counts as none."""
    rating, comment = entry.get("rating"), entry.get("comment")
    return (
        rating if type(rating) is int and rating in RATINGS else None,
        printable(comment).strip() if isinstance(comment, str) else "",
    )
