"""Matches of several deals."""

import math
from numbers import Integral, Real
from typing import Any, Final, final

from .about import checked_aim
from .cards import NO_CARDS, each
from .errors import RulesError
from .game import NO_SEAT, Game, Match
from .journal import DEAL_ENDED, GATHERED, SPECTATOR, Event


@final
class Deals(Match):
    """Made in a game's `__init__`. The last seat deals first, unless `dealer` names another.

    Each deal starts with the turn on the dealer's left. `number` counts the deals from 1. A game
    that is only sometimes a match may say here what the match `plays_for`.

    It ends when a score reaches the `target` or falls to the `floor`, or after `length` deals.
    """

    def __init__(
        self,
        game: Game,
        dealer: int = NO_SEAT,
        plays_for: str | None = None,
        *,
        target: object = None,
        floor: object = None,
        length: object = None,
    ) -> None:
        super().__init__(
            game.seats - 1 if dealer == NO_SEAT else dealer,
            checked_aim(plays_for),
            _line("target", target, math.inf),
            _line("floor", floor, -math.inf),
            _length(length),
        )
        if self.floor >= self.target:
            raise RulesError("a match's floor must lie below its target")
        if game.kit.deals is not None or not 0 <= self.dealer < game.seats:
            raise RulesError("a game has one Deals, and its dealer is one of the seats")
        self._game: Final = game
        game.kit.deals = self
        game.kit.parts.append(self)
        game.turn = game.left_of(self.dealer)

    def is_at_finish(self) -> bool:
        """Whether the match has come to where it ends. Ask once the deal has been scored."""
        if not self.has_finish:
            raise RulesError(
                "this match has not said where it ends; give it a target, a floor or a length, "
                "as in kit.Deals(self, target=100)"
            )
        for seat in range(self._game.seats):
            if self.is_finished_by(self._game.score(seat), self.number):
                return True
        return False

    def deal_again(self) -> None:
        """Put the scores on the sheet, gather and shuffle every card, and call `set_up` again.

        It must be the last thing that a move does.
        """
        game = self._game
        kit = game.kit
        together = kit.together
        if together is not None and together.in_effects:
            raise RulesError(
                "a together move's effect runs for each seat, so it cannot deal again; "
                "do that in its afterwards method"
            )
        if together is not None and kit.over:
            return
        if self.one_deal:
            kit.over = self.adjourned = True
            return
        note_end_of_deal(game)
        self.number += 1
        self.dealer = game.left_of(self.dealer)
        game.turn = game.left_of(self.dealer)
        for zone in kit.zones:
            zone.empty()
        for part in kit.parts:
            part.clear()
        if kit.journal.keeping:
            kit.journal.add(Event(GATHERED, NO_CARDS))
        shuffle_whole_deck(game)
        game.set_up()


def _line(name: str, given: Any, otherwise: float) -> float:
    if given is None:
        return otherwise
    if isinstance(given, bool) or not isinstance(given, Real) or math.isnan(given):
        raise RulesError(f"a match's {name} is a score, such as 100, not {given!r}")
    return float(given)


def _length(given: Any) -> int:
    if given is None:
        return 0
    if isinstance(given, bool) or not isinstance(given, Integral) or not 0 < float(given) < 1e9:
        raise RulesError(f"a match's length is a whole number of deals from 1 up, not {given!r}")
    return round(float(given))


def shuffle_whole_deck(game: Game) -> None:
    """From card order, so that a deal does not depend on how the one before it was played."""
    kit, deck = game.kit, game.deck
    place = 0
    for card in each(kit.cards):
        deck.order[place] = card
        place += 1
    deck.held = kit.cards
    kit.shuffler.shuffle(deck.order, place, kit.journal.keeping)
    if deck.starts_with != kit.cards:
        _divide_among_stacks(game, place)


def _divide_among_stacks(game: Game, size: int) -> None:
    """One shuffle orders every stack, so that a deal is one list of cards however many decks."""
    deck = game.deck
    deck.held = NO_CARDS
    for place in range(size):
        card = deck.order[place]
        deck.order[place] = NO_CARDS
        for zone in game.kit.zones:
            if card & zone.starts_with:
                zone.order[zone.size] = card
                zone.held |= card
    for zone in game.kit.zones:
        if zone.open:
            zone.shown = zone.held
        if zone.viewers and zone.journal.keeping:
            for place in range(zone.size):
                zone.note_shown(zone.order[place], zone.viewers)


def finite_score(game: Game, seat: int) -> float:
    score = float(game.score(seat))
    if math.isinf(score) or math.isnan(score):
        raise RulesError(f"a score must be finite, and score({seat}) is {score}")
    return score


def note_end_of_deal(game: Game) -> None:
    kit, deals = game.kit, game.kit.deals
    if deals is None:
        return
    scores = [finite_score(game, seat) for seat in range(game.seats)]
    if kit.journal.keeping:
        event = _end_of_deal(game, deals, scores)
        event.counters = {each.name: [*each] for each in kit.counters if each.shown}
        if kit.has_private_counters and not kit.over:
            event.as_seen = _as_each_sees(game, deals, scores)
        kit.journal.add(event)


def _end_of_deal(game: Game, deals: Match, scores: list[float]) -> Event:
    event = Event(DEAL_ENDED, NO_CARDS)
    event.number, event.seat, event.scores = deals.number, deals.dealer, scores
    event.play = game.kit.journal.plays
    return event


def _as_each_sees(game: Game, deals: Match, scores: list[float]) -> list[Event]:
    kit, seats = game.kit, range(game.seats)
    seen_by: list[int] = []
    for seat in seats:
        kit.watch_counters()
        game.score(seat)
        seen_by.append(kit.reads_seen_by())
    events = []
    for viewer in range(SPECTATOR + 1):
        seen = [scores[seat] if seen_by[seat] >> viewer & 1 else math.nan for seat in seats]
        event = _end_of_deal(game, deals, seen)
        event.counters = {each.name: each.as_seen(viewer) for each in kit.counters if each.shown}
        events.append(event)
    return events
