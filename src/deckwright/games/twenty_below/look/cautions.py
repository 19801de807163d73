"""How near the core is, and the moves that a player may not mean."""

from deckwright.kit import NO_CARDS, Card, Cards, Sight, card_name, card_named, each, suits_of

from ..rules import WARM, WORTH, Stage, TwentyBelow


def points(number: int) -> str:
    return "1 point" if number == 1 else f"{number} points"


def prize(sight: Sight) -> str:
    return {
        "whole": "the whole core",
        "suit": "the core's cards of that suit",
        "best-card": "the core's best card",
    }[str(sight.rules["core-prize"])]


def nearness(sight: Sight) -> str:
    game: TwentyBelow = sight.game
    frozen = game.board.face_down
    if not frozen:
        return (
            f"The core is open: a warm card from the hand buys {prize(sight)}, and ends the game."
        )
    near = "1 thaw to the core" if frozen == 1 else f"{frozen} thaws to the core"
    if sight.seat is not None and not game.hands[sight.seat].cards & WARM and not game.paid:
        return f"{near}. It costs a warm card from your hand, and you hold none."
    return f"{near}. Thaw the last, and one warm card from your hand buys {prize(sight)}."


def caution(sight: Sight, move: str) -> str:
    game: TwentyBelow = sight.game
    verb, _, named = move.partition(" ")
    if verb == "pass-turn" or (verb == "pass" and game.stage is Stage.COLLECTING):
        best = WORTH.highest(open_captures(game))
        leave = "End your turn" if game.board.face_down else "Go on to the core"
        return f"You can still take {card_name(best)}. {leave}?" if best else ""
    card = card_named(named) if named else NO_CARDS
    if not card & game.hands[game.turn].cards & WARM:
        return ""
    if verb == "thaw":
        return thawing_with(game, card)
    return paying_with(game, card) if verb == "pay" else buying_core_with(game, card)


def open_captures(game: TwentyBelow) -> Cards:
    found, hand = NO_CARDS, game.hands[game.turn].cards
    for card in each(game.board.face_up & WARM):
        payers = WORTH.parts_of(WORTH.of(card), game.spendable() & ~card)
        if payers & hand if game.pays_hand_first else payers:
            found |= card
    return found


def thawing_with(game: TwentyBelow, card: Card) -> str:
    loss = f"its {points(WORTH.of(card))}" if game.hand_scores else "it"
    if game.hands[game.turn].cards & WARM == card:
        loss += ", and your last way to buy the core"
    return f"Give up {card_name(card)}, only to thaw more ice? You lose {loss}."


def paying_with(game: TwentyBelow, card: Card) -> str:
    if game.hand_scores and WORTH.of(card) == WORTH.of(game.target):
        return (
            f"This gains nothing: {card_name(card)} in your hand scores as much as "
            f"{card_name(game.target)}. Pay with it?"
        )
    return ""


def unseen_cards(game: TwentyBelow) -> Cards:
    seen = game.hands[game.turn].cards | game.board.face_up | game.discards.cards
    for pile in game.piles:
        seen |= pile.cards
    return game.kit.cards & ~seen


def buying_core_with(game: TwentyBelow, card: Card) -> str:
    if not WARM & unseen_cards(game):
        return f"You have seen every warm card, so the core has none. Give up {card_name(card)}?"
    alike = suits_of(card) if game.wins_core_suit else WARM
    cheapest = WORTH.lowest(game.hands[game.turn].cards & alike)
    if game.hand_scores and WORTH.of(cheapest) < WORTH.of(card):
        return f"You could buy the same with {card_name(cheapest)}. Give up {card_name(card)}?"
    return ""
