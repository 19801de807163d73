"""What a game is played for. Every general bot, hint and review counts with this one payoff."""

from ..kit.driver import share_of_win, winners
from ..kit.game import Game


def signed(game: Game, score: float) -> float:
    """A score turned so that more is better."""
    return -score if game.kit.lowest_wins else score


def payoff(game: Game, seat: int) -> float:
    """For a game that is over: the side's score, or its share of the win."""
    if game.kit.plays_for_score:
        return signed(game, game.score(seat))
    return share_of_win(game, winners(game), seat)


def has_result(game: Game) -> bool:
    """False for a game that goes on, and for a match that was only played to the end of a deal."""
    deals = game.kit.deals
    return game.kit.over and (deals is None or not deals.adjourned)


def stop_at_end_of_deal(scratch: Game) -> Game:
    deals = scratch.kit.deals
    if deals is not None:
        deals.one_deal = True
    return scratch
