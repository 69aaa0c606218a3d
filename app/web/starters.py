"""Whose a job is."""

from app.refusals import Forbidden
from app.runtime.jobs import Job, Starter
from app.web.visit import Visit


def starter_of(visit: Visit) -> Starter:
    """A job needs no name, so a stranger is known by their cookie, or without one by their address."""
    if visit.person:
        return Starter(visit.person.id, visit.address)
    try:
        return Starter(visit.session.browser_key(), visit.address)
    except Forbidden:
        return Starter(visit.address, visit.address)


def keys_of(visit: Visit) -> tuple[str, ...]:
    return starter_of(visit).key, *(visit.person.aliases if visit.person else ())


def is_theirs(visit: Visit, job: Job) -> bool:
    return job.starter.key in keys_of(visit)
