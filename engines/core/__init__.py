"""What all games share: the game interface, chance, the match and its record."""
