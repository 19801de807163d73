"""Rounds in which everyone chooses at once, over the real protocol."""

import json
from pathlib import Path

import pytest
from table.serving import BOT, FRIEND, ME, Server, edited, shuffled

import deckwright
from deckwright.engine.advice import advise

FISTS = Path(__file__).with_name("fists.py")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fists") / "data", games=[str(FISTS)]) as running:
        yield running


def seated(server, game="fists", count=3):
    table, tokens = server.friends(game, count, deck=shuffled(1))
    players = [server.enter(table, token) for token in tokens]
    for player in players:
        player.sync()
    return table, players


def bid(player, chips, number=0):
    answer = player.move(f"bid {chips}", number=number)
    return answer.get("code", answer["type"])


def finish(server, table, players):
    for player in players:
        assert bid(player, 0, 3) == "accepted"
    return server.http.get(f"/api/tables/{table}/record").json()


def test_seats_choose_in_any_order_and_the_record_has_them_in_seat_order(host):
    table, (ada, bo, cy) = seated(host)
    assert all(player.state["view"]["legal_moves"] for player in (ada, bo, cy))
    # All three answer the same state, as if in one instant.
    assert [bid(cy, 3), bid(ada, 1), bid(cy, 4)] == ["accepted"] * 3
    view = cy.sync()["view"]
    assert (view["chosen"]["steps"], view["legal_moves"]) == (["bid 4"], [])
    assert "bid 2" in view["chosen"]["instead"]["legal_moves"]
    assert (bo.sync()["table"]["awaited"], bo.state["table"]["to_act"]) == ([1], 1)
    assert bo.state["view"]["together"] == {"choosing": [1], "chosen": [0, 2], "choice": None}
    [row] = host.post("/my-games", {"tokens": {table: cy.token}}).json()["games"]
    assert row["awaited"] == [1]
    assert bid(bo, 2) == "accepted"

    # A repeat is accepted, and a change is too late, whichever number of the round it names.
    for number in range(3):
        assert [bid(cy, 4, number), bid(cy, 3, number)] == ["accepted", "stale"]
    assert cy.sync()["table"]["awaited"] == [0, 1, 2]
    assert finish(host, table, [cy, bo, ada])["moves"][:3] == ["bid 1", "bid 2", "bid 4"]


def heard_by_others(server, bids):
    """All that seat 0 and a spectator get, up to the last choice of the game."""
    table, (ada, bo, cy) = seated(server)
    spectator = server.enter(table)
    for chips in bids:
        assert bid(bo, chips) == "accepted"
    assert bid(ada, 9) == "illegal"
    assert ada.ask(type="hint", number=0)["type"] == "hint"
    headers = {"Authorization": f"Bearer {ada.token}"}
    fetched = server.http.get(f"/api/tables/{table}", headers=headers).text
    [row] = server.post("/my-games", {"tokens": {table: ada.token}}).json()["games"]
    assert bid(cy, 0) == "accepted"
    ada.sync(), spectator.sync()
    heard = [*ada.heard, *spectator.heard, fetched, json.dumps(row | {"played": None})]
    return [line.replace(table, "ID") for line in heard]


def test_neither_a_choice_nor_a_change_of_mind_reaches_anybody_else(host):
    assert heard_by_others(host, [0]) == heard_by_others(host, [3, 1, 4])


def test_a_private_counter_reaches_nobody_else_until_the_end(tmp_path):
    def heard(chips):
        file = tmp_path / str(chips) / "fists.py"
        file.parent.mkdir()
        file.write_text(FISTS.read_text())
        edited(file, "(9, 9, 9)", f"(9, {chips}, 9)")
        with Server(file.with_name("data"), games=[str(file)]) as server:
            table, players = seated(server)
            spectator = server.enter(table)
            for number, seat in ((0, 0), (0, 1), (0, 2), (3, 0), (3, 1)):
                assert bid(players[seat], 1, number) == "accepted"
            players[0].sync(), spectator.sync()
            lines = [line.replace(table, "ID") for line in players[0].heard + spectator.heard]
            assert bid(players[2], 1, 3) == "accepted"
            assert [row["totals"][1] for row in spectator.sync()["view"]["sheet"]] == [
                chips - 1,
                chips - 2,
            ]
            return lines

    assert heard(9) == heard(30)


def test_hearts_is_passed_at_once_and_recorded_as_ever(host):
    table, players = seated(host, "hearts", 4)
    passes = [player.state["view"]["legal_moves"][:3] for player in players]
    for seat in (3, 1):
        assert players[seat].move(*passes[seat], number=0)["type"] == "accepted"
    # The start of one's own choice is the start of another, and no repeat of it.
    draft = players[3].move(*passes[3][:2], number=0)
    passes[3][2] = draft["view"]["legal_moves"][-1]
    for seat in (3, 0, 2):
        assert players[seat].move(*passes[seat], number=0)["type"] == "accepted"
    while (seat := players[0].sync()["table"]["to_act"]) is not None:
        if players[seat].sync()["view"]["legal_moves"]:
            players[seat].play()
    record = host.http.get(f"/api/tables/{table}/record").json()
    assert record["moves"][:12] == [step for steps in passes for step in steps]
    assert deckwright.load_record(record).result()


def test_a_hint_out_of_turn_is_the_one_that_a_review_would_give(host):
    _, players = seated(host, "hearts", 4)
    game = deckwright.new_game("hearts", deck=shuffled(1), compiled=False)
    for _ in range(9):
        game.play(game.legal_moves()[0])
    begun = game.legal_moves()[:2]
    game.play(" ".join(begun))
    hint, advice = players[3].ask(type="hint", number=0, steps=begun), advise(game)
    assert (hint["steps"], hint["reason"]) == (advice.steps, advice.reason)


def test_a_lesson_scripts_every_seat_of_a_round(data, tmp_path):
    file = tmp_path / "fists.py"
    script = (
        '[kit.Cue("bid 1", "Low."), "bid 2", "bid 3", kit.Cue("bid 4", "High."), "bid 0", "bid 1"]'
    )
    lesson = f'kit.Lesson(deck="{" ".join(shuffled(1))}", script={script}, closing="Done.")'
    file.write_text(f"{FISTS.read_text()}\n\nLOOK = kit.Look(lesson={lesson})\n")
    with Server(data, games=[str(file)]) as server:
        made = server.post("/games/fists/lesson", {}).json()
        learner = server.enter(made["id"], made["token"])
        while cues := learner.until_asked()["you"]["lesson"]["cues"]:
            learner.play(lambda _: cues[0]["move"])
        record = server.http.get(f"/api/tables/{made['id']}/record").json()
        assert record["moves"] == [f"bid {chips}" for chips in (1, 2, 3, 4, 0, 1)]


def test_a_program_that_waits_for_its_turn_and_for_the_number_to_rise_still_plays(host):
    _, players = seated(host, "hearts", 4)
    for seat, player in enumerate(players):
        assert player.until_asked()["number"] == 3 * seat
        player.play()
    assert players[0].sync()["table"]["round"] is None


def test_choices_survive_a_kill_and_a_resent_move_is_made_once(data):
    with Server(data, games=[str(FISTS)]) as server:
        table, players = seated(server)
        tokens = [player.token for player in players]
        assert [bid(players[2], 1), bid(players[2], 2), bid(players[0], 3)] == ["accepted"] * 3
        server.kill(), server.start()
        ada, bo, cy = (server.enter(table, token) for token in tokens)
        assert cy.state["view"]["chosen"]["steps"] == ["bid 2"]
        assert [bid(ada, 3), bid(bo, 4)] == ["accepted"] * 2
        server.kill(), server.start()
        players = [server.enter(table, token) for token in tokens]
        assert [bid(players[1], 4), bid(players[1], 1)] == ["accepted", "stale"]
        assert "chosen" not in players[1].sync()["view"]
        assert finish(server, table, players)["moves"][:3] == ["bid 3", "bid 4", "bid 2"]


def test_a_choice_that_edited_rules_forbid_is_asked_for_again(data, tmp_path):
    file = tmp_path / "fists.py"
    file.write_text(FISTS.read_text())
    with Server(data, games=[str(file)]) as server:
        table, (ada, bo, _) = seated(server)
        assert [bid(ada, 4), bid(bo, 1)] == ["accepted"] * 2
        server.kill(), edited(file, "min(4,", "min(3,"), server.start()
        assert server.enter(table).state["table"]["awaited"] == [0, 2]


def test_a_fault_in_carrying_out_a_round_loses_no_choice_and_tells_none(data, tmp_path):
    file = tmp_path / "fists.py"
    file.write_text(FISTS.read_text())
    edited(file, "self.bids[self.turn] = chips", "self.bids[self.turn] = 12 // chips")
    with Server(data, games=[str(file)]) as server:
        _, (ada, bo, cy) = seated(server)
        assert [bid(ada, 4), bid(cy, 1), bid(bo, 0)] == ["accepted", "accepted", "fault"]
        assert (bo.sync()["table"]["awaited"], bo.state["number"]) == ([1], 1)
        assert bid(bo, 2) == "accepted"
        assert ada.sync()["view"]["counters"]["chips"] == [5, None, None]


def test_the_clock_runs_for_all_who_are_choosing_and_only_they_are_late(host):
    table, players = seated(host)
    assert bid(players[1], 4) == "accepted"
    players[0].send(type="clock", seconds=1)
    running = players[0].sync()["table"]["clock"]["running"]
    assert [each["seat"] for each in running] == [0, 2]
    state = players[0].until(lambda state: state["number"] >= 3)
    assert [seat["late_plays"] for seat in state["table"]["seats"]] == [1, 0, 1]
    record = finish(host, table, players)
    assert [seat.get("stand_in", {}).get("plays") for seat in record["seats"]] == [[1], None, [3]]


def test_one_who_takes_their_seat_back_may_change_the_stand_ins_choice(host):
    table, (ada, bo, cy) = seated(host)
    ada.send(type="stand-in", seat=2, on=True)
    assert cy.until(lambda state: "chosen" in state["view"])["view"]["chosen"]["stand_in"]
    assert bid(cy, 1) == "forbidden"
    cy.send(type="stand-in", seat=2, on=False)
    assert [bid(cy, 1), bid(ada, 0), bid(bo, 0)] == ["accepted"] * 3
    record = finish(host, table, [ada, bo, cy])
    assert (record["moves"][2], "stand_in" in record["seats"][2]) == ("bid 1", False)


def test_a_choice_follows_a_moved_seat_and_goes_with_a_freed_one(host):
    table, (ada, bo, cy) = seated(host)
    assert [bid(bo, 2), bid(cy, 3)] == ["accepted"] * 2
    code = host.post(f"/tables/{table}/seat-link", {"seat": 1}, bo.token).json()["code"]
    token = host.post(f"/tables/{table}/take-seat", {"code": code}).json()["token"]
    assert host.enter(table, token).state["view"]["chosen"]["steps"] == ["bid 2"]
    assert "chosen" not in bo.sync()["view"]
    ada.send(type="free-seat", seat=2)
    assert ada.sync()["table"]["awaited"] == [0, 2]
    assert "chosen" not in host.enter(table, host.join(table, "Di")).state["view"]


def test_a_shared_device_shows_a_choice_only_to_the_seat_in_view(host):
    table, token = host.create("fists", [ME, {"kind": "here", "name": "Bo"}, FRIEND])
    host.join(table, "Cy")
    device = host.enter(table, token)
    device.send(type="look", seat=1)
    assert bid(device, 2) == "accepted"
    for seat, has_chosen in ((None, False), (0, False), (1, True)):
        device.send(type="look", seat=seat)
        assert ("chosen" in device.sync()["view"]) == has_chosen


def test_bots_choose_first_and_a_game_goes_on_from_the_middle_of_a_round(host):
    table, token = host.create("fists", [ME, BOT, BOT])
    player = host.enter(table, token)
    player.until(lambda state: state["table"]["awaited"] == [0])
    player.finish()
    moves = host.http.get(f"/api/tables/{table}/record").json()["moves"]
    for number in (1, 2):
        made = host.post(f"/tables/{table}/play-on", {"number": number, "seats": [2]}, token).json()
        other = host.enter(made["id"], made["token"])
        assert other.state["view"]["together"]["choice"] is None
        other.finish()
        again = host.http.get(f"/api/tables/{made['id']}/record").json()["moves"]
        assert (again[:number], len(again)) == (moves[:number], 6)
