"""Seven Minutes: does the plan that the table advises win more often than the other?

A whole crew of the table's bots plays the same deals under each plan.
"""

from deckwright.engine.api import Bot, deal, position_of
from deckwright.engine.loading.loader import load
from deckwright.engine.players.bot_names import BotName
from deckwright.engine.players.plans import advised_plan, following

from .strength import SEED, interval

CREWS = {BotName("greedy"): 1_000, BotName("search", 100): 100}
# The plans are closest for two players, so those get more deals.
DEALS_FOR_TWO = {"greedy": 5_000, "search": 2_000}


def wins(rulebook, rules, name, plan, number):
    game = deal(rulebook, rules, SEED + number)
    while game.to_move is not None:
        game.play(Bot(following(name, position_of(game), plan), number).choose(game))
    return bool(game.result().winners)


def main():
    rulebook = load("seven-minutes", compiled="whole")
    tables = {"Published": {}} | {preset.title: preset.rules for preset in rulebook.presets}
    print("| Bots | Rules | Players | Deals | Advised | Wins | The other plan | Lead, in points |")
    for name, usual in CREWS.items():
        for title, house in tables.items():
            for players in range(2, 7):
                rules = rulebook.settle({**house, "players": players})
                deals = DEALS_FOR_TWO[name.kind] if players == 2 else usual
                advised = advised_plan(rulebook, rules)
                ours, other = (
                    [100 * wins(rulebook, rules, name, plan, number) for number in range(deals)]
                    for plan in sorted(("clean", "life"), key=lambda plan: plan != advised)
                )
                lead = interval([a - b for a, b in zip(ours, other, strict=True)], "{:+.1f}")
                print(
                    f"| `{name}` | {title} | {players} | {deals:,} | {advised} "
                    f"| {sum(ours) / deals:.1f}% | {sum(other) / deals:.1f}% | {lead} |",
                    flush=True,
                )
