"""The database: its tables, its one owner, the log of every room, and the clock that stops with it."""
