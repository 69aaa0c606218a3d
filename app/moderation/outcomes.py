"""What has become of the things that were reported. A report stays in the queue until it is dismissed."""

from collections.abc import Container, Sequence
from contextlib import suppress
from typing import NamedTuple

from app.chat.messages import Deleter
from app.moderation.reports import Report
from app.moderation.search import Found, Search
from app.refusals import NotFound

_DELETERS: dict[Deleter, str] = {"author": "Its author", "host": "A host", "operator": "An operator"}


class Queued(NamedTuple):
    report: Report
    done: list[str]
    """Sentences that say what has been done about it."""
    can_be_opened: bool
    has_message: bool
    """It is about a message that is still there."""


async def with_outcomes(reports: Sequence[Report], search: Search) -> list[Queued]:
    targets: dict[str, Found] = {}
    messages: dict[str, dict[int, Deleter | None]] = {}
    for kind, id in {(report.kind, report.target) for report in reports}:
        with suppress(NotFound):
            found = await search.one(kind, id)
            wanted = {report.message for report in reports if report.target == id and report.message}
            messages[id] = await search.deleters(found, wanted) if wanted else {}
            targets[id] = found
    banned = await search.banned({report.accused[0] for report in reports if report.accused})
    return [_queued(report, report.target in targets, messages.get(report.target, {}), banned) for report in reports]


def _queued(report: Report, is_there: bool, messages: dict[int, Deleter | None], banned: Container[str]) -> Queued:
    done, has_message = [], False
    if not is_there:
        done.append(f"The {report.kind} is gone.")
    elif report.message and report.message not in messages:
        done.append("The message is gone.")
    elif report.message and (deleter := messages[report.message]):
        done.append(f"{_DELETERS[deleter]} deleted the message.")
    else:
        has_message = report.message is not None
    if report.accused and report.accused[0] in banned:
        done.append("Its author is banned." if report.message else "Its owner is banned.")
    return Queued(report, done, is_there, has_message)
