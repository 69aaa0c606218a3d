"""A match in plain words, told from one viewer's views and from nothing else that the record holds but its notes."""

import json
from collections.abc import Iterator, Sequence

from engines.core.record import Note, Record
from engines.core.story import awaits_reply, narrate, secrets_learned
from engines.core.text import isolated, listed
from engines.core.view import StoryLine, View, Viewer, as_json


def account(record: Record, viewer: Viewer, views: Sequence[View], *, steps: bool = False) -> Iterator[str]:
    """The lines of the account. `views` has the view after set-up and after every entry.

    With `steps`, each step that the viewer knows of is numbered, and followed by what it changed in their view.
    """
    game, billing = record.game, [" / ".join(map(isolated, holders)) for holders in record.holders]
    yield f"{game.title}: {listed(billing)}"
    yield f"As seen by {billing[viewer] if isinstance(viewer, int) else f'the {viewer}'}."
    yield ""

    def news(before: View | None, after: View, lines: list[StoryLine], names: Sequence[str]) -> Iterator[str]:
        yield from (line.text for line in lines)
        yield from (f"({secret})" for secret in secrets_learned(game, before, after, names))
        if steps:
            yield from _changes(before, after)

    before, untold, shown = None, list[StoryLine](), 0
    for index, (told, after) in enumerate(zip(narrate(record), views, strict=True)):
        entry = record.steps[index - 1].entry if index else None
        if isinstance(entry, Note):
            yield f"Note: {entry.text}"
            continue
        untold += told.lines
        if after == before or (awaits_reply(told.match) and index < len(record.steps)):
            continue
        lines = news(before, after, untold, told.names)
        # Only the steps shown are numbered, or the gaps would count the secret ones.
        yield from _headed(f"Step {shown}" if shown else "Set-up", lines) if steps else lines
        before, untold, shown = after, [], shown + 1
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
