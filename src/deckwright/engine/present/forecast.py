"""The odds of each ending, from worlds that agree with one viewer's knowledge."""

from ...kit import look
from ...kit.errors import RulesError
from ...kit.journal import MOST_SEATS
from ...kit.rng import Rng
from ..loading.looks import blaming_look, look_of
from ..play.position import Position
from ..play.private_counters import hides_a_number
from .shapes import ForecastView, Odds

# A share of so many has a standard error of 3.5 points at most, so it is shown in steps of 5.
WORLDS = 200
STEP = 5


def forecast_of(position: Position, viewer: int) -> ForecastView | None:
    """The seed is fixed, so it depends on what the viewer knows and on nothing else."""
    rulebook, forecast = position.rulebook, look_of(position.rulebook).forecast
    # Odds come from playing on, which may read any counter.
    if forecast is None or position.over or hides_a_number(position.state, viewer):
        return None
    imagination, rng = position.imagination(viewer), rulebook.own(Rng)(0)
    sight = look.Sight(imagination.outline, position.rules, viewer if viewer < MOST_SEATS else None)
    with blaming_look(rulebook.source):
        found: object = forecast(sight, (imagination.imagine(rng) for _ in range(WORLDS)))
        if not isinstance(found, look.Forecast):
            raise RulesError(f"a look's forecast must return a kit.Forecast, not {found!r}")
        endings = [
            Odds(
                title=str(ending.title),
                when=str(ending.when),
                wins=bool(ending.wins),
                text=_roughly(ending.chance),
                chance=round(ending.chance, 3),
            )
            for ending in found.endings
        ]
    return ForecastView(
        heading=str(found.heading),
        endings=endings,
        assuming=str(found.assuming),
        warning=str(found.warning),
    )


def _roughly(chance: float) -> str:
    """Never 0% or 100%: a sample cannot show that."""
    percent = STEP * round(100 * chance / STEP)
    return {0: f"<{STEP}%", 100: f">{100 - STEP}%"}.get(percent, f"{percent}%")
