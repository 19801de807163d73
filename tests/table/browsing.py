"""Driving the table in Chromium, as a person would."""

import json
import shutil
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}
CHOICE = "main:not([data-pending]) :is(.playable, .actions .move, .finale .primary)"
ENDED = ".afterwards"
PATIENCE_MS = 120_000
MOST_CLICKS = 600
# The headless shell has no window of its own to build, so a page costs it far less.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    found = map(shutil.which, BROWSERS)
    return playwright.chromium.launch(
        executable_path=next(filter(None, found), None), args=["--disable-gpu", "--disable-quic"]
    )


def open_page(browser, url, device=DESKTOP, settings=None, tickets=(), **more):
    """A page in a browser of its own. `page.errors` collects what its console complains of."""
    remembered = [
        {"name": f"deckwright.{name}", "value": json.dumps(value)}
        for name, value in (("settings", settings or {}), ("tickets", tickets))
    ]
    origin = "/".join(url.split("/")[:3])
    state = {"cookies": [], "origins": [{"origin": origin, "localStorage": remembered}]}
    context = browser.new_context(storage_state=state, **device, **more)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    page.goto(url)
    return page


def await_choice(page):
    """Wait for something to click. Returns False if the game has ended instead."""
    script = """([choice, ended]) =>
        document.querySelector(ended) ? "ended" : document.querySelector(choice) && "choice" """
    return page.wait_for_function(script, arg=[CHOICE, ENDED], polling=20).json_value() == "choice"


def click_a_choice(page):
    """With the real mouse, on the corner that stays in sight in a crowded hand."""
    script = """(choice) => {
        const found = document.querySelector(".board .playable") ?? document.querySelector(choice);
        found?.scrollIntoView({block: "nearest"});
        return found?.getBoundingClientRect().toJSON();
    }"""
    if box := page.evaluate(script, CHOICE):
        page.mouse.click(box["x"] + 10, box["y"] + 20)


def play_by_clicking(page, moves=MOST_CLICKS):
    """Returns whether the game ended within so many moves.

    A click that misses a moving card, or is taken for a double tap, is made again.
    """
    seen = set()
    for _ in range(MOST_CLICKS):
        if not await_choice(page):
            return True
        seen.add(move_number(page))
        if len(seen) > moves:
            return False
        click_a_choice(page)
    return False


def move_number(page):
    return int(page.get_attribute("main.table", "data-number"))


def serious_findings(page):
    assert AXE.is_file(), "axe-core is missing: make lint installs it"
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [
        (each["id"], [node["html"][:160] for node in each["nodes"][:3]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def is_in_sight(page, selector):
    """Whether all of it is on the screen, with nothing over its foot and no scrolling."""
    return page.locator(selector).evaluate("""(part) => {
        const { x, width, top, bottom } = part.getBoundingClientRect();
        return top >= 0 && part.contains(document.elementFromPoint(x + width / 2, bottom - 3));
    }""")


def seat(visit, server, table, token, device=DESKTOP, **more):
    return visit(f"{server.url}/t/{table}", device, tickets=[(table, token)], **more)


def is_sound(page):
    assert serious_findings(page) == []
    assert not overflows(page)
    return True
