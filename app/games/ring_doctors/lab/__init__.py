"""The fight lab as a page."""
