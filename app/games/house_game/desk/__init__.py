"""The dealer's desk: it reads what a host types or pastes, and turns it into a dealer's moves."""
