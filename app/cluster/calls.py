"""Calls to the services of other nodes, and the answers to theirs."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Container
from inspect import isawaitable
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from app.cluster.bus import Bus
from app.concurrency.tasks import Tasks
from app.nodes.single import Moved, Unanswered
from app.refusals import Invalid, Refusal

log = logging.getLogger(__name__)

ANSWER_WITHIN = 10
"""Longer than a command or a turn takes to be refused as late."""
SLOW = 0.15
"""Seconds without an answer after which it is worth asking whether that node is still there."""
EVERYONE = "all"
Method = Callable[..., Any]


class Services:
    """Names each service in the same way on every node."""

    def __init__(self) -> None:
        self._by_name: dict[str, object] = {}
        self._names: WeakKeyDictionary[object, str] = WeakKeyDictionary()

    def add(self, service: object, name: str) -> None:
        self._by_name[name or _name_of(type(service))] = service
        if name:
            self._names[service] = name

    def name_of(self, method: Any) -> tuple[str, str]:
        return self._names.get(method.__self__) or _name_of(type(method.__self__)), method.__name__

    def find(self, service: str, method: str) -> Any:
        return getattr(self._by_name[service], method)


class Calls:
    """A call is addressed to a node and not to a shard, so a former owner that wakes up never gets a later one."""

    def __init__(self, bus: Bus, name: str, services: Services, owns: Callable[[str], bool]) -> None:
        self._bus, self._name, self._services, self._owns = bus, name, services, owns
        self._numbers = count(1)
        self._waiting: dict[tuple[str, int], tuple[asyncio.Future[Any], float]] = {}
        self._tasks = Tasks()
        self._is_watching = False
        self.on_slow: Callable[[], None] = lambda: None
        bus.subscribe(name, self._receive)
        bus.subscribe(EVERYONE, self._receive)

    def tell(self, to: str, method: Method, arguments: tuple[Any, ...]) -> None:
        self._send(to, 0, None, method, arguments)

    async def call(self, node: str, key: str, method: Method, arguments: tuple[Any, ...]) -> Any:
        """Raises Moved if that node does not own `key`, Unanswered, or whatever the method is refused with."""
        self._send(node, number := next(self._numbers), key, method, arguments)
        return await self._answer_from(node, number)

    async def call_all(self, nodes: Collection[str], method: Method, arguments: tuple[Any, ...]) -> list[Any]:
        """It reaches nodes that have only just joined as well, but waits only for these."""
        self._send(EVERYONE, number := next(self._numbers), None, method, arguments)
        answers = await asyncio.gather(*(self._answer_from(node, number) for node in nodes), return_exceptions=True)
        return [answer for answer in answers if not isinstance(answer, BaseException)]

    def give_up(self, gone: Container[str] | None = None) -> None:
        """Stops waiting for what is overdue, and for those nodes. With none given, for all."""
        now = time.monotonic()
        for (node, number), (answer, expiry) in list(self._waiting.items()):
            if gone is None or node in gone or now > expiry or answer.done():
                self._settle(node, number, None, Unanswered())

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace)

    def _send(self, to: str, number: int, key: str | None, method: Method, arguments: tuple[Any, ...]) -> None:
        try:
            self._bus.send(to, (self._name, number, key, *self._services.name_of(method), arguments))
        except RecursionError:
            raise Invalid("That is nested too deeply.") from None

    def _answer_from(self, node: str, number: int) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting[node, number] = answer, time.monotonic() + ANSWER_WITHIN
        if not self._is_watching:
            self._watch()
        return answer

    def _watch(self) -> None:
        """One timer serves all calls. The oldest is first."""
        oldest = next(iter(self._waiting.values()), None)
        self._is_watching = oldest is not None
        if oldest:
            if time.monotonic() > oldest[1] - ANSWER_WITHIN + SLOW:
                self.on_slow()
            asyncio.get_running_loop().call_later(SLOW, self._watch)

    def _receive(self, message: tuple[Any, ...]) -> None:
        if len(message) == 4:
            self._settle(*message)
            return
        caller, number, key, service, method, arguments = message
        try:
            if key is not None and not self._owns(key):
                raise Moved
            result = self._services.find(service, method)(*arguments)
            if isawaitable(result):
                self._tasks.start(self._finish(caller, number, result))
            elif number:
                self._bus.send(caller, (self._name, number, result, None))
        except Exception as error:
            self._refuse(caller, number, error)

    async def _finish(self, caller: str, number: int, work: Awaitable[Any]) -> None:
        try:
            result = await work
            if number:
                self._bus.send(caller, (self._name, number, result, None))
        except Exception as error:
            self._refuse(caller, number, error)
        finally:
            # As in `finished`.
            del work

    def _refuse(self, caller: str, number: int, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("A call from another node failed", exc_info=error)
            error = RuntimeError("A call failed on another node, whose log has the cause.")
        if number:
            self._bus.send(caller, (self._name, number, None, error))

    def _settle(self, node: str, number: int, result: object, error: Exception | None) -> None:
        if (waiting := self._waiting.pop((node, number), None)) and not waiting[0].done():
            if error:
                waiting[0].set_exception(error)
            else:
                waiting[0].set_result(result)


def _name_of(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"
