"""No secret crosses the wire: the real HTTP and WebSocket traffic is compared and searched."""

import json
import re

import pytest
from table.serving import shuffled

import deckwright
from deckwright.games import BUILT_IN
from deckwright.kit.names import card_texts

SYMBOLS = str.maketrans("♣♦♥♠", "CDHS")


def traffic(server, slug, deck, choose, after_each=lambda mirror, heard: None):
    """All that seat 0 and a spectator get before the end, while people play every seat."""
    mirror = deckwright.new_game(slug, deck=deck, compiled=False)
    table, tokens = server.friends(slug, len(mirror.seats), deck=deck)
    spectator, players = server.enter(table), []
    for token in tokens:
        players.append(server.enter(table, token))
    fetched, hinted = [], False

    def pry():
        for path in ("", "/record", "/replay", "/review"):
            headers = {"Authorization": f"Bearer {tokens[0]}"}
            fetched.append(server.http.get(f"/api/tables/{table}{path}", headers=headers).text)
        [row] = server.post("/my-games", {"tokens": {table: tokens[0]}}).json()["games"]
        fetched.append(json.dumps(row | {"played": None}))

    def heard():
        lines = [*players[0].heard, *spectator.heard, *fetched]
        return [line.replace(table, "ID") for line in lines if '"phase":"finished"' not in line]

    while mirror.to_move is not None:
        seat, number = mirror.to_move, len(mirror.moves)
        steps, forced = [], True
        while not steps or mirror._position.unfinished:
            forced = forced and mirror._position.is_publicly_forced()
            steps.append(choose(seat, mirror.legal_moves()))
            mirror.play(steps[-1])
        if not forced:
            mover = players[seat]
            mover.until(lambda state, number=number: state["number"] == number)
            if seat == 0 and not hinted:
                hinted = mover.ask(type="hint", number=number)
                pry()
            if seat == 0:
                mover.move("pay JOKER")
            if len(steps) > 1 and mover.move(steps[0])["type"] == "accepted":
                steps = []
            if steps:
                assert mover.move(*steps, number=number)["type"] == "accepted"
        for watcher in (players[0], spectator):
            watcher.until(lambda state: state["number"] >= len(mirror.moves))
        if mirror.to_move is not None:
            after_each(mirror, heard())
    if finale := spectator.state["view"]["finale"]:
        for turned in range(finale["cards"] - 1):
            players[0].send(type="turn-card", turned=turned)
            for watcher in (players[0], spectator):
                watcher.receive()
        pry()
    return heard(), mirror


def test_changing_hidden_cards_changes_no_byte_of_twenty_below(server):
    def choose(seat, moves):
        return moves[-1] if seat == 3 else moves[0]

    deck, other = shuffled(4), shuffled(4)
    # The last seat only ever passes, so its hand can change places with cards of the core.
    other[3:20:4], other[20:25] = deck[20:25], deck[3:20:4]
    first, second = (traffic(server, "twenty-below", cards, choose)[0] for cards in (deck, other))
    assert len(first) > 60
    assert first == second


def test_the_last_landing_card_stays_unknown_until_it_is_turned(server):
    deck = shuffled(5)
    first, mirror = traffic(server, "seven-minutes", deck, lambda _, moves: moves[-1])
    last = deck.index(
        next(z for z in mirror.view(0)["zones"] if z["id"] == "landing")["places"][-1]
    )
    other = deck[:last] + deck[last:][::-1]
    second, _ = traffic(server, "seven-minutes", other, lambda _, moves: moves[-1])
    assert any("Minute 6" in line for line in first)
    assert first == second


def named_cards(message):
    """The cards that a message places somewhere. A list of what may be there places none."""
    if isinstance(message, dict):
        guesses = ("ruled_out", "holds_one_of", *(["cards"] if "any" in message else []))
        return named_cards([value for key, value in message.items() if key not in guesses])
    if isinstance(message, list):
        return set().union(*map(named_cards, message))
    return set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", str(message).translate(SYMBOLS)))


@pytest.mark.parametrize("slug", [slug for slug in BUILT_IN if slug != "go-fish"])
def test_no_message_names_a_card_that_seat_0_has_not_seen(server, slug):
    seen, checked = set(), set()

    def note(game):
        for zone in game._position.state.kit.zones:
            seen.update(card_texts(zone.held if zone.viewers & 1 else zone.shown))
        seen.update(event.get("card") for event in game.view(0)["events"])

    def check(mirror, heard):
        note(mirror)
        for line in set(heard) - checked:
            assert not re.search('seed|token|holder|"trace"', line)
            message = json.loads(line)
            # A forced step may already have followed the one that the mirror has reached.
            if message.get("number", 0) <= len(mirror.moves):
                assert named_cards(message) <= seen
                checked.add(line)

    note(deckwright.new_game(slug, deck=shuffled(6), compiled=False))
    traffic(server, slug, shuffled(6), lambda _, moves: moves[0], check)
    assert len(checked) > 20


def test_deals_and_tokens_differ_and_no_token_is_stored(server):
    made = [server.friends() for _ in range(3)]
    hands = {str(server.enter(table, tokens[0]).state["view"]["zones"]) for table, tokens in made}
    tokens = {token for _, each in made for token in each}
    assert (len(hands), len(tokens), min(map(len, tokens))) == (3, 12, 43)
    stored = b"".join(path.read_bytes() for path in server.data.glob("tables.sqlite3*"))
    assert made[0][0].encode() in stored
    assert not any(token.encode() in stored for token in tokens)
