"""Who is let in at all. Every request and socket that asks who its sender is passes this first."""

import re

from app.moderation.policy import Mode
from app.people.directory import Person
from app.refusals import Uninvited

ABOUT = "/about"
_OWN_DATA = ("/me/data", "/me/delete")
_WAYS_IN = re.compile(
    r"/sign-in(/.*)?|/me(/back|/sign-out|/delete)?|/invitation/[^/]+|/api/v1/players"
    r"|/s/[^/]+/(join|claim|co-host|viewer)/[^/]+|/r/[^/]+/(substitute|commentator)/[^/]+"
)
"""Each of these makes a new identity only once it has checked its link."""


def check_admitted(person: Person | None, mode: Mode, path: str) -> None:
    if path == ABOUT:
        return
    if person:
        if path not in _OWN_DATA:
            person.check_not_banned()
    elif mode == "invited" and not _WAYS_IN.fullmatch(path):
        raise Uninvited(
            "This site admits only the invited. If you have played here, sign in. If not, you need an invitation from"
            " its operator. A room's link is not one, so ask whoever sent you here to get you an invitation."
        )
