"""The words for a fact that the bots are not told: the rule that gives it away, and the cure."""

import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..kit.card_list import CardList
from ..kit.cards import JOKERS, NO_CARDS, Card, Cards, each, first
from ..kit.declaring import Declaration
from ..kit.journal import REFEREE, TRANSFERRED
from ..kit.moves import CARD, RANK, SUIT, verb_index
from ..kit.stages import declaration_now
from ..kit.values import Values
from ..kit.zones import ANYWHERE, STACK, Zone
from .deductions import HiddenFact
from .findings import move_words, zone_words
from .replays import Replay, Swaps, cards_of_moves, deck_of
from .rule_lines import Line, lines_run, parting

NAMED_RANKS = {1: "ACES", 11: "JACKS", 12: "QUEENS", 13: "KINGS"}


def stated(replay: Replay, fact: HiddenFact, swaps: Swaps) -> str:
    """The play does not follow `swaps`, which break the fact."""
    position, group = replay.position, fact.group
    zone = position.state.kit.zones[group.zone]
    line = _deciding_line(replay, swaps, [group.source])
    # The line's `self` must be as it was before the play.
    replay.lay_out({})
    where, code = zone_words(zone), _code_for(replay, line, zone)
    if fact.set_size:
        claim = f"{where} hides no {fact.set_size} of a kind"
        cure = f"Call `{code}.shows_of_a_kind({fact.set_size})` where the rules look for them"
        return _sentences(replay, line, claim, cure)
    listed = position.rulebook.card_list
    kinds, expression = _kinds(listed, fact.cards, replay.unseen)
    rest, other_expression = _kinds(listed, replay.unseen & ~fact.cards, replay.unseen)
    only = not fact.fewest and len(rest) < len(kinds)
    own_words = _as_the_rule_says(replay, line, fact)
    expression = own_words or (f"~{other_expression}" if only else expression)
    verdict = f"only {rest}" if only else f"no {kinds}"
    when = _after_which_cards(replay, line, fact) or "at the point where that is so"
    cure = f"Call `{code}.shows_any({expression})` {when}"
    if line and not own_words:
        cure += ", with whichever cards the rule is about at the time"
    if fact.fewest:
        claim = f"{where} holds at least one of {'' if kinds[:4] == 'the ' else 'the '}{kinds}"
    elif group.place == ANYWHERE and not fact.most:
        claim = f"{where} hides {verdict}"
        if line and _is_about_a_card_to_choose(replay, line):
            cure += (
                ". Or state the rule with `prefer`, which tells them by itself, so long as the "
                "rule does not first ask whether the hand has the cards that it prefers"
            )
    elif group.place == ANYWHERE and group.source == group.zone:
        claim = f"{where} hid {verdict} before it got more cards"
    else:
        claim = f"{_spot(zone, group.place)} got {verdict}"
        cure = (
            "Move the cards with `openly=True`, or else through an empty zone of their own, "
            f"and call its `shows_any({expression})`"
        )
    return _sentences(replay, line, claim, cure)


def beyond_stating(replay: Replay, swaps: Swaps) -> str:
    hidden = [zone.index for zone in replay.before.kit.zones if zone.held & replay.unseen]
    line = _deciding_line(replay, swaps, hidden)
    rule = f"{line.place}: `{line.code}`" if line else "A rule"
    return (
        f"{rule} lets everyone work out something about hidden cards {_after(replay)}. Bots "
        "imagine some deals in which that play could not have gone as it did."
    )


def contest(replay: Replay, pair: tuple[Card, Card], swaps: Swaps) -> str:
    """The play sets two hidden cards against each other."""
    zones = replay.before.kit.zones
    places = [next(zone for zone in zones if zone.held & card) for card in pair]
    line = _deciding_line(replay, swaps, [zone.index for zone in places])
    rule = f"{line.place}: `{line.code}`" if line else "A rule"
    hidden = [card for card in pair if card & replay.unseen]
    result = "and both stay hidden" if len(hidden) == 2 else "and one of them is shown"
    words = (
        f"{rule} lets everyone tell how two hidden cards compare {_after(replay)}, {result}. "
        "Bots imagine some deals in which they compare otherwise."
    )
    if not line or len(hidden) != 1:
        return words
    kept = pair.index(hidden[0])
    scale = _scale_of(replay, line, pair[kept], pair[1 - kept])
    replay.lay_out({})
    winner, loser = (_code_for(replay, line, places[side]) for side in (kept, 1 - kept))
    if not scale or any(zone.size != 1 for zone in places):
        return words
    return (
        f"{words} They can be told that the other card is the higher: where `{loser}` has lost, "
        f"call `{winner}.shows_any({scale}.at_most({scale}.of({loser}.cards)))` before its card "
        "is shown, and likewise the other way round."
    )


def _scale_of(replay: Replay, line: Line, winner: Card, loser: Card) -> str:
    """The name of the `Values` by which just the higher cards would have won too."""
    rivals = list(each(replay.unseen & deck_of(replay.before, winner)))
    wins = [replay.outcome({winner: card, card: winner}) is not None for card in rivals]
    for name, scale in line.names.items():
        if isinstance(scale, Values) and wins == [scale.of(c) > scale.of(loser) for c in rivals]:
            return name
    return ""


def _after_which_cards(replay: Replay, line: Line | None, fact: HiddenFact) -> str:
    """When to tell a fact that follows from choosing some cards and not others."""
    move = _declared(replay)
    if not (line and move and _is_about_a_card_to_choose(replay, line)) or fact.fewest:
        return ""
    game, verb = replay.scratch, replay.scratch.kit.verbs[move.index]
    chosen = cards_of_moves(replay.position.state, replay.first_event)[0]
    held, lacked = first(fact.group.cards), first(fact.cards)
    if chosen & replay.unseen or not chosen & replay.before.kit.zones[fact.group.source].held:
        return ""
    others = replay.unseen & ~held & ~lacked | chosen
    barred = NO_CARDS
    for card in each(others):
        replay.lay_out({chosen: card, card: chosen, held: lacked, lacked: held})
        game.kit.offers.clear()
        with suppress(Exception):
            game.offer_moves()
            barred |= NO_CARDS if game.kit.offers.allows(verb.move(card)) else card
    replay.lay_out({})
    cards = _matching(line.values(line.surroundings), barred, others)
    if not cards or not barred & chosen:
        return ""
    return f"at the start of `{move.effect}`, if `{_choice(replay)[0][0]} & {cards}`"


def _sentences(replay: Replay, line: Line | None, claim: str, cure: str) -> str:
    rule = f"{line.place}: `{line.code}` gives away something about hidden cards. " if line else ""
    opening = f"{rule}For example, {_after(replay)}" if line else f"A{_after(replay)[1:]},"
    return (
        f"{opening} anyone who knows the rules can tell that {claim}, "
        f"yet bots imagine deals in which that is untrue. {cure}."
    )


def _after(replay: Replay) -> str:
    moves = ", ".join(move_words(replay.position, move) for move in replay.moves)
    return f"after `{moves}`" if moves else "after the setup"


def _deciding_line(replay: Replay, swaps: Swaps, sources: list[int]) -> Line | None:
    """Where the rules go another way with other cards, or else where they look at those zones."""
    game, source = replay.scratch, replay.position.rulebook.source
    zones, journal = [game.kit.zones[index] for index in sources], game.kit.journal
    read = 0

    def has_looked() -> bool:
        nonlocal read
        events = [journal.read(REFEREE, index) for index in range(read, journal.length())]
        given = any(e.kind == TRANSFERRED and e.zone in sources and not e.drawn for e in events)
        looked, read = any(zone.consulted for zone in zones), journal.length()
        for zone in zones:
            zone.consulted = False
        return looked or given

    def offer(exchange: Swaps) -> None:
        replay.lay_out(exchange)
        has_looked()
        move = _declared(replay)
        if move is None:
            game.offer_moves()
        else:
            verb = game.kit.verbs[move.index]
            game.why_not(verb, verb.choice(replay.moves[0]))

    if replay.moves and not replay.allows_first_move(swaps):
        theirs = lines_run(source, lambda: offer(swaps))
        ours = lines_run(source, lambda: offer({}), has_looked)
        return parting(ours, theirs) or next((n for n in reversed(ours) if n.changed), None)
    theirs = lines_run(source, lambda: replay.play(swaps, True))
    ours = lines_run(source, lambda: replay.play({}, True), has_looked)
    choosers = {each.chooser for each in game.kit.declared}
    ours, theirs = ([n for n in run if n.function not in choosers] for run in (ours, theirs))
    return parting(ours, theirs) or next((line for line in ours if line.changed), None)


def _declared(replay: Replay) -> Declaration | None:
    """That of the play's first move."""
    game = replay.before
    if not replay.moves:
        return None
    return declaration_now(game, game.kit.declared, game.kit.verbs[verb_index(replay.moves[0])])


def _is_about_a_card_to_choose(replay: Replay, line: Line) -> bool:
    move = _declared(replay)
    return move is not None and line.function == move.chooser and move.takes == CARD


def _as_the_rule_says(replay: Replay, line: Line | None, fact: HiddenFact) -> str:
    """The part of the line that stands for the fact's cards, which fits other positions too."""
    zone = replay.position.state.kit.zones[fact.group.zone]
    among = replay.unseen & ~(zone.held if fact.fewest else NO_CARDS)
    values = [*(line.values() if line else ()), *_choice(replay)]
    if line:
        # One copy stands for all, as it does in `shows_any`.
        table, words = replay.before.kit.table, line.code
        values += [
            (code, table.copies(value))
            for code, value in values
            if type(value) is int and value > 0 and (f"& {code}" in words or f"{code} &" in words)
        ]
        values += _cards_worth(values) if " == " in words or " != " in words else ()
    return _matching(values, fact.cards, among)


def _matching(values: Iterable[tuple[str, object]], cards: Cards, among: Cards) -> str:
    """The first code that stands for these cards."""
    for code, value in values:
        if type(value) is int and ".cards" not in code:
            if not (value ^ cards) & among:
                return code
            if not (~value ^ cards) & among:
                return f"~{code}"
    return ""


def _cards_worth(values: list[tuple[str, object]]) -> list[tuple[str, object]]:
    """For a line that asks whether a card is worth some number: the cards that are."""
    return [
        (
            f"{name}.at_most({code}) & ~{name}.at_most({code} - 1)",
            scale.at_most(number) & ~scale.at_most(number - 1),
        )
        for name, scale in values
        for code, number in values
        if isinstance(scale, Values) and type(number) is int
    ]


def _choice(replay: Replay) -> list[tuple[str, object]]:
    """The card, rank or suit that the play's first move names, as its method calls it."""
    move = _declared(replay)
    if move is None or move.takes not in (CARD, RANK, SUIT):
        return []
    [name] = inspect.signature(getattr(replay.before, move.effect)).parameters
    kit = replay.before.kit
    return [(name, kit.table.copies(kit.verbs[move.index].choice(replay.moves[0])))]


def _spot(zone: Zone, place: int) -> str:
    if place == ANYWHERE:
        return zone_words(zone)
    if zone.shape == STACK and place in (0, zone.size - 1):
        return f"the {'top' if place else 'bottom'} of {zone_words(zone)}"
    return f"place {place} of {zone_words(zone)}"


def _kinds(listed: CardList, cards: Cards, among: Cards) -> tuple[str, str]:
    """Whole suits and ranks where they fit, in words and as code. Only cards `among` count."""
    words, code, left = [], [], cards
    for group, name, expression in _groups(listed):
        if not group & among & ~cards and len(listed.kinds_in(group & left)) > 1:
            words.append(name)
            code.append(expression)
            left &= ~group
    if kinds := listed.kinds_in(left):
        words.append(
            listed.separator.join(kind.text if kind.standard else kind.name for kind in kinds)
        )
        code += [f'kit.card_named("{kind.text}")' for kind in kinds]
    return ", ".join(words), code[0] if len(code) == 1 else f"({' | '.join(code)})"


def _groups(listed: CardList) -> Iterator[tuple[Cards, str, str]]:
    for suit in listed.suits:
        one = f'kit.suits_of(kit.card_named("{listed.text(suit.cards)}"))'
        yield suit.cards, suit.name, f"kit.{suit.name.upper()}" if listed.is_standard else one
    for rank in listed.ranks:
        code = f'kit.ranks_of(kit.card_named("{listed.text(rank.cards)}"))'
        if rank.number is not None:
            named = NAMED_RANKS.get(rank.number) if listed.is_standard else None
            code = f"kit.{named or f'rank({rank.number})'}"
        yield rank.cards, rank.name, code
    if listed.is_standard:
        yield JOKERS, "jokers", "kit.JOKERS"


def _code_for(replay: Replay, line: Line | None, zone: Zone) -> str:
    move = _declared(replay)
    if line and move and line.function == move.effect:
        for code, value in [*line.values(), *line.names.items()]:
            if value is replay.scratch.kit.zones[zone.index]:
                return code
    for name, value in vars(replay.position.state).items():
        if value is zone:
            return f"self.{name}"
        if isinstance(value, list) and any(item is zone for item in value):
            is_movers = replay.moves and value.index(zone) == replay.before.turn == zone.owner
            return f"self.{name}[{'self.turn' if is_movers else value.index(zone)}]"
    return "zone"
