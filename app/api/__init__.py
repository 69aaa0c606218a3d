"""The JSON API under /api/v1. It goes through the same rooms and checks as the pages."""
