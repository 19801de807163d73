"""`deckwright play`: from its arguments to a session, and the last words after one."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..engine.api import Game, deal, load_record, position_of
from ..engine.loading.loader import load
from ..engine.loading.rules_files import chosen_rules
from ..engine.present.events import Json
from ..engine.present.wording import printable
from ..engine.records.captions import watch_of
from ..engine.records.record_format import read_file
from ..kit.driver import MOST_STEPS
from ..kit.errors import RecordError, SetupError
from .looks import blaming_layout
from .saves import SaveFile, fresh_path
from .screen import Screen
from .seating import rules_for_seats, seats_for, seats_in_example, split_seats
from .session import Quit, Session


@dataclass(frozen=True)
class NewGame:
    """What the command line says about a new game."""

    seed: int | None = None
    pairs: Sequence[str] = ()
    rules_file: Path | None = None
    preset: str | None = None


def play(
    name: str | None,
    seats: str | None,
    new: NewGame,
    resume: Path | None,
    save_to: Path | None,
    pace: float,
) -> None:
    screen = Screen()
    entries = None if seats is None else split_seats(seats)
    if resume is not None and new != NewGame():
        raise SetupError(
            "a resumed game keeps its deal and rules, so --resume does not go with "
            "--seed, --rule, --rules or --preset"
        )
    if save_to is not None:
        _refuse_to_overwrite(save_to, resume)
    if name is None and resume is None:
        from .menu import pick

        picked = pick(screen, offer_saves=new == NewGame())
        if picked is None:
            return
        name, resume = (None, picked) if isinstance(picked, Path) else (picked, None)
    watch = watch_of(read_file(resume)) if resume else None
    game = _resumed(resume, name, entries, watch) if resume else _dealt(str(name), entries, new)
    with blaming_layout(game):
        session = Session(game, screen, pace)
    # An example is a report's evidence, so the game that goes on from it gets a file of its own.
    own_file = None if watch else resume
    save = SaveFile(save_to or own_file or fresh_path(game))
    if save_to or entries or not own_file:
        save.keep(game)
    if save_to and save.fault:
        raise RecordError(save.fault)
    try:
        with blaming_layout(game):
            session.run(save, watch["caption"] if watch else "")
    except (Quit, EOFError):
        pass
    finally:
        save.flush()
        screen.write(["", *map(printable, _last_words(game, save))])


def _refuse_to_overwrite(path: Path, resumed: Path | None) -> None:
    try:
        taken = path.is_dir() or (path.is_file() and path.stat().st_size > 0)
        if not taken and path.exists() and not path.is_file():
            raise SetupError(f"{path} is not an ordinary file; give --save another")
        if taken and not (resumed and os.path.realpath(resumed) == os.path.realpath(path)):
            raise SetupError(
                f"{path} already exists; give --save a new file, or go on with a game by --resume"
            )
    except OSError as error:
        raise RecordError(f"the game cannot be saved to {path}: {error.strerror}") from None


def _dealt(name: str, entries: list[str] | None, new: NewGame) -> Game:
    draft = load(name, compiled=False)
    rules = chosen_rules(draft, new.pairs, new.rules_file, new.preset)
    if entries:
        rules = rules_for_seats(draft, rules, len(entries))
    seats = seats_for(draft, entries, draft.blank(draft.settle(rules)).seats, new.seed)
    deal(draft, rules, new.seed, seats=seats)
    return deal(load(draft.source), rules, new.seed, seats=seats)


def _resumed(path: Path, name: str | None, entries: list[str] | None, watch: Json | None) -> Game:
    draft = load_record(path, game=name, compiled=False)
    if watch:
        moment = position_of(draft).rewound(watch["step"])
        draft = Game(moment, seats_in_example(moment, draft.seats))
    if entries:
        draft.seats = seats_for(position_of(draft).rulebook, entries, len(draft.seats), None)
    if draft.to_move is None or not load(position_of(draft).rulebook.source).compiled:
        return draft
    return load_record(draft.record(), game=name, compiled=True)


def _last_words(game: Game, save: SaveFile) -> list[str]:
    if save.fault:
        return [f"Warning: {save.fault}"]
    path = shlex.quote(str(save.path))
    if game.to_move is None or len(game.moves) >= MOST_STEPS:
        return ["To see it with all cards shown:", f"  deckwright replay {path}"]
    return ["The game is saved. To go on:", f"  deckwright play --resume {path}"]
