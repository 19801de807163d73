"""Playing a few games both compiled and interpreted, before a new build is trusted.

They are played in a process of their own, which a faulty build may crash.
"""

import faulthandler
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import count, cycle, islice
from pathlib import Path

from ..gamefiles.faults import blaming
from ..gamefiles.option_samples import accepted_samples
from ..gamefiles.rulebook import Rulebook, interpret
from ..gamefiles.variables import variables_of
from ..kit import driver
from ..kit.errors import DeckwrightError, RulesError
from ..kit.game import Game
from ..kit.journal import REFEREE
from ..kit.moves import pack_move
from ..kit.options import Value, value_text
from ..kit.rng import Rng
from ..kit.variables import frozen
from .importing import BuildFolders, import_build
from .processes import run_child
from .toolchain import CannotCompile, GameDoesNotCompile, python_command, python_environment

# What was looked at, and what was seen.
Seen = tuple[str, object]

STEPS = 1500
MOST_TABLES = 40
STEPS_OF_ONE_GAME = 400
# Strategies and words cost more than rules, so they are tried at one step in so many.
THINNING = 7
# Of processor time, so that a busy machine does not change the verdict.
SECONDS_FOR_ONE_GAME = 30
MARK = "\ntrial: "
INTERPRETING, COMPILED, AGREED = "interpreting", "it crashes or hangs", "agreed"
UNREPEATABLE = "unrepeatable"
FAILED = "fails"


def require_agreement(built: BuildFolders) -> None:
    request = built.folder / "trial.pickle"
    request.write_bytes(pickle.dumps(built))
    command = [*python_command("trial"), str(request)]
    status, output = run_child(command, None, python_environment())
    request.unlink()
    verdict = output.rpartition(MARK)[2].partition("\n")[0] if MARK in output else INTERPRETING
    path = built.source.path
    if verdict == AGREED:
        return
    if verdict == UNREPEATABLE:
        raise GameDoesNotCompile(
            f"{path} does not play the same way twice, so a build of it cannot be checked; "
            "look for a use of `random`, the time, or a global that changes"
        )
    ended_by = signal.Signals(-status).name if status < 0 else ""
    if verdict == INTERPRETING and ended_by == "SIGPROF":
        raise GameDoesNotCompile(
            f"a game of {path} took over {SECONDS_FOR_ONE_GAME} seconds, "
            "so the trial of its build did not finish"
        )
    # Neither of these is known to be the build's fault, so it may be tried again.
    if verdict == INTERPRETING or ended_by in ("SIGKILL", "SIGTERM"):
        cause = ended_by or output.strip().rpartition("\n")[2][:160]
        raise CannotCompile(f"the trial of its build did not finish ({cause})")
    raise GameDoesNotCompile(f"{path} plays differently when compiled: {verdict}")


def main() -> None:
    built: BuildFolders = pickle.loads(Path(sys.argv[1]).read_bytes())
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        _report(INTERPRETING)
        slow = interpret(built.source)
        _report(COMPILED)
        try:
            with blaming(built.source):
                fast = import_build(built)
        except RulesError as error:
            _report(f"it fails at {error}")
        else:
            _report(first_difference(slow, fast) or AGREED)


def _report(state: str) -> None:
    """The last state reported is the verdict, should the process die or hang."""
    os.write(1, f"{MARK}{' '.join(state.split())}\n".encode())
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(SECONDS_FOR_ONE_GAME, exit=True)
    else:
        signal.setitimer(signal.ITIMER_PROF, SECONDS_FOR_ONE_GAME)


def first_difference(slow: Rulebook, fast: Rulebook) -> str:
    _report(INTERPRETING)
    tables = accepted_samples(slow)[:MOST_TABLES]
    played = 0
    for seed, rules in enumerate(cycle(tables)):
        if played >= STEPS and seed >= len(tables):
            break
        steps = STEPS_OF_ONE_GAME if played < STEPS else STEPS // len(tables)
        _report(INTERPRETING)
        variables = variables_of(slow.blank(rules))
        expected = _transcript(slow, rules, seed, steps, variables)
        _report(COMPILED)
        found = _transcript(fast, rules, seed, steps, variables)
        played += max(10, sum(what == "the legal moves" for what, _ in expected))
        _report(INTERPRETING)
        if difference := _difference(expected, found):
            if _difference(expected, _transcript(slow, rules, seed, steps, variables)):
                return UNREPEATABLE
            changed = [f"{k}={value_text(v)}" for k, v in rules.items() if v != tables[0][k]]
            return f"with {', '.join(changed)}, {difference}" if changed else difference
    return ""


def _difference(expected: list[Seen], found: list[Seen]) -> str:
    for (what, right), (happened, got) in zip(expected, found, strict=False):
        if happened == FAILED:
            return "" if what == FAILED else f"it fails at {got}"
        if what == FAILED:
            return f"it misses the fault at {right}"
        if (what, right) != (happened, got) and repr(right) != repr(got):
            if isinstance(right, str | float):
                what += f" ({right!r:.80}, and compiled {got!r:.80})"
            return f"there is a difference in {what}"
    return ""


def _transcript(
    rulebook: Rulebook, rules: dict[str, Value], seed: int, steps: int, variables: list[str]
) -> list[Seen]:
    seen: list[Seen] = []
    try:
        with blaming(rulebook.source):
            for one in _play(rulebook, rules, seed, steps, variables):
                seen.append(one)
    except DeckwrightError as error:
        seen.append((FAILED, str(error)))
    return seen


def _play(
    rulebook: Rulebook, rules: dict[str, Value], seed: int, steps: int, variables: list[str]
) -> Iterator[Seen]:
    own, game, spare = rulebook.own, rulebook.blank(rules), rulebook.blank(rules)
    rng, journal, read = own(Rng)(seed), game.kit.journal, 0
    kinds = [*rulebook.strategies.values(), *filter(None, [rulebook.playout])]
    own(driver.start)(game, rulebook.blank(rules), seed, True)
    for step in islice(count(seed), steps):
        yield "where the cards lie", [(z.held, z.shown, list(z.order)) for z in game.kit.zones]
        yield "the counters", [list(counter) for counter in game.kit.counters]
        yield "the turn", (game.turn, game.kit.over, game.kit.unfinished)
        yield from _variables(game, variables)
        for event in (journal.read(REFEREE, index) for index in range(read, journal.length())):
            yield "the log", (event.kind, event.seat, event.cards, event.number)
            yield "the log", event.text
        read = journal.length()
        if game.kit.over:
            yield "the outcome", game.kit.outcome
            yield "the winners", own(driver.winners)(game)
            yield "the metrics", game.measure()
            yield from _scores(game)
            return
        offered = own(driver.legal_moves)(game)
        moves = offered.moves()
        yield "the legal moves", moves
        move = offered.random(rng)
        if step % THINNING == 0:
            for kind in kinds:
                yield f"the move of {kind.__name__}", kind().choose(game, offered, rng)
            yield from _scores(game)
            own(driver.copy_state)(game, spare)
            yield from (
                (f"a copy of {what}", value) for what, value in _variables(spare, variables)
            )
            yield "the prompt", game.prompt()
            for verb in rulebook.verbs:
                if (tried := pack_move(verb.index, 0)) not in moves:
                    yield "a refusal's reason", game.why_not(verb, verb.choice(tried))
        own(driver.step)(game, move)


def _variables(game: Game, names: list[str]) -> Iterator[Seen]:
    return ((f"self.{name}", _plain(frozen(getattr(game, name, None)))) for name in names)


def _scores(game: Game) -> Iterator[Seen]:
    return (("the score", float(game.score(seat))) for seat in range(game.seats))


def _plain(value: object) -> object:
    """Each copy of a game has classes of its own, so their members are told by their text."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, frozenset):
        return frozenset(map(_plain, value))
    return value if isinstance(value, int | float | str) else getattr(value, "name", None)
