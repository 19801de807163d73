"""One play, made again with its unseen cards exchanged."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..engine.play.position import Position
from ..kit import driver
from ..kit.card_table import CardTable
from ..kit.cards import NO_CARDS, Card, Cards, each, first
from ..kit.deals import shuffle_whole_deck
from ..kit.errors import RecordError
from ..kit.game import Game
from ..kit.journal import ANNOUNCED, CHOSE, GATHERED, MOVED, REFEREE, SHOWN, SPECTATOR, TRANSFERRED
from ..kit.moves import CARD, Move, verb_index

# For each card of the real game, the card that lies in its stead. Others stay as they are.
Swaps = dict[Card, Card]


class Unjudgeable(Exception):
    """The rules failed on exchanged cards. A fault is reported when it happens in earnest."""


@dataclass(frozen=True)
class CardPlaces:
    """What each zone holds, and in which order."""

    held: list[Cards]
    orders: list[list[Card]]
    shown: list[Cards]
    table: CardTable

    @classmethod
    def of(cls, game: Game) -> "CardPlaces":
        zones = game.kit.zones
        held, orders = [zone.held for zone in zones], [list(zone.order) for zone in zones]
        return cls(held, orders, [zone.shown for zone in zones], game.kit.table)

    def exchanged(self, swaps: Swaps) -> "CardPlaces":
        held, shown = (
            [swapped(cards, swaps) for cards in sets] for sets in (self.held, self.shown)
        )
        return CardPlaces(held, swapped_orders(self.orders, swaps), shown, self.table)

    def numbered_like(self, model: "CardPlaces") -> "CardPlaces":
        """The same cards by name, with as many copies as can be lying where the model has them."""
        if not self.table.has_copies:
            return self
        swaps: Swaps = {}
        unmatched = free = sum(self.held)

        def match(ours: Cards, theirs: Cards) -> None:
            nonlocal unmatched, free
            for card in each(ours & unmatched):
                if other := first(theirs & free & self.table.copies(card)):
                    swaps[card] = other
                    unmatched, free = unmatched ^ card, free ^ other

        for order, modelled in zip(self.orders, model.orders, strict=True):
            for card, other in zip(order, modelled, strict=True):
                match(card, other)
        for ours, theirs in zip(self.shown + self.held, model.shown + model.held, strict=True):
            match(ours, theirs)
        match(unmatched, free)
        return self.exchanged(swaps)


def swapped(cards: Cards, swaps: Swaps) -> Cards:
    arriving: Cards = NO_CARDS
    for card in each(cards):
        arriving |= swaps.get(card, card)
    return arriving


def swapped_move(game: Game, move: Move, swaps: Swaps, card: Card = NO_CARDS) -> Move:
    """`card` is the copy that the move was made with."""
    verb = game.kit.verbs[verb_index(move)]
    card = card or verb.choice(move)
    return verb.move(swaps.get(card, card)) if verb.takes == CARD else move


def cards_of_moves(game: Game, first_event: int = 0) -> list[Card]:
    """For each move since that event, the copy that its rule was handed, or NO_CARDS."""
    cards: list[Card] = []
    sealed: dict[int, int] = {}
    for event in game.kit.journal.since(first_event):
        if event.kind == CHOSE:
            sealed[event.seat] = len(cards)
            cards.append(NO_CARDS)
        elif event.kind == MOVED and event.seat in sealed:
            cards[sealed.pop(event.seat)] = event.cards
        elif event.kind == MOVED:
            cards.append(event.cards)
    return cards


def exchange_cards(game: Game, swaps: Swaps) -> None:
    moving = sum(swaps)
    for zone in game.kit.zones:
        if zone.held & moving:
            zone.held, zone.shown = swapped(zone.held, swaps), swapped(zone.shown, swaps)
            for place, card in enumerate(list(zone.order)):
                zone.order[place] = swaps.get(card, card)


def deck_of(game: Game, card: Card) -> Cards:
    """The cards that each deal starts this one among. No shuffle puts any other in its place."""
    return next(zone.starts_with for zone in game.kit.zones if zone.starts_with & card)


def swapped_orders(orders: Iterable[Sequence[Card]], swaps: Swaps) -> list[list[Card]]:
    return [[swaps.get(card, card) for card in order] for order in orders]


class Replay:
    """Call `begin` before a play or the first deal, and `finish` once that is complete."""

    def __init__(self, position: Position, rng: random.Random) -> None:
        self.position = position
        self._rng = rng
        self.before = position.rulebook.blank(position.rules)
        self.scratch = position.rulebook.blank(position.rules)
        # The cards that lay out of the public's sight all through the play.
        self.unseen: Cards = NO_CARDS
        self.moves: list[Move] = []
        self._cards: list[Card] = []
        self.first_event = 0
        self._first_move = 0
        self._first_shuffle = 0

    def begin(self) -> None:
        position, kit = self.position, self.position.state.kit
        driver.copy_state(position.state, self.before)
        self.first_event, self._first_move = kit.journal.length(), len(position.moves)
        self._first_shuffle = len(kit.shuffler.made)

    def begin_with_the_deal(self) -> None:
        """In place of `begin`, for a new replay of a game that has just been dealt."""
        self.before.kit.shuffler.rng.state = self.position.shuffle_seed
        shuffle_whole_deck(self.before)
        self._first_shuffle = 1

    def finish(self) -> bool:
        """Whether the play can be judged: the deal goes on, and no card was lost from sight."""
        position, kit = self.position, self.position.state.kit
        self.moves = position.moves[self._first_move :]
        cards = cards_of_moves(position.state, self.first_event)
        events = [
            kit.journal.read(SPECTATOR, n) for n in range(self.first_event, kit.journal.length())
        ]
        heard = {event.number for event in events if event.kind == MOVED and not event.unseen}
        # A move that all heard stays as it is, even if it names a hidden card, as a guess does.
        self._cards = [
            NO_CARDS if m in heard else c for m, c in zip(self.moves, cards, strict=True)
        ]
        public = sum(zone.shown for zone in self.before.kit.zones)
        for index in range(self.first_event, kit.journal.length()):
            event = kit.journal.read(REFEREE, index)
            if event.kind == GATHERED:
                return False
            if event.kind in (TRANSFERRED, SHOWN) and event.viewers >> SPECTATOR & 1:
                public |= event.cards
        self.unseen = kit.cards & ~public
        return not position.over and public == sum(zone.shown for zone in kit.zones)

    def outcome(self, swaps: Swaps) -> CardPlaces | None:
        """Where the cards end up, or None if the play is illegal or would look different."""
        if not self._looks_alike(swaps, False):
            return None
        layout = CardPlaces.of(self.scratch)
        if layout.table.has_copies:
            return layout.numbered_like(CardPlaces.of(self.position.state).exchanged(swaps))
        return layout

    def told(self, swaps: Swaps) -> object:
        """The play's announcements and the counters on show, if the cards look the same."""
        if not self._looks_alike(swaps, True):
            return None
        kit = self.scratch.kit
        said = [event for event in kit.journal.since(0) if event.kind == ANNOUNCED]
        texts = kit.table.card_list.line
        return (
            *[(each.text, each.seat, each.other, each.number, texts(each.cards)) for each in said],
            *[tuple(counter) for counter in kit.counters if counter.shown],
        )

    def lay_out(self, swaps: Swaps) -> None:
        """Put `scratch` before the play."""
        driver.copy_state(self.before, self.scratch)
        exchange_cards(self.scratch, swaps)

    def allows_first_move(self, swaps: Swaps) -> bool:
        game, move, card = self.scratch, self.moves[0], self._cards[0]
        self.lay_out(swaps)
        game.kit.offers.clear()
        game.offer_moves()
        return game.kit.offers.allows(swapped_move(game, move, swaps, card) if card else move)

    def play(self, swaps: Swaps, keep_journal: bool) -> bool:
        """False if a move was illegal."""
        game, kit = self.scratch, self.scratch.kit
        self.lay_out(swaps)
        # Only a game that keeps a journal follows a script of shuffles.
        shuffles = self.position.state.kit.shuffler.made[self._first_shuffle :]
        kit.journal.restart(keep_journal or bool(shuffles))
        kit.shuffler.script, kit.shuffler.made = swapped_orders(shuffles, swaps), []
        if not self.moves:
            game.set_up()
        for move, card in zip(self.moves, self._cards, strict=True):
            exchanged = swapped_move(game, move, swaps, card) if card else move
            kit.offers.clear()
            if not kit.over:
                game.offer_moves()
            if not kit.offers.allows(exchanged):
                # Nobody saw which card this was, so the seat may have chosen another.
                verb = kit.verbs[verb_index(move)]
                others = list(each(kit.offers.cards(verb) & self.unseen)) if card else []
                if not others or not card & self.unseen:
                    return False
                exchanged = verb.move(self._rng.choice(others))
            kit.offers.is_current = True
            driver.step(game, exchanged)
        return True

    def _looks_alike(self, swaps: Swaps, keep_journal: bool) -> bool:
        try:
            was_legal = self.play(swaps, keep_journal)
        except RecordError:
            return False
        except (Exception, SystemExit) as error:
            raise Unjudgeable from error
        texts = self.scratch.kit.table.card_list.texts
        zones = zip(self.scratch.kit.zones, self.position.state.kit.zones, strict=True)
        return (
            was_legal
            and not self.scratch.kit.over
            and all(
                ours.size == real.size
                and (ours.shown == real.shown or texts(ours.shown) == texts(real.shown))
                for ours, real in zones
            )
        )
