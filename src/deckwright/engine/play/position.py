"""A game in progress, in the kit's terms: its state, its history and what each viewer knows."""

from collections.abc import Sequence
from functools import cached_property

from ...batch.stepping import NO_MOVE, Stepper
from ...gamefiles.faults import blaming
from ...gamefiles.rulebook import Rulebook
from ...kit import driver
from ...kit.cards import Card
from ...kit.errors import GameTooLong, RulesError
from ...kit.game import Game
from ...kit.imagination import Imagination
from ...kit.journal import MOVED, REFEREE
from ...kit.knowledge import Knowledge
from ...kit.moves import Move, Offers
from ...kit.options import Value
from ...kit.rng import Rng
from .notation import move_texts
from .trace import Trace, zone_id

__all__ = ["Position", "zone_id"]


class Position:
    """A `Stepper` that keeps a journal, names the line of a fault, and survives one."""

    def __init__(
        self, rulebook: Rulebook, rules: dict[str, Value], state: Game | None = None
    ) -> None:
        self.rulebook = rulebook
        self.rules = rules
        self.state = rulebook.blank(rules) if state is None else state
        texts = move_texts(rulebook, self.state.seats)
        self.stepper = rulebook.own(Stepper)(self.state, texts, None)
        self.moves = self.stepper.moves
        # How many of `moves` belong to complete plays.
        self.settled = 0
        self._trace = Trace(rulebook)
        self._blaming = blaming(rulebook.source)
        # By viewer, from complete plays only, so that taking a play back loses none of it.
        self._knowledge: dict[int, Knowledge] = {}
        # For a copy with no complete play of its own: the position whose past it has. Screens
        # then use what they have already made of that past.
        self.original: Position | None = None

    def deal(self, shuffle_seed: int, script: Sequence[list[Card]]) -> "Position":
        """Start the game. The first shuffles come from `script`, and the rest from the seed."""
        with self._blaming:
            self.stepper.deal(self._before_play, shuffle_seed, list(script), True)
        self._settle()
        return self

    @classmethod
    def of_mover(cls, rulebook: Rulebook, rules: dict[str, Value], state: Game) -> "Position":
        """A batch's game, as far as is needed for the view of the seat to move."""
        position = cls(rulebook, rules, state)
        journal = state.kit.journal
        events = [journal.read(REFEREE, n) for n in range(journal.complete, journal.length())]
        position.moves += [event.number for event in events if event.kind == MOVED]
        return position

    @property
    def over(self) -> bool:
        return self.state.kit.over

    @property
    def to_move(self) -> int | None:
        return self.stepper.to_move

    @property
    def shuffle_seed(self) -> int:
        return self.stepper.shuffle_seed

    @property
    def trace(self) -> str:
        return self._trace.read(self.state.kit.zones)

    @property
    def unfinished(self) -> list[Move]:
        return self.moves[self.settled :]

    def offers(self) -> Offers:
        with self._blaming:
            return self.stepper.offers()

    def legal_moves(self) -> list[str]:
        with self._blaming:
            return self.stepper.legal_moves()

    def play(self, text: object) -> bool:
        """Make a move if this is a legal move's own text. `play_line` reads any other."""
        with self._blaming:
            move = self.stepper.read(text)
        if move != NO_MOVE:
            self.step(move)
        return move != NO_MOVE

    def is_publicly_forced(self) -> bool:
        with self._blaming:
            return self.rulebook.own(driver.is_publicly_forced)(self.state)

    def step(self, move: Move) -> None:
        """Make a legal move. If the rules raise, the position stays as it was."""
        made = len(self.moves)
        try:
            with self._blaming:
                self.stepper.step(move)
            if not self.state.kit.unfinished:
                self._settle()
        except GameTooLong:
            # No move was made, so there is nothing to undo.
            raise
        except RulesError:
            vars(self).update(vars(self.rewound(made)))
            raise

    def continues(self, move: Move) -> bool:
        """Whether a legal move would leave its play unfinished."""
        world = self.imagination(self.state.turn).imagine(self.rulebook.own(Rng)(0))
        with self._blaming:
            self.rulebook.own(driver.step)(world, move)
        return world.kit.unfinished

    def really_continues(self, move: Move) -> bool:
        """`continues`, asked of the true cards. The answer may give a secret away."""
        scratch = self.scratch
        self.rulebook.own(driver.copy_state)(self.state, scratch)
        scratch.kit.shuffler.copy_from(self.state.kit.shuffler)
        with self._blaming:
            self.rulebook.own(driver.step)(scratch, move)
        return scratch.kit.unfinished

    def withdraw(self, keeping: Sequence[Move] = ()) -> None:
        """Take back the unfinished play, but for the steps that it began with in `keeping`."""
        if len(self.unfinished) > len(keeping):
            self.stepper.take_back(self._before_play, self.settled)
            self.state.kit.journal.withdraw_play()
            for move in keeping:
                self.step(move)

    def ask_first(self, seat: int) -> None:
        """For `together.asking`, which says when this is sound."""
        self.withdraw()
        before = self._before_play
        before.turn = seat
        if before.kit.together is not None:
            before.kit.together.first = seat
        self.stepper.take_back(before, self.settled)

    def copy(self) -> "Position":
        twin = Position(self.rulebook, self.rules)
        twin.stepper.copy_from(self.stepper)
        twin.state.kit.journal.copy_from(self.state.kit.journal)
        self.rulebook.own(driver.copy_state)(self._before_play, twin._before_play)
        twin.settled = self.settled
        twin._trace.copy_from(self._trace)
        twin._knowledge = {viewer: known.copy() for viewer, known in self._knowledge.items()}
        return twin

    def rewound(self, moves: int) -> "Position":
        """The same game after only so many moves."""
        earlier = Position(self.rulebook, self.rules)
        earlier.deal(self.shuffle_seed, self.state.kit.shuffler.made)
        for move in self.moves[:moves]:
            earlier.step(move)
        return earlier

    def sees_unfinished(self, viewer: int) -> bool:
        return viewer in (self.state.turn, REFEREE)

    def events_visible(self, viewer: int) -> int:
        journal = self.state.kit.journal
        return journal.length() if self.sees_unfinished(viewer) else journal.complete

    def knowledge(self, viewer: int) -> Knowledge:
        journal, end = self.state.kit.journal, self.events_visible(viewer)
        known = self._knowledge.get(viewer)
        if known is None or known.events_read > end:
            known = self.rulebook.own(Knowledge)(self.state, viewer, keeps_digest=True)
            self._knowledge[viewer] = known
        if end > journal.complete:
            known.catch_up(journal, journal.complete)
            known = known.copy()
        known.catch_up(journal, end)
        return known

    def imagination(self, viewer: int) -> Imagination:
        """The worlds that a viewer thinks possible. The next call reuses the object."""
        public: Game = self.state if self.sees_unfinished(viewer) else self._before_play
        self._imagination.prepare(public, self.knowledge(viewer))
        return self._imagination

    def outline(self, viewer: int) -> Game:
        """That of `imagination(viewer)`, at less cost. Either call reuses the object."""
        public: Game = self.state if self.sees_unfinished(viewer) else self._before_play
        return self._imagination.sketch(public, self.knowledge(viewer))

    @cached_property
    def _before_play(self) -> Game:
        return self.rulebook.blank(self.rules)

    @cached_property
    def scratch(self) -> Game:
        """A game to try things in, which any other call may write over."""
        return self.rulebook.blank(self.rules)

    @cached_property
    def _imagination(self) -> Imagination:
        outline, world = self.rulebook.blank(self.rules), self.rulebook.blank(self.rules)
        return self.rulebook.own(Imagination)(outline, world)

    def _settle(self) -> None:
        state = self.state
        self.settled, self.original = len(self.moves), None
        self.rulebook.own(driver.copy_state)(state, self._before_play)
        ending: list[object] = []
        if state.kit.over:
            with self._blaming:
                scores = [float(state.score(seat)) for seat in range(state.seats)]
            ending = [state.kit.outcome, *scores]
        self._trace.note(state, self.to_move, ending)
