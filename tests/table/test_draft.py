"""A draft at the table, where named cards, copies, tableaus and choosing together all meet."""

from pathlib import Path

import pytest
from helpers import presented
from playwright.sync_api import expect
from table.browsing import DESKTOP, PHONE, is_in_sight, is_sound, seat
from table.serving import Server

import deckwright

STALLS = Path(__file__).with_name("stalls.py")
LINES = Path(__file__).with_name("lines.py")
TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 760}}
NAME_FAULTS = """() => [...document.querySelectorAll(".hand .face-name")].filter((name) => {
    const isSmall = parseFloat(getComputedStyle(name).fontSize) < 8;
    return isSmall || name.firstChild.scrollHeight > name.clientHeight + 1;
}).map((name) => name.textContent)"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    games = [str(STALLS), str(LINES)]
    with Server(tmp_path_factory.mktemp("draft") / "data", games=games) as running:
        yield running


def drafted(host, rounds, game="stalls", **more):
    table, tokens = host.friends(game, 5, **more)
    players = [host.enter(table, token) for token in tokens]
    for player in players * rounds:
        answer = player.move(player.sync()["view"]["legal_moves"][0])
        assert answer["type"] == "accepted", answer
    return table, tokens, players[0].sync()["view"]


def stacked_deck(host):
    """Each hand has one of every kind, except that seat 0 has a second Ox for its last rug."""
    games = host.http.get("/api/games").json()["games"]
    kinds = [face["card"] for game in games if game["slug"] == "stalls" for face in game["faces"]]
    deck = [card for card in kinds for _ in range(5)] + kinds
    deck[70], deck[75] = deck[75], deck[70]
    return deck


def test_hands_going_round_take_one_line_and_a_stall_stays_with_its_seat(host):
    view = drafted(host, 1)[2]
    told = [line["text"] for line in view["log"]]
    assert [text for text in told if "passed" in text or "hand" in text] == [
        "Everyone passed 14 cards to the left."
    ]
    assert view["played"] is None


def test_a_card_laid_alone_stays_by_its_seat_once_any_such_zone_has_held_two(tmp_path):
    copy = tmp_path / "stalls.py"
    in_turn = STALLS.read_text().replace(", together=True", "").replace("@pick.afterwards", "")
    lay = "to=self.stalls[self.turn])\n"
    copy.write_text(in_turn.replace(lay, f"{lay}        self.turn = 1\n"))
    game, in_the_middle = deckwright.new_game(copy, seed=1, compiled=False), []
    for _ in range(3):
        game.play(game.legal_moves()[0])
        in_the_middle.append(len((presented(game, 0)["played"] or {"cards": []})["cards"]))
    assert in_the_middle == [1, 2, 0]


def test_a_replay_tells_each_choice_as_it_is_made(host):
    table = drafted(host, 6, deck=stacked_deck(host))[0]
    frames = host.http.get(f"/api/tables/{table}/replay").json()["frames"]
    assert [line["text"] for line in frames[2]["log"]] == ["Guest 1 chose in secret: pick Ox."]
    assert not any("in secret" in line["text"] for line in frames[5]["log"])


def test_a_choice_leaves_a_full_hand_where_it_lies_and_readable(visit, host):
    table, tokens, _ = drafted(host, 0, deck=stacked_deck(host))
    page = seat(visit, host, table, tokens[0], TALL_PHONE)
    page.locator('.hand .playable[data-card="Ox"]').tap()
    expect(page.locator(".hand .picked")).to_have_attribute("data-copies", "2")
    expect(page.locator(".hand .card")).to_have_count(14)
    assert page.evaluate(NAME_FAULTS) == []


@pytest.mark.parametrize("device", [DESKTOP, TALL_PHONE])
def test_known_hands_do_not_pass_for_stalls_or_crowd_them_out(visit, host, device):
    table, tokens, _ = drafted(host, 4, deck=stacked_deck(host))
    page = seat(visit, host, table, tokens[0], device)
    expect(page.locator(".seat .seen")).to_have_count(4)
    expect(page.locator(".small-hand .chip")).to_have_count(0)
    assert is_in_sight(page, ".seat:last-child")
    chip = page.locator('.seat .chip[data-face="Ox"]').first
    assert chip.evaluate("(chip) => getComputedStyle(chip, '::after').content") == '"0/−2"'
    assert is_sound(page)


@pytest.mark.parametrize("device", [DESKTOP, TALL_PHONE])
def test_four_lines_of_numbers_are_all_in_sight(visit, host, device):
    table, tokens, _ = drafted(host, 0, "lines")
    page = seat(visit, host, table, tokens[0], device)
    expect(page.locator(".centre .card.own")).to_have_count(20)
    assert page.locator(".centre").evaluate("(it) => it.scrollHeight <= it.clientHeight")
    # The number is in the corner and large in the middle, which is enough.
    if device is DESKTOP:
        expect(page.locator(".hand .face-name").first).to_be_hidden()
        expect(page.locator(".hand .face-seal").first).to_be_visible()
