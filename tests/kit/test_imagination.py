"""Imagined worlds, on a tiny deck that goes through every operation of every kind of zone.

The judge is a `Witness`, which keeps its own books from what each operation lets a seat see.
"""

import random
from collections import Counter

import pytest

from deckwright.kit import (
    CLUBS,
    EVERYONE,
    HEARTS,
    NOBODY,
    OTHERS,
    OWNER,
    SIDE,
    SPADES,
    About,
    Deals,
    Game,
    Rng,
    Row,
    Stack,
    count,
    driver,
    each,
    first,
    rank,
    ranks_of,
)
from deckwright.kit.cards import of_a_kind
from deckwright.kit.imagination import Imagination
from deckwright.kit.journal import SPECTATOR
from deckwright.kit.knowledge import Knowledge

VIEWERS = (0, 1, 2, SPECTATOR)
SIGHTS = {NOBODY: (), OWNER: (0,), EVERYONE: VIEWERS, SIDE: (0, 2), OTHERS: (1, 2)}


class Sandbox(Game):
    def __init__(self, size):
        super().__init__(seats=3, cards=sum([*each(rank(1)), *each(rank(2))][:size]))
        self.sight = {self.deck: ()}
        self.hands = self.zone_each("hand")
        for seat, zone in enumerate(self.hands):
            self.sight[zone] = (seat,)
        for seen_by, viewers in SIGHTS.items():
            self.sight[self.zone(f"set {seen_by}", seen_by, 0)] = viewers
            self.sight[self.stack(f"stack {seen_by}", seen_by, 0)] = viewers
            self.sight[self.row(f"row {seen_by}", [list(range(size))], seen_by, 0)] = viewers
        self.deals = Deals(self)
        driver.settle(self, About("Sandbox"), overrides_wins=False)

    def set_up(self):
        pass

    def side_of(self, seat):
        return seat % 2

    def score(self, seat):
        return 0


class Witness:
    """The plain facts that one viewer must never forget."""

    def __init__(self, viewer):
        self.viewer = viewer
        self.known = {}  # card -> zone
        self.bounds = []  # [zone, cards, fewest, most]
        self.answers = {}  # a card in a stack or a row -> the cards that its place may hold
        self.sets = {}  # zone -> how many of a kind, and the only such cards that it may hold

    def moved(self, card, source, target, seen):
        if not seen and is_ordered(source) and card in self.known:
            seen = True  # Eyes follow a card that lies in a place of its own.
        if seen:
            self.known[card] = target
        elif not is_ordered(source):
            self.known = {c: zone for c, zone in self.known.items() if zone is not source}
        self.sets.pop(target, None)
        self.forget_shown_sets(source)
        if not is_ordered(target):
            self.answers.pop(card, None)
        for bound in self.bounds:
            zone, cards = bound[:2]
            surely, maybe = seen and bool(card & cards), not seen or bool(card & cards)
            if zone is source:
                bound[2:] = bound[2] - maybe, bound[3] - surely
            if zone is target:
                bound[2:] = bound[2] + surely, bound[3] + maybe

    def forget_shown_sets(self, zone):
        if zone in self.sets and self.sets[zone][1]:
            del self.sets[zone]

    def shuffled(self, stack, seen):
        self.forget_shown_sets(stack)
        for card in each(stack.held):
            self.answers.pop(card, None)
            if not seen:
                self.known.pop(card, None)

    def judge(self, game, world):
        twin = world.kit.zones
        assert sum(zone.held for zone in twin) == game.kit.cards
        for zone in game.kit.zones:
            assert twin[zone.index].size == zone.size
            assert twin[zone.index].shown & ~twin[zone.index].held == 0
            if is_ordered(zone):
                assert sum(twin[zone.index].order) == twin[zone.index].held
                for card, imagined in zip(zone.order, twin[zone.index].order, strict=True):
                    assert bool(card) == bool(imagined)
                    assert imagined == card or card not in self.known
                    assert card not in self.answers or imagined & self.answers[card]
        for zone, (least, shown) in self.sets.items():
            assert of_a_kind(twin[zone.index].held, least) & ~shown == 0
        for card, zone in self.known.items():
            assert twin[zone.index].held & card
        for zone, cards, fewest, most in self.bounds:
            assert fewest <= count(twin[zone.index].held & cards) <= most, (zone.name, bin(cards))


def is_ordered(zone):
    return isinstance(zone, Stack | Row)


def layout(game):
    return tuple((zone.held, tuple(zone.order)) for zone in game.kit.zones)


class Session:
    def __init__(self, size, seed, keep_journal=True):
        self.rng = random.Random(seed)
        self.game = Sandbox(size)
        driver.start(self.game, Sandbox(size), seed, keep_journal)
        self.witnesses = [Witness(viewer) for viewer in VIEWERS]
        self.knowledge = {viewer: Knowledge(Sandbox(size), viewer) for viewer in VIEWERS}
        self.imagination = Imagination(Sandbox(size), Sandbox(size))
        # A few zones at a time, so that facts pile up in them.
        self.zones = [
            self.game.deck,
            *self.game.hands[:2],
            *self.rng.sample(self.game.kit.zones, 2),
        ]
        self.story = []

    def worlds(self, viewer):
        journal = self.game.kit.journal
        self.knowledge[viewer].catch_up(journal, journal.length())
        self.imagination.prepare(self.game, self.knowledge[viewer])
        rng = Rng(len(self.story))
        while True:
            yield self.imagination.imagine(rng)

    def operate(self):
        rng = self.rng
        source = rng.choice([zone for zone in self.zones if zone.held])
        target = rng.choice([zone for zone in self.zones if zone is not source])
        card = rng.choice(list(each(source.held)))
        some = sum(card for card in each(self.game.kit.cards) if rng.random() < 0.5)
        openly = rng.random() < 0.2
        kinds = ["give", "give", "show", "shows_any", "shows_any", "shows_first"]
        kinds += [rng.choice(["shows_all", "shows_of_a_kind"]), "peek"]
        kinds += ["gather"] * (rng.random() < 0.2)
        if isinstance(source, Stack) or isinstance(target, Stack):
            kinds += ["put_under"] * 2
        if isinstance(source, Stack):
            kinds += ["draw"] * 6 + ["top_shows", "top_shows", "shuffle"]
        if isinstance(source, Row) and source.face_down:
            kinds += ["turn_up"]
        if isinstance(target, Row):
            kinds += ["put"] * 2
        kind = rng.choice(kinds)
        self.story.append((kind, source.index, target.index, card, bin(some), openly))
        if kind == "give":
            cards = card | (some & source.held if rng.random() < 0.2 else 0)
            source.give(cards, to=target, openly=openly)
            self._moved(cards, source, target, openly)
        elif kind == "draw":
            self._moved(source.draw(to=target, openly=openly), source, target, openly)
        elif kind == "put":
            gaps = [place for place, there in enumerate(target.order) if not there]
            target.put(card, rng.choice(gaps), source, openly)
            self._moved(card, source, target, openly)
        elif kind == "show":
            source.show(card)
            self._shown(card, source)
        elif kind == "turn_up":
            self._shown(source.turn_up(), source)
        elif kind == "shows_any":
            self._bound(source, some, *((1, 99) if source.shows_any(some) else (0, 0)))
        elif kind == "shows_first":
            found = source.shows_first(some)
            self._bound(source, some & found - 1, 0, 0)
            self._shown(found, source)
        elif kind == "shows_all":
            found = source.shows_all(some)
            self._bound(source, some & ~found, 0, 0)
            self._shown(found, source)
        elif kind == "shows_of_a_kind":
            least = rng.randint(2, 4)
            self._shown(source.shows_of_a_kind(least), source)
            for witness in self.witnesses:
                witness.sets[source] = least, of_a_kind(source.held, least)
        elif kind == "peek":
            seat = rng.randrange(3)
            source.peek(seat, card | some)
            self.witnesses[seat].known |= dict.fromkeys(each((card | some) & source.held), source)
        elif kind == "put_under":
            stack = target if isinstance(target, Stack) else source
            stack.put_under(card, source, openly)
            self._moved(card, source, stack, openly)
        elif kind == "gather":
            self.game.deals.deal_again()
            self.witnesses = [Witness(viewer) for viewer in VIEWERS]
        elif kind == "top_shows":
            allowed = some if source.top_shows(some) else ~some
            for witness in self.witnesses:
                witness.answers[source.top] = witness.answers.get(source.top, -1) & allowed
        else:
            source.shuffle()
            for witness in self.witnesses:
                witness.shuffled(source, witness.viewer in self.game.sight[source])

    def _moved(self, cards, source, target, openly):
        viewers = VIEWERS if openly else self.game.sight[source] + self.game.sight[target]
        for witness in self.witnesses:
            for card in each(cards):
                witness.moved(card, source, target, witness.viewer in viewers)

    def _shown(self, cards, zone):
        for witness in self.witnesses:
            witness.known |= dict.fromkeys(each(cards), zone)

    def _bound(self, zone, cards, fewest, most):
        for witness in self.witnesses:
            witness.bounds.append([zone, cards, fewest, most])


def keeps_every_fact(seed):
    session = Session(8, seed)
    for _ in range(30):
        session.operate()
        for witness in session.witnesses:
            worlds = session.worlds(witness.viewer)
            witness.judge(session.game, session.game)
            for _ in range(2):
                witness.judge(session.game, next(worlds))


def imagines_the_true_world(seed):
    session = Session(5, seed)
    for _ in range(6):
        for _ in range(4):
            session.operate()
        truth = layout(session.game)
        for viewer in VIEWERS:
            worlds = session.worlds(viewer)
            assert any(layout(next(worlds)) == truth for _ in range(5_000)), session.story


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_imagined_worlds_keep_every_fact(first):
    for seed in range(first, first + 30):
        keeps_every_fact(seed)


@pytest.mark.parametrize("first", range(0, 60, 30))
def test_the_true_world_is_always_possible(first):
    for seed in range(first, first + 30):
        imagines_the_true_world(seed)


def test_a_hand_with_two_aces_that_loses_a_card_unseen_still_has_one():
    for seed in range(20):
        session = Session(8, seed)
        game, theirs, aces = session.game, session.game.hands[1], rank(1)
        game.deck.give(first(game.deck.held & aces), to=theirs)
        assert theirs.shows_any(aces)
        game.deck.give(first(game.deck.held & aces), to=theirs, openly=True)
        theirs.give(first(theirs.held), to=game.deck)
        worlds = session.worlds(0)
        assert all(next(worlds).hands[1].held & aces for _ in range(20))


class OldMaid(Game):
    def __init__(self):
        super().__init__(seats=3)
        self.hands = self.zone_each("hand")
        self.pairs = self.zone("pairs", EVERYONE)

    def set_up(self):
        self.deck.deal(17, to=self.hands)
        for hand in self.hands:
            self.lay_pairs(hand)

    def lay_pairs(self, hand):
        shown = hand.shows_of_a_kind(2)
        while pair := of_a_kind(shown & hand.held, 2):
            alike = [card for card in each(pair) if card & ranks_of(first(pair))]
            hand.give(alike[0] | alike[1], to=self.pairs)
        hand.shows_of_a_kind(2)


@pytest.mark.parametrize("seed", range(4))
def test_in_old_maid_no_imagined_hand_holds_a_pair(seed):
    game, rng, imagination = OldMaid(), Rng(seed), Imagination(OldMaid(), OldMaid())
    driver.start(game, OldMaid(), seed, True)
    knowledge = Knowledge(OldMaid(), SPECTATOR if seed % 2 else 0)
    for turn in range(12):
        taker, giver = game.hands[turn % 3], game.hands[turn % 3 - 1]
        if giver.held:
            giver.give(rng.one_of(giver.held), to=taker)
            game.lay_pairs(taker)
        knowledge.catch_up(game.kit.journal, game.kit.journal.length())
        imagination.prepare(game, knowledge)
        for _ in range(3):
            hands = imagination.imagine(rng).hands
            assert [hand.size for hand in hands] == [hand.size for hand in game.hands]
            assert [of_a_kind(hand.held, 2) for hand in hands] == [0, 0, 0]


def test_long_hands_without_a_pair_can_be_imagined():
    class Undealt(OldMaid):
        def set_up(self):
            pass

    game, imagination = Undealt(), Imagination(OldMaid(), OldMaid())
    driver.start(game, OldMaid(), 0, True)
    for hand, suit in zip(game.hands, (CLUBS, HEARTS, SPADES), strict=True):
        game.deck.give(suit, to=hand)
        assert not hand.shows_of_a_kind(2)
    knowledge = Knowledge(OldMaid(), SPECTATOR)
    knowledge.catch_up(game.kit.journal, game.kit.journal.length())
    imagination.prepare(game, knowledge)
    worlds = {tuple(hand.held for hand in imagination.imagine(Rng(n)).hands) for n in range(5)}
    assert len(worlds) == 5
    assert {(count(held), of_a_kind(held, 2)) for world in worlds for held in world} == {(13, 0)}


def test_cards_move_alike_with_and_without_a_journal():
    for seed in range(100):
        sessions = Session(8, seed), Session(8, seed, keep_journal=False)
        for _ in range(30):
            for session in sessions:
                session.operate()
            kept, fast = ([(z.held, z.shown, z.order) for z in s.game.kit.zones] for s in sessions)
            assert kept == fast


def test_with_nothing_known_every_order_is_about_as_likely():
    worlds = Session(4, 0).worlds(0)
    seen = Counter(layout(next(worlds)) for _ in range(2_400))
    assert len(seen) == 24
    assert all(60 < times < 140 for times in seen.values())


def test_a_later_draw_weakens_has_none_by_one_card():
    session = Session(8, 0)
    game, theirs = session.game, session.game.hands[1]
    game.deck.deal(2, to=[theirs])
    absent = game.deck.held & ~game.deck.bottom
    assert not theirs.shows_any(absent)
    game.deck.draw(to=theirs)
    worlds = session.worlds(0)
    assert {count(next(worlds).hands[1].held & absent) for _ in range(200)} == {0, 1}
