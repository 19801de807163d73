"""The words for a fact that the bots are not told: the rule that gives it away, and the cure."""

import inspect
from collections.abc import Iterator

from ..engine.play.notation import move_text
from ..kit.card_list import CardList
from ..kit.cards import JOKERS, NO_CARDS, Cards
from ..kit.declaring import Declaration
from ..kit.journal import REFEREE, TRANSFERRED
from ..kit.moves import CARD, RANK, SUIT, verb_index
from ..kit.stages import declaration_now
from ..kit.zones import ANYWHERE, STACK, Zone
from .deductions import HiddenFact
from .findings import zone_words
from .replays import Replay, Swaps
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
    cure = f"Call `{code}.shows_any({expression})` at the point where that is so"
    if line and not own_words:
        cure += ", with whichever cards the rule is about at the time"
    if fact.fewest:
        claim = f"{where} holds at least one of {'' if kinds[:4] == 'the ' else 'the '}{kinds}"
    elif group.place == ANYWHERE and not fact.most:
        claim = f"{where} hides {verdict}"
        if line and _is_about_a_card_to_choose(replay, line):
            cure += ". Or state the rule with `prefer`, which tells them by itself"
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


def _sentences(replay: Replay, line: Line | None, claim: str, cure: str) -> str:
    rule = f"{line.place}: `{line.code}` gives away something about hidden cards. " if line else ""
    opening = f"{rule}For example, {_after(replay)}" if line else f"A{_after(replay)[1:]},"
    return (
        f"{opening} anyone who knows the rules can tell that {claim}, "
        f"yet bots imagine deals in which that is untrue. {cure}."
    )


def _after(replay: Replay) -> str:
    moves = ", ".join(move_text(replay.position.rulebook.verbs, move) for move in replay.moves)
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
    for code, value in [*(line.values() if line else ()), *_choice(replay)]:
        if type(value) is int and ".cards" not in code:
            if not (value ^ fact.cards) & among:
                return code
            if not (~value ^ fact.cards) & among:
                return f"~{code}"
    return ""


def _choice(replay: Replay) -> list[tuple[str, object]]:
    """The rank or suit that the play's first move names, as its method calls it."""
    move = _declared(replay)
    if move is None or move.takes not in (RANK, SUIT):
        return []
    [name] = inspect.signature(getattr(replay.before, move.effect)).parameters
    return [(name, replay.before.kit.verbs[move.index].choice(replay.moves[0]))]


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
    for code, value in line.values() if line and move and line.function == move.effect else ():
        if value is replay.scratch.kit.zones[zone.index]:
            return code
    for name, value in vars(replay.position.state).items():
        if value is zone:
            return f"self.{name}"
        if isinstance(value, list) and any(item is zone for item in value):
            is_movers = replay.moves and value.index(zone) == replay.before.turn == zone.owner
            return f"self.{name}[{'self.turn' if is_movers else value.index(zone)}]"
    return "zone"
