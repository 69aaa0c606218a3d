"""Tells from a room's options whether its script is sealed. Only some games can have a script."""

from engines.core.game import Options


def script_in(options: Options | None) -> str | None:
    """Returns the text of the script. It is empty if there is none, and None in options that are shown sealed."""
    return getattr(options, "script", "")


def is_script_sealed(options: Options | None) -> bool:
    return getattr(options, "sealed_script", False)


def seals_a_script(before: Options | None, after: Options) -> bool:
    """Whether this change of options seals the room's script, or brings another that is sealed."""
    return is_script_sealed(after) and not (is_script_sealed(before) and script_in(before) == script_in(after))
