"""Conversations. Messages have rows of their own, apart from any log, under the key of where they were said."""
