"""The pages outside any room: home and rules."""
