"""One game, played at random under every inspection."""

import random
from collections.abc import Iterator
from contextlib import suppress

from ..engine.loading.faults import blaming
from ..engine.play.notation import move_text
from ..engine.play.position import Position
from ..engine.play.seats import checked_seats
from ..engine.present.views import view_of
from ..kit import driver
from ..kit.errors import RulesError
from ..kit.moves import Move, Verb
from ..kit.rng import Rng
from .declarations import misdeclared, unfilled_blank
from .findings import Finding, Kind, fault, found, zone_words
from .integrity import Auditor, unrepeatable
from .secrets import early_reveal, hidden_moves, public_secret
from .snapshots import Moment, moment_of

# A game is going nowhere after so many steps that bring the cards to no new arrangement.
STALLED_STEPS = 500
LONGEST_ENDLESS_RECORD = 200
# About so many of a game's steps get the costly inspections.
CLOSE_LOOKS = 10
TWINS = 3


class Trial:
    """Seats with a `favourite` verb play it whenever they can, as a stubborn table would."""

    def __init__(
        self, position: Position, seed: int, favourite: Verb | None, most_steps: int
    ) -> None:
        self.position = position
        # One bit for each verb that was ever on offer.
        self.offered = 0
        self._seed = seed
        self._rng = random.Random(seed)
        self._favourite = favourite
        self._most_steps = most_steps
        self._scratch = position.rulebook.blank(position.rules)
        self._history: list[Moment] = []
        self._first_seen: dict[object, int] = {}
        self._last_progress = 0

    def findings(self) -> Iterator[Finding]:
        """Deal and play, until the game ends or a fault leaves nothing that can be trusted."""
        position = self.position
        auditor = Auditor(position)
        try:
            position.deal(self._seed, [])
            with blaming(position.rulebook.source):
                yield from filter(None, self._play(auditor))
        except RulesError as error:
            yield fault(error, position)

    def _play(self, auditor: Auditor) -> Iterator[Finding | None]:
        position = self.position
        if slip := misdeclared(position):
            yield slip
            return
        while True:
            if broken := auditor.audit():
                yield broken
                return
            moment = self._note_moment()
            if position.over or self._is_going_nowhere():
                break
            if not 0 <= moment.turn < position.state.seats:
                yield found(Kind.ERROR, position, f"self.turn is {moment.turn}, which is no seat.")
                return
            legal = position.offers().moves()
            self.offered |= position.state.kit.offers.verbs
            if changed := self._side_effect(moment, "offer_moves"):
                yield changed
                return
            if self._rng.randrange(len(self._history) + CLOSE_LOOKS) < CLOSE_LOOKS / 2:
                yield from self._look_closely(legal)
            move = self._choose(legal)
            located = position.knowledge(moment.turn).located
            try:
                position.step(move)
            except RulesError as error:
                yield fault(error, position, move)
                return
            if position.unfinished:
                yield early_reveal(position, moment, located)
        yield from self._review()

    def _note_moment(self) -> Moment:
        moment, step = moment_of(self.position.state), len(self._history)
        self._history.append(moment)
        if self._first_seen.setdefault(moment.layout, step) == step:
            self._last_progress = step
        return moment

    def _choose(self, legal: list[Move]) -> Move:
        favourite = self._favourite
        liked = [move for move in legal if favourite and move >> 6 == favourite.index]
        return self._rng.choice(liked or legal)

    def _side_effect(self, before: Moment, culprit: str) -> Finding | None:
        after = moment_of(self.position.state)
        if after == before:
            return None
        changed = [name for name in before.facts if after.facts[name] != before.facts[name]]
        explanation = (
            f"Calling {culprit} changes {changed[0] if changed else 'the cards or the log'}."
        )
        return found(Kind.SIDE_EFFECT, self.position, explanation, culprit)

    def _look_closely(self, legal: list[Move]) -> Iterator[Finding | None]:
        position, state = self.position, self.position.state
        yield hidden_moves(position, legal, Rng(self._rng.getrandbits(60)))
        for move in legal:
            yield self._try(move)
        self._view(state.turn, since=max(0, state.kit.journal.length() - 20))
        world = position.imagination(state.turn).imagine(Rng(0))
        world.score(state.turn)
        for verb in position.rulebook.verbs:
            move = verb.index * 64 + self._rng.randrange(2 if verb.takes else 1) % state.seats
            if move not in legal:
                world.why_not(verb, verb.choice(move))

    def _try(self, move: Move) -> Finding | None:
        driver.copy_state(self.position.state, self._scratch)
        with suppress(Exception):
            driver.step(self._scratch, move)
            return None
        # The scratch game has shuffles of its own, so only a replay can confirm the fault.
        again = self.position.rewound(len(self.position.moves))
        try:
            again.step(move)
        except RulesError as error:
            return fault(error, again, move)
        return None

    def _view(self, seat: int, since: int) -> None:
        names = [seat.name for seat in checked_seats(None, self.position.state.seats)]
        view_of(self.position, seat, names, since)

    def _review(self) -> Iterator[Finding | None]:
        position = self.position
        history = self._history[: self._last_progress + LONGEST_ENDLESS_RECORD]
        if differs := unrepeatable(position, history):
            yield differs
            return
        yield unfilled_blank(position)
        yield self._judge_ending() if position.over else self._endless()
        for until in [history[0], history[0], *self._rng.choices(history, k=TWINS)]:
            yield public_secret(position, history, until, self._rng)

    def _judge_ending(self) -> Finding | None:
        position, rulebook = self.position, self.position.rulebook
        self._view(0, since=0)
        strays = position.state.measure().keys() - {metric.name for metric in rulebook.metrics}
        if strays:
            stray = f"measure returns {min(strays)!r}, and no Metric has that name."
            return found(Kind.ERROR, position, stray, "measure")
        outcome = position.state.kit.outcome
        if rulebook.about.outcomes and outcome not in rulebook.about.outcomes:
            unlisted = (
                f"The game ends as {outcome!r}, which About does not list among its outcomes."
            )
            return found(Kind.ERROR, position, unlisted, outcome)
        return self._side_effect(self._history[-1], "score, wins or measure")

    def _is_going_nowhere(self) -> bool:
        steps = len(self.position.moves)
        return steps - self._last_progress >= STALLED_STEPS or steps >= self._most_steps

    def _endless(self) -> Finding | None:
        position, steps = self.position, len(self.position.moves)
        if steps - self._last_progress >= STALLED_STEPS:
            lap = position.moves[-STALLED_STEPS // 2 :]
            verbs = sorted({move_text(position.rulebook.verbs, move).split()[0] for move in lap})
            explanation = (
                f"After move {self._last_progress} the game went nowhere for {STALLED_STEPS} "
                f"moves, while the seats kept playing `{'`, `'.join(verbs)}`."
            )
            explanation += "".join(
                f" Nobody had reached {zone_words(zone)}, with {zone.size} of the cards."
                for zone in position.state.kit.zones
                if not zone.viewers and zone.held and not zone.shown
            )
        elif steps >= driver.MOST_STEPS:
            explanation = f"The game was still going after {steps:,} moves."
        else:
            return None
        shown = self._last_progress + 2 * position.state.seats
        return found(
            Kind.MAY_NEVER_END, position.rewound(min(shown, LONGEST_ENDLESS_RECORD)), explanation
        )
