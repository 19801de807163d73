"""The one view that the browser and the terminal draw: a viewer's knowledge, through the look."""

import json
from collections.abc import Sequence
from typing import cast

from ...kit.errors import RulesError
from ...kit.look import Sight
from ...kit.moves import CARD, NUMBER, RANK, SUIT
from ..loading.looks import blaming_look, look_of
from ..loading.rulebook import Rulebook
from ..play.position import Position
from .choices import attempts_of, cautions_of, choices_of, decline_of
from .events import Json
from .finale import HeldBack, finale_events
from .history import History, history_of
from .layout import Layout, layout_of
from .roles import score_counters
from .scores import card_points, standing_of, teams_of, verdict_of
from .shapes import Fact, Finale, Score, SheetRow, Tally, View
from .views import view_from
from .wording import goal_of, label_of, said, scoring_of, spoken


def present(
    position: Position, viewer: int, names: Sequence[str], since: int = 0, turned: int | None = None
) -> View:
    """`viewer` is a seat, SPECTATOR or REFEREE. Events and log start at event number `since`.

    `turned` shows only so many cards of a finale, and nothing that follows from the rest.
    """
    rulebook, look = position.rulebook, look_of(position.rulebook)
    arrivals = finale_events(position)
    turned = len(arrivals) if turned is None else min(turned, len(arrivals))
    if turned < len(arrivals):
        position = HeldBack(position, arrivals[turned])
    imagination = position.imagination(viewer)
    view = cast("View", view_from(imagination, position, viewer, names, since))
    if isinstance(position, HeldBack):
        view["scores"] = view["to_move"] = None
        view["standing"] = [Score(value=None, known="none") for _ in names]
        for name in position.spoilers:
            view["variables"].pop(name, None)
            view["counters"].pop(name, None)
    else:
        view["standing"] = standing_of(view, imagination, rulebook)
    decline = decline_of(position) if view["legal_moves"] else None
    view["decline"] = decline[0] if decline else None
    if decline:
        view["more_to_pass"] = decline[1]
    if view["result"]:
        view["points"] = card_points(position)

    sight = Sight(imagination.outline, position.rules, view["seat"])
    layout = layout_of(rulebook, position.rules)
    history = history_of(position, viewer, layout.middle, view["event_count"])
    _dress_zones(view, layout, sight, rulebook)
    view["goal"], view["scoring"] = goal_of(sight, rulebook), scoring_of(sight, rulebook)
    view["sort"] = layout.sort
    view["choices"] = choices_of(view, sight, rulebook)
    view["attempts"] = attempts_of(view, sight, rulebook)
    view["cautions"] = cautions_of(view, sight, position)
    view["notice"] = "" if position.over else said(look.notice, sight, rulebook)
    view["teams"], view["partners"] = teams_of(view), sight.game.kit.has_partners
    view["tallies"] = _tallies(view["counters"], view["scores"], sight, rulebook, current=True)
    view["facts"] = _facts(view, rulebook)
    view["played"] = history.played(position.state.kit.zones)
    view["sheet"] = _sheet(view, history, sight, rulebook) if view["deal"] else None
    view["finale"] = None
    if look.finale and arrivals:
        view["finale"] = Finale(zone=look.finale.zone, cards=len(arrivals), turned=turned)
    view["verdict"] = verdict_of(view)
    _add_extras(cast("Json", view), sight, rulebook)
    return view


def _dress_zones(view: View, layout: Layout, sight: Sight, rulebook: Rulebook) -> None:
    for zone, dress in zip(view["zones"], layout.zones, strict=True):
        zone["role"], zone["label"], zone["numbered"] = dress
        countable = dress.role == "sets" and len(zone["cards"]) == zone["size"]
        zone["count"] = len({card[:-1] for card in zone["cards"]}) if countable else zone["size"]
        if not dress.label:
            zone["label"] = label_of(zone["name"], sight, rulebook)


def _tallies(
    counters: dict[str, list[int]],
    scores: list[float] | None,
    sight: Sight,
    rulebook: Rulebook,
    current: bool,
) -> list[Tally]:
    """A look can word only the `current` numbers, since it is shown the game as it is now."""
    shared = {counter.name for counter in sight.game.kit.counters if counter.by_side}
    tallies = []
    for name, values in counters.items():
        if values == scores and name in score_counters(rulebook, sight.rules):
            continue
        texts = [str(value) for value in values]
        if current and (wording := look_of(rulebook).counters.get(name)):
            with blaming_look(rulebook.source):
                texts = [str(wording(sight, seat)) for seat in range(len(values))]
        label = label_of(name, sight, rulebook)
        tallies.append(Tally(label=label, values=values, texts=texts, by_side=name in shared))
    return tallies


def _facts(view: View, rulebook: Rulebook) -> list[Fact]:
    facts = []
    for shown in rulebook.displays:
        value = view["variables"].get(shown.variable)
        if isinstance(value, list):
            parts = [spoken(shown.kind, part, view["names"]) for part in value]
            text = (" " if shown.kind == CARD else ", ").join(parts)
        else:
            # An Enum's member comes as its name, whatever it stands for.
            kind = NUMBER if shown.kind in (CARD, RANK, SUIT) else shown.kind
            text = "" if value is None else spoken(kind, value, view["names"])
        if text:
            facts.append(Fact(variable=shown.variable, label=shown.label, text=text))
    return facts


def _sheet(view: View, history: History, sight: Sight, rulebook: Rulebook) -> list[SheetRow]:
    rows: list[SheetRow] = []
    for ended, played in history.deals:
        totals = [ended["scores"][team["seats"][0]] for team in view["teams"]]
        before = rows[-1]["totals"] if rows else [0] * len(totals)
        rows.append(
            SheetRow(
                number=ended["number"],
                dealer=ended["dealer"],
                totals=totals,
                gains=[round(now - then, 6) for now, then in zip(totals, before, strict=True)],
                tallies=_tallies(ended["counters"], ended["scores"], sight, rulebook, False),
                played=played,
            )
        )
    return rows


def _add_extras(view: Json, sight: Sight, rulebook: Rulebook) -> None:
    extras = look_of(rulebook).extras
    with blaming_look(rulebook.source):
        for key, value in (extras(sight) if extras else {}).items():
            if key in View.__annotations__:
                raise RulesError(f"the look's extras may not replace the view's {key!r}")
            view[key] = json.loads(json.dumps(value))
