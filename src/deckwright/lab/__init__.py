"""The playtest lab. Each function does what the command of its name does, and returns a Report.

    from deckwright import lab
    report = lab.compare("my_game.py", {"hand-size": [5, 7]})

All but `people` also take `rules`, `preset`, `seed`, `workers`, `scheduler`, `out`, `rows` and
`progress`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .commands.breakdown import breakdown
    from .commands.cards import cards
    from .commands.choices import choices
    from .commands.compare import compare
    from .commands.diagnose import diagnose
    from .commands.people import people
    from .commands.playtest import playtest
    from .commands.skill import skill
    from .commands.tournament import tournament
    from .commands.tune import tune
    from .reports.parts import Finding
    from .reports.report import Report

__all__ = [
    "Finding",
    "Report",
    "breakdown",
    "cards",
    "choices",
    "compare",
    "diagnose",
    "people",
    "playtest",
    "skill",
    "tournament",
    "tune",
]


def __getattr__(name: str) -> object:
    # Imported late, so that a worker process loads only what it needs.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    elsewhere = {"Finding": ".reports.parts", "Report": ".reports.report"}
    module = elsewhere.get(name, f".commands.{name}")
    return getattr(import_module(module, __name__), name)


def __dir__() -> list[str]:
    return __all__
