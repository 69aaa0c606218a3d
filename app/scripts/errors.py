"""The ways in which a script goes wrong."""

LONGEST_MESSAGE = 600


class ScriptError(Exception):
    """A script has failed. `line` is of the host's file. The message may hold any of the match's secrets."""

    def __init__(self, message: str, line: int | None = None) -> None:
        self.message = message if len(message) <= LONGEST_MESSAGE else f"{message[:LONGEST_MESSAGE]}…"
        self.line = line
        super().__init__(self.message)

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class OverLimit(ScriptError):
    """It took too much time or memory. The sandbox stops it without saying where it was."""


class NotReproduced(ScriptError):
    """Given the same moves, it did not do what the log says that it did in or before that `round`.

    `call` is the one at its `line`, if that differs. `text` is what it then has in place of a text, and may be secret.
    """

    def __init__(self, message: str, line: int | None, round: int, call: str | None = None, text: str = "") -> None:
        super().__init__(message, line)
        self.round, self.call, self.text = round, call, text
