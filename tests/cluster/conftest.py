import pytest

from tests.support.nodes import live_nodes
from tests.support.site import settings_for


@pytest.fixture(scope="module")
async def _nodes(tmp_path_factory, postgres, _nats):
    postgres.start()
    url = postgres.new_database()
    async with live_nodes(settings_for(tmp_path_factory.mktemp("nodes"), url, nats_url=_nats.url)) as nodes:
        yield nodes
    postgres.drop_database(url)


@pytest.fixture
async def nodes(_nodes, nats, no_errors):
    """Three nodes, which a module's tests share. A test may break them, if they can heal."""
    await _nodes.evened_out()
    _nodes.through = None
    async with _nodes.clients():
        yield _nodes
