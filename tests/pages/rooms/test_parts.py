"""A part's parameters are checked when the server starts."""

import shutil

import pytest

from app.pages.rooms import parts
from app.paths import TEMPLATES
from app.refusals import StartupError
from engines.core.catalogue import games


@pytest.fixture
def with_part(tmp_path, monkeypatch):
    def check(parameters):
        shutil.copytree(TEMPLATES / "rooms", tmp_path / "rooms")
        (tmp_path / "games/oxing-ring").mkdir(parents=True)
        (tmp_path / "games/oxing-ring/table.html").write_text(f"{{% macro bids({parameters}) %}}{{% endmacro %}}")
        monkeypatch.setattr(parts, "TEMPLATES", tmp_path)
        parts.check_parts(games()["oxing-ring"])

    return check


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_shipped_part_reads_only_what_exists(game, caplog):
    parts.check_parts(game)
    assert not caplog.records


def test_a_misspelt_parameter_stops_the_start_despite_its_default(with_part):
    with pytest.raises(StartupError, match='Did you mean "my_bid"'):
        with_part("seat, my_bids=none")


def test_a_field_of_another_games_view_stops_the_start(with_part):
    with pytest.raises(StartupError, match='"territories", in bids'):
        with_part("territories")


def test_a_parameter_that_serves_as_a_constant_is_only_warned_of(with_part, caplog):
    with_part("seat, goal=10")
    assert "always has its default" in caplog.text
