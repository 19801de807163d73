import pytest
from playwright.sync_api import expect, sync_playwright
from table import browsing
from table.serving import ROUNDS, Server, high_card

expect.set_options(timeout=browsing.PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table") / "data") as running:
        yield running


@pytest.fixture(scope="session")
def brief(tmp_path_factory):
    """A server that also offers High Card and Rounds, for tests of what follows a game."""
    folder = tmp_path_factory.mktemp("brief")
    with Server(folder / "data", games=[str(high_card(folder)), str(ROUNDS)]) as running:
        yield running


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = browsing.launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens pages, each as another person, and fails the test if a console complains."""
    pages = []

    def open_page(url, device=browsing.DESKTOP, speed="instant", motion="reduce", tickets=()):
        pages.append(
            browsing.open_page(
                browser, url, device, {"speed": speed}, tickets, reduced_motion=motion
            )
        )
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []
