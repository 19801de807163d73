"""Why a play is good, from what its player can see."""

from collections.abc import Sequence

from deckwright.kit import HEARTS, NO_CARDS, Card, Cards, Sight, card_name, card_named, count, each

from ..rules import WARM, WORTH, Stage, TwentyBelow
from .cautions import open_captures, points, prize, unseen_cards


def reason(sight: Sight, moves: Sequence[str]) -> str:
    verb = moves[0].partition(" ")[0]
    if verb == "pass":
        return passing(sight.game)
    card, *payment = [card_named(move.partition(" ")[2]) for move in moves]
    if verb == "take":
        return capturing(sight.game, card, sum(payment))
    return thawing(sight.game, card) if verb == "thaw" else buying_core(sight, card)


def warm_hand(game: TwentyBelow) -> Cards:
    return game.hands[game.turn].cards & WARM


def thawing(game: TwentyBelow, card: Card) -> str:
    thawed = 1 if card & HEARTS else 2
    if thawed < game.board.face_down:
        more = "one more card" if thawed == 1 else "two more cards"
        return f"This thaws {more}, and you get first pick of any warmth there."
    if warm_hand(game) & ~card:
        return "This thaws the last ice, so you get first call on the core."
    return "This thaws the last ice, so you get first pick of any warmth in it."


def capturing(game: TwentyBelow, target: Card, payment: Cards) -> str:
    worth, from_hand = WORTH.of(target), payment & game.hands[game.turn].cards
    lost = WORTH.of(from_hand & WARM) if game.hand_scores else 0
    if not from_hand:
        return f"This gains {points(worth)}, and the board pays for all of it."
    if not lost:
        return f"This gains {points(worth)}, for cards that would score you nothing."
    if lost < worth:
        return (
            f"This gains {points(worth - lost)}: {worth} for your pile, less {lost} from your hand."
        )
    swap = f"This moves {points(worth)} from your hand to your pile"
    if game.keeps_warm_payment:
        return f"{swap}, and leaves warm payment on the board, where it can be taken again."
    return f"{swap}, and keeps {card_name(target)} from the others."


def buying_core(sight: Sight, card: Card) -> str:
    game: TwentyBelow = sight.game
    unseen = unseen_cards(game)
    if not unseen & WARM:
        return "You have seen every warm card, so this wins nothing, but it ends the game."
    if not game.wins_whole_core:
        return f"This buys {prize(sight)} before anybody else can, and ends the game."
    expected = round(WORTH.of(unseen & WARM) * game.core_size / count(unseen))
    return (
        f"Going by the cards that you have not seen, the core holds about {points(expected)}, "
        f"and {card_name(card)} buys it."
    )


def passing(game: TwentyBelow) -> str:
    warm = warm_hand(game)
    if game.stage is Stage.COLLECTING:
        return leaving_the_board(game)
    if not warm:
        return "You hold no warm card to give up."
    if game.stage is Stage.CORE and not unseen_cards(game) & WARM:
        return "You have seen every warm card, so the core has none."
    if game.stage is Stage.THAWING and count(warm) == 1:
        return f"This keeps {card_name(warm)}, your only way to buy the core."
    if game.hand_scores:
        return "A warm card that you keep still scores, and one that you give up does not."
    return "This keeps your warm cards to pay with."


def leaving_the_board(game: TwentyBelow) -> str:
    targets, free = open_captures(game), NO_CARDS
    if not targets:
        return "There is no warm card that you can pay for."
    for card in each(NO_CARDS if game.pays_hand_first else targets):
        if WORTH.can_make(WORTH.of(card), game.board.face_up & game.spendable() & ~card):
            free |= card
    if free:
        return ""
    return "Any capture would cost cards from your hand, which is never refilled."
