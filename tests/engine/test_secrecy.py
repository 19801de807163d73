"""Change only cards that a seat cannot know, and nothing that it gets may change.

Two cards are swapped in the stacked deck and the same moves replayed. What a seat cannot know is
judged from the true state alone: neither card ever lay where the seat could see it, and all that
lay in its sight, and every answer given aloud, is the same in both games.
"""

import json
import random

import pytest
from helpers import (
    DECK,
    FIXTURES,
    play,
    play_at_random,
    presented,
    quick_bots,
    random_rules,
    untrained_policy,
)

import deckwright
from deckwright.batch.recap import Recap
from deckwright.bots.history import SeatHistory
from deckwright.engine.advice import advise
from deckwright.engine.api import Bot
from deckwright.engine.players.bot_names import BotName
from deckwright.environments.environment import Environment
from deckwright.games import BUILT_IN
from deckwright.kit import CARD, RANK, Rng, card_named, count, each
from deckwright.kit.journal import ANSWERED, NO_SETS, REFEREE, SHOWN, TRANSFERRED
from deckwright.kit.names import card_text

POSITIONS = 8
EVERY_SIGHT = FIXTURES / "every_sight.py"


def in_sight(game, seat):
    """The cards that lie open to a seat now, by zone."""
    zones = game._position.state.kit.zones
    return [zone.held if zone.viewers >> seat & 1 else zone.shown for zone in zones]


def true_events(game):
    journal = game._position.state.kit.journal
    return [journal.read(REFEREE, index) for index in range(journal.length())]


def replayed(name, rules, deck, moves, seat):
    """The game, and all that happened before the seat's eyes. Raises IllegalMove."""
    game = deckwright.new_game(name, rules, deck=deck)
    witnessed = [in_sight(game, seat)]
    for move in moves:
        game.play(move)
        witnessed.append((game.to_move, in_sight(game, seat)))
    for event in true_events(game):
        if event.kind in (ANSWERED, NO_SETS):
            witnessed.append((event.zone, event.cards, event.number))
        elif event.kind in (TRANSFERRED, SHOWN):
            seen = event.viewers >> seat & 1
            witnessed.append((event.zone, event.to, event.cards if seen else None))
    return game, witnessed


def look_alikes(name, seed):
    """A position in mid-game, a seat, and the same position with its unknowable cards moved."""
    rng = random.Random(seed)
    rules = random_rules(name, rng) if seed % 2 else {}
    whole = play_at_random(deckwright.new_game(name, rules, seed), seed)
    deck, moves = whole.record()["deck"], whole.moves
    moves = moves[: int(min(len(moves), 60) * rng.uniform(0.2, 0.8))]
    game, _ = replayed(name, rules, deck, [], 0)
    for made, move in enumerate(moves):
        # A stacked deck has later shuffles of its own, so the two games may part ways.
        if move not in game.legal_moves():
            moves = moves[:made]
            break
        game.play(move)
    seat = game.to_move if seed % 3 else (game.to_move + 1) % len(game.seats)
    game, witnessed = replayed(name, rules, deck, moves, seat)
    seen = sum({card for e in true_events(game) if shows(e, seat) for card in each(e.cards)})
    unseen = [place for place, card in enumerate(deck) if not card_named(card) & seen]
    twin = game
    for _ in range(25 if len(unseen) > 1 else 0):
        one, other = rng.sample(unseen, 2)
        swapped = deck.copy()
        swapped[one], swapped[other] = deck[other], deck[one]
        try:
            candidate, theirs = replayed(name, rules, swapped, moves, seat)
        except deckwright.IllegalMove:
            continue
        if theirs == witnessed:
            deck, twin = swapped, candidate
    return game, twin, seat


def shows(event, seat):
    return event.kind in (TRANSFERRED, SHOWN) and event.viewers >> seat & 1


def observation(game, seat):
    seen = Environment(game, "win", None).observe(f"player_{seat}")
    return {name: vector.tobytes() for name, vector in seen.items()}


def errors(game):
    choices = {CARD: game.record()["deck"], RANK: list("A23456789TJQK")}
    found = {}
    for verb in game._position.rulebook.verbs:
        for choice in choices.get(verb.takes, ["", "0", "1", "2", "3", "4", "h"]):
            for line in (f"{verb.name} {choice}", f"{verb.name} {choice} {choice} pass"):
                try:
                    game.copy().play(line)
                except deckwright.IllegalMove as error:
                    found[line] = str(error)
    return found


def dealt(decks):
    """A match of the fixture, with each deal's deck stacked."""
    game = deckwright.new_game(EVERY_SIGHT, deck=decks[0], compiled=False)
    game._position.state.kit.shuffler.script = [[*map(card_named, deck)] for deck in decks]
    return game


def recalled(game):
    """All that a trained bot is told of the past."""
    position = game._position
    rulebook, blank = position.rulebook, lambda: position.rulebook.blank(position.rules)
    recall = rulebook.own(SeatHistory)(blank(), True)
    rulebook.own(Recap)(blank).show(position.state, recall, rulebook.own(Rng)(0))
    memories = [recall.memory, *(moment.memory for moment in recall.moves)]
    return (
        [(m.recent, m.path, *m.placed, *m.denied, *m.admitted, *m.said) for m in memories],
        [(e.kind, e.cards, e.number, e.zone, e.to) for e in recall.events],
        [(m.move, [(z.held, *z.order) for z in m.outline.kit.zones]) for m in recall.moves],
    )


def policy_plays(game, policy):
    names = BotName("trained", policy=policy), BotName("guided", 6, policy=policy)
    return [Bot(name, seed).choose_play(game) for name in names for seed in range(2)]


def all_that_reaches(game, seat):
    found = [json.dumps(game.view(seat)), json.dumps(presented(game, seat))]
    if seat is not None:
        found.append(observation(game, seat))
    if seat == game.to_move:
        bots = [deckwright.new_bot(kind, 1) for kind in ("random", "greedy", "search:8")]
        found += [bot.choose_play(game) for bot in bots]
        found.append(recalled(game))
    return found


# Two places of the deck, the first of them as the fixture deals it, and who can tell them apart
# after the moves below. The other lies deep in the deck, where nobody looks.
MOVES = ["peek", "cut", "bury", "peek"]
SEEN_BY = {
    "a partner's hand": (2, {2}),
    "a card that seat 2 buries": (6, {2}),
    "a side's rack": (8, {0, 2}),
    "the other side's rack": (9, {1, 3}),
    "a brow": (12, {1, 2, 3}),
    "a card peeked at and cut away": (16, {0}),
    "a card peeked at later": (17, {3}),
    "a card that nobody sees": (30, set()),
}


@pytest.mark.parametrize(("place", "deal"), [(name, n % 2) for n, name in enumerate(SEEN_BY)])
def test_a_hidden_card_reaches_only_those_who_see_it_in_any_deal(place, deal):
    index, seers = SEEN_BY[place]
    deck = [*DECK[:40], "JOKER2", *DECK[40:], "JOKER"]
    swapped = deck.copy()
    swapped[index], swapped[40] = deck[40], deck[index]
    games = dealt([deck] * 3), dealt([swapped if n == deal else deck for n in range(3)])
    for game in games:
        # Each deal starts one seat further on, and the first seats pass until seat 0 is reached.
        play(game, *["pass"] * 8 * deal, *["pass"] * (-deal % 4), *MOVES)
    for seat in (0, 1, 2, 3, None):
        ours, theirs = (all_that_reaches(game, seat) for game in games)
        assert (ours != theirs) == (seat in seers), seat
    # Gathering the cards shows nobody what they were.
    for game in games:
        while game.view(None)["deal"]["number"] == deal + 1:
            game.play("pass")
    for seat in {0, 1, 2, 3, None} - seers:
        assert all_that_reaches(games[0], seat) == all_that_reaches(games[1], seat)


@pytest.mark.parametrize("name", BUILT_IN)
def test_views_observations_errors_and_bots_do_not_depend_on_unknowable_cards(name):
    differing = moving = 0
    for seed in range(POSITIONS):
        game, twin, seat = look_alikes(name, seed)
        places = [[zone.held for zone in g._position.state.kit.zones] for g in (game, twin)]
        differing += places[0] != places[1]
        for viewer in (seat, None):
            assert json.dumps(game.view(viewer)) == json.dumps(twin.view(viewer))
            assert json.dumps(presented(game, viewer)) == json.dumps(presented(twin, viewer))
        assert observation(game, seat) == observation(twin, seat)
        assert game._position.is_publicly_forced() == twin._position.is_publicly_forced()
        if seat == game.to_move:
            moving += len(game.legal_moves()) > 1
            assert errors(game) == errors(twin)
            assert recalled(game) == recalled(twin)
            policy = untrained_policy(name, game._position.rules)
            assert policy_plays(game, policy) == policy_plays(twin, policy)
            for kind in quick_bots(name):
                for bot in (deckwright.new_bot(kind, bot_seed) for bot_seed in range(3)):
                    assert bot.choose_play(game) == bot.choose_play(twin), kind
    assert differing >= POSITIONS // 2, "the swaps must move cards between zones"
    assert moving, "some bot must have had a choice"


def can_be_matched(slots, cards):
    """Whether each slot can have a card of its own."""
    holder = {}

    def place(slot, tried):
        for card in each(slots[slot] & cards):
            if card not in tried:
                tried.add(card)
                if card not in holder or place(holder[card], tried):
                    holder[card] = slot
                    return True
        return False

    return len(slots) == count(cards) and all(place(slot, set()) for slot in range(len(slots)))


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_truth_fits_what_a_seat_knows_and_its_imagined_worlds_vary(name):
    varied = 0
    for seed in range(20):
        rng = random.Random(seed)
        game = deckwright.new_game(name, random_rules(name, rng), seed)
        position = play_at_random(game, seed, most=rng.randrange(4, 50))._position
        for seat in range(len(game.seats)):
            zones = position.state.kit.zones if not position.unfinished else []
            for zone, known in zip(zones, position.knowledge(seat).zones, strict=False):
                slots = [slot for slot in known.slots if slot & ~known.named]
                unnamed = zone.held & ~known.named
                assert known.named & ~zone.held == 0, [card_text(c) for c in each(known.named)]
                assert can_be_matched(slots, unnamed | known.ghosts)
                assert all(count(unnamed & fact.cards) >= fact.number for fact in known.facts)
        imagination, luck = position.imagination(position.state.turn), position.rulebook.own(Rng)(0)
        worlds = set()
        for _ in range(10):
            world = imagination.imagine(luck)
            worlds.add(tuple((zone.held, *zone.order) for zone in world.kit.zones))
            for zone, imagined in zip(position.state.kit.zones, world.kit.zones, strict=True):
                seen = zone.held if zone.viewers >> world.turn & 1 else zone.shown
                assert (imagined.size, imagined.held & seen) == (zone.size, seen)
        varied += len(worlds) > 5
    assert varied >= 8


EVERY_CHOICE = FIXTURES / "every_choice.py"


def chosen(*moves):
    return play(deckwright.new_game(EVERY_CHOICE, deck=DECK, compiled=False), *moves)


def all_that_a_chooser_gets(game, policy):
    bots = [deckwright.new_bot("expert:20", seed).choose(game) for seed in range(2)]
    digest = game._position.knowledge(game.to_move).digest
    return bots, policy_plays(game, policy), errors(game), advise(game), digest


@pytest.mark.parametrize("between", [[], ["bid 1"]], ids=["the next seat", "the last seat"])
def test_a_choice_made_together_reaches_nobody_before_all_have_chosen(between):
    policy, found = untrained_policy(EVERY_CHOICE), []
    for secret in ("keep AC", "keep 4C", "bid 1", "bid 3", "rob 2", "pass"):
        game = chosen("bid 2", "rob 0", "keep 3C", secret, *between)
        others = [all_that_reaches(game, seat) for seat in (1, 2, None)]
        found.append((others, all_that_a_chooser_gets(game, policy), all_that_reaches(game, 0)))
    assert all(each[:2] == found[0][:2] for each in found)
    assert len({repr(each[2]) for each in found}) == len(found)


def test_a_card_that_was_kept_together_stays_a_secret():
    policy = untrained_policy(EVERY_CHOICE)
    games = [chosen(secret, "bid 1", "pass", "pass") for secret in ("keep AC", "keep 4C")]
    for seat in (1, 2, None):
        assert all_that_reaches(games[0], seat) == all_that_reaches(games[1], seat)
    assert all_that_a_chooser_gets(games[0], policy) == all_that_a_chooser_gets(games[1], policy)
