"""The one view that the browser and the terminal draw: a viewer's knowledge, through the look."""

import json
from collections.abc import Sequence
from typing import cast

from ...gamefiles.rulebook import Rulebook
from ...kit.errors import RulesError
from ...kit.look import Sight
from ...kit.moves import CARD, NUMBER, RANK, SEAT, SUIT
from ..loading.looks import blaming_look, look_of
from ..play.position import Position
from .choices import attempts_of, cautions_of, choices_of, decline_of
from .events import Json
from .finale import HeldBack, finale_events
from .history import History, history_of
from .layout import Layout, layout_of
from .roles import score_counters
from .scores import card_points, standing_of, teams_of, verdict_of
from .shapes import Fact, Finale, Score, SheetRow, Tally, View
from .views import Views
from .wording import goal_of, label_of, said, scoring_of, spoken

MOST_ZONES_KEPT = 1_000


def present(
    position: Position, viewer: int, names: Sequence[str], since: int = 0, turned: int | None = None
) -> View:
    """`viewer` is a seat, SPECTATOR or REFEREE. Events and log start at event number `since`.

    `turned` shows only so many cards of a finale, and nothing that follows from the rest.
    """
    return Presenter(position, turned, read_only=False).view(viewer, names, since)


class Presenter:
    """`present`, for several viewers of a position as it is now. Their views share parts.

    If they are `read_only`, they share zones with those of other positions too.
    """

    def __init__(self, position: Position, turned: int | None, read_only: bool) -> None:
        self._rulebook = rulebook = position.rulebook
        self._look, self._layout = look_of(rulebook), layout_of(rulebook, position.rules)
        arrivals = finale_events(position)
        turned = len(arrivals) if turned is None else min(turned, len(arrivals))
        self._finale = None
        if self._look.finale and arrivals:
            self._finale = Finale(zone=self._look.finale.zone, cards=len(arrivals), turned=turned)
        if turned < len(arrivals):
            position = HeldBack(position, arrivals[turned])
        if len(self._layout.made) > MOST_ZONES_KEPT:
            self._layout.made.clear()
        self._position = position
        self._views = Views(position, self._layout.made if read_only else None)
        self._seats_shown = [shown.variable for shown in rulebook.displays if shown.kind == SEAT]
        self._facts: tuple[Json, list[Fact]] = {}, []
        self._points = card_points(position) if position.over else None

    def view(self, viewer: int, names: Sequence[str], since: int = 0) -> View:
        position, rulebook = self._position, self._rulebook
        imagination = position.imagination(viewer)
        view = cast("View", self._views.of(viewer, imagination, names, since))
        if isinstance(position, HeldBack):
            _hold_back(view, position.spoilers)
        else:
            view["standing"] = standing_of(view, imagination, rulebook)
        if self._points:
            view["points"] = self._points

        sight = Sight(imagination.outline, position.rules, view["seat"])
        history = history_of(position, viewer, self._layout.middle, view["event_count"])
        _dress_zones(view, self._layout, sight, rulebook)
        view["goal"], view["scoring"] = goal_of(sight, rulebook), scoring_of(sight, rulebook)
        view["sort"] = self._layout.sort
        _add_choices(view, sight, position)
        view["notice"] = "" if position.over else said(self._look.notice, sight, rulebook)
        view["teams"], view["partners"] = teams_of(view), sight.game.kit.has_partners
        view["tallies"] = _tallies(view["counters"], view["scores"], sight, rulebook, current=True)
        view["facts"] = self._facts_of(view)
        view["played"] = history.played(position.state.kit.zones)
        view["sheet"] = _sheet(view, history, sight, rulebook) if view["deal"] else None
        view["finale"], view["verdict"] = self._finale, verdict_of(view)
        if self._look.extras:
            _add_extras(cast("Json", view), sight, rulebook)
        return view

    def _facts_of(self, view: View) -> list[Fact]:
        """Those that name a player are worded afresh, since it may be the viewer."""
        variables = view["variables"]
        names_one = any(variables.get(name) is not None for name in self._seats_shown)
        if names_one or variables is not self._facts[0]:
            self._facts = variables, _facts(view, self._rulebook)
        return self._facts[1]


def _hold_back(view: View, spoilers: Sequence[str]) -> None:
    view["scores"] = view["to_move"] = None
    view["standing"] = [Score(value=None, known="none") for _ in view["names"]]
    for name in spoilers:
        view["variables"].pop(name, None)
        view["counters"].pop(name, None)


def _add_choices(view: View, sight: Sight, position: Position) -> None:
    if not view["legal_moves"]:
        view["decline"], view["choices"], view["attempts"], view["cautions"] = None, [], {}, {}
        return
    decline = decline_of(position)
    view["decline"] = decline[0] if decline else None
    if decline:
        view["more_to_pass"] = decline[1]
    view["choices"] = choices_of(view, sight, position.rulebook)
    view["attempts"] = attempts_of(view, sight, position.rulebook)
    view["cautions"] = cautions_of(view, sight, position)


def _dress_zones(view: View, layout: Layout, sight: Sight, rulebook: Rulebook) -> None:
    zones = view["zones"]
    for index, (zone, dress) in enumerate(zip(zones, layout.zones, strict=True)):
        # One that is shared with an earlier viewer has been dressed already.
        if "role" not in cast("Json", zone):
            zone["role"], zone["label"], zone["numbered"] = dress
            countable = dress.role == "sets" and len(zone["cards"]) == zone["size"]
            zone["count"] = len({c[:-1] for c in zone["cards"]}) if countable else zone["size"]
        if not dress.label:
            zones[index] = zone | {"label": label_of(zone["name"], sight, rulebook)}


def _tallies(
    counters: dict[str, list[int]],
    scores: list[float] | None,
    sight: Sight,
    rulebook: Rulebook,
    current: bool,
) -> list[Tally]:
    """A look can word only the `current` numbers, since it is shown the game as it is now."""
    if not counters:
        return []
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
    facts: list[Fact] = []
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
            facts.append({"variable": shown.variable, "label": shown.label, "text": text})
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
