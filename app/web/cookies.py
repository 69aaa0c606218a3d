"""A browser's cookies: above all the session that says who it is, and the random one that it holds until then."""

import re
from typing import NamedTuple

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.tokens import TOKEN_LENGTH, derived_token, token_hash

SESSION = "ringside"
NEWCOMER = "ringside-newcomer"
ASIDE = "ringside-aside"
"""The sessions that it had before it signed in as someone else without joining, latest first."""
MOST_ASIDE = 10
DESTINATION = "ringside-next"
"""The page that signing in leads to."""
SESSION_SECONDS = 400 * 86400
"""The most that browsers allow. Each visit to the home page starts it again."""
_LIFETIMES = {SESSION: SESSION_SECONDS, ASIDE: SESSION_SECONDS, DESTINATION: 1800, NEWCOMER: None}
_TOKEN = re.compile(rf"[\w-]{{{TOKEN_LENGTH}}}", re.ASCII)


class Cookies(NamedTuple):
    session: str = ""
    newcomer: str = ""
    aside: tuple[str, ...] = ()
    destination: str = ""

    @classmethod
    def of(cls, connection: HTTPConnection) -> "Cookies":
        newcomer = connection.cookies.get(NEWCOMER, "")
        aside = [token for token in connection.cookies.get(ASIDE, "").split(".") if _TOKEN.fullmatch(token)]
        return cls(
            connection.cookies.get(SESSION, ""),
            newcomer if len(newcomer) == TOKEN_LENGTH else "",
            tuple(aside[:MOST_ASIDE]),
            connection.cookies.get(DESTINATION, ""),
        )

    def next_session(self, page: str, path: str) -> str | None:
        """The token that a form signs this browser in with, each time it is sent. None if it could be guessed.

        It takes the page's id as well as the cookies, so someone who planted those cannot work it out.
        """
        if len(page) < TOKEN_LENGTH:
            return None
        return derived_token(token_hash(page), f"session {path} {self.session} {self.newcomer}")


def set_cookie(response: Response, name: str, value: str, secure: bool) -> None:
    """An empty `value` deletes the cookie."""
    response.set_cookie(name, value, _LIFETIMES[name] if value else 0, secure=secure, httponly=True, samesite="lax")
