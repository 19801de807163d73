"""One play, made again with its unseen cards exchanged."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..engine.play.position import Position
from ..kit import driver
from ..kit.cards import NO_CARDS, Card, Cards, each
from ..kit.deals import shuffle_whole_deck
from ..kit.errors import RecordError
from ..kit.game import Game
from ..kit.journal import GATHERED, REFEREE, SHOWN, SPECTATOR, TRANSFERRED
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

    @classmethod
    def of(cls, game: Game) -> "CardPlaces":
        zones = game.kit.zones
        return cls([zone.held for zone in zones], [list(zone.order) for zone in zones])


def swapped(cards: Cards, swaps: Swaps) -> Cards:
    arriving: Cards = NO_CARDS
    for card in each(cards):
        arriving |= swaps.get(card, card)
    return arriving


def swapped_move(game: Game, move: Move, swaps: Swaps) -> Move:
    verb = game.kit.verbs[verb_index(move)]
    card = verb.choice(move)
    return verb.move(swaps.get(card, card)) if verb.takes == CARD else move


def swapped_orders(orders: Iterable[Sequence[Card]], swaps: Swaps) -> list[list[Card]]:
    return [[swaps.get(card, card) for card in order] for order in orders]


class Replay:
    """Call `begin` before a play or the first deal, and `finish` once that is complete."""

    def __init__(self, position: Position, rng: random.Random) -> None:
        self.position = position
        self._rng = rng
        self.before = position.rulebook.blank(position.rules)
        self._scratch = position.rulebook.blank(position.rules)
        # The cards that lay out of the public's sight all through the play.
        self.unseen: Cards = NO_CARDS
        self.moves: list[Move] = []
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
        try:
            if not self._play(swaps):
                return None
        except RecordError:
            return None
        except (Exception, SystemExit) as error:
            raise Unjudgeable from error
        zones = zip(self._scratch.kit.zones, self.position.state.kit.zones, strict=True)
        looks_alike = all(
            ours.size == real.size and ours.shown == real.shown for ours, real in zones
        )
        return CardPlaces.of(self._scratch) if looks_alike and not self._scratch.kit.over else None

    def _play(self, swaps: Swaps) -> bool:
        game, kit = self._scratch, self._scratch.kit
        driver.copy_state(self.before, game)
        for zone in kit.zones:
            if zone.held & self.unseen:
                zone.held = swapped(zone.held, swaps)
                for place, card in enumerate(list(zone.order)):
                    zone.order[place] = swaps.get(card, card)
        # Only a game that keeps a journal follows a script of shuffles.
        shuffles = self.position.state.kit.shuffler.made[self._first_shuffle :]
        kit.journal.restart(bool(shuffles))
        kit.shuffler.script, kit.shuffler.made = swapped_orders(shuffles, swaps), []
        if not self.moves:
            game.set_up()
        for move in self.moves:
            exchanged = swapped_move(game, move, swaps)
            kit.offers.clear()
            if not kit.over:
                game.offer_moves()
            if not kit.offers.allows(exchanged):
                # Nobody saw which card this was, so the seat may have chosen another.
                verb = kit.verbs[verb_index(move)]
                is_unseen = verb.takes == CARD and verb.choice(move) & self.unseen
                others = list(each(kit.offers.cards(verb) & self.unseen)) if is_unseen else []
                if not others:
                    return False
                exchanged = verb.move(self._rng.choice(others))
            driver.step(game, exchanged)
        return True
