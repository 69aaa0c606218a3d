"""The addresses of this site, as links and sign-ins need them."""

import re

from starlette.requests import HTTPConnection

from app.limits.rates import address_of

_LOCALHOST = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_OWN_PATH = re.compile(r"(/[\w-]{1,64}){1,8}", re.ASCII)


class SiteAddress:
    """Where the site is reached. With no public URL, that depends on how each request came."""

    def __init__(self, public_url: str | None) -> None:
        self.public_url = public_url
        self.network_url: str | None = None
        """The server's address on the local network, if it listens there."""

    def base_url(self, connection: HTTPConnection) -> str:
        """Returns the start of links that are meant for other people."""
        if self.public_url:
            return self.public_url
        if self.network_url and _is_from_this_computer(connection):
            return self.network_url
        return f"{_scheme(connection)}://{connection.url.netloc}"

    def origin(self, connection: HTTPConnection) -> str:
        """Returns the address that passkeys belong to, and that Discord sends people back to."""
        return self.public_url or f"{_scheme(connection)}://{connection.url.netloc.lower()}"

    def is_https(self, connection: HTTPConnection) -> bool:
        """Returns whether the browser uses HTTPS. Behind a proxy we see plain HTTP, and a GET has no Origin."""
        return (
            connection.url.is_secure
            or connection.headers.get("origin", "").startswith("https:")
            or self.public_url == f"https://{connection.url.netloc.lower()}"
        )


def own_path(path: str) -> str:
    """Returns `path` if it can only be a page of this site, and otherwise the home page."""
    return path if _OWN_PATH.fullmatch(path) else "/"


def _scheme(connection: HTTPConnection) -> str:
    return "https" if connection.url.is_secure else "http"


def _is_from_this_computer(connection: HTTPConnection) -> bool:
    """Through a container's published port or a tunnel, their localhost is not ours, nor is their network."""
    url = connection.url
    _, port = connection.scope.get("server") or (None, None)
    is_local = url.hostname in _LOCALHOST and address_of(connection.scope) in ("127.0.0.1", "::/64")
    return is_local and (url.port or 80) == port
