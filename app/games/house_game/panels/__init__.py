"""Decides how a dealer's panels look. templates/games/house-game/panels.html lays the results out."""

from app.games.house_game.panels.boards import drawn_board
from app.games.house_game.panels.cards import drawn_cards
from app.games.house_game.panels.tables import drawn_table

TEMPLATE_GLOBALS = {"drawn_board": drawn_board, "drawn_cards": drawn_cards, "drawn_table": drawn_table}
