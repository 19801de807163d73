import pytest
from table.conftest import browser, visit  # noqa: F401

pytest.register_assert_rewrite("studio.designing")

from studio.designing import Studio  # noqa: E402


@pytest.fixture
def studio(tmp_path):
    with Studio(tmp_path) as running:
        running.at_version(1)
        yield running
