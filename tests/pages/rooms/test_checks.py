"""A part's parameters are checked when the server starts, and no clash of names is silent."""

import pytest
from jinja2 import ChoiceLoader, FileSystemLoader

from app.pages.rooms import checks, parts
from app.refusals import StartupError
from app.web.templating import environment
from engines.core.catalogue import games

GAME = "oxing-ring"


@pytest.fixture
def with_part(tmp_path, monkeypatch):
    """Checks a game that has just this part, and returns where each of its parameters is read from."""

    def check(parameters, name="bids", more_fields=()):
        (tmp_path / "own.html").write_text(f"{{% macro {name}({parameters}) %}}{{% endmacro %}}")
        loaders = ChoiceLoader([FileSystemLoader(tmp_path), environment.loader])
        fields = parts.view_fields(GAME) | set(more_fields)
        monkeypatch.setattr(checks, "TEMPLATES", tmp_path)
        monkeypatch.setattr(parts, "environment", environment.overlay(loader=loaders, cache_size=0))
        monkeypatch.setattr(parts, "game_template", lambda game, status: "own.html" if status == "playing" else None)
        monkeypatch.setattr(parts, "view_fields", lambda game: fields)
        monkeypatch.setattr(parts, "shared_templates", lambda status: ("rooms/table.html",))
        monkeypatch.setattr(parts, "parts_in", parts.parts_in.__wrapped__)
        checks.check_parts(GAME)
        return [field.source for field in parts.parts_in("own.html", GAME)[0].fields]

    return check


@pytest.mark.parametrize("game", games())
def test_every_shipped_part_reads_only_what_exists(game, caplog):
    checks.check_parts(game)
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


def test_a_games_own_field_is_not_hidden_by_the_tables(with_part, caplog):
    assert with_part("deals, locked, paused", more_fields=("deals", "locked")) == ["view", "view", "play"]
    assert ['"deals"' in caplog.text, '"locked"' in caplog.text, '"paused"' in caplog.text] == [True, True, False]


def test_the_turn_that_a_move_must_name_stays_the_tables(with_part, caplog):
    assert with_part("turn", more_fields=("turn",)) == ["play"]
    assert "It has the table's value" in caplog.text


def test_a_part_with_the_name_of_a_shared_one_is_warned_of(with_part, caplog):
    with_part("seat", name="clock")
    assert 'the part "clock"' in caplog.text
