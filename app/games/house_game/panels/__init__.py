"""Decides how a dealer's panels look. templates/games/house-game/panels.html lays the results out."""
