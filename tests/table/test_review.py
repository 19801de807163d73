"""The review finds real mistakes, and judges on what the seat knew."""

import pytest
from playwright.sync_api import expect
from table.browsing import SIDEWAYS, is_sound
from table.serving import BOT, ME, shuffled, zone

import deckwright
from deckwright.table.analysis.bot_jobs import Snapshot
from deckwright.table.analysis.review import BUDGETS, Outlook, review, turning_point


def reviewed(deck):
    """A game in which everyone passes at every step, and so on the core too."""
    game = deckwright.new_game("twenty-below", deck=deck)
    while game.to_move is not None:
        game.play("pass")
    return game, review(Snapshot(game._position.rulebook.source, game.compiled, game.record()))


def test_the_review_marks_costly_moves_without_looking_at_hidden_cards(monkeypatch):
    monkeypatch.setitem(BUDGETS, True, (20_000, 400))
    deck, other = shuffled(7), shuffled(7)
    other[3:20:4], other[20:25] = deck[20:25], deck[3:20:4]
    (game, first), (_, second) = reviewed(deck), reviewed(other)

    assert [point["number"] for point in first["chances"]] == list(range(len(game.moves)))
    assert first["mistakes"]
    for mistake in first["mistakes"]:
        assert (mistake["played"], mistake["cost"] > 0) == (["pass"], True)
        assert mistake["played_buttons"] in (
            [words] for words in ("End turn", "Keep my cards", "On to the core", "Leave the core")
        )
        assert len(mistake["better_buttons"]) == len(mistake["better"])
        earlier = deckwright.new_game("twenty-below", deck=deck, compiled=False)
        for move in [*game.moves[: mistake["number"]], *mistake["better"]]:
            earlier.play(move)
        assert not earlier._position.unfinished

    def of_seats(found, seats):
        return [
            each for key in ("chances", "mistakes") for each in found[key] if each["seat"] in seats
        ]

    assert of_seats(first, (0, 1, 2)) == of_seats(second, (0, 1, 2))
    assert of_seats(first, (3,)) != of_seats(second, (3,))


def gamble(folder, plays_for, lowest_wins=False):
    """One player takes a sure 1 point, or a one-in-four chance of 40, against a par of 0.5."""
    sign = "-" if lowest_wins else ""
    path = folder / "gamble.py"
    path.write_text(f"""
from deckwright import kit

ABOUT = kit.About("Gamble", plays_for={plays_for!r}, lowest_wins={lowest_wins})

class Gamble(kit.Game):
    def __init__(self, rules):
        super().__init__(seats=2)
        self.turned = self.zone("turned", kit.EVERYONE)
        self.won = 0

    def set_up(self):
        pass

    @kit.move("keep")
    def keep(self):
        self.won = 1
        self.end()

    @kit.move("dare")
    def dare(self):
        self.won = 40 if self.deck.draw(to=self.turned) & kit.HEARTS else 0
        self.end()

    def score(self, seat):
        return {sign}(0.5 if seat else self.won)
""")

    def review_of(move):
        game = deckwright.new_game(path, seed=1, compiled=False)
        game.play(move)
        return review(Snapshot(game._position.rulebook.source, False, game.record()))

    return review_of("keep"), review_of("dare")


def test_a_game_played_for_the_win_is_judged_by_the_chance_of_winning(tmp_path):
    kept, dared = gamble(tmp_path, "win")
    [mistake] = dared["mistakes"]
    assert (kept["judged_by"], kept["mistakes"], mistake["better"]) == ("win", [], ["keep"])
    assert mistake["cost"] == pytest.approx(0.75, abs=0.1)
    assert "score" not in mistake


@pytest.mark.parametrize("lowest_wins", [False, True])
def test_a_game_played_for_the_score_is_judged_by_the_score_to_expect(tmp_path, lowest_wins):
    kept, dared = gamble(tmp_path, "score", lowest_wins)
    [mistake] = kept["mistakes"]
    assert (kept["judged_by"], dared["mistakes"], mistake["better"]) == ("score", [], ["dare"])
    assert (mistake["score"], mistake["chance"]) == (-1 if lowest_wins else 1, 1)
    assert mistake["score_cost"] == pytest.approx(9, abs=4)
    assert mistake["cost"] == pytest.approx(-0.75, abs=0.1)


def test_the_turning_point_is_the_mistake_or_else_the_luck(tmp_path):
    kept, dared = gamble(tmp_path, "win")
    assert dared["turning_point"]["kind"] == "mistake"
    assert 0 < dared["mistakes"][0]["margin"] < dared["mistakes"][0]["cost"]
    assert dared["mistakes"][0]["reason"] == "At once: score +1."
    assert kept["turning_point"] is None
    luck = gamble(tmp_path, "score")[1]["turning_point"]
    assert (luck["kind"], luck["number"], luck["until"]) == ("swing", 0, 1)
    assert luck["before"] == pytest.approx(10, abs=4)
    assert luck["after"] in (0, 40)


def test_a_swing_within_the_noise_is_no_turning_point():
    def found(margin):
        figures = [0.3, 0.35, 0.7, 0.6]
        return turning_point([Outlook(n, 0, each, margin) for n, each in enumerate(figures)], [])

    assert (found(0.05)["number"], found(0.05)["until"], found(0.2)) == (1, 2, None)


def test_playing_on_starts_a_known_deal_at_that_position(server):
    table, token = server.create(deck=shuffled(3))
    server.enter(table, token).finish()
    record = server.http.get(f"/api/tables/{table}/record").json()
    frames = server.http.get(f"/api/tables/{table}/replay").json()["frames"]
    frame = next(each for each in frames[1:] if each["to_move"] == 1)
    made = server.post(f"/tables/{table}/play-on", {"number": frame["number"], "seats": [1]}).json()
    player = server.enter(made["id"], made["token"])
    seats = player.state["table"]["seats"]
    assert [seat["bot"] for seat in seats] == ["search", None, "greedy", "greedy"]
    assert "Host" not in [seat["name"] for seat in seats]
    assert zone(player.state["view"], "hand:1")["cards"] == zone(frame, "hand:1")["cards"]
    player.finish()
    again = server.http.get(f"/api/tables/{made['id']}/record").json()
    assert again["moves"][: frame["number"]] == record["moves"][: frame["number"]]
    assert (again["deck"], again["known_deal"]) == (record["deck"], True)
    assert "known_deal" not in record

    numbers = [each["number"] for each in frames]
    within_a_play = next(n for n in range(numbers[-1]) if n not in numbers)
    for number, seat in ((within_a_play, 0), (numbers[-1], 0), (9999, 0), (0, 4)):
        wish = {"number": number, "seats": [seat]}
        assert server.post(f"/tables/{table}/play-on", wish).json()["code"] == "invalid"
    unfinished = server.create()[0]
    assert server.post(f"/tables/{unfinished}/play-on", wish).status_code == 409
    for path in ("replay", "review"):
        assert server.http.get(f"/api/tables/{unfinished}/{path}").status_code == 409


def test_the_review_page_on_a_phone_on_its_side(visit, server):
    table, token = server.create("seven-minutes", [ME, BOT], shuffled(3), rules={"players": 2})
    server.enter(table, token).finish()
    page = visit(f"{server.url}/t/{table}/review#move=9999", SIDEWAYS, tickets=[(table, token)])
    expect(page.get_by_text("Play on from here")).to_be_disabled()
    page.get_by_label("Position in the game").fill("0")
    expect(page.locator(".scrubber .count")).to_contain_text("Before play 1 of")
    for part in (".stage", ".scrubber", ".dock .hand"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 360, part
    page.get_by_label("Next play").tap()
    expect(page.locator(".ticker")).to_contain_text("You")
    expect(page.get_by_text("The turning point")).to_be_visible()
    assert "Host" not in page.inner_text("main")
    page.wait_for_function("location.hash !== '#move=9999' && location.hash !== '#move=0'")
    page.reload()
    expect(page.locator(".scrubber .count")).to_contain_text("Before play 2 of")
    assert is_sound(page)

    page.get_by_label("Previous play").tap()
    page.get_by_text("Play on from here").tap()
    page.get_by_text("In my seat").tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".reason")).to_contain_text("The plan: Land cleanly.")
    # A tap this soon, where Hint was, would be ignored as the second of a double tap.
    page.locator(".suggestion").press("Enter")
    expect(page.locator(".reason")).to_have_count(0)


@pytest.mark.parametrize("age", ["delete Array.prototype.toSorted", "CSS.supports = () => false"])
def test_an_old_browser_is_told_so(visit, server, age):
    page = visit(server.url)
    expect(page.get_by_text("Play now").first).to_be_visible()
    expect(page.get_by_text("This browser is too old")).to_have_count(0)
    page.add_init_script(age)
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()
