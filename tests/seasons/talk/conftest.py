import pytest

from tests.support.season_api import ApiSeason


@pytest.fixture
async def season(server):
    return await ApiSeason.found(server, 4)
