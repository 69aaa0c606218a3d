"""Seeded dice for servers: a test's matches get the same seeds on every run, and bots draw from those seeds."""

from random import Random

import pytest


def seeds(name):
    mind = Random(name)
    return lambda: mind.randbytes(32).hex()


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    monkeypatch.setattr("app.rooms.commands.lobby.new_seed", seeds(request.node.nodeid))
