"""The operators' pages, and those for reporting something to them."""
