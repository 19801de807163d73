"""Which of some bots is best?"""

from collections.abc import Iterator

from ..figures.bot_titles import bot_title
from ..figures.tally import Tally
from ..reports.contest_words import ContestWords
from ..reports.parts import Finding
from ..reports.words import fair_share_is, listed
from ..statistics import Estimate, surely_not_zero

# A bot and its opponents. A team's "opponents" are its own kind.
Meeting = tuple[str, str]


def ranking_findings(
    ranking: list[str],
    tallies: dict[Meeting, Tally],
    leads: dict[Meeting, Estimate],
    words: ContestWords,
) -> Iterator[Finding]:
    best, title = ranking[0], {bot: bot_title(bot, ranking) for bot in ranking}
    beats = {(b, a) if leads[a, b].mean > 0 else (a, b) for a, b in surely_not_zero(leads)}
    if all((best, other) in beats for other in ranking[1:]):
        headline = f"{title[best]} beats every other bot here."
    else:
        headline = f"{title[best]} came first, but did not clearly beat every other bot."
    order = f"From the top{', by score' if words.by_score else ''}: {listed(ranking)}."
    yield Finding("ranking", best, "change", headline, order)
    for other in ranking[1:]:
        lead = leads.get((best, other)) or leads[other, best]
        if {(best, other), (other, best)} & beats:
            winner, loser = (best, other) if (best, other) in beats else (other, best)
            if words.team:
                detail = (
                    f"It {words.does(tallies[winner, winner])}, and {loser} "
                    f"{words.does(tallies[loser, loser])}. "
                    f"The gap is very likely {words.between(lead)}."
                )
            else:
                detail = (
                    f"It {words.does(tallies[winner, loser])} {words.against(loser)}. "
                    f"With the roles swapped, {loser} {words.does(tallies[loser, winner])}."
                    + fair_share_is(tallies[winner, loser].fair_share)
                )
            headline = f"{title[winner]} beats {title[loser]}."
            yield Finding("beats", winner, "note", headline, detail)
        else:
            said = words.no_difference(title[best], title[other], lead)
            yield Finding("no-difference", other, "note", *said)
