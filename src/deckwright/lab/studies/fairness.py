"""Whether a seat, a side or the dealer has an edge."""

from collections.abc import Iterator

from ..reports.parts import Finding
from ..reports.words import amount, at_most, between, fair_share_is, with_bots
from ..statistics import FEWEST_DEALS, Estimate, surely_not_zero
from ..tally import Tally

# An edge is worth a designer's attention from this part of a fair share of the wins, or of the
# scatter of scores.
NOTABLE_EDGE = 0.1
DEALER = "dealer-edge", 0


def edges_of(tally: Tally) -> dict[tuple[str, int], Estimate]:
    """All that is tested, by metric and side. Only where every bot has sat everywhere alike."""
    shape, metrics, fair = tally.shape, tally.metrics, tally.fair_share
    if fair is None or not (tally.run.rotate or len(set(tally.run.bots)) == 1):
        return {}
    edges = {DEALER: metrics[DEALER[0]]} if shape.match and DEALER[0] in metrics else {}
    for at, side in enumerate(shape.sides):
        edges["win", at] = metrics[f"win.{side.key}"].minus(fair)
        if shape.for_score:
            edges["score", at] = metrics[f"score-edge.{side.key}"]
    return edges


def fairness(tally: Tally) -> Iterator[Finding]:
    edges = edges_of(tally)
    if edges and tally.deals < FEWEST_DEALS:
        headline = f"Too few games to judge the {tally.shape.place}s."
        yield Finding("seats-unknown", "win", "note", headline)
    elif edges:
        sure = surely_not_zero(edges)
        yield _seats(tally, edges, sure)
        if DEALER in edges:
            yield _dealer(tally, edges[DEALER], DEALER in sure)


def _seats(
    tally: Tally, edges: dict[tuple[str, int], Estimate], sure: set[tuple[str, int]]
) -> Finding:
    shape, fair, place = tally.shape, tally.fair_share or 0.0, tally.shape.place
    scales = {"score": tally.score_scatter, "win": fair} if shape.for_score else {"win": fair}
    by_metric = {name: [edges[name, at] for at in range(len(shape.sides))] for name in scales}
    uneven = [name for name in scales if any(key[0] == name for key in sure)]
    if not uneven:
        bounds = {name: max(edge.bound for edge in each) for name, each in by_metric.items()}
        detail = f"Each {place} is within {at_most(bounds['win'], True)} of a fair share of the "
        detail += f"wins, which is {fair:.0%}"
        if shape.for_score:
            detail += f", and within {at_most(bounds['score'], False)} points of the average score"
        headline = with_bots(tally.run, f"no {place} was found to have an edge.")
        return Finding("seats-fair", "win", "good", headline, f"{detail}.")
    notable = [
        name
        for name in uneven
        if max(abs(edge.mean) for edge in by_metric[name]) >= NOTABLE_EDGE * scales[name]
    ]
    name = (notable or uneven)[0]
    order = sorted(range(len(shape.sides)), key=lambda at: by_metric[name][at].mean)
    worst, best = (shape.sides[order[at]] for at in (0, -1))
    if name == "score" and shape.lowest_wins:
        best, worst = worst, best
    said = []
    for side in (best, worst):
        wins = f"wins {amount(tally.metrics[f'win.{side.key}'], True)} of games"
        score = amount(tally.metrics[f"score.{side.key}"], False)
        said.append(f"{side.in_full} " + (f"scores {score} ({wins})" if shape.for_score else wins))
    gap = f"The gap in {'score' if name == 'score' else 'wins'} is"
    detail = f"{said[0].capitalize()}, and {said[1]}.{fair_share_is(fair)} {gap}"
    if notable:
        headline = with_bots(tally.run, f"{best.name} has an edge.")
        return Finding("seats-unfair", name, "warning", headline, f"{detail} too large to be luck.")
    headline = with_bots(tally.run, f"the {place}s are close to fair.")
    return Finding("seats-nearly-fair", name, "good", headline, f"{detail} real, but small.")


def _dealer(tally: Tally, edge: Estimate, sure: bool) -> Finding:
    dealer = "dealer's side" if tally.shape.partners else "dealer"
    if not sure:
        headline = with_bots(tally.run, "the dealer was not found to have an edge.")
        detail = f"In a deal, the {dealer} is within {at_most(edge.bound, False)} points of the "
        return Finding("no-dealer-edge", DEALER[0], "good", headline, f"{detail}others' average.")
    does = "worse" if tally.is_worse(edge.mean) else "better"
    return Finding(
        "dealer-edge",
        DEALER[0],
        "change",
        with_bots(tally.run, f"the {dealer} does {does} in a deal."),
        f"It very likely gets {between(edge, False)} points {'more' if edge.mean > 0 else 'fewer'} "
        "than the others' average.",
    )
