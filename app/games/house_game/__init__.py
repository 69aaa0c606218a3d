"""The House Game's own pages: the dealer's desk and the studio."""
