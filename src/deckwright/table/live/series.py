"""A table and its rematches. The people, their seats and their messages belong to all of them."""

from dataclasses import replace
from weakref import WeakValueDictionary

from ...engine.present.events import Json
from ..storage.store import Details, Store

# The note that says, by holder, how a device lost its last seat: "moved" or "freed".
DEPARTED = "departed"
MOST_DEPARTED = 100


class Series:
    def __init__(self, series_id: str, store: Store) -> None:
        self.id = series_id
        self._store = store
        # What features keep with the series. Only `note` and `move_seat` change it.
        self.notes = store.series_notes(series_id)
        self.find_latest()

    def find_latest(self) -> None:
        """The latest table decides who belongs to the series now."""
        self.latest_id, self.latest = self._store.latest_table(self.id)

    def note(self, name: str, value: object) -> None:
        self._store.save_series(self.id, {name: value}, {})
        self.notes = self.notes | {name: value}

    def note_departure(self, holder: str, how: str) -> None:
        self.note(DEPARTED, self._with_departure(holder, how))

    def departure_of(self, holder: str | None) -> str | None:
        return dict(self.notes.get(DEPARTED, {})).get(holder)

    def move_seat(self, name: str, old: str, new: str, notes: Json) -> dict[str, Details]:
        """Give a person's seat at every table to another device, and store `notes` with that.

        Returns the tables that have changed.
        """
        moved = {
            table_id: _with_seat_moved(details, seat, new)
            for table_id, details in self._store.tables_of(self.id).items()
            if (seat := details.seat_of(name, old)) is not None
        }
        notes = notes | {DEPARTED: self._with_departure(old, "moved")}
        self._store.save_series(self.id, notes, moved)
        self.notes, self.latest = self.notes | notes, moved.get(self.latest_id, self.latest)
        return moved

    def _with_departure(self, holder: str, how: str) -> Json:
        departed = self.notes.get(DEPARTED, {}) | {holder: how}
        return dict(list(departed.items())[-MOST_DEPARTED:])


_in_use: WeakValueDictionary[tuple[Store, str], Series] = WeakValueDictionary()


def series_of(series_id: str, store: Store) -> Series:
    """The one object that all the open tables of a series share."""
    series = _in_use.get((store, series_id)) or Series(series_id, store)
    _in_use[store, series_id] = series
    return series


def _with_seat_moved(details: Details, seat: int, holder: str) -> Details:
    """A host's rights go with the host's last seat."""
    occupants, old = details.occupants.copy(), details.occupants[seat].holder
    occupants[seat] = replace(occupants[seat], holder=holder)
    host_moves = old == details.host and all(each.holder != old for each in occupants)
    return replace(details, occupants=occupants, host=holder if host_moves else details.host)
