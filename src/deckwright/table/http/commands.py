"""What each message from a connected client does."""

from ...engine.present.choices import decline_of
from ...kit.errors import GameTooLong, IllegalMove
from .. import requests
from ..limits import Refusal
from ..live.analyst import Analyst
from ..live.client import Client
from ..live.room import Room
from ..live.table import TOO_LONG, TURNER

MOST_PASSES = 10


def obey(message: requests.Message, client: Client, room: Room, analyst: Analyst) -> None:
    match message:
        case requests.Move() | requests.PassTurn():
            _play(message, client, room)
        case requests.Hint():
            analyst.send_hint(room, client, _require_turn(message.number, client, room), message)
        case requests.LookFrom():
            _look(message, client, room)
        case requests.TurnCard():
            _turn_card(message.turned, client, room)
        case requests.StandIn():
            _stand_in(message, client, room)
        case requests.Ready():
            if room.clock.reach(room.table.seats_of(client.holder), message.deal):
                room.refresh()
        case requests.SetSpeed():
            client.speed = message.speed
        case requests.Ping():
            client.send({"type": "pong"})


def _play(message: requests.Move | requests.PassTurn, client: Client, room: Room) -> None:
    try:
        if isinstance(message, requests.Move):
            _move(message, client, room)
        else:
            _pass_turn(message, client, room)
    except GameTooLong:
        room.table.stop()
        room.changed()
        raise Refusal("conflict", TOO_LONG) from None


def _move(move: requests.Move, client: Client, room: Room) -> None:
    if any(play[: len(move.steps)] == move.steps for play in _stored(move.number, client, room)):
        _accept_again(move.number, client, room)
    else:
        _make(move.number, move.steps, client, room)


def _make(number: int, steps: list[str], client: Client, room: Room) -> None:
    seat, table = _require_turn(number, client, room), room.table
    for hooks in room.hooks:
        hooks.check_play(table, seat, steps)
    is_change_of_mind = seat not in table.awaited
    with table.trying(seat, steps) as play:
        if not play:
            # The server keeps nothing of an unfinished play, so nobody else can learn of it.
            client.send({"type": "draft", "number": number, "view": room.view_for(client)})
            return
        table.keep(seat, play)
    client.send({"type": "accepted", "number": number})
    if is_change_of_mind:
        room.update_seat(seat)
    else:
        room.changed()


def _pass_turn(message: requests.PassTurn, client: Client, room: Room) -> None:
    table = room.table
    # A decline is a verb alone.
    if any(" " not in play[0] for play in _stored(message.number, client, room)):
        _accept_again(message.number, client, room)
        return
    seat = _require_turn(message.number, client, room)
    decline = decline_of(table.position_for(seat))
    if decline is None:
        raise IllegalMove("no move plainly lets this step go by; send the move itself")
    verb = decline[0]
    if table.round:
        _make(message.number, [verb], client, room)
        return
    for hooks in room.hooks:
        hooks.check_play(table, seat, [verb])
    table.play(seat, [verb])
    try:
        for _ in range(MOST_PASSES):
            if table.phase != "playing" or table.to_act != seat or table.dealt_again:
                break
            if table.round or verb not in table.position.legal_moves():
                break
            table.play(seat, [verb])
        client.send({"type": "accepted", "number": message.number})
    finally:
        room.changed()


def _stored(number: int, client: Client, room: Room) -> list[list[str]]:
    return room.table.stored_steps(number, room.table.seats_of(client.holder), client.seat)


def _accept_again(number: int, client: Client, room: Room) -> None:
    client.send({"type": "accepted", "number": number})
    room.update(client)


def _require_turn(number: int, client: Client, room: Room) -> int:
    table = room.table
    # Others' choices in the same round do not make a move stale.
    if not table.number <= number <= table.told_number:
        room.update(client)
        raise Refusal("stale", "the game has moved on")
    if table.phase != "playing":
        raise IllegalMove("the game is over" if table.details.started else "a seat is still empty")
    if client.seat is None or client.seat not in table.movers:
        raise Refusal("forbidden", "it is not your turn")
    if table.occupants[client.seat].standing_in:
        raise Refusal("forbidden", "a bot is playing your seat; take it back first")
    room.clock.reach([client.seat], table.deal)
    return client.seat


def _look(look: requests.LookFrom, client: Client, room: Room) -> None:
    if look.seat is not None and look.seat not in room.table.seats_of(client.holder):
        raise Refusal("forbidden", "that is not your seat")
    client.seat, client.since = look.seat, look.since
    room.update(client)


def _turn_card(turned: int, client: Client, room: Room) -> None:
    table = room.table
    if table.phase != "finale" or turned != table.details.turned:
        room.update(client)
        raise Refusal("stale", "that card is not the next to turn")
    seats, turner = table.seats_of(client.holder), table.occupants[TURNER]
    # The game is decided, so one who has left must not keep the others from its ending.
    away = not turner.played_by and _is_away(turner.holder, room)
    if TURNER not in seats and not (seats and away):
        raise Refusal("forbidden", "the first seat turns the cards")
    table.amend(turned=turned + 1)
    room.changed()


def _stand_in(message: requests.StandIn, client: Client, room: Room) -> None:
    table = room.table
    seats = table.seats_of(client.holder)
    entitled = client.holder == table.details.host or message.seat in seats
    if not entitled and not (seats and message.on and _is_held_up_by(message.seat, room)):
        raise Refusal("forbidden", "only the host can give away another player's seat")
    if message.seat >= len(table.occupants) or table.occupants[message.seat].bot:
        raise Refusal("conflict", "that is not a person's seat")
    if table.phase == "finished":
        raise Refusal("conflict", "the game is over")
    table.amend_occupant(message.seat, standing_in=message.on)
    room.changed()


def _is_held_up_by(seat: int, room: Room) -> bool:
    """Whether the game waits for somebody who is away, with no host there to help it on."""
    table = room.table
    return (
        seat in table.awaited
        and _is_away(table.occupants[seat].holder, room)
        and _is_away(table.details.host, room)
    )


def _is_away(holder: str | None, room: Room) -> bool:
    return holder is None or all(client.holder != holder for client in room.clients)
