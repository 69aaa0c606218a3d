"""A note to the linker, which reads it and leaves it out."""

from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function")


def only_for(*words: str) -> Callable[[Function], Function]:
    """Marks a function that only a script with one of these words can need. Any other gets one that raises."""
    return lambda function: function
