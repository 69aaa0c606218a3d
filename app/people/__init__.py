"""People: a name, and the tokens that prove it is them."""
