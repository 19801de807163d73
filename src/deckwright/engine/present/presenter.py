"""The one view that the browser and the terminal draw: a viewer's knowledge, through the look."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import cast

from ...gamefiles.rulebook import Rulebook
from ...kit.card_list import CardList
from ...kit.errors import RulesError
from ...kit.journal import REFEREE, Event
from ...kit.look import Sight
from ...kit.moves import CARD, NUMBER, RANK, SEAT, SUIT
from ...kit.names import times
from ..loading.looks import blaming_look, look_of
from ..play.position import Position
from ..play.private_counters import unless_private, zero_private
from .arrangement import Arrangement, arrangement_of
from .choices import add_zones, attempts_of, cautions_of, choices_of, decline_of
from .events import Json, number_if_seen
from .final_cards import final_cards
from .finale import HeldBack, finale_events
from .log import announced_lines
from .past import FinishedDeal, past_of
from .scores import card_points, standing_of, teams_of, verdict_of
from .shapes import FactView, FinaleView, Score, SheetRow, TallyView, View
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
        self._look, self._arranged = look_of(rulebook), arrangement_of(rulebook, position.rules)
        arrivals = finale_events(position)
        turned = len(arrivals) if turned is None else min(turned, len(arrivals))
        self._finale = None
        if self._look.finale and arrivals:
            self._finale = FinaleView(
                zone=self._look.finale.zone, cards=len(arrivals), turned=turned
            )
        if turned < len(arrivals):
            position = HeldBack(position, arrivals[turned])
        if len(self._arranged.made) > MOST_ZONES_KEPT:
            self._arranged.made.clear()
        self._position = position
        self._views = Views(position, self._arranged.made if read_only else None)
        self._seats_shown = [shown.variable for shown in rulebook.displays if shown.kind == SEAT]
        self._facts: tuple[Json, list[FactView]] = {}, []
        self._points = card_points(position) if position.over else None

    def view(
        self, viewer: int, names: Sequence[str], since: int = 0, whole_sheet: bool = True
    ) -> View:
        """Without the `whole_sheet`, it has the rows of the deals that ended in its events."""
        position, rulebook = self._position, self._rulebook
        imagination = position.imagination(viewer)
        view = cast("View", self._views.of(viewer, imagination, names, since))
        if isinstance(position, HeldBack):
            _hold_back(view, position.spoilers)
        else:
            view["standing"] = standing_of(view, viewer, imagination, rulebook)
        if self._points:
            view["points"] = self._points

        sight = Sight(imagination.outline, position.rules, view["seat"])
        past = past_of(position, viewer, self._arranged, view["event_count"])
        _style_zones(view, self._arranged, sight, rulebook)
        view["goal"], view["scoring"] = goal_of(sight, rulebook), scoring_of(sight, rulebook)
        view["sort"], view["ranks"] = self._arranged.sort, self._arranged.ranks.copy()
        _add_choices(view, sight, position)
        view["notice"] = "" if position.over else said(self._look.notice, sight, rulebook)
        view["teams"], view["partners"] = teams_of(view), sight.game.kit.has_partners
        view["tallies"] = self._tallies(view["counters"], view["scores"], sight, current=True)
        view["facts"] = self._facts_of(view)
        played = past.played(position.state.kit.zones)
        is_by_seats = self._arranged.is_draft and played and not played["swept"]
        view["played"] = None if is_by_seats else played
        view["unused"] = _unused(view, past.used)
        view["sheet"] = None
        if view["deal"]:
            new_rows = sum(event["kind"] == "deal" for event in view["events"])
            # The end of the game fills in the numbers that were kept from the viewer.
            is_revealed = position.over and position.state.kit.has_private_counters
            first = 0 if whole_sheet or is_revealed else len(past.deals) - new_rows
            rows = range(first, len(past.deals))
            view["sheet"] = [self._sheet_row(view, past.deals, row, sight) for row in rows]
        view["finale"], view["verdict"] = self._finale, verdict_of(view)
        if self._look.extras:
            zero_private(sight.game, viewer)
            _add_extras(cast("Json", view), sight, rulebook)
        return view

    def _facts_of(self, view: View) -> list[FactView]:
        """Those that name a player are worded afresh, since it may be the viewer."""
        variables = view["variables"]
        names_one = any(variables.get(name) is not None for name in self._seats_shown)
        if names_one or variables is not self._facts[0]:
            self._facts = variables, _facts(view, self._rulebook)
        return self._facts[1]

    def _tallies(
        self,
        counters: dict[str, list[int | None]],
        scores: list[float | None] | None,
        sight: Sight,
        current: bool,
    ) -> list[TallyView]:
        """A look can word only the `current` numbers, since it is shown the game as it is now."""
        if not counters:
            return []
        shared = {counter.name for counter in sight.game.kit.counters if counter.by_side}
        tallies = []
        for name, values in counters.items():
            if values == scores and None not in values and name in self._arranged.score_counters:
                continue
            texts = ["?" if value is None else str(value) for value in values]
            if current and (wording := self._look.counters.get(name)):
                with blaming_look(self._rulebook.source):
                    for seat in (seat for seat, value in enumerate(values) if value is not None):
                        text = unless_private(sight.game, sight.seat, partial(wording, sight, seat))
                        texts[seat] = texts[seat] if text is None else str(text)
            label = label_of(name, sight, self._rulebook)
            tallies.append(
                TallyView(label=label, values=list(values), texts=texts, by_side=name in shared)
            )
        return tallies

    def _closing(self, deal: FinishedDeal) -> Event:
        kit = self._position.state.kit
        return kit.journal.read(REFEREE, deal.event_number) if kit.over else deal.closing

    def _sheet_row(self, view: View, deals: list[FinishedDeal], row: int, sight: Sight) -> SheetRow:
        deal, seats = deals[row], [team["seats"][0] for team in view["teams"]]
        closing = self._closing(deal)
        before = self._closing(deals[row - 1]).scores if row else [0.0] * len(closing.scores)
        scores = [number_if_seen(score) for score in closing.scores]
        return SheetRow(
            number=closing.number,
            dealer=closing.seat,
            totals=[scores[seat] for seat in seats],
            gains=[number_if_seen(round(closing.scores[seat] - before[seat], 6)) for seat in seats],
            tallies=self._tallies(closing.counters, scores, sight, current=False),
            played=deal.played_last,
            shown=final_cards(self._position, deal.event_number, view["zones"]),
            account=announced_lines(
                deal.announcements, view["names"], self._position.rulebook.card_list
            ),
        )


def _hold_back(view: View, spoilers: Sequence[str]) -> None:
    view["scores"] = view["to_move"] = None
    view["standing"] = [Score(value=None, known="none") for _ in view["names"]]
    for name in spoilers:
        view["variables"].pop(name, None)
        view["counters"].pop(name, None)


def _unused(view: View, used: set[int]) -> list[str]:
    """An empty row comes into sight as soon as a move could name its places."""
    asks_number = any(choice["takes"] == "N" for choice in view["choices"])
    return [
        zone["id"]
        for index, zone in enumerate(view["zones"])
        if not (zone["size"] or index in used or (asks_number and zone["numbered"]))
    ]


def _add_choices(view: View, sight: Sight, position: Position) -> None:
    if not view["legal_moves"]:
        view["decline"], view["choices"], view["attempts"], view["cautions"] = None, [], {}, {}
        return
    decline = decline_of(position)
    view["decline"] = decline.verb if decline else None
    if decline:
        view["more_to_pass"] = decline.can_repeat
    view["choices"] = choices_of(view, sight, position.rulebook)
    if not position.rulebook.card_list.is_standard:
        add_zones(view, position)
    view["attempts"] = attempts_of(view, sight, position.rulebook)
    view["cautions"] = cautions_of(view, sight, position)


def _style_zones(view: View, arranged: Arrangement, sight: Sight, rulebook: Rulebook) -> None:
    zones = view["zones"]
    for index, (zone, style) in enumerate(zip(zones, arranged.zones, strict=True)):
        # One that is shared with an earlier viewer has been styled already.
        if "role" not in cast("Json", zone):
            zone["role"], zone["label"], zone["numbered"] = style
            countable = style.role == "sets" and len(zone["cards"]) == zone["size"]
            sets = {rulebook.card_list.rank_text(c) or c for c in zone["cards"] if countable}
            zone["count"] = len(sets) if countable else zone["size"]
        if not style.label:
            zones[index] = zone | {"label": label_of(zone["name"], sight, rulebook)}


def _facts(view: View, rulebook: Rulebook) -> list[FactView]:
    facts: list[FactView] = []
    for shown in rulebook.displays:
        text = _worded(
            view["variables"].get(shown.variable), shown.kind, view["names"], rulebook.card_list
        )
        if text:
            facts.append({"variable": shown.variable, "label": shown.label, "text": text})
    return facts


def _worded(
    value: object, kind: int, names: Sequence[str], card_list: CardList, is_listed: bool = False
) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{key}: {_worded(value[key], kind, names, card_list) or '-'}" for key in value
        )
    if isinstance(value, list):
        parts = [_worded(part, kind, names, card_list, is_listed=True) or "-" for part in value]
        if any(isinstance(part, list | dict) for part in value):
            return "; ".join(parts)
        if kind == CARD and card_list.has_copies:
            parts = [times(name, len(list(copies))) for name, copies in groupby(parts)]
        return (card_list.separator if kind == CARD else ", ").join(parts)
    if value is None:
        return ""
    # An Enum's member comes as its name, whatever it stands for.
    return spoken(
        NUMBER if kind in (CARD, RANK, SUIT) and not is_listed else kind, value, names, card_list
    )


def _add_extras(view: Json, sight: Sight, rulebook: Rulebook) -> None:
    extras = look_of(rulebook).extras
    with blaming_look(rulebook.source):
        for key, value in (extras(sight) if extras else {}).items():
            if key in View.__annotations__:
                raise RulesError(f"the look's extras may not replace the view's {key!r}")
            view[key] = json.loads(json.dumps(value))
