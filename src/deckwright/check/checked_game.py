"""One game, played at random under every inspection."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ..engine.loading.questions import questions_of
from ..engine.play.notation import move_text
from ..engine.play.position import Position
from ..engine.play.seats import numbered_seats
from ..engine.present.presenter import present
from ..gamefiles.faults import blaming
from ..kit import driver
from ..kit.errors import RulesError
from ..kit.moves import Move, Verb, verb_index
from ..kit.rng import Rng
from .bare_numbers import bare_number
from .copies import copies_differ
from .declarations import misdeclared, unfilled_blank
from .endings import split_partners, undeclared_result
from .findings import Fault, Kind, declares_moves, fault, found, zone_words
from .finishing import overrun_finish
from .integrity import IntegrityCheck, unrepeatable
from .replays import Replay
from .rounds import left_out_in_secret, order_matters
from .secrets import early_reveal, hidden_influence, located_by_mover
from .snapshots import GameSnapshot, snapshot_of
from .twins import told_secrets
from .untold import untold_fact
from .wording import some_refusals

# A game is going nowhere after so many steps that bring the cards to no new arrangement.
STALLED_STEPS = 500
LONGEST_ENDLESS_RECORD = 200
# About so many of a game's steps get the costly inspections.
CLOSE_LOOKS = 10
# In a whole check, each set of verbs on offer gets so many more, lest a rare stage be missed.
FIRST_LOOKS = 8
# After those, one close look in so many also draws up the whole view.
VIEW_STRIDE = 5
# So many plays with each set of verbs on offer are replayed, and after that one in so many.
FIRST_REPLAYS = 100
REPLAY_STRIDE = 25
# A match that is only sampled stops after its second deal, or later if that is within these steps.
SAMPLED_STEPS = 100


class CheckedGame:
    """Seats with a `favourite` verb play it whenever they can, as a stubborn table would.

    `effort` counts what a check's games have spent on each thing, so that rare ones get a share.
    """

    def __init__(
        self,
        position: Position,
        seed: int,
        favourite: Verb | None,
        most_steps: int,
        whole_match: bool,
        effort: Counter[object],
    ) -> None:
        self.position = position
        # One bit for each verb that was ever on offer.
        self.offered = 0
        # Whether a match was left after a few deals, with nothing amiss.
        self.adjourned = False
        self._whole_match = whole_match
        self._effort = effort
        self._seed = seed
        self._rng = random.Random(seed)
        self._rng_for_words = random.Random(seed)
        self._replay = Replay(position, self._rng)
        self._favourite = favourite
        self._most_steps = most_steps
        self._scratch = position.rulebook.blank(position.rules)
        self._history: list[GameSnapshot] = []
        self._first_seen: dict[object, int] = {}
        self._last_progress = 0

    def findings(self) -> Iterator[Fault]:
        """Deal and play, until the game ends or a fault leaves nothing that can be trusted."""
        position = self.position
        auditor = IntegrityCheck(position)
        try:
            position.deal(self._seed, [])
            with blaming(position.rulebook.source):
                yield from filter(None, self._play(auditor))
        except RulesError as error:
            yield fault(error, position)

    def _play(self, auditor: IntegrityCheck) -> Iterator[Fault | None]:
        position = self.position
        if slip := misdeclared(position):
            yield slip
            return
        self._replay.begin_with_the_deal()
        replaying = self._is_due("replay", FIRST_REPLAYS, 1 / REPLAY_STRIDE)
        while True:
            if broken := auditor.audit():
                yield broken
                return
            moment = self._note_moment()
            if position.over or self.adjourned or self._is_going_nowhere():
                break
            if not 0 <= moment.turn < position.state.seats:
                yield found(Kind.ERROR, position, f"self.turn is {moment.turn}, which is no seat.")
                return
            # All the choices of a round are replayed as one play.
            is_between_plays = moment.is_between_plays
            if replaying and is_between_plays:
                yield untold_fact(self._replay, self._rng, self._effort)
            legal = position.offers().moves()
            verbs = position.state.kit.offers.verbs
            self.offered |= verbs
            culprit = "a move's choices" if declares_moves(position.state) else "offer_moves"
            if changed := self._side_effect(moment, culprit):
                yield changed
                return
            chance = CLOSE_LOOKS / 2 / (len(self._history) + CLOSE_LOOKS)
            if self._is_due(("look", verbs), FIRST_LOOKS, chance):
                yield from self._look_closely(legal)
            if is_between_plays:
                replaying = self._is_due(("replay", verbs), FIRST_REPLAYS, 1 / REPLAY_STRIDE)
                if replaying:
                    self._replay.begin()
            move = self._choose(legal)
            located = located_by_mover(position)
            try:
                position.step(move)
            except RulesError as error:
                yield fault(error, position, move)
                return
            if position.unfinished:
                yield early_reveal(position, moment, located)
        yield from self._review()

    def _is_due(self, inspection: object, first: int, chance: float) -> bool:
        self._effort[inspection] += 1
        return self._effort[inspection] <= first or self._rng.random() < chance

    def _note_moment(self) -> GameSnapshot:
        moment, step = snapshot_of(self.position.state), len(self._history)
        if step and moment.deal > max(2, self._history[-1].deal):
            # A table may throw in one deal after another, and that is no fault of the rules.
            self._favourite = None
            self.adjourned = not self._whole_match and step >= SAMPLED_STEPS
        self._history.append(moment)
        if self._first_seen.setdefault(moment.layout, step) == step:
            self._last_progress = step
        return moment

    def _choose(self, legal: list[Move]) -> Move:
        favourite = self._favourite
        liked = [move for move in legal if favourite and verb_index(move) == favourite.index]
        return self._rng.choice(liked or legal)

    def _side_effect(self, before: GameSnapshot, culprit: str) -> Fault | None:
        after = snapshot_of(self.position.state)
        if after == before:
            return None
        changed = after.differing_fact(before) or "the cards or the log"
        explanation = f"Calling {culprit} changes {changed}."
        return found(Kind.SIDE_EFFECT, self.position, explanation, culprit)

    def _look_closely(self, legal: list[Move]) -> Iterator[Fault | None]:
        position, state = self.position, self.position.state
        yield hidden_influence(position, legal, self._scratch, self._rng)
        yield left_out_in_secret(position, self._rng_for_words)
        yield order_matters(position, self._rng_for_words)
        yield copies_differ(position, self._rng_for_words)
        refusals = some_refusals(state, legal, self._rng_for_words)
        yield bare_number(position, refusals, self._rng_for_words, self._effort)
        for move in legal:
            yield self._try(move)
        if self._is_due(("view", state.kit.offers.verbs), FIRST_LOOKS, 1 / VIEW_STRIDE):
            self._view(state.turn, since=max(0, state.kit.journal.length() - 20))
        position.imagination(state.turn).imagine(Rng(0)).score(state.turn)

    def _try(self, move: Move) -> Fault | None:
        driver.copy_state(self.position.state, self._scratch)
        with suppress(Exception, SystemExit):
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
        names = [seat.name for seat in numbered_seats(self.position.state.seats)]
        present(self.position, seat, names, since)
        questions_of(self.position.rulebook)

    def _review(self) -> Iterator[Fault | None]:
        position = self.position
        history = self._history[: self._last_progress + LONGEST_ENDLESS_RECORD]
        if differs := unrepeatable(position, history):
            yield differs
            return
        yield unfilled_blank(position)
        yield bare_number(position, [], self._rng_for_words, self._effort)
        yield self._judge_ending() if position.over else self._endless()
        yield split_partners(position)
        yield overrun_finish(position)
        yield from told_secrets(position, history, self._rng, self._effort)

    def _judge_ending(self) -> Fault | None:
        self._view(0, since=0)
        return undeclared_result(self.position) or self._side_effect(
            self._history[-1], "score, wins or measure"
        )

    def _is_going_nowhere(self) -> bool:
        steps = len(self.position.moves)
        return steps - self._last_progress >= STALLED_STEPS or steps >= self._most_steps

    def _endless(self) -> Fault | None:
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
            if deals := position.state.kit.deals:
                explanation += f" It had reached deal {deals.number}."
        else:
            return None
        shown = self._last_progress + 2 * position.state.seats
        return found(
            Kind.MAY_NEVER_END, position.rewound(min(shown, LONGEST_ENDLESS_RECORD)), explanation
        )
