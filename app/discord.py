"""Discord's webhooks: which addresses are theirs, and posting to them within their limits, in the background."""

import asyncio
import logging
import re
from collections import deque
from contextlib import suppress

import httpx
from cachetools import LRUCache

from app.refusals import Invalid
from app.tasks import Tasks

log = logging.getLogger(__name__)
# At the info level httpx logs each address, and a webhook's address is its password.
logging.getLogger("httpx").setLevel(logging.WARNING)

ORIGIN = "https://discord.com"
MESSAGE_LENGTH = 2000
"""Discord's limit. It is counted here in UTF-16 units, which is never fewer than its own count."""
PAUSE = 2.0
"""Between posts to one address, which keeps to 30 a minute. Lines that arrive meanwhile go out together."""
BACKLOG = 200
TRIES = 4
_POSTS_A_SECOND = 25
"""Over all addresses: half of what Discord allows one sender."""
_SUPPRESS_EMBEDS = 1 << 2
_ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/(\d{15,22})/([\w-]{40,100})/?"
    r"(\?thread_id=\d{15,22})?",
    re.ASCII,
)
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]():@/+-]|(?<=\d)\.|\.(?=\w)")
_MENTION = re.compile(r"<@([0-9]+)>")
_MOST_MENTIONED = 100


def webhook_address(typed: str) -> str | None:
    """The address in its one stored form, or None for a blank. Raises Invalid, without repeating it."""
    if not typed.strip():
        return None
    if found := _ADDRESS.fullmatch(typed.strip()):
        return f"{ORIGIN}/api/webhooks/{found[1]}/{found[2]}{found[3] or ''}"
    raise Invalid("That is not a Discord webhook. Its address starts with https://discord.com/api/webhooks/.")


def plain(text: str) -> str:
    """`text` so that Discord shows it as it is: no formatting, link or mention."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", text).replace("@", "@\u200b")


def mention(user: str) -> str:
    return f"<@{user}>"


class Discord:
    def __init__(self) -> None:
        self.origin = ORIGIN
        self.pause = PAUSE
        self._client: httpx.AsyncClient | None = None
        self._tasks = Tasks()
        self._waiting: dict[str, deque[str]] = {}
        self._dead: LRUCache[str, bool] = LRUCache(1000)
        self._next_post = 0.0

    def post(self, address: str, lines: list[str]) -> None:
        """Queues lines that are already safe as Discord's markup. If they cannot be sent, the oldest are dropped."""
        if not lines or address in self._dead:
            return
        if address not in self._waiting:
            self._waiting[address] = deque(maxlen=BACKLOG)
            self._tasks.start(self._drain(address))
        self._waiting[address].extend(lines)

    async def stop(self) -> None:
        await self._tasks.stop()
        if self._client:
            await self._client.aclose()

    async def _drain(self, address: str) -> None:
        try:
            while self._waiting[address] and address not in self._dead:
                content = _next_message(self._waiting[address])
                for attempt in range(TRIES):
                    is_settled, rest = await self._send(address, content)
                    await asyncio.sleep(max(rest, self.pause * (1 if is_settled else 2**attempt)))
                    if is_settled:
                        break
        finally:
            del self._waiting[address]

    async def _send(self, address: str, content: str) -> tuple[bool, float]:
        """Whether there is no more to be done with this message, and how long Discord asks us to wait."""
        if self._client is None:
            # Making one reads the system's certificates, which is too slow for the event loop.
            client = await asyncio.to_thread(httpx.AsyncClient, timeout=10, trust_env=self.origin == ORIGIN)
            self._client = self._client or client
        now = asyncio.get_running_loop().time()
        self._next_post = max(now, self._next_post + 1 / _POSTS_A_SECOND)
        await asyncio.sleep(self._next_post - now)
        # People's own text has been through `plain`, so every mention in it is ours.
        users = list(dict.fromkeys(_MENTION.findall(content)))[:_MOST_MENTIONED]
        body = {
            "content": content,
            "allowed_mentions": {"parse": []} | ({"users": users} if users else {}),
            "flags": _SUPPRESS_EMBEDS,
        }
        try:
            answer = await self._client.post(self.origin + address.removeprefix(ORIGIN), json=body)
        except httpx.HTTPError as error:
            log.warning("A post to Discord failed (%s)", type(error).__name__)
            return False, 0
        if answer.status_code in (401, 403, 404):
            # Discord bans senders who keep using a webhook that has been deleted.
            self._dead[address] = True
            log.warning("Discord no longer accepts a webhook (%s), so posting to it has stopped", answer.status_code)
        rest = _rest_asked(answer)
        if "X-RateLimit-Global" in answer.headers:
            self._next_post = max(self._next_post, asyncio.get_running_loop().time() + rest)
        return answer.status_code != 429 and answer.status_code < 500, rest


def _next_message(lines: deque[str]) -> str:
    content = lines.popleft().encode("utf-16-le")[: 2 * MESSAGE_LENGTH].decode("utf-16-le", "ignore")
    while lines and len(f"{content}\n{lines[0]}".encode("utf-16-le")) // 2 <= MESSAGE_LENGTH:
        content += f"\n{lines.popleft()}"
    return content


def _rest_asked(answer: httpx.Response) -> float:
    asked = [0.0]
    with suppress(ValueError, KeyError):
        if answer.headers["X-RateLimit-Remaining"] == "0":
            asked.append(float(answer.headers["X-RateLimit-Reset-After"]))
    if answer.status_code == 429:
        with suppress(ValueError, KeyError):
            asked.append(float(answer.headers["Retry-After"]))
        with suppress(ValueError, KeyError, TypeError):
            asked.append(float(answer.json()["retry_after"]))
    return min(max(asked), 3600)
