"""The House Game: rules, private information, sealed answers by a deadline, and a result."""

from engines.house_game.game import HouseGame
from engines.house_game.options import FirstVersionOptions, HouseOptions

GAME = HouseGame(HouseOptions, earlier=(HouseGame(FirstVersionOptions),))
