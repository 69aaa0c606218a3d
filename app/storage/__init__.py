"""The database: its tables, its one owner, the journal, and the clock that stops with it."""
