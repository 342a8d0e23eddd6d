"""Fixtures for the tests of the web example."""

import pytest
from frontends.web_site import serving
from web.store import Store


@pytest.fixture
def database(tmp_path):
    return tmp_path / "tables.sqlite3"


@pytest.fixture
def store(database):
    return Store(database)


@pytest.fixture
def site(store):
    with serving(store) as site:
        yield site


@pytest.fixture(scope="session")
def shared_store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("web") / "tables.sqlite3")


# Not for the whole session: an open socket's pings draw from `random`, which Hypothesis takes for
# a fault in whichever strategy is running.
@pytest.fixture(scope="module")
def shared_site(shared_store):
    with serving(shared_store) as site:
        yield site


@pytest.fixture
def no_crash_is_logged(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]
