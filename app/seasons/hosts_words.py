"""The hosts' own words on an episode. They share one text, in which each line belongs to whoever first wrote it."""

from collections.abc import Container
from itertools import groupby

from msgspec import Struct

MOST_CHARACTERS = 5000


class Passage(Struct, frozen=True):
    """Some lines by one author. This is a stored format."""

    author: str
    text: str


class Words(Struct, frozen=True):
    passages: tuple[Passage, ...] = ()
    version: int = 0
    """How often they have been changed."""

    @property
    def text(self) -> str:
        return "\n".join(passage.text for passage in self.passages).strip("\n")

    @property
    def main_author(self) -> str:
        """Whoever wrote the most of them. There must be some."""
        authors = [passage.author for passage in self.passages]
        return max(authors, key=lambda author: sum(len(each.text) for each in self.passages if each.author == author))

    def rewritten(self, text: str, writer: str) -> tuple[Passage, ...]:
        """Returns the passages of a new text. A line that was there before keeps its author."""
        authors = {line: passage.author for passage in self.passages for line in passage.text.split("\n") if line}
        owned, author = [], writer
        for line in text.split("\n") if text else ():
            # A blank line goes with the paragraph above it.
            author = authors.get(line, writer) if line else author
            owned.append((author, line))
        runs = groupby(owned, key=lambda each: each[0])
        return tuple(Passage(author, "\n".join(line for _, line in run)) for author, run in runs)


def without_authors(passages: tuple[Passage, ...], authors: Container[str]) -> tuple[Passage, ...]:
    return tuple(passage for passage in passages if passage.author not in authors)
