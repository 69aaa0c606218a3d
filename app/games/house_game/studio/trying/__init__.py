"""Try it: a match that its author steps through. The browser holds it as plain data, and the server only a cache."""
