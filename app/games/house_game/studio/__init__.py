"""The studio, where a host writes, tries, playtests and keeps their own games."""
