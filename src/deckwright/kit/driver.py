"""Running a game's rules: starting, stepping and copying."""

import math

from .bits import bit_count
from .cards import NO_CARDS, each
from .errors import RulesError
from .game import Game
from .journal import MOVED, Event
from .moves import CARD, Move, Offers, Verb

# A game that lasts longer is taken never to end.
MOST_STEPS = 10_000


def start(game: Game, blank: Game, seed: int, keep_journal: bool) -> None:
    """Make `game` a newly dealt one. `blank` has the same rules and was never started."""
    copy_state(blank, game)
    kit, deck = game.kit, game.deck
    kit.journal.restart(keep_journal)
    place = 0
    for card in each(kit.cards):
        deck.order[place] = card
        place += 1
    deck.held = kit.cards
    kit.shuffler.rng.state = seed
    if kit.shuffler.made:
        kit.shuffler.made = []
    kit.shuffler.shuffle(deck.order, place, keep_journal)
    game.set_up()
    kit.journal.complete_play()


def legal_moves(game: Game) -> Offers:
    """The moves of a game that is not over. The next call reuses the object."""
    offers = game.kit.offers
    offers.clear()
    game.offer_moves()
    if not offers.total:
        raise RulesError("the seat to move has no legal move")
    return offers


def step(game: Game, move: Move) -> None:
    """Make a move that is known to be legal."""
    kit = game.kit
    verb = kit.verbs[move >> 6]
    kit.unfinished = False
    if kit.journal.keeping:
        _step_into_journal(game, verb, move)
    else:
        game.apply(verb, verb.choice(move))


def _step_into_journal(game: Game, verb: Verb, move: Move) -> None:
    kit = game.kit
    event = Event(MOVED, verb.choice(move) if verb.takes == CARD else NO_CARDS)
    event.seat, event.number = game.turn, move
    kit.journal.add(event)
    game.apply(verb, verb.choice(move))
    if not kit.unfinished:
        kit.journal.complete_play()


def copy_state(source: Game, target: Game) -> None:
    """Put `target` in the position of `source`. Neither journal nor shuffler is copied."""
    ours, theirs = target.kit, source.kit
    for index in range(len(ours.zones)):
        ours.zones[index].copy_from(theirs.zones[index])
    for index in range(len(ours.counters)):
        numbers, others = ours.counters[index].numbers, theirs.counters[index].numbers
        for seat in range(target.seats):
            numbers[seat] = others[seat]
    ours.over, ours.outcome, ours.unfinished = theirs.over, theirs.outcome, theirs.unfinished
    target.turn = source.turn
    target.copy_variables(source)


def is_publicly_forced(game: Game) -> bool:
    """Whether there is one legal move, and the rules found that without reading a secret."""
    for zone in game.kit.zones:
        zone.consulted = False
    if legal_moves(game).total > 1:
        return False
    return not any(zone.consulted and zone.held != zone.shown for zone in game.kit.zones)


def winners(game: Game) -> int:
    """One bit for each seat that has won."""
    found = 0
    if not game.kit.best_score_wins:
        for seat in range(game.seats):
            found |= (1 if game.wins(seat) else 0) << seat
        return found
    best = -math.inf
    for seat in range(game.seats):
        score = -game.score(seat) if game.kit.lowest_wins else game.score(seat)
        found = (0 if score > best else found) | (1 if score >= best else 0) << seat
        best = max(best, score)
    return found


def share_of_win(game: Game, won: int, seat: int) -> float:
    """Rivals split a win, and each member of a team has all of it. `won` comes from `winners`."""
    if not won >> seat & 1:
        return 0.0
    return 1.0 if game.kit.cooperative else 1.0 / float(bit_count(won))
