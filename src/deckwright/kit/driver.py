"""Running a game's rules: starting, stepping and copying."""

import math

from .about import About
from .bits import bit_count
from .cards import NO_CARDS, Cards
from .copy_choice import preferred_copy
from .deals import note_end_of_deal, shuffle_whole_deck
from .errors import GameTooLong, RulesError
from .game import Game, Round
from .journal import ALL_VIEWERS, MOVED, Event
from .moves import CARD, NO_LEGAL_MOVE, Move, Offers, Verb, verb_index
from .preferences import denials
from .rounds import choose, open_round
from .zones import OTHERS, SET, SIDE

# A game that lasts longer is taken never to end.
MOST_STEPS = 10_000


def settle(game: Game, about: About, overrides_wins: bool) -> None:
    """Tell a newly made game what it is played for, and work out what its sides see."""
    kit, seats = game.kit, range(game.seats)
    kit.cooperative, kit.lowest_wins = about.cooperative, about.lowest_wins
    kit.best_score_wins = not overrides_wins and not about.cooperative
    sides = [game.side_of(seat) for seat in seats]
    if not all(isinstance(side, int) and 0 <= side < game.seats for side in sides):
        raise RulesError(f"side_of must number the sides from 0, and it gives {sides}")
    kit.sides = max(sides) + 1
    kit.has_partners = kit.sides > 1 and len(set(sides)) < game.seats
    for_the_win = kit.sides > 1 or overrides_wins
    aim = (None if kit.deals is None else kit.deals.plays_for) or about.plays_for
    kit.plays_for_score = aim == "score" if aim else not for_the_win
    for zone in kit.zones:
        for seat in seats:
            is_partner = zone.seen_by == SIDE and sides[seat] == sides[zone.owner]
            if is_partner or (zone.seen_by == OTHERS and seat != zone.owner):
                zone.viewers |= 1 << seat
    for counter in kit.counters:
        counter.seat_sides(sides)


def start(game: Game, blank: Game, seed: int, keep_journal: bool) -> None:
    """Make `game` a newly dealt one. `blank` has the same rules and was never started."""
    copy_state(blank, game)
    kit = game.kit
    kit.journal.restart(keep_journal)
    kit.shuffler.rng.state = seed
    if kit.shuffler.made:
        kit.shuffler.made = []
    shuffle_whole_deck(game)
    game.set_up()
    together = kit.together
    if together is not None:
        open_round(game, together)
    kit.journal.complete_play()


def legal_moves(game: Game) -> Offers:
    """The moves of a game that is not over. The next call reuses the object."""
    if not 0 <= game.turn < game.seats:
        raise RulesError(f"self.turn is {game.turn}, and the seats are 0 to {game.seats - 1}")
    offers = game.kit.offers
    offers.clear()
    game.offer_moves()
    if not offers.total:
        raise RulesError(NO_LEGAL_MOVE)
    offers.is_current = True
    return offers


def require_another_step(steps_made: int) -> None:
    """Call it before each step of a real game, which then always fits in a record."""
    if steps_made >= MOST_STEPS:
        raise GameTooLong(
            f"the game has not ended after {MOST_STEPS:,} moves, which is the most that a game "
            "may have"
        )


def step(game: Game, move: Move) -> None:
    """Make a move that is known to be legal."""
    kit = game.kit
    together = kit.together
    if together is not None and together.is_open:
        _step_in_round(game, together, move)
        return
    verb = kit.verbs[verb_index(move)]
    choice = choice_of(game, verb, move)
    kit.unfinished = kit.offers.is_current = False
    if kit.journal.keeping:
        _step_into_journal(game, verb, move, choice)
    else:
        game.apply(verb, choice)
        if together is not None:
            open_round(game, together)


def choice_of(game: Game, verb: Verb, move: Move) -> int:
    """What the rule of a legal move is handed. Of a card, that is a copy which it allowed."""
    if game.kit.table.has_copies and verb.takes == CARD:
        return preferred_copy(game, allowed_copies(game, verb, move))
    return verb.choice(move)


def allowed_copies(game: Game, verb: Verb, move: Move) -> Cards:
    """Of the card that a legal move names. It may ask the rules for their offers again."""
    card, offers = verb.choice(move), game.kit.offers
    copies = game.kit.table.copies(card)
    if copies == card:
        return card
    if not offers.is_current:
        legal_moves(game)
    return copies & offers.copies(verb.index) or copies


def _step_into_journal(game: Game, verb: Verb, move: Move, choice: int) -> None:
    kit = game.kit
    event = Event(MOVED, choice if verb.takes == CARD else NO_CARDS)
    event.seat, event.number = game.turn, move
    kit.journal.add(event)
    kit.journal.tell_if_seen(event, denials(game, verb, choice))
    game.apply(verb, choice)
    together = kit.together
    if together is not None:
        open_round(game, together)
    _close_step(game)


def _step_in_round(game: Game, together: Round, move: Move) -> None:
    game.kit.unfinished = game.kit.offers.is_current = False
    choose(game, together, move)
    if game.kit.journal.keeping:
        _close_step(game)


def _close_step(game: Game) -> None:
    kit = game.kit
    if kit.over:
        note_end_of_deal(game)
    if not kit.unfinished:
        kit.journal.complete_play()


def copy_state(source: Game, target: Game) -> None:
    """Put `target` in the position of `source`. Neither journal nor shuffler is copied."""
    ours, theirs = target.kit, source.kit
    for index in range(len(ours.zones)):
        zone = ours.zones[index]
        if zone.shape == SET:
            # Most zones are sets, and a call for each would be a large part of a search.
            zone.held, zone.shown = theirs.zones[index].held, theirs.zones[index].shown
        else:
            zone.copy_from(theirs.zones[index])
    for index in range(len(ours.counters)):
        numbers, others = ours.counters[index].numbers, theirs.counters[index].numbers
        for seat in range(target.seats):
            numbers[seat] = others[seat]
    for index in range(len(ours.parts)):
        ours.parts[index].copy_from(theirs.parts[index])
    ours.over, ours.outcome, ours.unfinished = theirs.over, theirs.outcome, theirs.unfinished
    ours.offers.is_current = False
    target.turn = source.turn
    target.copy_variables(source)


def is_publicly_forced(game: Game) -> bool:
    """Whether there is one legal move, and the rules found that without reading a secret."""
    for zone in game.kit.zones:
        zone.consulted = False
    game.kit.watch_counters()
    if legal_moves(game).total > 1 or game.kit.reads_seen_by() != ALL_VIEWERS:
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
    """Sides split a win, and each partner has all of its side's. `won` comes from `winners`."""
    if not won >> seat & 1:
        return 0.0
    sides = 0
    for other in range(game.seats):
        sides |= (won >> other & 1) << game.side_of(other)
    return 1.0 / float(bit_count(sides))
