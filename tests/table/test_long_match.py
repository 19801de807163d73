"""A long match costs no more for each move, and one that reaches the limit on moves stops."""

from playwright.sync_api import expect
from table.browsing import PHONE, seat
from table.serving import ROUNDS, Server, eventually

import deckwright
from deckwright.kit.driver import MOST_STEPS
from deckwright.table.analysis import bot_jobs


def played(deals, moves):
    game = deckwright.new_game(ROUNDS, {"length": deals}, seed=1, compiled=False)
    for _ in range(moves):
        game.play(game.legal_moves()[0])
    return game


def play_on(server, table, number, seats):
    made = server.post(f"/tables/{table}/play-on", {"number": number, "seats": seats}).json()
    return made["id"], server.enter(made["id"], made["token"])


def test_states_and_frames_do_not_grow_and_still_add_up_to_the_whole_sheet(brief):
    def sizes(deals):
        table = brief.post("/records", played(deals, 2 * deals).record()).json()["id"]
        replay = brief.http.get(f"/api/tables/{table}/replay")
        rows = [row["number"] for frame in replay.json()["frames"] for row in frame["sheet"]]
        assert rows == list(range(1, deals + 1))
        plain = brief.http.get(f"/api/tables/{table}/replay", headers={"Accept-Encoding": ""})
        assert plain.content == replay.content

        _, device = play_on(brief, table, 2 * deals - 4, [0, 1])
        assert len(device.state["view"]["sheet"]) == deals - 2
        since, device.heard = device.state["view"]["event_count"], []
        for mover in (0, 1):
            device.send(type="look", seat=mover, since=since)
            device.sync()
            device.play()
        assert device.state["view"]["sheet"][-1]["number"] == deals - 1
        return len(replay.content), len("".join(device.heard))

    short, long = sizes(10), sizes(100)
    assert long[0] < 11 * short[0]
    assert long[1] < 1.1 * short[1]


def test_a_worker_makes_only_the_new_moves_of_a_game_that_it_has_seen(monkeypatch):
    opening, later = played(9, 0), played(9, 12)
    position = later._position

    def opened(moves):
        source, record = position.rulebook.source, opening.record()
        return bot_jobs.Snapshot(source, False, record, "table", position.moves[:moves]).open()

    assert opened(12).record() == later.record()
    assert opened(4).record() == played(9, 4).record()
    monkeypatch.setattr(bot_jobs, "replay", None)
    assert opened(12).record() == later.record()


def test_choosing_a_play_reads_no_event_of_the_earlier_deals_again(monkeypatch):
    game, bot = played(50, 80), deckwright.new_bot("greedy", 1)
    for _ in range(2):
        game.play(*bot.choose_play(game))
    journal = game._position.state.kit.journal
    places, read = [], type(journal).read
    monkeypatch.setattr(
        type(journal), "read", lambda *given: places.append(given[2]) or read(*given)
    )
    bot.choose_play(game)
    assert min(places) > 0.9 * journal.length()


def test_a_newly_made_expert_reads_no_event_of_the_earlier_deals_again(monkeypatch):
    """The table makes its bots afresh for each play."""
    game = deckwright.new_game("hearts", {"length": "to-100"}, seed=1, compiled=False)
    while len(game.moves) < 200 or len(game.legal_moves()) == 1:
        game.play(game.legal_moves()[0])
    deckwright.new_bot("expert:4", 1).choose_play(game)
    journal = game._position.state.kit.journal
    places, read = [], type(journal).read

    def noting(reader, viewer, place):
        if reader is journal:
            places.append(place)
        return read(reader, viewer, place)

    monkeypatch.setattr(type(journal), "read", noting)
    deckwright.new_bot("expert:4", 1).choose_play(game)
    assert 0.6 * journal.length() < min(places) < 0.9 * journal.length()


def test_choosing_a_play_leaves_the_steps_that_were_begun_as_they_are():
    game, bot = (
        deckwright.new_game("hearts", seed=1, compiled=False),
        deckwright.new_bot("greedy", 1),
    )
    game.play(game.legal_moves()[0])
    before = game.view(0), game.record()
    steps = bot.choose_play(game)
    assert (len(steps), (game.view(0), game.record())) == (2, before)
    for step in steps:
        assert bot.choose(game) == step
        game.play(step)


ENDLESS = """
from deckwright import kit

ABOUT = kit.About("Endless")
STEPS = kit.Number("steps", "How many steps make a play?", default=1, low=1, high=3)


class Endless(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.steps, self.made = STEPS.of(rules), 0

    def set_up(self):
        pass

    @kit.move("say", kit.NUMBER)
    def say(self, number):
        self.made += 1
        if self.made % self.steps:
            self.continue_play()
        else:
            self.turn = self.left_of(self.turn)

    @say.choices
    def numbers(self, numbers):
        numbers.between(0, 1)

    def score(self, seat):
        return 0
"""


def test_a_table_at_the_limit_ends_with_a_clear_word_and_a_record_that_opens(visit, data, tmp_path):
    file = tmp_path / "endless.py"
    file.write_text(ENDLESS)

    def near_the_limit(steps):
        seats = [deckwright.Seat(name, "random", 1) for name in ("Ada", "Bo")]
        game = deckwright.new_game(file, {"steps": steps}, seed=1, seats=seats, compiled=False)
        for _ in range(MOST_STEPS - 1):
            game.play("say 0")
        return server.post("/records", game.record() | {"stopped": True}).json()["id"]

    def stopped_at(table, player):
        state = player.until(lambda state: state["table"]["phase"] == "finished")
        assert "10,000 moves" in state["table"]["stopped"]
        assert (state["view"]["result"], state["table"]["trouble"]) == (None, None)
        path = data / "records" / f"{table}.json"
        eventually(path.exists)
        return len(deckwright.load_record(path, compiled=False).moves)

    with Server(data, games=[str(file)]) as server:
        table, player = play_on(server, near_the_limit(1), MOST_STEPS - 1, [1])
        player.play()
        assert stopped_at(table, player) == MOST_STEPS
        page = seat(visit, server, table, player.token, PHONE)
        expect(page.locator(".stage")).to_contain_text("so it stops here with no winner")
        page.goto("about:blank")

        # A play of three steps would cross the limit, whether a person or a bot makes it.
        opened = near_the_limit(3)
        table, player = play_on(server, opened, MOST_STEPS - 1, [0, 1])
        player.send(type="look", seat=1, since=player.state["view"]["event_count"])
        assert "10,000 moves" in player.move(*["say 0"] * 3)["reason"]
        assert stopped_at(table, player) == MOST_STEPS - 1
        table, player = play_on(server, opened, MOST_STEPS - 1, [0])
        assert stopped_at(table, player) == MOST_STEPS - 1
