"""What a game gives the conformance suite: `tests/engines/<its package>/kit.py`, with a `KIT`."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from hypothesis.strategies import SearchStrategy

from engines.core.catalogue import games

every_game = pytest.mark.parametrize("game", games().values(), ids=list(games()))


@dataclass(frozen=True, kw_only=True)
class Kit:
    tables: SearchStrategy
    """Pairs of a seat count and valid options for it, as JSON."""
    actions: Callable
    """`actions(view, seats)`: a strategy for what the seat with that view might send, as JSON.

    It should reach every kind of action, legal and not, and above all those that bots never take.
    """
    redraw: Callable | None
    """`redraw(state, viewer, random)`: `state` with all that `viewer` may not know chosen again.

    Write it from the rulebook, not from the view. It is None only if the state holds no secret.
    """
    dealer: Callable | None = None
    """`dealer(view, random)`: for a game with a dealer's moves, a legal one as JSON. In time they end the match."""
    script: Callable | None = None
    """`script(view, random)`: for a game that a host's script can deal, a step that one might take, or its failure."""
    solving_bots: tuple[str, ...] = ()
    """Bots that solve each new table, which takes too long for these tests. They need their own."""
    most_entries: int
    """No match that bots and timeouts play at any of `tables` is longer."""


def package_of(game):
    return type(game).__module__.split(".")[1]


def kit_for(game):
    """Raises ModuleNotFoundError for a game that has no kit."""
    return importlib.import_module(f"tests.engines.{package_of(game)}.kit").KIT
