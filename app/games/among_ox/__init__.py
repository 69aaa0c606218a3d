"""What Among Ox needs on the server beyond its engine and its templates."""
