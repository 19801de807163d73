"""Nothing that a seat gets, down to the integers that its bots are handed, tells copies apart."""

import json
import random
from collections import Counter

import pytest
from engine.test_secrecy import observation, policy_plays, recalled
from helpers import presented, untrained_policy

import deckwright
from deckwright.engine.api import Game
from deckwright.engine.play.position import Position
from deckwright.kit import Rng, count
from deckwright.kit.variables import frozen

RULES = """\
from dataclasses import dataclass
from deckwright import kit

DECK = kit.Deck([
    {{"name": name, "count": copies, "points": points, "pile": pile}}
    for name, copies, points, pile in [
        ("Owl", 4, 3, "play"), ("Fox", 4, 2, "play"), ("Hare", 5, 1, "play"), ("Elk", 1, 5, "play"),
        ("Rain", 3, 0, "sky"), ("Sun", 2, 1, "sky"),
    ]
])
POINTS = DECK.values("points")

@dataclass
class Visit:
    seat: int
    card: int

class Woods(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(seats=3, cards=DECK.cards)
        self.sky = self.stack("sky", cards=DECK.where(pile="sky"))
        self.hands = self.zone_each("hand")
        self.den = self.zone("den")
        self.clearing = self.stack("clearing", kit.EVERYONE)
        self.points = self.per_seat("points")
        self.last = kit.NO_CARDS
        self.visits: list[Visit] = []
        self.by_seat = {{}}
        self.steps = 0

    def set_up(self) -> None:
        self.deck.deal(2, to=self.hands)

    @kit.move("show", kit.CARD)
    def show(self, card: kit.Card) -> None:
        self.hands[self.turn].show(card)
        self.go_on()

    @kit.move("play", kit.CARD)
    def play(self, card: kit.Card) -> None:
        self.hands[self.turn].give(card, to=self.clearing)
        self.points[self.turn] += POINTS.of(card)
        self.note(card)
        self.go_on()

    def note(self, card):
        self.last = card
        self.visits = [Visit(self.turn, card)]
        self.by_seat = {{self.turn: (self.steps, card)}}

    @show.choices
    @play.choices
    def held(self, cards: kit.Choices) -> None:
        cards.only(self.hands[self.turn].cards)

    @kit.move("draw")
    def draw(self) -> None:
        if self.deck.size:
            self.deck.draw(to=self.hands[self.turn])
        self.go_on()

    @kit.move("act", kit.CARD)
    def act(self, card: kit.Card) -> None:
        hand, left = self.hands[self.turn], self.hands[self.left_of(self.turn)]
        {effect}
        self.go_on()

    @act.choices
    def can_act(self, cards: kit.Choices) -> None:
        {choices}

    @kit.move("fetch")
    def fetch(self) -> None:
        # Each of these fails in an imagined world whose variable names a copy that lies elsewhere.
        for card in (self.last, self.visits[0].card, [*self.by_seat.values()][0][1]):
            self.clearing.give(card, to=self.clearing)
        self.clearing.give(self.last, to=self.hands[self.turn])
        self.last, self.visits, self.by_seat = kit.NO_CARDS, [], {{}}
        self.go_on()

    @fetch.choices
    def can_fetch(self, cards: kit.Choices) -> None:
        cards.require(self.last)

    def go_on(self) -> None:
        self.steps += 1
        self.turn = self.left_of(self.turn)
        if self.steps == 18:
            self.end()

    def score(self, seat: int) -> float:
        return self.points[seat]
"""
HELD = "cards.only(self.hands[self.turn].cards)"
ACTS = {
    "bury": ("hand.give(card, to=self.den)", HELD),
    "pass on": ("hand.give(card, to=left)", HELD),
    "put back": ("self.deck.put_under(card, hand); self.deck.shuffle()", HELD),
    "ask": ("left.give(left.shows_all(card), to=hand, openly=True)", "pass"),
    "guess": (
        "self.points[self.turn] += left.shows_any(card); "
        "self.deck.deal(min(1, self.deck.size), [left])",
        "pass",
    ),
    "peek": ("hand.show(card); left.peek(self.turn); self.sky.peek(self.turn, self.sky.top)", HELD),
    "swap": ("hand.show(card); self.pass_right(self.hands)", HELD),
    "prefer": ("hand.show(card)", f"{HELD}; cards.prefer(DECK.named('Hare'))"),
}


def written(folder, act):
    path = folder / "woods.py"
    path.write_text(RULES.format(effect=ACTS[act][0], choices=ACTS[act][1]))
    return path


def integers(game):
    zones = [(zone.held, zone.shown, *zone.order) for zone in game.kit.zones]
    return zones, game.last, frozen(game.visits), game.by_seat.copy()


def all_that_reaches(game, seat, policy=None):
    position = game._position
    imagination, luck = position.imagination(seat), Rng(0)
    found = [integers(imagination.outline), *(integers(imagination.imagine(luck)) for _ in "123")]
    found += [json.dumps(game.view(seat)), json.dumps(presented(game, seat))]
    found += [position.knowledge(seat).digest, observation(game, seat)]
    if seat == game.to_move:
        kinds = ("random", "greedy", "search:6", "expert:6")
        found += [deckwright.new_bot(kind, 1).choose_play(game) for kind in kinds]
        found.append(recalled(game)[1:])
        found += policy_plays(game, policy) if policy else []
    return found


def stacked(path, top):
    """With these cards on top of the deck, which is dealt two each."""
    deck = Counter(Owl=4, Fox=4, Hare=5, Elk=1, Rain=3, Sun=2) - Counter(top.split())
    return deckwright.new_game(path, deck=[*top.split(), *deck.elements()], compiled=False)


def test_a_seat_that_showed_an_owl_drew_and_played_one_may_or_may_not_hold_another(tmp_path):
    path, reached = written(tmp_path, "bury"), []
    for drawn in ("Owl", "Elk"):
        game = stacked(path, f"Owl Fox Fox Hare Fox Fox {drawn}")
        for move in ["show Owl", "show Fox", "show Fox", "draw", "show Fox", "show Fox"]:
            game.play(move)
        game.play("play Owl")
        reached.append(all_that_reaches(game, 1))
    assert reached[0] == reached[1]
    owls = game._position.rulebook.card_list.named("Owl")
    imagination, luck = game._position.imagination(1), Rng(0)
    held = Counter(count(imagination.imagine(luck).hands[0].held & owls) for _ in range(1_000))
    # Its two other cards are any of the ten that seat 1 cannot place, and three of those are owls.
    assert [held[number] for number in range(3)] == pytest.approx([467, 467, 67], abs=50)


def with_copies_reversed(game):
    """The same game from its start, dealt and shuffled with the copies in the opposite order."""
    position = Position(game._position.rulebook, {})
    kit = position.state.kit
    listed, order_copies = position.rulebook.card_list, kit.shuffler._order_copies

    def reverse_copies(cards, size, left):
        order_copies(cards, size, left)
        for kind in listed.kinds:
            places = [place for place in range(size) if cards[place] & kind.cards]
            for place, card in zip(places, [cards[place] for place in places][::-1], strict=True):
                cards[place] = card

    kit.shuffler._order_copies = reverse_copies
    return Game(position.deal(game._position.shuffle_seed, []), game.seats)


@pytest.mark.parametrize("act", ACTS)
def test_all_that_reaches_a_seat_is_the_same_with_the_copies_the_other_way_round(act, tmp_path):
    path = written(tmp_path, act)
    policy = untrained_policy(path, {}) if act in ("pass on", "peek") else None
    for seed in range(2):
        rng, whole = random.Random(seed), deckwright.new_game(path, seed=seed, compiled=False)
        while whole.to_move is not None:
            verb = rng.choice(sorted({move.split()[0] for move in whole.legal_moves()}))
            whole.play(rng.choice([move for move in whole.legal_moves() if move.startswith(verb)]))
        game, twin = (
            deckwright.new_game(path, seed=seed, compiled=False),
            with_copies_reversed(whole),
        )
        assert integers(game._position.state) != integers(twin._position.state)
        for number, move in enumerate(whole.moves[:-1]):
            game.play(move)
            twin.play(move)
            seat = (game.to_move + number // 2 % 2) % 3
            if number % 2:
                assert all_that_reaches(game, seat, policy) == all_that_reaches(twin, seat, policy)


def test_a_guess_is_heard_by_all_even_if_that_very_card_is_then_drawn(tmp_path):
    path = written(tmp_path, "guess")
    games = [stacked(path, f"Owl Fox Fox Hare Fox Fox {top}") for top in ("Elk", "Hare")]
    for game in games:
        game.play("act Elk")
    assert games[0].view(2) == games[1].view(2)


def test_a_second_deck_is_imagined_with_its_own_cards(tmp_path):
    game = deckwright.new_game(written(tmp_path, "bury"), seed=1, compiled=False)
    imagination, luck = game._position.imagination(0), Rng(0)
    skies = {tuple(imagination.imagine(luck).sky.order) for _ in range(30)}
    assert {sum(order) for order in skies} == {game._position.state.sky.held}
    assert len(skies) > 10
