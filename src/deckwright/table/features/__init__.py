"""The parts of the table that keep their routes, messages and state to themselves."""

from ..http.feature import Feature

FEATURES: list[type[Feature]] = [
    # A feature joins the table by a line here.
]
