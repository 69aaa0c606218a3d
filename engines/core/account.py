"""A match in plain words, told from one viewer's views and from nothing else that the record holds but its notes."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engines.core.record import Note, Record
from engines.core.story import Told, narrate, secrets_learned
from engines.core.text import isolated, listed
from engines.core.view import View, Viewer, as_json


def account(record: Record, viewer: Viewer, views: Sequence[View], *, steps: bool = False) -> Iterator[str]:
    """The lines of the account. `views` has the view after set-up and after every entry.

    With `steps`, each step that the viewer knows of is numbered, and followed by what it changed in their view.
    """
    game, billing = record.game, [" / ".join(map(isolated, holders)) for holders in record.holders]
    yield f"{game.title}: {listed(billing)}"
    yield f"As seen by {billing[viewer] if isinstance(viewer, int) else f'the {viewer}'}."
    yield ""

    def news(before: View | None, after: View, told: Told) -> Iterator[str]:
        yield from (line.text for line in told.lines)
        yield from (f"({secret})" for secret in secrets_learned(game, before, after, told.names))
        if steps:
            yield from _changes(before, after)

    story = narrate(record)
    opening = news(None, views[0], next(story))
    yield from _headed("Set-up", opening) if steps else opening
    shown = 0
    for step, told, (before, after) in zip(record.steps, story, pairwise(views), strict=True):
        if isinstance(step.entry, Note):
            yield f"Note: {step.entry.text}"
        elif after != before:
            # Only the steps shown are numbered, or the gaps would count the secret ones.
            shown += 1
            yield from _headed(f"Step {shown}", news(before, after, told)) if steps else news(before, after, told)
    if views[-1].outcome is None:
        yield "The record stops here, with the match still going."


def _headed(heading: str, lines: Iterator[str]) -> Iterator[str]:
    yield heading
    yield from (f"  {line}" for line in lines)


def _changes(before: View | None, after: View) -> Iterator[str]:
    for field in after.__struct_fields__:
        value = getattr(after, field)
        if field != "history" and (before is None or value != getattr(before, field)):
            yield f"{field}: {json.dumps(as_json(value), ensure_ascii=False)}"
