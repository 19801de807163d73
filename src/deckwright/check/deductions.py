"""What anyone could deduce about hidden cards from a play, found by experiment.

Each function guesses a fact that one public answer could state, and then tries hard to refute it.
A fact stands only if it has a sharp edge: the play never works out against it, and nearly always
does otherwise. A tendency, such as that the highest card of a hand is seldom low, has none.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..kit.cards import NO_CARDS, Card, Cards, count, each
from ..kit.zones import ANYWHERE
from .replays import CardPlaces, Replay, Swaps, swapped

ROUNDS = 12
NEARLY_ALWAYS = 9
ARRANGEMENTS = 100
REFUTATIONS = 360


@dataclass(frozen=True)
class Group:
    """Unseen cards that went from one zone to another together, or stayed. Or one, at a `place`."""

    cards: Cards
    source: int
    zone: int
    place: int = ANYWHERE

    def among(self, layout: CardPlaces) -> Cards:
        """The cards that lie where this group does."""
        if self.place == ANYWHERE:
            return layout.held[self.zone]
        order = layout.orders[self.zone]
        return order[self.place]


@dataclass(frozen=True)
class HiddenFact:
    """A group's zone or place holds from `fewest` to `most` of `cards`, or no `set_size` alike."""

    group: Group
    cards: Cards
    fewest: int = 0
    most: int = 0
    set_size: int = 0

    def holds(self, layout: CardPlaces) -> bool:
        there = self.group.among(layout)
        if self.set_size:
            return not layout.table.of_a_kind(there, self.set_size) & self.cards
        return self.fewest <= count(there & self.cards) <= self.most


class Experiments:
    def __init__(self, replay: Replay, rng: random.Random) -> None:
        self._replay = replay
        self._rng = rng
        self._real = CardPlaces.of(replay.position.state)
        self._table = self._real.table
        self._unseen = list(each(replay.unseen))
        self._unchanged = {card: card for card in self._unseen}

    def follows(self, swaps: Swaps) -> bool:
        """Whether the play moves the exchanged cards just as it moved the real ones."""
        layout, real = self._replay.outcome(swaps), self._real
        return (
            layout is not None
            and all(layout.held[n] == swapped(held, swaps) for n, held in enumerate(real.held))
            and all(
                ours == [swaps.get(card, card) for card in order]
                for ours, order in zip(layout.orders, real.orders, strict=True)
            )
        )

    def shuffled(self) -> Swaps:
        """Each deck's cards among themselves."""
        swaps: Swaps = {}
        for zone in self._replay.before.kit.zones:
            cards = list(each(zone.starts_with & self._replay.unseen))
            swaps |= zip(cards, self._sample(cards), strict=True)
        return swaps

    def towards(self, world: CardPlaces) -> Swaps:
        """The exchange that turns the real layout into another of the same shape."""
        swaps: Swaps = {}
        for zone, (real, other) in enumerate(zip(self._real.held, world.held, strict=True)):
            if self._real.orders[zone]:
                swaps |= zip(self._real.orders[zone], world.orders[zone], strict=True)
            else:
                swaps |= zip(each(real & ~other), each(other & ~real), strict=True)
        return {card: swaps.get(card, card) for card in self._unseen}

    def cannot_lead_to(self, world: CardPlaces) -> bool:
        """Whether the play would have looked different, whichever of a set's cards came last."""
        towards, unseen = self.towards(world), self._replay.unseen
        for _ in range(ARRANGEMENTS):
            swaps = dict(towards)
            for held, order in zip(self._real.held, self._real.orders, strict=True):
                cards = [] if order else list(each(held & unseen))
                swaps |= zip(cards, self._sample([towards[card] for card in cards]), strict=True)
            if self._replay.outcome(swaps) is not None:
                return False
        return True

    def guesses(self, swaps: Swaps) -> Iterator[HiddenFact]:
        """Facts that might explain why the play does not follow this exchange."""
        for group in self._groups(swaps):
            for size in (2, 3, 4) if group.place == ANYWHERE and self._table.ranks else ():
                yield HiddenFact(group, self._replay.unseen, set_size=size)
            strangers = [card for card in each(group.cards) if not swaps[card] & group.cards]
            needed = next(
                (card for card in strangers if not self._admits(group, {}, card, swaps[card])), None
            )
            if needed is None:
                continue
            barred = sum(
                card
                for card in each(self._replay.unseen & ~group.cards)
                if not self._admits(group, {}, needed, card)
            )
            yield HiddenFact(group, barred, most=count(self._company(group)))
            others = group.cards & ~needed
            yield HiddenFact(group, self._replay.unseen & ~barred & ~others, 1, len(self._unseen))

    def confirms(self, fact: HiddenFact) -> bool:
        if not fact.holds(self._real):
            return False
        if fact.set_size:
            sharp = self._never_has_a_set(fact)
        else:
            sharp = self._always_has_one(fact) if fact.fewest else self._never_has_any(fact)
        return sharp and not any(self._refutes(swaps, fact) for swaps in self._attempts(fact))

    def _groups(self, swaps: Swaps) -> Iterator[Group]:
        """The smallest first, since they make the plainest facts."""
        before, unseen = self._replay.before.kit.zones, self._replay.unseen
        groups = [
            Group(source.held & held & unseen, source.index, zone)
            for source in before
            for zone, held in enumerate(self._real.held)
            if source.held & held & unseen
        ]
        yield from sorted(groups, key=lambda group: count(group.cards))
        # Where cards went to the right zones, their order may still follow a rule.
        layout = self._replay.outcome(swaps)
        for zone, order in enumerate(self._real.orders if layout else []):
            filled = [place for place, card in enumerate(order) if card & unseen]
            for place in dict.fromkeys(filled[:1] + filled[-1:]):
                if layout and layout.orders[zone][place] != swaps[order[place]]:
                    source = next(each.index for each in before if each.held & order[place])
                    yield Group(order[place], source, zone, place)

    def _company(self, group: Group) -> Cards:
        return group.among(self._real) & self._replay.unseen & ~group.cards

    def _admits(self, group: Group, swaps: Swaps, member: Card, card: Card) -> bool:
        """Whether `card` gets where the group does, when it stands in for one of its members."""
        layout = self._replay.outcome(self._with(swaps, [member], [card]))
        return layout is not None and group.among(layout) & card != NO_CARDS

    def _never_has_any(self, fact: HiddenFact) -> bool:
        group, members = fact.group, list(each(fact.group.cards))
        admitted = dict.fromkeys(self._unseen, 0)
        for played, swaps in enumerate(self._walk(), start=1):
            inside = swapped(group.cards, swaps)
            company = swapped(self._company(group), swaps)
            for card in self._unseen:
                if card & inside or self._admits(group, swaps, self._rng.choice(members), card):
                    if card & fact.cards & ~company:
                        return False
                    admitted[card] += 1
                elif not card & fact.cards and played - admitted[card] > ROUNDS - NEARLY_ALWAYS:
                    return False
        return True

    def _always_has_one(self, fact: HiddenFact) -> bool:
        members = list(each(fact.group.among(self._real) & self._replay.unseen))
        others = list(each(self._replay.unseen & ~fact.cards))
        if len(others) < len(members):
            return False
        needed = next(card for card in members if card & fact.cards)
        members.sort(key=lambda card: card != needed)

        def is_enough(card: Card) -> Swaps:
            return self._with({}, members, [card, *self._sample(others)])

        return all(self._nearly_always(partial(is_enough, card)) for card in each(fact.cards))

    def _never_has_a_set(self, fact: HiddenFact) -> bool:
        """Any cards will do that make no set, and there is room for one."""
        there, of_a_kind = fact.group.among(self._real), self._table.of_a_kind
        members = list(each(there & self._replay.unseen))

        def without_a_set() -> Swaps:
            held = there & ~self._replay.unseen
            for card in self._sample(self._unseen):
                if count(held) < count(there) and not of_a_kind(held | card, fact.set_size) & card:
                    held |= card
            return self._with({}, members, self._sample(list(each(held & self._replay.unseen))))

        sets = of_a_kind(self._replay.unseen, fact.set_size)
        has_room = len(members) >= fact.set_size and count(sets) > 4
        return has_room and self._nearly_always(without_a_set)

    def _nearly_always(self, arrange: Callable[[], Swaps]) -> bool:
        failures = 0
        for _ in range(ROUNDS):
            failures += self._replay.outcome(arrange()) is None
            if failures > ROUNDS - NEARLY_ALWAYS:
                return False
        return True

    def _walk(self) -> Iterator[Swaps]:
        """Exchanges that the play follows, each further from the real game than the last."""
        swaps = self._unchanged
        for _ in range(ROUNDS):
            for member in self._unseen:
                further = self._with(swaps, [member], [self._rng.choice(self._unseen)])
                swaps = further if self.follows(further) else swaps
            yield swaps

    def _attempts(self, fact: HiddenFact) -> Iterator[Swaps]:
        """Arrangements that could break a fact: by chance, and with flushes, runs and sets."""
        group, unseen = fact.group, self._replay.unseen
        source = self._replay.before.kit.zones[group.source].held
        breaking = list(each(unseen & ~fact.cards if fact.fewest else fact.cards))
        by_rank = sorted(breaking, key=self._table.rank_index)
        listed = self._table.card_list
        ranks = [rank.cards for rank in listed.ranks] or [kind.cards for kind in listed.kinds]
        for _ in range(REFUTATIONS // 6):
            members = self._sample(list(each(group.cards)))
            members += each(self._company(group)) if fact.fewest else ()
            neighbours = list(each(source & unseen & ~sum(members)))
            start = self._rng.randrange(len(breaking))
            yield self._with(self.shuffled(), members, [breaking[start]])
            yield self._with({}, members, breaking[start:] + breaking[:start])
            yield self._with({}, members, by_rank[start:] + by_rank[:start])
            yield self._with({}, members + neighbours, self._sample(breaking))
            yield self._with({}, *self._with_their_like(members, breaking))
            alike = list(each(self._rng.choice(ranks) & unseen))
            yield self._with({}, members, self._sample(alike)[: fact.set_size or 4])

    def _with_their_like(
        self, members: list[Card], breaking: list[Card]
    ) -> tuple[list[Card], list[Card]]:
        """Turn a member into another card, and its like elsewhere too, in case they must match."""
        table, unseen, card = self._table, self._replay.unseen, self._rng.choice(breaking)
        ways = [table.copies] if table.has_copies else []
        ways += [table.ranks_of] * bool(table.ranks) + [table.suits_of] * bool(table.suits)
        if not ways:
            return [], []
        like = self._rng.choice(ways)
        zones = sorted(self._replay.before.kit.zones, key=lambda zone: zone.size)
        old = [c for zone in zones for c in each(zone.held & unseen & like(members[0]))]
        return old, self._sample(list(each(like(card) & unseen)))

    def _refutes(self, swaps: Swaps, fact: HiddenFact) -> bool:
        layout = self._replay.outcome(swaps)
        if not fact.fewest and not fact.set_size:
            # Only those that the group's company brings along are allowed.
            fact = replace(fact, most=count(swapped(self._company(fact.group), swaps) & fact.cards))
        return layout is not None and not fact.holds(layout)

    def _with(self, swaps: Swaps, members: Sequence[Card], cards: Sequence[Card]) -> Swaps:
        """A further exchange, which puts these cards in the stead of these members."""
        changed = self._unchanged | swaps
        real = {card: member for member, card in changed.items()}
        for member, card in zip(members, cards, strict=False):
            other, displaced = real[card], changed[member]
            changed[member], changed[other] = card, displaced
            real[card], real[displaced] = member, other
        return changed

    def _sample(self, cards: list[Card]) -> list[Card]:
        return self._rng.sample(cards, len(cards))
