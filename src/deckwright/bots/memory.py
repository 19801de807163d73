"""What the table remembers of a deal, in a form that is cheap to copy into a simulation."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..kit.card_array import CardArray
from ..kit.cards import NO_CARDS, Cards, first
from ..kit.driver import step
from ..kit.game import Game
from ..kit.journal import (
    ALL_VIEWERS,
    ANNOUNCED,
    ANSWERED,
    GATHERED,
    MOVED,
    REFEREE,
    SHOWN,
    SHUFFLED,
    SPECTATOR,
    TRANSFERRED,
    Event,
)
from ..kit.moves import CARD, MOST_CHOICES, Move, choice_index, pack_move, verb_index
from ..kit.rng import substream
from ..kit.zones import ANYWHERE, SET, Zone
from .kinds import as_many, keys_of

# The choice of a move whose card was not shown.
UNSHOWN = MOST_CHOICES - 1
RECENT_MOVES = 4
# Stored policies depend on `recent` and `path`, so what a move adds to them is fixed.
MOVE_BITS = 11
ENTRY_BITS = 15
UNSHOWN_IN_HISTORY = 63


@final
class Memory:
    """All of it is public, but for which cards each seat has seen where."""

    def __init__(self, blank: Game) -> None:
        self._table: Final = blank.kit.table
        self.keys: Final = keys_of(blank.kit.table)
        self._zones: Final[int] = len(blank.kit.zones)
        # By seat: the cards whose zone it has seen.
        self.placed: Final = CardArray([0] * blank.seats)
        # Copies in a set cannot be followed, and so are counted. By seat and zone: as many of each
        # kind's first copies as it knows to be there.
        self._counted: Final = CardArray(
            [0] * (blank.seats * self._zones if self._table.has_copies else 0)
        )
        # By zone: the cards that it has denied holding, and those of which it holds some.
        self.denied: Final = CardArray([0] * self._zones)
        self.admitted: Final = CardArray([0] * self._zones)
        # By seat and verb: MOST_CHOICES times how often it was chosen, plus the latest choice.
        self.said: Final = vec[i64]([0] * (blank.seats * len(blank.kit.verbs)))
        # The latest moves, newest in the lowest bits, each under its seat plus one.
        self.recent: int = 0
        # A hash of the deal's public history.
        self.path: int = 0

    def copy_from(self, other: "Memory") -> None:
        _copy(other.placed, self.placed)
        _copy(other.denied, self.denied)
        _copy(other.admitted, self.admitted)
        _copy(other._counted, self._counted)
        for place in range(len(self.said)):
            self.said[place] = other.said[place]
        self.recent, self.path = other.recent, other.path

    def keep_secrets_of(self, viewer: int, cards: Cards) -> None:
        """Forget what every other seat saw, and what this one saw apart from `cards`."""
        for seat in range(len(self.placed)):
            self.placed[seat] &= cards if seat == viewer else NO_CARDS
        for place in range(len(self._counted)):
            if place // self._zones != viewer:
                self._counted[place] = NO_CARDS

    def seen_in(self, zone: Zone, seat: int) -> Cards:
        """The only place where features look at a zone's cards. Only their kinds mean anything."""
        if zone.viewers >> seat & 1:
            return zone.held
        table = self._table
        if table.has_copies and zone.shape == SET:
            known = self._counted[seat * self._zones + zone.index]
            return as_many(table, known | as_many(table, zone.shown, table.cards), zone.held)
        return zone.held & (zone.shown | self.placed[seat])

    def begin(self, game: Game) -> None:
        """Take in a game that was just started, with a journal."""
        self._forget()
        self._read(game)

    def play(self, game: Game, move: Move, is_secret: bool = False) -> None:
        """Make a move and remember it. The game's journal is left with this step alone."""
        kit, seat = game.kit, game.turn
        is_part, together = kit.unfinished, kit.together
        is_sealed = together is not None and together.is_open
        kit.journal.restart(True)
        step(game, move)
        if is_sealed:
            # Nothing is remembered of a choice until the last seat has made its own.
            for index in range(kit.journal.length()):
                if kit.journal.is_move_or_words(index):
                    seen = kit.journal.read(SPECTATOR, index)
                    if seen.kind == MOVED:
                        self._note(game, seen.seat, seen.number, seen.unseen > 0)
        elif kit.verbs[verb_index(move)].takes == CARD:
            is_secret = is_secret or kit.journal.read(SPECTATOR, 0).unseen > 0
            if is_part or kit.unfinished:
                # Another step of the same play may move the card out of sight.
                is_secret = is_secret or not _is_shown(game, kit.journal.read(REFEREE, 0).cards)
            self._note(game, seat, move, is_secret)
        else:
            self._note(game, seat, move, False)
        self._read(game)

    def _note(self, game: Game, seat: int, move: Move, is_secret: bool) -> None:
        verb, choice = verb_index(move), choice_index(move)
        key = self.keys.of_move(game.kit.verbs[verb], move)
        if is_secret:
            move, choice = pack_move(verb, UNSHOWN_IN_HISTORY), UNSHOWN
            key = move
        place = seat * len(game.kit.verbs) + verb
        self.said[place] = (self.said[place] | MOST_CHOICES - 1) + 1 + choice
        self.recent = (self.recent & (1 << ENTRY_BITS * (RECENT_MOVES - 1)) - 1) << ENTRY_BITS
        self.recent |= (seat + 1) << MOVE_BITS | move & (1 << MOVE_BITS) - 1
        self.path = substream(self.path, ((seat + 1) << MOVE_BITS) + key)

    def _forget(self) -> None:
        _clear(self.placed)
        _clear(self.denied)
        _clear(self.admitted)
        _clear(self._counted)
        for place in range(len(self.said)):
            self.said[place] = 0
        self.recent = self.path = 0

    def _read(self, game: Game) -> None:
        journal, shuffled = game.kit.journal, 0
        for index in range(journal.length()):
            event = journal.read(REFEREE, index)
            kind = event.kind
            if kind == TRANSFERRED:
                self._transfer(game, event, shuffled >> event.zone % 62 & 1 == 1)
            elif kind == SHOWN:
                self._see(event)
                if self._table.has_copies:
                    self._count_shown(event)
            elif kind == ANSWERED:
                self._answer(game, event)
            elif kind == ANNOUNCED:
                self.path = substream(self.path ^ len(event.text), event.number & 0xFFFFFFFF)
            elif kind == SHUFFLED:
                shuffled |= 1 << event.zone % 62
                for seat in range(game.seats):
                    self.placed[seat] &= ~game.kit.zones[event.zone].held
            elif kind == GATHERED:
                self._forget()

    def _transfer(self, game: Game, event: Event, was_shuffled: bool) -> None:
        self._see(event)
        if self._table.has_copies:
            self._count_moved(event)
        if event.viewers == ALL_VIEWERS:
            self.denied[event.to] &= ~self._table.copies(event.cards)
            if self.admitted[event.zone] & event.cards:
                self.admitted[event.zone] = NO_CARDS
            return
        self.denied[event.to] = NO_CARDS
        source = game.kit.zones[event.zone]
        for seat in range(game.seats if source.shape == SET or was_shuffled else 0):
            if not event.viewers >> seat & 1:
                self.placed[seat] &= ~(source.held | event.cards)

    def _see(self, event: Event) -> None:
        if event.viewers == ALL_VIEWERS:
            key = self.keys.of(event.cards)
            self.path = substream(self.path ^ key, event.zone * 256 + event.to + 1)
        for seat in range(len(self.placed)):
            if event.viewers >> seat & 1:
                self.placed[seat] |= event.cards

    def _count_moved(self, event: Event) -> None:
        copies = self._table.copies(event.cards)
        for seat in range(len(self.placed)):
            source, target = seat * self._zones + event.zone, seat * self._zones + event.to
            if not event.viewers >> seat & 1:
                self._counted[source] = NO_CARDS
                continue
            counted = self._counted[source] & copies
            self._counted[source] ^= counted & ~(counted >> 1)
            self._counted[target] |= first(copies & ~self._counted[target])

    def _count_shown(self, event: Event) -> None:
        """A copy that is shown may be one that was counted, but is not one that lies beside it."""
        copy = self._table.first_copies(event.cards)
        least = (copy << event.beside + 1) - copy
        for seat in range(len(self.placed)):
            if event.viewers >> seat & 1:
                self._counted[seat * self._zones + event.zone] |= least

    def _answer(self, game: Game, event: Event) -> None:
        table, cards = self._table, event.cards
        if table.has_copies and event.number:
            cards = table.copies(cards)
        elif table.has_copies:
            cards = table.copies(cards) & ~table.copies(game.kit.cards & ~cards)
        key = self.keys.of(table.first_copies(cards))
        self.path = substream(self.path ^ key, event.zone * 2 + event.number)
        if event.place == ANYWHERE and event.number:
            self.admitted[event.zone] |= cards
        elif event.place == ANYWHERE:
            self.denied[event.zone] |= cards
            self.admitted[event.zone] &= ~cards


def _is_shown(game: Game, card: Cards) -> bool:
    shown: Cards = NO_CARDS
    for zone in game.kit.zones:
        shown |= zone.shown
    return shown & card != 0


def _copy(source: CardArray, target: CardArray) -> None:
    for index in range(len(target)):
        target[index] = source[index]


def _clear(sets: CardArray) -> None:
    for index in range(len(sets)):
        sets[index] = NO_CARDS
