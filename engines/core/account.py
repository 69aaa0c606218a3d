"""A match in plain words, told from one viewer's views and from nothing else that the record holds but its notes."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engines.core.record import Note, Record
from engines.core.text import isolated, listed
from engines.core.view import View, Viewer, as_json


def account(record: Record, viewer: Viewer, views: Sequence[View], *, steps: bool = False) -> Iterator[str]:
    """The lines of the account. `views` has the view after set-up and after every entry.

    With `steps`, each step that the viewer knows of is numbered, and followed by what it changed in their view.
    """
    game, names = record.game, [isolated(name) for name in record.names]
    yield f"{game.title}: {listed(names)}"
    yield f"As seen by {names[viewer] if isinstance(viewer, int) else f'the {viewer}'}."
    yield ""

    def news(before: View | None, after: View) -> Iterator[str]:
        # Counted, since two gifts can be told in the same words.
        secrets = Counter(game.tell_secrets(after, names)) - Counter(game.tell_secrets(before, names) if before else ())
        yield from (game.tell(event, names) for event in after.history[len(before.history) if before else 0 :])
        yield from (f"({secret})" for secret in secrets.elements())
        if steps:
            yield from _changes(before, after)

    yield from _headed("Set-up", news(None, views[0])) if steps else news(None, views[0])
    shown = 0
    for step, (before, after) in zip(record.steps, pairwise(views), strict=True):
        if isinstance(step.entry, Note):
            yield f"Note: {step.entry.text}"
        elif after != before:
            # Only the steps shown are numbered, or the gaps would count the secret ones.
            shown += 1
            yield from _headed(f"Step {shown}", news(before, after)) if steps else news(before, after)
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
