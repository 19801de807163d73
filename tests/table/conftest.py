import pytest

pytest.register_assert_rewrite("table.serving", "table.browsing")

from table.serving import Server  # noqa: E402


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table") / "data") as running:
        yield running


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"
