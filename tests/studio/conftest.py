import pytest
from table.conftest import browser, visit  # noqa: F401

from studio.designing import Studio


@pytest.fixture
def studio(tmp_path):
    with Studio(tmp_path) as running:
        running.at_version(1)
        yield running
