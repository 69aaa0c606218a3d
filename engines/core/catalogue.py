"""Finds the games: every package in `engines` that has a `GAME`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

import engines
from engines.core.errors import OptionsError
from engines.core.game import AnyGame
from engines.core.text import listed, tidy


@cache
def games() -> Mapping[str, AnyGame]:
    """The games by key."""
    packages = [importlib.import_module(f"engines.{found.name}") for found in pkgutil.iter_modules(engines.__path__)]
    return {package.GAME.key: package.GAME for package in packages if hasattr(package, "GAME")}


def find_game(key: str) -> AnyGame:
    """Raises OptionsError if there is no such game."""
    if key not in games():
        raise OptionsError(f'There is no game "{tidy(key)[:40]}". Choose {listed(list(games()), "or")}.')
    return games()[key]
