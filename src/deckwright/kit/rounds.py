"""Rounds in which the seats choose together.

The seats are asked one at a time, and nothing changes until the last has answered. So the order of
asking means nothing, and a bot imagines every round as one in which it is asked first.
"""

from .cards import NO_CARDS, Card, Cards
from .copy_choice import nearest_copy, preferred_copy
from .errors import RulesError
from .game import Game, Round
from .journal import CARRIED_OUT, CHOSE, MOVED, Event
from .moves import CARD, Move, Verb, verb_index
from .preferences import denials
from .stages import apply_among, declared_now

# So many rounds in a row in which nobody has a choice are taken never to end.
MOST_EMPTY_ROUNDS = 1_000


def add_rounds(game: Game) -> None:
    """For a newly made game that declares a move with `together=True`."""
    together = Round(game.seats, any(each.stages for each in game.kit.declared))
    game.kit.together = together
    game.kit.parts.append(together)


def is_choosing(game: Game) -> bool:
    """Whether the next move is a secret choice."""
    together = game.kit.together
    return together is not None and together.is_open


def is_mid_round(game: Game) -> bool:
    """Whether any seat has made a choice that is still secret."""
    together = game.kit.together
    return together is not None and together.chosen != 0


def see_as(outline: Game, viewer: int) -> None:
    """Leave the viewer only its own choice. The seat to move is asked first from now on."""
    together = outline.kit.together
    if together is not None:
        together.forget_choices(viewer)
        together.first = outline.turn


def open_round(game: Game, together: Round) -> None:
    """If the stage's moves are made together, give the turn to the first seat that has a choice."""
    for _ in range(MOST_EMPTY_ROUNDS):
        if game.kit.over or not _is_due(game, together):
            return
        together.is_open, together.turn_before = True, game.turn
        game.turn = together.first
        if has_choice(game) or _ask_next(game, together):
            return
        if not together.afterwards:
            break
        _carry_out(game, together)
    raise RulesError(
        f"no seat has a legal move where all choose together (`{together.declared[0].name}`), "
        "and the game neither ends nor goes on to another stage"
    )


def choose(game: Game, together: Round, move: Move) -> None:
    """Keep the choice of the seat to move. After the last one, carry them all out."""
    seat, journal = game.turn, game.kit.journal
    together.chosen |= 1 << seat
    together.moves[seat] = move
    if journal.keeping:
        event = Event(CHOSE, NO_CARDS, 1 << seat)
        event.seat, event.number = seat, move
        journal.add(event)
    if not _ask_next(game, together):
        _carry_out(game, together)
        open_round(game, together)


def has_choice(game: Game) -> bool:
    """Whether the seat whose `turn` it is has a legal move."""
    game.kit.offers.clear()
    game.offer_moves()
    return game.kit.offers.total > 0


def _is_due(game: Game, together: Round) -> bool:
    stage: object = getattr(game, "stage", None) if together.has_stages else None
    if not together.was_last_in(stage):
        together.enter(stage, [each for each in declared_now(game) if each.together])
    return len(together.declared) > 0


def _ask_next(game: Game, together: Round) -> bool:
    """False if no seat is left to ask."""
    game.turn = game.left_of(game.turn)
    while game.turn != together.first:
        if not together.has_chosen(game.turn) and has_choice(game):
            return True
        game.turn = game.left_of(game.turn)
    return False


def _carry_out(game: Game, together: Round) -> None:
    kit = game.kit
    # A copy of the game may not have met this stage before.
    _is_due(game, together)
    together.is_open = False
    if kit.table.has_copies:
        _pick_copies(game, together)
    moved = _moves_as_events(game, together) if kit.journal.keeping else []
    together.in_effects = together.in_rules = True
    named: Cards = NO_CARDS
    for seat in range(game.seats):
        if together.has_chosen(seat):
            game.turn, move = seat, together.moves[seat]
            verb = kit.verbs[verb_index(move)]
            choice = verb.choice(move)
            card: Cards = NO_CARDS
            if verb.takes == CARD:
                if kit.table.has_copies:
                    choice = _copy_for(game, together)
                card = choice
            if kit.journal.keeping:
                moved[seat].cards = card
                kit.journal.add(moved[seat])
            if card & named:
                _apply_to_contested(game, together, verb, card)
            else:
                _apply(game, together, verb, choice)
            named |= card
    together.in_effects = False
    if kit.journal.keeping and together.chosen:
        kit.journal.add(Event(CARRIED_OUT, NO_CARDS))
    together.forget_choices(-1)
    game.turn = together.turn_before
    for name in together.afterwards:
        getattr(game, name)()
    together.in_rules = False


def _moves_as_events(game: Game, together: Round) -> list[Event]:
    """By seat. What a move tells of a hand is worked out on the position in which it was chosen."""
    kit, events = game.kit, []
    for seat in range(game.seats):
        event = Event(MOVED, NO_CARDS)
        event.seat, event.number = seat, together.moves[seat]
        events.append(event)
        if together.has_chosen(seat):
            game.turn, verb = seat, kit.verbs[verb_index(event.number)]
            is_copy = kit.table.has_copies and verb.takes == CARD
            choice = together.cards[seat] if is_copy else verb.choice(event.number)
            kit.journal.tell_if_seen(event, denials(game, verb, choice))
    return events


def _pick_copies(game: Game, together: Round) -> None:
    """On the position in which the seats chose."""
    kit = game.kit
    for seat in range(game.seats):
        game.turn, move = seat, together.moves[seat]
        verb = kit.verbs[verb_index(move)]
        if together.has_chosen(seat) and verb.takes == CARD:
            copies = kit.table.copies(verb.choice(move))
            if copies & copies - 1 and has_choice(game):
                copies = copies & kit.offers.copies(verb.index) or copies
            together.allowed[seat] = copies
            together.cards[seat] = card = preferred_copy(game, copies)
            for zone in kit.zones:
                if zone.held & card:
                    together.homes[seat] = zone.index


def _copy_for(game: Game, together: Round) -> Card:
    """If an earlier seat has taken the mover's copy from the table, it gets one that is left."""
    card, home = together.cards[game.turn], game.kit.zones[together.homes[game.turn]]
    left = together.allowed[game.turn] & home.shown
    if left and not home.held & card:
        return nearest_copy(game, left)
    return card


def _apply(game: Game, together: Round, verb: Verb, choice: int) -> None:
    if not together.has_stages or together.was_last_in(getattr(game, "stage", None)):
        game.apply(verb, choice)
    else:
        # An earlier seat's effect has changed the stage, and this move was chosen in the old one.
        apply_among(game, together.declared, verb, choice)


def _apply_to_contested(game: Game, together: Round, verb: Verb, card: Cards) -> None:
    try:
        _apply(game, together, verb, card)
    except RulesError as error:
        # The same exception goes on, since it knows the line.
        error.args = (
            f"{error}; an earlier seat chose the same card at the same time, "
            "and the rules must say what happens then",
        )
        raise
