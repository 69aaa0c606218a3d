"""The House Game: rules, private information, sealed answers by a deadline, and a result."""

from engines.house_game.game import HouseGame
from engines.house_game.options import FirstVersionOptions, HouseOptions

FIRST_VERSION = HouseGame(FirstVersionOptions)
GAME = HouseGame(HouseOptions, earlier=(FIRST_VERSION,))
