"""Discord's OAuth2 and its Get Current User, on loopback, as its developer documentation describes them."""

import base64
import json
import secrets
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from tests.support.site import live_site

CLIENT_ID, CLIENT_SECRET = "100000000000000001", "the-client-secret"


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.codes, self.tokens = {}, {}
        self.reset()

    def reset(self):
        self.secret, self.is_down = CLIENT_SECRET, False
        self.log_in()

    def log_in(self):
        """Someone new is now logged in to Discord."""
        self.user = {"id": str(10**17 + secrets.randbelow(10**17)), "username": "ada_l", "global_name": None}

    def answers(self, address):
        """Where the consent page at `address` leads: on Authorize, and on Cancel."""
        asked = dict(parse_qsl(urlsplit(address).query))
        assert (asked["response_type"], asked["client_id"], asked["scope"]) == ("code", CLIENT_ID, "identify")
        self.codes[code := secrets.token_hex(15)] = self.user, asked["redirect_uri"]
        outcomes = {"code": code}, {"error": "access_denied"}
        return [f"{asked['redirect_uri']}?{urlencode(outcome | {'state': asked['state']})}" for outcome in outcomes]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/oauth2/authorize?"):
            yes, no = map(escape, self.server.answers(self.path))
            page = f'<link rel="icon" href="data:,"><a href="{yes}">Authorize</a> <a href="{no}">Cancel</a>'
            return self._send(200, page, "text/html")
        user = self.server.tokens.get(self.headers.get("Authorization"))
        if self.path != "/api/v10/users/@me" or user is None:
            return self._json(401, message="401: Unauthorized", code=0)
        return self._json(200, **user)

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        is_form = self.headers["Content-Type"].startswith("application/x-www-form-urlencoded")
        basic = "Basic " + base64.b64encode(f"{CLIENT_ID}:{self.server.secret}".encode()).decode()
        if self.server.is_down:
            return self._send(502, "Bad gateway", "text/plain")
        if self.path != "/api/v10/oauth2/token" or not is_form or form.get("grant_type") != "authorization_code":
            return self._json(400, error="invalid_request")
        if self.headers.get("Authorization") != basic:
            return self._json(401, error="invalid_client")
        user, redirect_uri = self.server.codes.pop(form.get("code"), (None, None))
        if user is None or form.get("redirect_uri") != redirect_uri:
            return self._json(400, error="invalid_grant")
        self.server.tokens[f"Bearer {(token := secrets.token_hex(15))}"] = user
        lasting = {"expires_in": 604800, "refresh_token": secrets.token_hex(15)}
        return self._json(200, access_token=token, token_type="Bearer", scope="identify", **lasting)

    def log_message(self, *arguments):
        pass

    def _json(self, status, **body):
        self._send(status, json.dumps(body), "application/json")

    def _send(self, status, body, type):
        self.send_response(status)
        self.send_header("Content-Type", type)
        self.end_headers()
        self.wfile.write(body.encode())


@pytest.fixture(scope="module")
async def _discord_site(tmp_path_factory):
    with MockDiscord() as mock, pytest.MonkeyPatch.context() as patch:
        threading.Thread(target=mock.serve_forever, args=[0.02], daemon=True).start()
        patch.setattr("app.discord.oauth.DISCORD", mock.url)
        patch.setenv("no_proxy", "127.0.0.1")
        settings = {"discord_client_id": CLIENT_ID, "discord_client_secret": CLIENT_SECRET}
        async with live_site(tmp_path_factory.mktemp("site"), **settings) as site:
            site.discord = mock
            yield site
        mock.shutdown()


@pytest.fixture
async def with_discord(_discord_site, no_errors):
    """Like `server`, with Discord set up. Its `discord` is the mock."""
    _discord_site.discord.reset()
    async with _discord_site.clients():
        yield _discord_site
