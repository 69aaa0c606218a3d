"""The Pugilist class, and cards for d20 characters. The designer gave no rules for either, so these are ours."""
