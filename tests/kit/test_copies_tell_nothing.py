"""What a viewer makes of copies, in games of random operations on a tiny deck.

The judge knows cards only by name. It lists every layout that would have looked the same to a
viewer, without the kit's journal, knowledge or sampler.
"""

import random
from itertools import permutations

import pytest

from deckwright.engine.loading.loader import load
from deckwright.kit import Rng, driver, each
from deckwright.kit.imagination import Imagination
from deckwright.kit.journal import SPECTATOR
from deckwright.kit.knowledge import Knowledge

RULES = """\
from deckwright import kit

DECK = kit.Deck([{"name": "O", "count": 3}, {"name": "F", "count": 2}, {"name": "E", "count": 1}])

class Sandbox(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2, cards=DECK.cards)
        self.hands = self.zone_each("hand")
        self.box = self.zone("box")
        self.table = self.zone("table", kit.EVERYONE)

    def set_up(self):
        pass

    @kit.move("pass")
    def pass_turn(self):
        pass
"""
NAMES = "OOOFFE"
DECK, HANDS, BOX, TABLE = 0, (1, 2), 3, 4
VIEWERS = (0, 1, SPECTATOR)
SIGHT = {0: (1, TABLE), 1: (2, TABLE), SPECTATOR: (TABLE,)}


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    path = tmp_path_factory.mktemp("copies") / "sandbox.py"
    path.write_text(RULES)
    rulebook = load(path, compiled=False)
    return lambda: rulebook.blank({})


# A layout is a text for each zone: the deck's from the bottom up, and each set's sorted.


def moved(layout, source, place, target):
    zones, name = list(layout), layout[source][place]
    zones[source] = zones[source][:place] + zones[source][place + 1 :]
    zones[target] += name
    return tuple(zone if n == DECK else "".join(sorted(zone)) for n, zone in enumerate(zones))


def outcomes(layout, operation, viewer):
    """Each layout that the operation may lead to, with its card and what the viewer then sees."""
    what, source, target, name = operation
    there, sees = layout[source], source in SIGHT[viewer] or target in SIGHT[viewer]
    if what in ("give", "give openly"):
        for place in [len(there) - 1] if source == DECK else range(len(there)):
            seen = there[place] if sees or what == "give openly" else None
            yield moved(layout, source, place, target), there[place], seen
    elif what == "shuffle":
        for order in set(permutations(layout[DECK])):
            yield ("".join(order), *layout[1:]), None, None
    elif what in ("swap hands", "swap by hand"):
        swapped = (layout[0], layout[2], layout[1], *layout[3:])
        yield swapped, None, [swapped[zone] for zone in SIGHT[viewer]]
    elif what == "show one":
        yield from ((layout, each, each) for each in there)
    elif what == "peek":
        yield layout, None, there if viewer == 0 else None
    else:
        yield layout, None, there.count(name) if what == "show all" else name in there


def random_script(seed, length):
    """A deck, and operations that each come with the name of the card that they take."""
    rng = random.Random(seed)
    start = layout = ("".join(rng.sample(NAMES, len(NAMES))), "", "", "", "")
    script = []
    for number in range(length):
        source = rng.choice([zone for zone in range(5) if layout[zone]]) if number > 3 else DECK
        target = rng.choice([zone for zone in (*HANDS, *HANDS, BOX, DECK, TABLE) if zone != source])
        whats = ["give"] * 6 + ["give openly"] * 2
        if number > 3:
            whats += ["ask", "shuffle"] if source == DECK else ["ask", "show one", "show all"]
            whats += ["peek", rng.choice(["swap hands", "swap by hand"])]
        operation = rng.choice(whats), source, target, rng.choice(NAMES)
        layout, card, _ = rng.choice(sorted(outcomes(layout, operation, 0), key=repr))
        script.append((operation, card, layout))
    return start, script


def possible_layouts(start, script, viewer):
    """After each operation."""
    layouts = {("".join(order), *start[1:]) for order in permutations(NAMES)}
    before = start
    for operation, card, after in script:
        real = outcomes(before, operation, viewer)
        seen = next(each[2] for each in real if each[:2] == (after, card))
        layouts = {
            then
            for layout in layouts
            for then, _, other in outcomes(layout, operation, viewer)
            if other == seen
        }
        before = after
        yield layouts


class Played:
    """The script in the kit. `rng` decides only which copy is where, and which one is taken."""

    def __init__(self, blank, start, rng):
        self.game, self.rng = blank(), rng
        self.listed = self.game.kit.table.card_list
        driver.start(self.game, blank(), 0, True)
        self.stack_the_deck(start[DECK])
        self.knowledge = {viewer: Knowledge(blank(), viewer, True) for viewer in VIEWERS}
        self.imagination = Imagination(blank(), blank())

    def stack_the_deck(self, names):
        left = self.game.deck.held
        for place, name in enumerate(names):
            self.game.deck.order[place] = card = self.any_copy(left, name)
            left ^= card

    def any_copy(self, cards, name):
        return self.rng.choice(list(each(cards & self.listed.named(name))))

    def do(self, operation, card, after):
        game, (what, source, target, name) = self.game, operation
        source, target = game.kit.zones[source], game.kit.zones[target]
        if what in ("give", "give openly"):
            copy = source.top if source is game.deck else self.any_copy(source.cards, card)
            source.give(copy, target, what == "give openly")
        elif what == "shuffle":
            game.deck.shuffle()
            self.stack_the_deck(after[DECK])
        elif what == "swap hands":
            game.pass_left(game.hands)
        elif what == "swap by hand":
            for seat, cards in enumerate([hand.cards for hand in game.hands]):
                game.hands[seat].give(cards, game.hands[1 - seat])
        elif what == "show one":
            source.show(self.any_copy(source.cards, card))
        elif what == "peek":
            source.peek(0)
        else:
            ask = source.shows_all if what == "show all" else source.shows_any
            ask(self.any_copy(game.kit.cards, name))
        game.kit.journal.complete_play()
        assert self.layout(game) == after

    def layout(self, game):
        deck = "".join(self.listed.text(card) for card in game.deck.order if card)
        sets = ["".join(sorted(self.listed.texts(zone.held))) for zone in game.kit.zones[1:]]
        return (deck, *sets)

    def worlds(self, viewer, number):
        journal, rng = self.game.kit.journal, Rng(1)
        self.knowledge[viewer].catch_up(journal, journal.length())
        self.imagination.prepare(self.game, self.knowledge[viewer])
        return (self.imagination.imagine(rng) for _ in range(number))

    def all_that_reaches(self, viewer):
        journal = self.game.kit.journal
        worlds = [integers(world) for world in self.worlds(viewer, 2)]
        events = [vars(journal.read(viewer, index)) for index in range(journal.length())]
        return worlds, integers(self.imagination.outline), events, self.knowledge[viewer].digest


def integers(game):
    return [(zone.held, zone.shown, *zone.order) for zone in game.kit.zones]


def test_nothing_that_reaches_a_viewer_depends_on_which_copy_is_where(blank):
    differing = 0
    for seed in range(60):
        start, script = random_script(seed, 16)
        games = [Played(blank, start, random.Random(luck)) for luck in range(2)]
        for step in script:
            for game in games:
                game.do(*step)
            differing += integers(games[0].game) != integers(games[1].game)
            for viewer in VIEWERS:
                ours, theirs = (game.all_that_reaches(viewer) for game in games)
                assert ours == theirs, (seed, step, viewer)
    assert differing > 500


def every_layout_is_imagined(blank, seed):
    start, script = random_script(seed, 14)
    played, viewer = Played(blank, start, random.Random(seed)), VIEWERS[seed % 3]
    for step, possible in zip(script, possible_layouts(start, script, viewer), strict=True):
        played.do(*step)
        missing = possible.copy()
        for world in played.worlds(viewer, 20_000):
            assert all(not zone.shown & ~zone.held for zone in world.kit.zones)
            missing.discard(played.layout(world))
            if not missing:
                break
        assert not missing, (seed, step)


def test_every_layout_that_would_have_looked_the_same_is_imagined(blank):
    for seed in range(60):
        every_layout_is_imagined(blank, seed)


def test_no_other_layout_is_imagined_until_a_card_is_lost_among_others(blank):
    judged = 0
    for seed in range(150):
        start, script = random_script(seed, 12)
        played, viewer = Played(blank, start, random.Random(seed)), VIEWERS[seed % 3]
        for step, possible in zip(script, possible_layouts(start, script, viewer), strict=True):
            (what, source, target, _), sight = step[0], SIGHT[viewer]
            is_unseen = what == "give" and source not in sight and target not in sight
            # Nor does the kit follow "at least one" from a stack to where its cards are dealt.
            if what in ("shuffle", "ask") if source == DECK else is_unseen:
                break
            played.do(*step)
            assert {played.layout(world) for world in played.worlds(viewer, 10)} <= possible, seed
            judged += 1
    assert judged > 1_000
