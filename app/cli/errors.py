"""The way a command says no."""


class CommandError(Exception):
    """A bad file, flag or setting. Its message is printed as one line, and the command exits 2."""
