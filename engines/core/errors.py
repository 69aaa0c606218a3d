"""The ways an engine says no. Each message is written for the person who caused it."""


class RulesError(ValueError):
    """Input that the rules do not accept."""


class FieldError(RulesError):
    """Input with a fault at `path`. `problem` says what it is, for a form that names the field in its own words."""

    def __init__(self, message: str, path: tuple[str | int, ...] = (), problem: str = "") -> None:
        super().__init__(message)
        self.path, self.problem = path, problem


class IllegalActionError(RulesError):
    """An action that is malformed, or not allowed now."""


class OptionsError(RulesError):
    """A game, seat count or option that does not exist."""


class ChanceError(RulesError):
    """Recorded chance that is missing, spare or impossible."""


class RecordError(RulesError):
    """A match record that cannot be read or played."""


class NotDueError(RulesError):
    """Fine at another time, but not as things stand."""
