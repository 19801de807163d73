"""Whether the rules treat all the copies of a card alike.

Records and bots know a card only by its name. So the game must go on in the same way if the copies
of each card change places.
"""

import random
from collections import defaultdict
from contextlib import suppress

from ..engine.play.position import Position
from ..kit import driver
from ..kit.cards import NO_CARDS, Card, each
from ..kit.game import Game
from ..kit.moves import Move
from ..kit.numbering import Numbering
from ..kit.renumbering import renumber_variables
from .findings import Fault, Kind, found, move_words, zone_words
from .replays import Swaps, exchange_cards
from .rule_lines import lines_run, parting
from .snapshots import snapshot_of

STEPS = 12


def copies_differ(position: Position, rng: random.Random) -> Fault | None:
    """Play on for a few steps, beside a game whose copies lie the other way round."""
    if not position.rulebook.card_list.has_copies:
        return None
    games = [position.rulebook.blank(position.rules) for _ in range(4)]
    ours, theirs, before = games[0], games[1], games[2:]
    for game in (ours, theirs):
        driver.copy_state(position.state, game)
    _exchange_copies(theirs, rng)
    moves: list[Move] = []
    # A fault of either game is reported when it happens in earnest.
    with suppress(Exception, SystemExit):
        while not (what := _difference(ours, theirs)):
            if ours.kit.over or len(moves) == STEPS or _orders(ours) != _orders(theirs):
                return None
            driver.copy_state(ours, before[0])
            driver.copy_state(theirs, before[1])
            moves.append(driver.legal_moves(ours).moves()[rng.randrange(ours.kit.offers.total)])
            driver.step(ours, moves[-1])
            try:
                driver.step(theirs, moves[-1])
            except Exception as error:
                what = f"the rules fail ({error})"
                break
        return _finding(position, moves, what, before if moves else [ours, theirs])
    return None


def _exchange_copies(game: Game, rng: random.Random) -> None:
    alike: dict[object, list[Card]] = defaultdict(list)
    for zone in game.kit.zones:
        for card in each(zone.starts_with):
            alike[zone.index, game.kit.table.kind_index(card)].append(card)
    swaps: Swaps = {}
    for cards in alike.values():
        rng.shuffle(cards)
        swaps |= {card: cards[index - 1] for index, card in enumerate(cards)}
    exchange_cards(game, swaps)
    numbering = Numbering(game.kit.table, game.kit.cards)
    for card, other in swaps.items():
        numbering.see(card, other, NO_CARDS)
    renumber_variables(game, numbering)


def _difference(ours: Game, theirs: Game) -> str:
    texts = ours.kit.table.card_list.texts
    if name := snapshot_of(ours).differing_fact(snapshot_of(theirs)):
        return f"{name} differs"
    for one, other in zip(ours.kit.zones, theirs.kit.zones, strict=True):
        if texts(one.held) != texts(other.held):
            return f"{zone_words(one)} holds other cards"
    if ours.kit.over != theirs.kit.over:
        return "only one of the two games is over"
    if ours.kit.over:
        return "" if _scores(ours) == _scores(theirs) else "the scores differ"
    is_same = driver.legal_moves(ours).moves() == driver.legal_moves(theirs).moves()
    return "" if is_same else "the legal moves differ"


def _scores(game: Game) -> list[float]:
    return [game.score(seat) for seat in range(game.seats)]


def _orders(game: Game) -> list[list[int]]:
    """Rules that search a stack for a card may find any copy, which is no fault."""
    first_copy = game.kit.table.first_copies
    return [[first_copy(card) for card in zone.order] for zone in game.kit.zones]


def _finding(position: Position, moves: list[Move], what: str, before: list[Game]) -> Fault:
    def play(game: Game) -> None:
        if moves:
            driver.step(game, moves[-1])
        _scores(game) if game.kit.over else driver.legal_moves(game)

    source = position.rulebook.source
    ours, theirs = (
        lines_run(source, lambda: play(before[0])),
        lines_run(source, lambda: play(before[1])),
    )
    line = parting(ours, theirs)
    texts = [move_words(position, move) for move in moves]
    after = f"after `{', '.join(texts)}` " if moves else ""
    explanation = f"Let the copies of each card change places here, and {after}{what}."
    if line:
        explanation = f"{line.place}: `{line.code}` depends on which copy it meets. {explanation}"
    name = what.removesuffix(" differs")
    subject = name if name.startswith("self.") and not line else line.place if line else ""
    return found(Kind.COPIES_DIFFER, position, explanation, subject)
