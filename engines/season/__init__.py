"""A season: episodes of a Main Match and a Death Match until two are left, a final, and the garnet ledger."""
