"""What a review says that a choice was worth, and what it cost."""

from ...engine.players.appraisal import Appraisal, Lead
from ...engine.present.events import Json
from ...kit.moves import Move


def figures(found: Appraisal, move: Move) -> Json:
    score = {"score": round(found.figure(move), 3)} if found.for_the_score else {}
    return {"chance": round(found.chance(move), 3)} | score


def costs(found: Appraisal, made: Move, instead: Appraisal, better: Move, lead: Lead) -> Json:
    told = figures(found, made) | {
        "cost": round(instead.chance(better) - found.chance(made), 3),
        "margin": round(lead.margin, 3),
        "worlds": found.worlds,
    }
    if found.for_the_score:
        told["score_cost"] = round(lead.size, 3)
    return told
