"""Reads a scripted match that has no room, as the API would give it."""

import pytest

from app.scripts.errors import ScriptError
from engines.core.view import PUBLIC, as_json


def seen(played, viewer=PUBLIC):
    return as_json(played.match.view(viewer))


def announced(played):
    return [event["text"] for event in seen(played)["history"] if event["event"] == "announce"]


async def failure(step):
    with pytest.raises(ScriptError) as raised:
        await step
    return raised.value
