from collections import deque

import pytest

from engines.core.chance import Chance, SeededChance


class _InOrder(Chance):
    def _choose(self, values):
        return 0


@pytest.fixture(autouse=True)
def in_seat_order(monkeypatch, no_errors):
    """Seat 0 moves first, then seat 1, and so on. Hands still come from each match's own seed."""
    monkeypatch.setattr("app.rooms.commands.lobby.SeededChance", lambda seed: _InOrder())


@pytest.fixture
def deck(monkeypatch):
    """The faces that will be drawn next. When it is empty, the seed decides again."""
    faces = deque()

    class Stacked(SeededChance):
        def _choose(self, values):
            return values.index(faces.popleft()) if faces else super()._choose(values)

    monkeypatch.setattr("app.rooms.commands.play.SeededChance", Stacked)
    return faces
