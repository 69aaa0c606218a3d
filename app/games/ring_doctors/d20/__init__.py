"""The Pugilist's page, and the page and command that convert a d20 character."""
