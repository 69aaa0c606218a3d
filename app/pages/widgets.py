"""The small things that many presenters return. templates/components/widgets.html draws them."""

from typing import NamedTuple


class Tag(NamedTuple):
    text: str
    tone: str = ""
    """A class: "good", "warn", "bad" or "urgent"."""
    icon: str = ""


class Link(NamedTuple):
    label: str
    href: str
