import pytest
from studio.designing import Studio
from table.conftest import browser, visit  # noqa: F401


@pytest.fixture
def studio(tmp_path):
    with Studio(tmp_path) as running:
        running.at_version(1)
        yield running
