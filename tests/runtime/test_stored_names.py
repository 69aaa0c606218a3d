"""What is stored does not depend on what a class is called."""

import inspect
from typing import get_args

import pytest

from app.rooms import events as room_events
from app.seasons import events as season_events
from engines.season.entries import AnyEntry

KINDS = [*room_events.RoomEvent.__subclasses__(), *season_events.SeasonEvent.__subclasses__(), *get_args(AnyEntry)]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.__module__}.{kind.__name__}")
def test_every_stored_kind_spells_out_its_tag(kind):
    assert f'tag="{kind.__struct_config__.tag}"' in inspect.getsource(kind)


def test_a_class_that_has_been_renamed_reads_its_old_tag():
    assert room_events.decode('{"type":"Listed","public":true}') == room_events.VisibilitySet(True)
