"""One game of Hearts kept in step in Deckwright and in OpenSpiel."""

import random

import pyspiel

import deckwright

RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
# OpenSpiel's action number for a card is its place in this list.
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
PASSING = ["none", "left", "across", "right"]
HEARTS = pyspiel.load_game("hearts")


class TwinHearts:
    def __init__(self, seed, passing="left", game="hearts"):
        deck = random.Random(seed).sample(CARDS, 52)
        self.ours = deckwright.new_game(game, {"passing": passing}, deck=deck)
        self.theirs = HEARTS.new_initial_state()
        self.theirs.apply_action(PASSING.index(passing))
        for card in deck:
            self.theirs.apply_action(CARDS.index(card))

    def play(self, move):
        self.ours.play(move)
        self.theirs.apply_action(CARDS.index(move.split()[1]))

    def play_action(self, action):
        self.play(f"{self.ours.legal_moves()[0].split()[0]} {CARDS[action]}")


def their_search_bot(simulations, seed):
    """OpenSpiel's C++ ISMCTS, with one random rollout for each simulation."""
    rollout = pyspiel.RandomRolloutEvaluator(1, seed)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, rollout, EXPLORATION, simulations, -1, policy, False, False)


# Its rewards run from 0 to 26.
EXPLORATION = 10.0
