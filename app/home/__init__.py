"""The pages outside any room: home, rules and health."""
