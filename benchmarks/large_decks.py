"""Crazy Eights with one pack, with two, and with 250 cards, on one core.

Only the list of cards differs. The sizes take turns, in CPU time, as in `speed`.
"""

import random
import tempfile
from pathlib import Path

import deckwright
from deckwright.engine.loading.loader import load
from deckwright.engine.players.bot_names import BotName, make_bot
from deckwright.gamefiles.sources import find_game
from deckwright.kit.rng import Rng

from .speed import SIMULATIONS, our_random_play, rates

SIZES = (104, 250)
DECK = """
RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
PACK = [(rank, suit) for suit in ("clubs", "diamonds", "hearts", "spades") for rank in RANKS]
DECK = kit.Deck(
    [
        dict(name=f"{{rank}} of {{suit}}", rank=rank, suit=suit, count=len(range(at, {size}, 52)))
        for at, (rank, suit) in enumerate(PACK)
    ]
)
EIGHTS = """


def with_cards(size, folder):
    text = find_game("crazy-eights").rules.text.replace("\nEIGHTS = ", DECK.format(size=size))
    path = Path(folder) / f"eights_{size}" / "rules.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text.replace("PLAYERS.of(rules))", "PLAYERS.of(rules), cards=DECK.cards)"))
    assert load(path.parent, compiled=False).card_list.size == size
    return path.parent


def search(game, kind):
    rulebook, rng, positions = load(game, compiled=kind), random.Random(0), []
    while len(positions) < 20:
        played = deckwright.new_game(game, seed=rng.getrandbits(30), compiled=True)
        for _ in range(rng.randrange(12)):
            if played.to_move is not None:
                played.play(rng.choice(played.legal_moves()))
        if played.to_move is not None and len(played.legal_moves()) > 1:
            positions.append(played._position)
    bot = make_bot(BotName("search", SIMULATIONS), rulebook, rulebook.settle())

    def work():
        simulated = 0
        for position in positions:
            imagination = position.imagination(position.state.turn)
            bot.choose(imagination, position.offers(), rulebook.own(Rng)(1))
            simulated += bot.simulated
        return {"simulations": simulated}

    return work


def main(kind="whole", sizes=SIZES):
    with tempfile.TemporaryDirectory() as folder:
        games = {52: "crazy-eights"} | {size: with_cards(size, folder) for size in sizes}
        contenders = {}
        for size, game in games.items():
            contenders[size, "random"] = our_random_play(game, 20_000, kind)
            contenders[size, "search"] = search(game, kind)
        measured = rates(contenders)
    for ((size, bot), unit), rate in measured.items():
        share = rate / measured[(52, bot), unit]
        print(f"{size:3} cards, {bot}{rate:12,.0f} {unit}/s: {share:.2f} of the speed with 52")
