"""The recaps of a season: what anyone may see of its episodes, and the words that its hosts add."""
