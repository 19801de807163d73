"""A game's look is served from its own folder, and partners and matches need none."""

import shutil
from http.client import HTTPConnection
from pathlib import Path

import pytest
from helpers import run_command
from playwright.sync_api import expect
from table.browsing import PHONE, await_choice, click_a_choice, is_sound, play_by_clicking, seat
from table.serving import BOT, ME, Server, shuffled

import deckwright
from deckwright.gamefiles.sources import find_game
from deckwright.games import BUILT_IN

SIGNALS = str(Path(__file__).with_name("signals.py"))


def copied(name, folder):
    return shutil.copytree(find_game(name).path, folder, ignore=shutil.ignore_patterns("__py*"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("designer")


@pytest.fixture(scope="module")
def designers(folder):
    """A server with a copy of each built-in game, one that is repainted, and a match."""
    games = [copied(name, folder / f"copy{number}") for number, name in enumerate(BUILT_IN)]
    look = copied("twenty-below", folder / "repainted") / "look"
    style = (look / "skin.css").read_text()
    (look / "skin.css").write_text(
        style + ":root { --accent: rgb(0, 255, 0) } h3, :is(i, b) { top: 1px }"
    )
    (folder / "private.css").write_text("secret")
    (look / ".hidden.css").write_text("secret")
    (look / "outside.svg").symlink_to(folder / "private.css")
    (look / "code.js").symlink_to(look / "__init__.py")
    with Server(folder / "data", games=[*map(str, games), str(look.parent), SIGNALS]) as running:
        yield running


def pictured(visit, server, name, slug):
    """Seat 0's phone a few plays in; or, where the game has a finale, halfway through that."""
    mirror = deckwright.new_game(name, deck=shuffled(5), compiled=False)
    table, tokens = server.friends(slug, len(mirror.seats), deck=shuffled(5))
    players = [server.enter(table, token) for token in tokens]
    position, least = mirror._position, 999 if name == "seven-minutes" else 14
    while not position.over and (len(mirror.moves) < least or position.is_publicly_forced()):
        mover, number = players[mirror.to_move], len(mirror.moves)
        while position.settled == number:
            mirror.play(mirror.legal_moves()[-1])
        assert mover.move(*mirror.moves[number:], number=number)["type"] == "accepted"
    for turned in range(4 * position.over):
        players[0].send(type="turn-card", turned=turned)
    players[0].sync()
    page = seat(visit, server, table, tokens[0], PHONE)
    expect(page.locator("main.table")).to_have_attribute("data-number", str(len(mirror.moves)))
    expect(page.locator(".minutes [data-card]")).to_have_count(4 * position.over)
    page.wait_for_load_state("networkidle")
    return page.inner_html("#page"), page.screenshot()


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_copy_under_another_name_looks_and_plays_the_same(visit, designers, name):
    ours = pictured(visit, designers, name, name)
    theirs = pictured(visit, designers, name, f"copy{BUILT_IN.index(name)}")
    assert ours[0] == theirs[0]
    assert ours[1] == theirs[1], "the pictures differ"


def test_a_skins_styles_reach_only_its_own_game(visit, designers):
    page = visit(designers.url)
    green = "rgb(0, 255, 0)"
    expect(page.locator("[data-game=repainted] .primary")).to_have_css("background-color", green)
    expect(page.locator("[data-game=copy0] .primary")).not_to_have_css("background-color", green)
    expect(page.locator("[data-game=repainted] h3")).to_have_css("top", "1px")
    expect(page.locator("[data-game=copy0] h3")).to_have_css("top", "auto")
    expect(page.locator("[data-game=repainted] .floes")).to_be_visible()


@pytest.mark.parametrize(
    "path",
    [
        "__init__.py",
        "code.js",
        "outside.svg",
        ".hidden.css",
        "../rules.py",
        "../../private.css",
        "%2e%2e/%2e%2e/private.css",
        "skin.js%00",
        "x" * 5000 + ".js",
        "",
    ],
    ids=lambda path: path[:30],
)
def test_only_a_looks_own_static_files_are_served(designers, path):
    def status(path):
        # Unlike other clients, this one sends a path with its dots as they are.
        connection = HTTPConnection("127.0.0.1", designers.port)
        connection.request("GET", f"/looks/repainted/{path}")
        with connection.getresponse() as answer:
            connection.close()
            return answer.status

    assert (status("skin.js"), status("ice.svg"), status(path)) == (200, 200, 404)


def test_a_broken_skin_leaves_the_plain_table(visit, designers, folder):
    script = folder / "repainted" / "look" / "skin.js"
    whole = script.read_text()
    for broken in ("export default {", "export default { stage: (scene) => scene.no.such };"):
        script.write_text(broken)
        page = seat(visit, designers, *designers.create("repainted"))
        expect(page.locator(".felt .grid")).to_be_visible()
        script.write_text(whole)
        assert "skin of repainted" in page.errors[0]
        page.close()
        page.errors.clear()


def test_a_faulty_look_stops_the_server_with_its_cause(tmp_path):
    look = copied("hearts", tmp_path / "ours") / "look" / "__init__.py"
    look.write_text(look.read_text().replace('"trick":', '"trik":'))
    done = run_command(
        "serve", "--game", "ours", "--no-browser", "--port", "0", "--data", "d", cwd=tmp_path
    )
    assert done.returncode != 0
    assert "no zone 'trik'; did you mean trick?" in " ".join(done.stderr.split())
    assert "Traceback" not in done.stderr


def test_partners_play_a_match_with_a_pause_and_a_score_sheet(visit, designers):
    deck = ["JOKER", "2C", "JOKER2", *(card for card in shuffled(1) if card != "2C")]
    page = seat(visit, designers, *designers.create("signals", [ME, BOT, BOT, BOT], deck), PHONE)
    ours, theirs = page.locator(".team").nth(0), page.locator(".team").nth(1)
    expect(ours.locator(".who b")).to_have_text(["You", "Rigel"])
    expect(ours.get_by_label("second joker")).to_be_visible()
    expect(ours.locator(".own .chip")).to_have_count(0)
    expect(theirs.locator(".chips .chip:visible")).to_have_count(2)
    expect(page.locator(".grid .face-down")).to_have_count(1)
    assert is_sound(page)
    while await_choice(page) and not page.query_selector(".deal-result"):
        click_a_choice(page)
    expect(page.locator(".sheet td")).to_have_text(["+8 8", "+4 4"])
    page.reload()
    expect(page.locator(".sheet th")).to_contain_text(["You and Rigel", "Vega and Mira"])
    assert is_sound(page)
    page.get_by_text("Next deal").tap()
    page.get_by_label("Scores").tap()
    expect(page.get_by_role("dialog")).to_contain_text("+8 8")
    page.keyboard.press("Escape")
    assert play_by_clicking(page)
    expect(page.locator(".ending h2")).to_have_text("You and Rigel win")
    expect(page.locator(".sheet b")).to_have_text(["16", "8", "8", "4"])
    assert is_sound(page)
    page.get_by_text("Review the game").tap()
    expect(page.locator(".outcome")).to_have_text("You and Rigel win")
    expect(page.locator(".chart polyline")).to_have_count(2)


def test_no_byte_tells_a_seat_its_own_brow_or_a_card_that_its_partner_peeked_at(designers):
    def heard(deck):
        table, tokens = designers.friends("signals", deck=deck)
        listeners = [designers.enter(table, tokens[0]), designers.enter(table)]
        listeners[0].ask(type="hint", number=0)
        listeners[0].play()
        listeners[1].sync()
        return [line.replace(table, "ID") for each in listeners for line in each.heard]

    def swapped(one, other):
        cards = [*shuffled(2), "JOKER", "JOKER2"]
        cards[one], cards[other] = cards[other], cards[one]
        return cards

    # The deal: two cards to each hand, one to each brow, then the cellars' first places.
    rival, partner, own_brow, own_peek, partners_peek, undealt = 1, 2, 8, 12, 14, 40
    plain = heard(swapped(0, 0))
    for hidden in (rival, own_brow, partners_peek):
        assert heard(swapped(hidden, undealt)) == plain
    for seen in (partner, own_peek):
        assert heard(swapped(seen, undealt)) != plain
